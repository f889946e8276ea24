#include "engine/engine.h"

#include "search/endgame.h"

/* Both costs can be out by half, and the search is the safer bet. */
static const double COLOUR_HANDICAP = THRESHOLD(1.5, 0.03);
static const double TRIFLING_COST = THRESHOLD(2e6, 0);

/* In counts by colour: of the empty board with a few blocked squares, and with the plain join. */
static const double BLOCKS_FACTOR = 2;
static const double PLAIN_FACTOR = 500;

enum { FIRST_LONG_SIZE = 17 }; /* with fewer open rows, a forecast would tell nobody anything */

bool nqi_find_kernel(const nq_options *options, const Kernel **kernel) {
    for (size_t i = 0; (*kernel = nqi_kernel(i)) != NULL; ++i) {
        if (engine_is(options, "auto") || engine_is(options, (*kernel)->name)) {
            return true;
        }
    }
    return engine_is(options, "backtrack");
}

nq_status nqi_check_size(const nq_board *board, const nq_options *options) {
    return board_is_empty(board) && board->n > NQ_MAX_COUNT_SIZE && options->limit == 0
               ? nqi_say(options, NQ_PAST_LIMIT, NOWHERE,
                         "a full count goes up to N = %d, since the next would not fit 64 bits",
                         NQ_MAX_COUNT_SIZE)
               : NQ_OK;
}

nq_status nqi_prepare(Givens *givens, const nq_board *board, const nq_options *options) {
    *givens = (Givens){0};
    return nqi_check_size(board, options) == NQ_OK
               ? nqi_deduce(givens, board, NQ_MAX_OPEN_ROWS, options)
               : NQ_PAST_LIMIT;
}

nq_status nqi_look_ahead(const Givens *givens, uint64_t limit, Outlook *outlook) {
    Forecast forecast = {.cost = NO_WAY};
    nq_status status =
        givens->open <= NQ_MAX_OPEN_ROWS ? nqi_forecast_search(givens, limit, &forecast) : NQ_OK;
    *outlook = (Outlook){forecast.solutions, forecast.cost, NO_WAY};
    if (status == NQ_OK && givens->board->n <= NQ_MAX_COUNT_SIZE && forecast.cost > TRIFLING_COST) {
        const Masks masks = masks_of(givens);
        status = nqi_colour_cost(&masks, &outlook->colour_cost);
        outlook->colour_cost *= COLOUR_HANDICAP;
    }
    return status;
}

nq_status nqi_choose_engine(const Givens *givens, const nq_options *options, double colour_factor,
                            Engine *engine) {
    if (!nqi_find_kernel(options, &engine->kernel)) {
        return NQ_BAD_ARGUMENT;
    }
    engine->method = goes_by_recursion(givens, options)     ? BY_RECURSION
                     : givens->board->n > NQ_MAX_COUNT_SIZE ? BY_SEARCH
                                                            : BY_COLOUR;
    const bool is_settled =
        options->limit == 0 && (givens_are_empty(givens) || !engine_is(options, "auto"));
    if (engine->method != BY_COLOUR || is_settled) {
        return NQ_OK;
    }
    Outlook outlook = {0, 0, NO_WAY};
    const nq_status status =
        givens->open > ENDGAME_ROWS ? nqi_look_ahead(givens, options->limit, &outlook) : NQ_OK;
    engine->method =
        outlook.colour_cost * colour_factor < outlook.search_cost ? BY_COLOUR : BY_SEARCH;
    return status;
}

nq_status nqi_foresee_engine(Engine engine, const Givens *givens, const nq_options *options,
                             double colour_factor) {
    if (engine.method == BY_RECURSION) {
        return nqi_foresee_recursion(givens, options);
    }
    if (givens->open < FIRST_LONG_SIZE) {
        return NQ_OK;
    }
    if (engine.method == BY_SEARCH) {
        return nqi_foresee_search(givens, options, options->limit);
    }
    const Masks masks = masks_of(givens);
    const bool subtracts =
        colour_factor == 1 && engine.kernel != NULL && nqi_has_few_blocks(&masks);
    double cost = 0;
    const nq_status status = nqi_colour_cost(subtracts ? &(Masks){.n = masks.n} : &masks, &cost);
    cost *= subtracts ? BLOCKS_FACTOR : engine.kernel == NULL ? PLAIN_FACTOR : 1;
    return status == NQ_OK
               ? nqi_foresee(options, (Cost){cost * colour_factor, 1, NQ_MAX_THREADS, 0})
               : status;
}

nq_status nqi_run_job(Engine engine, const Givens *givens, Job *job) {
    if (engine.method == BY_SEARCH) {
        return nqi_count_by_search(givens, job, job->options->limit);
    }
    const uint32_t shards = job->state.job.shard.count;
    const nq_status status = nqi_foresee_engine(engine, givens, job->options, 1.0 / shards);
    if (status != NQ_OK) {
        return status;
    }
    const Count whole = whole_count(givens, engine);
    const bool subtracts = job->state.way == AROUND_BLOCKS ||
                           (job->state.way == UNCHOSEN && shards == 1 && engine.kernel != NULL &&
                            nqi_has_few_blocks(&whole.board));
    job->to = 1;
    return subtracts ? nqi_count_around_blocks(&whole, job) : nqi_add_units(&whole, NULL, job);
}

nq_status nqi_run_engine(Engine engine, const Givens *givens, const nq_options *options,
                         uint64_t *count) {
    if (engine.method == BY_RECURSION) { /* the way of `nqueens 8` */
        const nq_status status = nqi_foresee_recursion(givens, options);
        return status == NQ_OK ? nqi_count_by_recursion(givens, options, NULL, count) : status;
    }
    Job job = passing_job(options, THE_COUNT);
    const nq_status status = nqi_job_close(&job, nqi_run_job(engine, givens, &job));
    *count = job.state.sum;
    return status == NQ_NO_SOLUTION ? NQ_OK : status;
}

static nq_status count_one(void *count, const uint32_t *columns) {
    (void)columns;
    ++*(uint64_t *)count;
    return NQ_OK;
}

/* The whole count gives that of the classes. Without it, they are listed. */
static nq_status count_classes(Engine engine, const Givens *givens, const nq_options *options,
                               uint64_t *count) {
    if (engine.method == BY_COLOUR) {
        const nq_status status = nqi_run_engine(engine, givens, options, count);
        return status == NQ_OK ? nqi_count_classes(givens->board->n, *count, options, count)
                               : status;
    }
    const nq_status status = nqi_foresee_engine(engine, givens, options, 1);
    *count = 0;
    return status == NQ_OK ? nqi_list_picked(givens, options, (Receiver){count_one, NULL, count})
                           : status;
}

nq_status nqi_count_givens(const Givens *givens, const nq_options *options, uint64_t *count) {
    Engine engine;
    const nq_status status = nqi_choose_engine(givens, options, 1, &engine);
    if (status != NQ_OK) {
        return status;
    }
    return options->pick == NQ_UNIQUE ? count_classes(engine, givens, options, count)
                                      : nqi_run_engine(engine, givens, options, count);
}

nq_status nqi_count(const nq_board *board, const nq_options *options, uint64_t *count) {
    Givens givens;
    *count = 0;
    nq_status status = nqi_prepare(&givens, board, options);
    if (status == NQ_OK) {
        status = nqi_count_givens(&givens, options, count);
    }
    nqi_givens_free(&givens);
    return status == NQ_NO_SOLUTION ? NQ_OK : status;
}
