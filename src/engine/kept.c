/* Jobs that outlast a process. They go by the engine that they would have without a checkpoint, but
 * for what a file has begun, and for what the stored formats fix. */
#include "engine/engine.h"

#include "board/construct.h"

static const double BRIEF_COST = 2e10; /* nanoseconds of a listing that needs no checkpoint */

typedef struct {
    const Givens *givens;
    uint64_t *owned; /* a bit for each set of rows that is a unit of the shard */
    uint64_t sum;
} UnitSieve;

static nq_status count_if_owned(void *context, const uint32_t *columns) {
    UnitSieve *const sieve = context;
    LineSet dark = 0;
    for (uint32_t i = 0; i < sieve->givens->open; ++i) {
        const uint32_t row = sieve->givens->open_rows[i];
        dark |= (LineSet)((row + columns[row]) % 2 == 0) << row;
    }
    sieve->sum += has_bit(sieve->owned, dark);
    return NQ_OK;
}

/* The units of a board that is not empty, from a listing of all its solutions. */
static nq_status sift_listing(const Givens *givens, Job *job) {
    const size_t words = (size_t)(bit(givens->board->n) / 64 + 1);
    UnitSieve sieve = {givens, calloc(words, sizeof(uint64_t)), 0};
    UnitRule *const rule = malloc(sizeof *rule);
    Unit *units = NULL;
    uint32_t count = 0;
    nq_status status = sieve.owned != NULL && rule != NULL ? NQ_OK : NQ_NO_MEMORY;
    if (status == NQ_OK) {
        nqi_unit_rule_init(rule, &job->state.job.board);
        status = nqi_units(rule, job->state.job.shard, &units, &count);
    }
    for (uint32_t i = 0; i < count; ++i) {
        set_bit(sieve.owned, units[i].rows);
    }
    if (status == NQ_OK) {
        status = nqi_list(givens, job->options, (Receiver){count_if_owned, NULL, &sieve});
    }
    if (status == NQ_OK) {
        nqi_job_finish(job, sieve.sum);
    }
    free(units);
    free(rule);
    free(sieve.owned);
    return status;
}

static nq_status count(const Givens *givens, Job *job) {
    const Way way = job->state.way;
    const bool is_small = has_masks(&job->state.job);
    Engine engine;
    Outlook outlook = {0, NO_WAY, 0};
    nq_status status = nqi_choose_engine(givens, job->options, 1, &engine);
    const bool needs_units = way == BY_UNITS || way == AROUND_BLOCKS ||
                             (way == UNCHOSEN && is_small &&
                              (job->state.job.shard.count > 1 || engine.method != BY_SEARCH));
    if (status == NQ_OK && needs_units && engine.method == BY_SEARCH) {
        status = nqi_look_ahead(givens, job->options, &outlook);
    }
    if (status != NQ_OK) {
        return status;
    }
    if (outlook.search_cost < BRIEF_COST &&
        outlook.search_cost * job->state.job.shard.count < outlook.colour_cost) {
        status = nqi_foresee(job->options, (Cost){outlook.search_cost, 1, NQ_MAX_THREADS, 0});
        return status == NQ_OK ? sift_listing(givens, job) : status;
    }
    engine.method = needs_units ? BY_COLOUR : BY_SEARCH;
    engine.kernel = way == AROUND_BLOCKS && engine.kernel == NULL ? nqi_kernel(0) : engine.kernel;
    status = nqi_run_job(engine, givens, job);
    if (status == NQ_OK && !needs_units) {
        nqi_job_finish(job, job->state.sum);
    }
    return status;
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
