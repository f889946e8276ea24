/* Thinning a list to a sample, for the nodes of a tree and for sets of diagonals. */
#ifndef NQ_WEIGHED_THIN_H
#define NQ_WEIGHED_THIN_H

#include "base/random.h"

#include <stddef.h>

typedef struct {
    double claim;      /* to be in the sample */
    double stands_for; /* so many like it */
} Chance;

/* Keeps about `width` items in their order, with chances in proportion to their claims, and makes
 * each stand for those that were dropped. An item starts with its Chance. Returns their number. */
uint32_t nqi_thin_out(void *items, size_t size, uint32_t count, uint32_t width, Random *random);

#endif
