/* The full count of an empty board, or a shard of it: threads, progress and checkpoints. */
#ifndef NQ_COUNT_COUNT_JOB_H
#define NQ_COUNT_COUNT_JOB_H

#include "count/join.h"
#include "count/units.h"

/* Adds up the units of a shard, for n <= NQ_MAX_COUNT_SIZE. With no kernel it uses the plain join.
 */
nq_status nqi_count_job(uint32_t n, Shard shard, const Kernel *kernel, const nq_options *options,
                        uint64_t *sum);

/* The number of classes that `solutions` solutions of an empty board fall into. */
nq_status nqi_count_classes(uint32_t n, uint64_t solutions, const nq_options *options,
                            uint64_t *classes);

#endif
