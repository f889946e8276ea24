/* The moment bound: table entries that are zero without a look. */
#ifndef NQ_COUNT_MOMENTS_H
#define NQ_COUNT_MOMENTS_H

#include "count/plan.h"

/* For each choice of columns, by parity: whether it may have an entry that matters. */
typedef struct {
    bool of[2][MAX_CELLS];
} Live;

/* Clears some of the choices that have a zero entry with every partner, and returns false if the
 * whole table is zero. `rows` includes those of the colour's placed queens, whose columns are
 * `placed`. */
bool nqi_apply_moment_bound(uint32_t n, Colour colour, LineSet rows, LineSet placed,
                            const Choices choices[2], Live *live);

#endif
