/* Counts unique solutions from the count of all, with the threads. */
#include "base/workers.h"
#include "count/count.h"
#include "count/rotations.h"

enum { FIRST_THREADED_SIZE = THRESHOLD(18, 6) };

typedef struct {
    const nq_options *options;
    uint32_t n;
    uint32_t next_part; /* under the lock, as is the sum */
    uint64_t sum;
} Classes;

static nq_status work(void *job, Worker *worker) {
    Classes *const classes = job;
    for (uint64_t share = 0;;) {
        nqi_lock(worker);
        const uint32_t part = classes->next_part++;
        classes->sum += share;
        nqi_unlock(worker);
        if (part >= rotation_parts(classes->n)) {
            return NQ_OK;
        }
        const nq_status status = nqi_count_rotations(classes->n, part, nqi_poll_of(worker), &share);
        if (status != NQ_OK) {
            return status;
        }
    }
}

static nq_status tick(void *job, Worker *leader) {
    (void)leader;
    return nqi_report(((const Classes *)job)->options,
                      1); /* it is the last hundredth of the work */
}

nq_status nqi_count_classes(uint32_t n, uint64_t solutions, const nq_options *options,
                            uint64_t *classes) {
    Classes job = {options, n, 0, 0};
    const uint32_t threads =
        nqi_thread_count(options, n < FIRST_THREADED_SIZE ? 1 : rotation_parts(n), SMALL_THREAD);
    const nq_status status = nqi_run_workers((Task){work, tick, &job, options}, threads);
    if (status == NQ_OK) {
        *classes =
            n == 1 ? solutions : (solutions + job.sum) / 8; /* one queen is its own mirror image */
    }
    return status;
}
