/* Jobs that outlast a process. They go by the engine that they would have without a checkpoint, but
 * for what a file has begun, and for what the stored formats fix. */
#include "engine/engine.h"

#include "board/construct.h"

/* Finished units are given up only for a search that is foreseen to be this much quicker. */
static const double RESTART_GAIN = 10;

/* What a shard holds where the formats fix that: the solutions of its units. */
typedef struct {
    const Givens *givens;
    Shard shard;
    UnitRule rule;
    UnitIndex index;
} OwnUnits;

static bool is_in_own_unit(const void *context, const uint8_t *choices) {
    const OwnUnits *const own = context;
    LineSet dark = 0;
    for (uint32_t i = 0; i < own->givens->open; ++i) {
        const Square queen = open_square(own->givens, ROW, i, choices[i]);
        dark |= (LineSet)((queen.row + queen.column) % 2 == 0) << queen.row;
    }
    return nqi_unit_number(&own->index, dark) % own->shard.count == own->shard.index - 1;
}

static nq_status search_to_the_end(const Givens *givens, Job *job) {
    const nq_status status = nqi_run_job((Engine){BY_SEARCH, NULL}, givens, job);
    if (status == NQ_OK) {
        nqi_job_finish(job, job->state.sum);
    }
    return status;
}

static nq_status count_by_search(const Givens *givens, Job *job) {
    const Identity *const identity = &job->state.job;
    if (!has_masks(identity) || identity->shard.count == 1) {
        return search_to_the_end(givens, job);
    }
    OwnUnits *const own = malloc(sizeof *own);
    if (own == NULL) {
        return NQ_NO_MEMORY;
    }
    own->givens = givens;
    own->shard = identity->shard;
    nqi_unit_rule_init(&own->rule, &identity->board);
    nqi_unit_index_init(&own->index, &own->rule);
    job->ownership = &(Ownership){is_in_own_unit, own};
    const nq_status status = search_to_the_end(givens, job);
    job->ownership = NULL;
    free(own);
    return status;
}

/* In counts by colour: what the job's units are worth, against a search of the whole board. */
static double cost_of_units(const JobState *state) {
    const double left = state->units > 0 ? 1 - (double)state->finished / state->units : 1;
    return (state->way == UNCHOSEN ? 1 : left / RESTART_GAIN) / state->job.shard.count;
}

static nq_status count(const Givens *givens, Job *job) {
    JobState *const state = &job->state;
    if (!has_masks(&state->job) || state->way == BY_BRANCHES) {
        return count_by_search(givens, job);
    }
    Engine engine;
    const nq_status status = nqi_choose_engine(givens, job->options, cost_of_units(state), &engine);
    if (status != NQ_OK) {
        return status;
    }
    if (engine.method == BY_SEARCH) {
        nqi_state_clear(state);
        *state = (JobState){state->job, .stage = state->way == UNCHOSEN ? state->stage : 0};
        return count_by_search(givens, job);
    }
    engine.method = BY_COLOUR; /* the recursive search has no units, so the plain join stands in */
    if (state->way == AROUND_BLOCKS && engine.kernel == NULL) {
        engine.kernel = nqi_kernel(0);
    }
    return nqi_run_job(engine, givens, job);
}

/* Fills a state from the choices of a finished job. */
static nq_status recall(const Givens *givens, const Job *job, uint32_t *columns) {
    const uint8_t *const choices = job->state.solution;
    bool is_sound = true;
    for (uint32_t i = 0; is_sound && i < givens->open; ++i) {
        const Square queen = open_square(givens, ROW, i, choices[i] % givens->open);
        columns[queen.row] = queen.column;
        is_sound = givens_allow(givens, queen.row, queen.column);
        for (uint32_t above = 0; is_sound && above < i; ++above) {
            is_sound = shared_line(givens->board->n, queen,
                                   open_square(givens, ROW, above,
                                               choices[above] % givens->open)) == NO_DIRECTION;
        }
    }
    return is_sound ? NQ_OK : nqi_say_damaged(job->options);
}

/* What needs no exact search is quick, and is made again each time. */
static nq_status find(const Givens *givens, Job *job, uint32_t *columns) {
    const uint32_t n = givens->board->n;
    const bool is_exact = givens->open <= NQ_MAX_OPEN_ROWS;
    nq_status status = NQ_OK;
    if (job->state.way == FINISHED && is_exact) {
        return job->state.sum > 0 ? recall(givens, job, columns) : NQ_NO_SOLUTION;
    }
    if (job->state.job.goal == ANY_SOLUTION && board_is_empty(givens->board)) {
        status = can_construct(n) ? NQ_OK : NQ_NO_SOLUTION;
        for (uint32_t row = 0; status == NQ_OK && row < n; ++row) {
            columns[row] = constructed_column(n, row);
        }
    } else {
        status = nqi_find_one(givens, job, (Receiver){copy_solution, NULL, &(Columns){columns, n}});
    }
    for (uint32_t i = 0; status == NQ_OK && is_exact && i < givens->open * givens->open; ++i) {
        if (givens->open_columns[i % givens->open] ==
            columns[givens->open_rows[i / givens->open]]) {
            job->state.solution[i / givens->open] = (uint8_t)(i % givens->open);
        }
    }
    if (status == NQ_OK) {
        nqi_job_finish(job, 1);
    }
    return status;
}

static nq_status run(const Givens *givens, Job *job, Record *record) {
    const nq_status status = nqi_refute_by_matching(givens, job->options);
    if (status != NQ_OK || job->state.job.goal == THE_COUNT) {
        return status == NQ_OK && job->state.way != FINISHED ? count(givens, job) : status;
    }
    record->solution = nqi_givens_state(givens);
    return record->solution != NULL ? find(givens, job, record->solution) : NQ_NO_MEMORY;
}

nq_status nqi_run_kept(const nq_board *board, Goal goal, const Shard *shard,
                       const nq_options *options, JobResult *result) {
    Givens *const givens = &result->givens;
    Record *const record = &result->record;
    const bool may_be_local = goal == ANY_SOLUTION && shard == NULL;
    nq_status status = goal == THE_COUNT ? nqi_check_size(board, options) : NQ_OK;
    record->job = (Identity){goal, .board.n = board->n};
    if (status == NQ_OK && engine_is(options, "backtrack") && goal != ANY_SOLUTION &&
        !has_masks(&record->job)) {
        return nqi_say(options, NQ_BAD_ARGUMENT, NOWHERE,
                       "the recursive search cannot be saved or shared");
    }
    if (status == NQ_OK) {
        status =
            nqi_givens_init(givens, board, may_be_local ? NQ_MAX_SIZE : NQ_MAX_OPEN_ROWS, options);
    }
    status = status == NQ_OK ? nqi_settle_forced(givens, options) : status;
    if (status != NQ_OK && status != NQ_NO_SOLUTION) {
        return status;
    }
    Job job;
    const bool is_refuted = status == NQ_NO_SOLUTION;
    record->job = nqi_identify(goal, board->n, is_refuted ? NULL : givens,
                               shard != NULL ? *shard : (Shard){1, 1});
    status = nqi_job_open(&job, options, record->job);
    if (status == NQ_OK) {
        status = is_refuted ? NQ_NO_SOLUTION : run(givens, &job, record);
    }
    if (status == NQ_NO_SOLUTION) {
        nqi_job_finish(&job, 0);
        status = NQ_OK;
    }
    status = nqi_job_close(&job, status);
    record->sum = job.state.sum;
    record->nodes = job.state.nodes;
    record->dealt = job.state.dealt;
    return status == NQ_OK && record->sum == UINT64_MAX
               ? nqi_say(options, NQ_PAST_LIMIT, NOWHERE, "the count passes 64 bits")
               : status;
}
