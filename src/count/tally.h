/* The solutions through each square, by colour. */
#ifndef NQ_COUNT_TALLY_H
#define NQ_COUNT_TALLY_H

#include "count/count_job.h"

/* Adds those of each open square to n rows of n numbers. If `wanted` is not NULL, then only for its
 * columns of each row; on an empty board they must hold each square's images. */
nq_status nqi_tally_by_colour(const Count *count, const LineSet *wanted, const nq_options *options,
                              uint64_t *frequencies, uint64_t *total);

#endif
