/* Solutions by rank, through counting by colour. They are in the order of units, then steps, then
 * table entries. On an empty board a solution has as many ranks as its weight, and stands for its
 * images. */
#ifndef NQ_COUNT_RANKS_H
#define NQ_COUNT_RANKS_H

#include "count/count_job.h"
#include "search/sample.h"

/* Where each unit's ranks end. Zero it, and free `ends.data`. */
typedef struct {
    Buffer ends;
    uint32_t units;
} Ranks;

nq_status nqi_rank_units(const Count *count, Ranks *ranks, const nq_options *options,
                         uint64_t *total);

nq_status nqi_sample_by_colour(const Count *count, const Ranks *ranks, const Sample *sample,
                               const nq_options *options);

#endif
