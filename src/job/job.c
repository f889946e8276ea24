#include "job/job.h"

#include <inttypes.h>
#include <stdio.h>

static const double SAVE_SECONDS = 5;

Identity nqi_identify(Goal goal, uint32_t n, const Givens *givens, Shard shard) {
    Identity job = {goal, {.n = n}, 0, shard};
    if (has_masks(&job)) {
        job.board = givens != NULL ? masks_of(givens) : impossible_masks(n);
    }
    for (uint32_t row = 0; givens != NULL && row < n; ++row) {
        job.fingerprint = crc32_with(job.fingerprint, givens->columns[row]);
    }
    const uint32_t open = givens != NULL && givens->open <= NQ_MAX_OPEN_ROWS ? givens->open : 0;
    for (uint32_t i = 0; i < open * open; ++i) {
        const Square square = open_square(givens, ROW, i / open, i % open);
        const char mark = givens_allow(givens, square.row, square.column) ? '1' : '0';
        job.fingerprint = crc32_after(job.fingerprint, &mark, 1);
    }
    return job;
}

static uint64_t units_of(const JobState *state) {
    uint64_t units = state->units > 0 ? state->units : state->finished;
    for (uint32_t i = 0; i < state->open.count; ++i) {
        units += i == 0 || state->open.at[i]->unit != state->open.at[i - 1]->unit;
    }
    return units;
}

static void say_how_far(const Job *job, const char *event) {
    const JobState *const state = &job->state;
    char rows[48] = "";
    char units[64] = ", before any unit of work";
    if (state->job.goal == FIRST_SOLUTION && state->stage > 0) {
        (void)snprintf(rows, sizeof rows, ", with %" PRIu64 " rows settled",
                       (state->stage - 1) / NQ_MAX_OPEN_ROWS);
        units[0] = '\0';
    }
    if (units_of(state) > 0) {
        (void)snprintf(units, sizeof units, ", at %" PRIu32 " of %" PRIu64 " units",
                       state->finished, units_of(state));
    }
    nqi_say(job->options, NQ_OK, in_file(job->options->checkpoint, 0), "%s%s%s", event, rows,
            units);
}

nq_status nqi_job_open(Job *job, const nq_options *options, Identity identity) {
    *job = (Job){options, .state.job = identity, .to = 1};
    const nq_status status = options->checkpoint != NULL
                                 ? nqi_checkpoint_open(&job->checkpoint, &job->state, options)
                                 : NQ_OK;
    job->has_news = status == NQ_OK; /* a state that was read in part must never be saved */
    if (status == NQ_OK && job->checkpoint.exists && job->checkpoint.is_held) {
        say_how_far(job, "resumed");
    }
    return status;
}

/* With the lock: encodes the state, if it should be saved now. A search that has just closed its
 * last branch is left for a moment, until its stage has moved on. */
static bool take_state(Job *job, bool is_last) {
    JobState *const state = &job->state;
    const bool is_between = state->way == BY_BRANCHES && state->open.count == 0 && job->began > 0;
    if (!job->checkpoint.is_held || !job->has_news || is_between ||
        (!is_last && nqi_now() < job->next_save)) {
        return false;
    }
    job->checkpoint.size = nqi_state_encode(state, &job->checkpoint.bytes);
    job->has_news = false;
    job->next_save = nqi_now() + SAVE_SECONDS;
    return true;
}

static nq_status save(Job *job) {
    return job->checkpoint.size > 0 ? nqi_checkpoint_save(&job->checkpoint) : NQ_NO_MEMORY;
}

/* With the lock. Returns the share of the stage that is done. */
static double measure(const Job *job) {
    const JobState *const state = &job->state;
    double open = 0;
    double nodes = 0;
    for (uint32_t i = 0; i < state->open.count; ++i) {
        open += state->open.at[i]->share;
        nodes += state->open.at[i]->size;
    }
    nq_progress *const details = job->options->details;
    if (details != NULL) {
        details->units = units_of(state);
        details->units_done = state->finished;
    }
    if (details != NULL && job->began > 0 && job->to <= job->from) { /* it may end at any time */
        const double spent = (double)(state->nodes - job->nodes_before);
        details->seconds = spent > 0 ? nodes / spent * (nqi_now() - job->began) : 0;
        details->may_be_lucky = true;
    }
    return state->units > 0    ? (double)state->finished / state->units
           : state->closed > 0 ? state->closed / (state->closed + open)
                               : 0;
}

typedef struct {
    Job *job;
    Task task;
} Run;

static nq_status work(void *context, Worker *worker, uint64_t item) {
    const Task *const task = &((const Run *)context)->task;
    return task->work(task->job, worker, item);
}

static nq_status tick(void *context, Worker *leader, double *done) {
    Job *const job = ((const Run *)context)->job;
    const Task *const task = &((const Run *)context)->task;
    nqi_lock(leader);
    const bool is_due = take_state(job, false);
    *done = job->from + (job->to - job->from) * measure(job);
    nqi_unlock(leader);
    const nq_status status = is_due ? save(job) : NQ_OK;
    return status == NQ_OK && task->tick != NULL ? task->tick(task->job, leader, done) : status;
}

nq_status nqi_job_run(Job *job, Task task, uint32_t threads) {
    return nqi_run_workers((Task){work, tick, &(Run){job, task}, task.items}, job->options,
                           threads);
}

void nqi_job_advance(Job *job, uint64_t stage) {
    if (stage > job->state.stage) {
        nqi_state_clear(&job->state);
        job->state.stage = stage;
        job->has_news = true;
    }
}

void nqi_job_finish(Job *job, uint64_t sum) {
    nqi_state_clear(&job->state);
    job->state.way = FINISHED;
    job->state.sum = sum;
    job->has_news = true;
}

nq_status nqi_job_close(Job *job, nq_status status) {
    const bool may_write = status != NQ_IO_ERROR && status != NQ_BAD_INPUT;
    const nq_status saved = may_write && take_state(job, true) ? save(job) : NQ_OK;
    if (status == NQ_STOPPED && saved == NQ_OK && job->checkpoint.is_held) {
        say_how_far(job, "saved");
    }
    nqi_checkpoint_close(&job->checkpoint);
    nqi_state_clear(&job->state);
    return saved != NQ_OK ? saved : status;
}
