/* The moment bound: table entries that are zero without a look. */
#ifndef NQ_COUNT_MOMENTS_H
#define NQ_COUNT_MOMENTS_H

#include "count/plan.h"

/* Sets live[parity][i], except perhaps where that choice of columns has a zero entry with every
 * partner. Returns false if the whole table is zero. */
bool nqi_find_live(uint32_t n, Colour colour, LineSet rows, const Choices choices[2],
                   bool live[2][MAX_CELLS]);

#endif
