/* Solutions that a turn of the board leaves unchanged. With their numbers H (half turn) and T
 * (quarter turn), Q solutions fall into (Q + H + 2T) / 8 classes, since no solution is its own
 * mirror image once n > 1. */
#ifndef NQ_COUNT_ROTATIONS_H
#define NQ_COUNT_ROTATIONS_H

#include "base/poll.h"
#include "nqueens.h"

/* The search comes in this many independent parts, for 2 <= n <= NQ_MAX_COUNT_SIZE. */
static inline uint32_t rotation_parts(uint32_t n) { return n / 2 * n; }

/* One part's share of H + 2T. */
nq_status nqi_count_rotations(uint32_t n, uint32_t part, Poll poll, uint64_t *share);

#endif
