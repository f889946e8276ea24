#include "count/count.h"

#include "count/plain.h"
#include "store/checkpoint.h"

static const double SAVE_SECONDS = 5;
static const double COMMIT_SECONDS = THRESHOLD(0.05, 0);

enum {
    MAX_BATCH = THRESHOLD(512, 8),
    ENOUGH_BATCHES = THRESHOLD(160, 3),
    FIRST_THREADED_SIZE = THRESHOLD(14, 6),
    FIRST_LONG_SIZE = THRESHOLD(19, 13)
};

typedef struct {
    const nq_options *options;
    const Kernel *kernel;
    const UnitVisitor *visitor;
    UnitRule rule;
    SharedLists lists;
    Unit *units;
    uint32_t threads;
    /* Units differ in cost by orders of magnitude, and neighbours share lists. So they are taken in
     * batches of neighbours, and the batches in a scattered order: whatever is done at any moment
     * is then a fair sample, and its share of the units is its share of the time. */
    uint32_t batch_size;
    uint32_t batches;
    uint32_t stride;
    Checkpoint checkpoint;
    double next_save;
    uint32_t saved; /* units that were finished at the last save */

    /* Under the lock. */
    uint64_t claimed; /* places in that order */
    CountState progress;
} CountJob;

/* Units first up to end. */
typedef struct {
    uint32_t first;
    uint32_t end;
} UnitRange;

static uint32_t common_factor(uint32_t a, uint32_t b) {
    return b == 0 ? a : common_factor(b, a % b);
}

static uint32_t open_rows(const CountJob *job) { return bit_count(job->rule.open_rows); }

static void plan_order(CountJob *job) {
    const uint32_t units = job->progress.units;
    const uint32_t most = !job->rule.symmetric   ? 8 * MAX_BATCH
                          : job->rule.n % 2 == 0 ? MAX_BATCH / 8
                                                 : MAX_BATCH; /* as their steps are few or many */
    job->batch_size = units / ENOUGH_BATCHES < most ? units / ENOUGH_BATCHES + 1 : most;
    if (open_rows(job) < FIRST_LONG_SIZE) { /* over before any estimate is shown */
        job->batch_size = units;
    }
    job->batches = (units + job->batch_size - 1) / job->batch_size;
    /* Steps of the golden ratio fill a circle most evenly. */
    job->stride = (uint32_t)((uint64_t)job->batches * 618034 / 1000000);
    while (common_factor(job->batches, job->stride) != 1) {
        ++job->stride;
    }
}

/* With the lock: the next run of units that are not done. Runs get shorter towards the end, so that
 * the threads finish together. */
static bool claim(CountJob *job, UnitRange *range) {
    const uint64_t places = (uint64_t)job->batches * job->batch_size;
    const uint64_t share = (places - job->claimed) / (4 * (uint64_t)job->threads) + 1;
    *range = (UnitRange){0, 0};
    for (; job->claimed < places && range->end - range->first < share; ++job->claimed) {
        const uint64_t turn = job->claimed / job->batch_size + 1;
        const uint32_t unit = (uint32_t)(turn * job->stride % job->batches * job->batch_size +
                                         job->claimed % job->batch_size);
        const bool wanted = unit < job->progress.units && !progress_has(&job->progress, unit);
        if (range->first != range->end && (!wanted || unit != range->end)) {
            break;
        }
        if (wanted) {
            *range = (UnitRange){range->first == range->end ? unit : range->first, unit + 1};
        }
    }
    return range->first != range->end;
}

/* With the lock. */
static void commit(CountState *progress, UnitRange range, uint64_t sum) {
    for (uint32_t unit = range.first; unit < range.end; ++unit) {
        progress->done[unit / 8] |= (uint8_t)bit(unit % 8);
    }
    progress->finished += range.end - range.first;
    progress->sum += sum;
}

/* Evaluates units from the start of `range` for a moment, and commits them. */
static nq_status advance(CountJob *job, Worker *worker, Evaluator *evaluator, UnitRange *range) {
    const double until = nqi_now() + COMMIT_SECONDS;
    UnitRange finished = {range->first, range->first};
    uint64_t sum = 0;
    nq_status status = NQ_OK;
    do {
        const Unit unit = job->units[finished.end];
        uint64_t value = 0;
        status = nqi_should_stop(worker) ? NQ_STOPPED
                 : job->visitor != NULL  ? job->visitor->visit(job->visitor->context, worker,
                                                               evaluator, unit, finished.end, &value)
                 : evaluator != NULL
                     ? nqi_evaluate_unit(evaluator, unit, &value)
                     : nqi_plain_unit(&job->rule, unit, nqi_poll_of(worker), &value);
        sum += status == NQ_OK ? value : 0;
        finished.end += status == NQ_OK;
    } while (status == NQ_OK && finished.end < range->end && nqi_now() < until);
    nqi_lock(worker);
    commit(&job->progress, finished, sum);
    nqi_unlock(worker);
    range->first = finished.end;
    return status;
}

/* An item is all the work of one thread, since the runs are cut as they are claimed. */
static nq_status work(void *context, Worker *worker, uint64_t item) {
    CountJob *const job = context;
    (void)item;
    Evaluator *evaluator = NULL;
    nq_status status = NQ_OK;
    for (UnitRange range = {0, 0}; status == NQ_OK;
         status = advance(job, worker, evaluator, &range)) {
        nqi_lock(worker);
        const bool more = range.first != range.end || claim(job, &range);
        nqi_unlock(worker);
        if (!more) {
            break;
        }
        if (evaluator == NULL && job->kernel != NULL) {
            evaluator =
                nqi_evaluator_new(&job->rule, job->kernel, &job->lists, nqi_poll_of(worker));
            if (evaluator == NULL) {
                return NQ_NO_MEMORY;
            }
        }
    }
    nqi_evaluator_free(evaluator);
    return status;
}

static nq_status tick(void *context, Worker *leader, double *done) {
    CountJob *const job = context;
    nqi_lock(leader);
    const uint32_t finished = job->progress.finished;
    const bool save =
        job->checkpoint.is_held && finished != job->saved && nqi_now() >= job->next_save;
    if (save) {
        nqi_progress_encode(&job->progress, job->checkpoint.bytes);
    }
    nqi_unlock(leader);
    *done = (double)finished / job->progress.units;
    if (!save) {
        return NQ_OK;
    }
    job->saved = finished;
    job->next_save = nqi_now() + SAVE_SECONDS;
    return nqi_checkpoint_save(&job->checkpoint);
}

/* The most that one has been seen to take, and a little more. */
static uint64_t bytes_for_a_thread(const CountJob *job) {
    const uint32_t rows = open_rows(job);
    const bool shares_lists = job->rule.symmetric && rows <= LARGEST_SHARED_SIZE;
    const uint64_t megabytes = shares_lists ? 16
                               : rows <= 18 ? 64
                               : rows <= 22 ? 128
                               : rows <= 24 ? 200
                               : rows <= 27 ? 400
                                            : 640;
    return megabytes << 20;
}

static nq_status finish_units(CountJob *job) {
    const CountState *const progress = &job->progress;
    plan_order(job);
    job->saved = progress->finished;
    job->next_save = nqi_now() + SAVE_SECONDS;
    job->threads = nqi_thread_count(
        job->options,
        open_rows(job) < FIRST_THREADED_SIZE ? 1 : progress->units - progress->finished,
        bytes_for_a_thread(job));
    nq_status status =
        nqi_run_workers((Task){work, tick, job, job->threads}, job->options, job->threads);
    if (status == NQ_OK) {
        status = nqi_expect(job->options, progress->units, progress->finished, "units");
    } else if (status == NQ_PAST_LIMIT) {
        nqi_say(job->options, status, NOWHERE,
                "an entry of a counting table passed 32 bits, so the count would be wrong");
    }
    if (!job->checkpoint.is_held || progress->finished == job->saved || status == NQ_IO_ERROR) {
        return status;
    }
    nqi_progress_encode(progress, job->checkpoint.bytes);
    const nq_status saved = nqi_checkpoint_save(&job->checkpoint);
    return saved != NQ_OK ? saved : status;
}

nq_status nqi_count_job(const Count *count, const UnitVisitor *visitor, const nq_options *options,
                        uint64_t *sum) {
    CountJob *const job = calloc(1, sizeof *job);
    if (job == NULL) {
        return NQ_NO_MEMORY;
    }
    CountState *const progress = &job->progress;
    job->options = options;
    job->kernel = count->kernel;
    job->visitor = visitor;
    *progress = (CountState){.board = count->board, .shard = count->shard};
    nqi_unit_rule_init(&job->rule, &count->board);
    nq_status status = nqi_units(&job->rule, count->shard, &job->units, &progress->units);
    if (status == NQ_OK) {
        progress->done = calloc(progress_map_size(progress) + 1, 1);
        status = progress->done != NULL ? NQ_OK : NQ_NO_MEMORY;
    }
    if (status == NQ_OK && options->checkpoint != NULL) {
        status = nqi_checkpoint_open(&job->checkpoint, progress, options);
    }
    if (status == NQ_OK && progress->finished < progress->units) {
        const bool check = count->kernel != NULL && open_rows(job) >= FIRST_LONG_SIZE;
        status = check ? nqi_check_kernel(count->kernel, options) : NQ_OK;
        if (status == NQ_OK) {
            status = finish_units(job);
        }
    }
    if (status == NQ_OK) {
        *sum = progress->sum;
    }
    nqi_checkpoint_close(&job->checkpoint);
    nqi_shared_lists_free(&job->lists);
    free(progress->done);
    free(job->units);
    free(job);
    return status;
}
