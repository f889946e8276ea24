/* Work on all the units of a board, or of a shard: threads, progress and checkpoints. */
#ifndef NQ_COUNT_COUNT_JOB_H
#define NQ_COUNT_COUNT_JOB_H

#include "base/workers.h"
#include "count/evaluate.h"

/* What is to be counted, and how. With no kernel, the plain join does it. */
typedef struct {
    Masks board;
    Shard shard;
    const Kernel *kernel;
} Count;

/* What to do with a unit in place of nqi_evaluate_unit(), on any thread. It needs a kernel. */
typedef struct {
    nq_status (*visit)(void *context, Worker *worker, Evaluator *evaluator, Unit unit,
                       uint32_t number, uint64_t *value);
    void *context;
} UnitVisitor;

/* Adds up the values of the units. `visitor` may be NULL. */
nq_status nqi_count_job(const Count *count, const UnitVisitor *visitor, const nq_options *options,
                        uint64_t *sum);

/* The count of a whole board, with a kernel and no checkpoint. It need not use the board's units.
 */
nq_status nqi_count_whole(const Count *count, const nq_options *options, uint64_t *sum);

/* The number of classes that `solutions` solutions of an empty board fall into. */
nq_status nqi_count_classes(uint32_t n, uint64_t solutions, const nq_options *options,
                            uint64_t *classes);

#endif
