#include "count/count.h"

static const double COMMIT_SECONDS = THRESHOLD(0.05, 0);

enum {
    MAX_BATCH = THRESHOLD(512, 8),
    ENOUGH_BATCHES = THRESHOLD(160, 3),
    FIRST_THREADED_SIZE = THRESHOLD(14, 6),
    FIRST_LONG_SIZE = THRESHOLD(19, 13)
};

typedef struct {
    Job *job;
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
    uint64_t claimed; /* places in that order, under the lock */
} CountJob;

/* Units first up to end. */
typedef struct {
    uint32_t first;
    uint32_t end;
} UnitRange;

static uint32_t common_factor(uint32_t a, uint32_t b) {
    return b == 0 ? a : common_factor(b, a % b);
}

static uint32_t open_rows(const CountJob *count) { return bit_count(count->rule.open_rows); }

static void plan_order(CountJob *count) {
    const uint32_t units = count->job->state.units;
    const uint32_t most = !count->rule.symmetric   ? 8 * MAX_BATCH
                          : count->rule.n % 2 == 0 ? MAX_BATCH / 8
                                                   : MAX_BATCH; /* as their steps are few or many */
    count->batch_size = units / ENOUGH_BATCHES < most ? units / ENOUGH_BATCHES + 1 : most;
    if (open_rows(count) < FIRST_LONG_SIZE) { /* over before any estimate is shown */
        count->batch_size = units;
    }
    count->batches = (units + count->batch_size - 1) / count->batch_size;
    /* Steps of the golden ratio fill a circle most evenly. */
    count->stride = (uint32_t)((uint64_t)count->batches * 618034 / 1000000);
    while (common_factor(count->batches, count->stride) != 1) {
        ++count->stride;
    }
}

/* The next run of units that are not done. Runs get shorter towards the end, so that the threads
 * finish together. */
static bool claim(CountJob *count, Worker *worker, UnitRange *range) {
    nqi_lock(worker);
    const uint64_t places = (uint64_t)count->batches * count->batch_size;
    const uint64_t share = (places - count->claimed) / (4 * (uint64_t)count->threads) + 1;
    *range = (UnitRange){0, 0};
    for (; count->claimed < places && range->end - range->first < share; ++count->claimed) {
        const uint64_t turn = count->claimed / count->batch_size + 1;
        const uint32_t unit = (uint32_t)(turn * count->stride % count->batches * count->batch_size +
                                         count->claimed % count->batch_size);
        const bool wanted = unit < count->job->state.units && !state_has(&count->job->state, unit);
        if (range->first != range->end && (!wanted || unit != range->end)) {
            break;
        }
        if (wanted) {
            *range = (UnitRange){range->first == range->end ? unit : range->first, unit + 1};
        }
    }
    nqi_unlock(worker);
    return range->first != range->end;
}

static void commit(Job *job, Worker *worker, UnitRange range, Subtotal subtotal) {
    JobState *const state = &job->state;
    nqi_lock(worker);
    for (uint32_t unit = range.first; unit < range.end; ++unit) {
        state->done[unit / 8] |= (uint8_t)bit(unit % 8);
    }
    state->finished += range.end - range.first;
    state->sum += subtotal.sum;
    state->eighths += subtotal.eighths;
    job->has_news |= range.end > range.first;
    nqi_unlock(worker);
}

static nq_status value_of(CountJob *count, Worker *worker, Evaluator *evaluator, uint32_t number,
                          Subtotal *subtotal) {
    const Unit unit = count->units[number];
    if (count->visitor != NULL) {
        return count->visitor->visit(count->visitor->context, worker, evaluator, unit, number,
                                     subtotal);
    }
    return evaluator != NULL
               ? nqi_evaluate_unit(evaluator, unit, &subtotal->sum)
               : nqi_plain_unit(&count->rule, unit, nqi_poll_of(worker), &subtotal->sum);
}

/* Evaluates units from the start of `range` for a moment, and commits them. */
static nq_status advance(CountJob *count, Worker *worker, Evaluator *evaluator, UnitRange *range) {
    const double until = nqi_now() + COMMIT_SECONDS;
    UnitRange finished = {range->first, range->first};
    Subtotal total = {0, 0};
    nq_status status = NQ_OK;
    do {
        Subtotal subtotal = {0, 0};
        status = nqi_should_stop(worker)
                     ? NQ_STOPPED
                     : value_of(count, worker, evaluator, finished.end, &subtotal);
        if (status == NQ_OK) {
            total = (Subtotal){total.sum + subtotal.sum, total.eighths + subtotal.eighths};
            ++finished.end;
        }
    } while (status == NQ_OK && finished.end < range->end && nqi_now() < until);
    commit(count->job, worker, finished, total);
    range->first = finished.end;
    return status;
}

/* An item is all the work of one thread, since the runs are cut as they are claimed. */
static nq_status work(void *context, Worker *worker, uint64_t item) {
    CountJob *const count = context;
    (void)item;
    Evaluator *const evaluator =
        count->kernel != NULL
            ? nqi_evaluator_new(&count->rule, count->kernel, &count->lists, nqi_poll_of(worker))
            : NULL;
    nq_status status = count->kernel != NULL && evaluator == NULL ? NQ_NO_MEMORY : NQ_OK;
    UnitRange range = {0, 0};
    while (status == NQ_OK && (range.first != range.end || claim(count, worker, &range))) {
        status = advance(count, worker, evaluator, &range);
    }
    nqi_evaluator_free(evaluator);
    return status;
}

/* The most that one has been seen to take, and a little more. */
static uint64_t bytes_for_a_thread(const CountJob *count) {
    const uint32_t rows = open_rows(count);
    const bool shares_lists = count->rule.symmetric && rows <= LARGEST_SHARED_SIZE;
    const uint64_t megabytes = shares_lists ? 16
                               : rows <= 18 ? 64
                               : rows <= 22 ? 128
                               : rows <= 24 ? 200
                               : rows <= 26 ? 400
                                            : 640;
    return megabytes << 20;
}

static nq_status finish_units(CountJob *count) {
    const JobState *const state = &count->job->state;
    const nq_options *const options = count->job->options;
    plan_order(count);
    count->threads = nqi_thread_count(
        options, open_rows(count) < FIRST_THREADED_SIZE ? 1 : state->units - state->finished,
        bytes_for_a_thread(count));
    const nq_status status =
        nqi_job_run(count->job, (Task){work, NULL, count, count->threads}, count->threads);
    if (status == NQ_PAST_LIMIT) {
        nqi_say(options, status, NOWHERE,
                "an entry of a counting table passed 32 bits, so the count would be wrong");
    }
    return status == NQ_OK ? nqi_expect(options, state->units, state->finished, "units") : status;
}

static nq_status run(CountJob *count) {
    JobState *const state = &count->job->state;
    uint32_t units = 0;
    nq_status status = nqi_units(&count->rule, state->job.shard, &count->units, &units);
    if (status != NQ_OK) {
        return status;
    }
    if (state->units == 0) { /* it has not begun */
        nqi_state_clear(state);
        if ((state->done = calloc(units / 8 + 1, 1)) == NULL) {
            return NQ_NO_MEMORY;
        }
        state->units = units;
        state->way = state->way == AROUND_BLOCKS ? AROUND_BLOCKS : BY_UNITS;
    }
    if (state->units != units) {
        return nqi_say_damaged(count->job->options);
    }
    if (state->finished == units) {
        return NQ_OK;
    }
    if (count->kernel != NULL && open_rows(count) >= FIRST_LONG_SIZE) {
        status = nqi_check_kernel(count->kernel, count->job->options);
    }
    return status == NQ_OK ? finish_units(count) : status;
}

nq_status nqi_add_units(const Count *count, const UnitVisitor *visitor, Job *job) {
    CountJob *const own = calloc(1, sizeof *own);
    if (own == NULL) {
        return NQ_NO_MEMORY;
    }
    own->job = job;
    own->kernel = count->kernel;
    own->visitor = visitor;
    nqi_unit_rule_init(&own->rule, &count->board);
    const nq_status status = run(own);
    nqi_shared_lists_free(&own->lists);
    free(own->units);
    free(own);
    return status;
}

nq_status nqi_count_job(const Count *count, const UnitVisitor *visitor, const nq_options *options,
                        uint64_t *sum) {
    Job job;
    nq_status status = nqi_job_open(&job, options, (Identity){THE_COUNT, count->board, 0, {1, 1}});
    if (status == NQ_OK) {
        status = nqi_add_units(count, visitor, &job);
    }
    *sum = job.state.sum;
    return nqi_job_close(&job, status);
}
