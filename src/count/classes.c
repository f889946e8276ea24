/* Counts unique solutions from the count of all, with the threads. */
#include "base/workers.h"
#include "count/count.h"
#include "count/rotations.h"

enum { FIRST_THREADED_SIZE = THRESHOLD(18, 6) };

typedef struct {
    uint32_t n;
    _Atomic uint64_t sum;
} Rotations;

static nq_status add_part(void *job, Worker *worker, uint64_t part) {
    Rotations *const rotations = job;
    uint64_t share = 0;
    const nq_status status =
        nqi_count_rotations(rotations->n, (uint32_t)part, nqi_poll_of(worker), &share);
    rotations->sum += share;
    return status;
}

nq_status nqi_count_classes(uint32_t n, uint64_t solutions, const nq_options *options,
                            uint64_t *classes) {
    Rotations job = {n, 0};
    Stage stage; /* it is the last hundredth of the work */
    const nq_status status = nqi_run_workers(
        (Task){add_part, NULL, &job, rotation_parts(n)}, nqi_stage(&stage, options, 1, 1),
        nqi_thread_count(options, n < FIRST_THREADED_SIZE ? 1 : rotation_parts(n), SMALL_THREAD));
    *classes = n == 1 ? solutions : (solutions + job.sum) / 8; /* one queen is its own mirror */
    return status;
}
