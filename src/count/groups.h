/* Many queries share each half of their queens. So for each block of lanes, a join keeps a vector
 * for each group of up to three queens: the lanes that the group leaves alone. A query is then two
 * loads and an AND. This file says where those vectors lie. */
#ifndef NQ_COUNT_GROUPS_H
#define NQ_COUNT_GROUPS_H

#include "count/side.h"

enum {
    MAX_QUERY_ROWS = 6,

    /* Place 0 is for padding, and matches nothing. Then come the groups of the top half, and those
     * of the bottom half. Their columns are the digits of their place. */
    GROUPS = 1 + 2 * MAX_HALF * MAX_HALF * MAX_HALF,
    PADDING_QUERY = 0,
    PLACE_SCALE = 8, /* a stored place is times this, and so an x86 address index as it stands */
};

_Static_assert(PLACE_SCALE *GROUPS <= UINT16_MAX, "a stored place must fit 16 bits");

/* Which of the queries' rows make up one half. */
typedef struct {
    uint32_t first;
    uint32_t size;
    uint32_t place; /* of its first group */
} Half;

/* `number` is 0 for the top half, and 1 for the bottom one. */
static inline Half half_of_rows(uint32_t rows, uint32_t width, uint32_t number) {
    const uint32_t top = rows / 2;
    const uint32_t top_groups[] = {1, width, width * width, width * width * width};
    return number == 0 ? (Half){0, top, 1} : (Half){top, rows - top, 1 + top_groups[top]};
}

/* A Query is this, plus each queen's column times the weight of its row. */
static inline Query query_base(uint32_t rows, uint32_t width) {
    return PLACE_SCALE *
           (half_of_rows(rows, width, 0).place | half_of_rows(rows, width, 1).place << 16);
}

static inline Query query_weight(uint32_t rows, uint32_t width, uint32_t index) {
    const uint32_t number = index >= rows / 2;
    const Half half = half_of_rows(rows, width, number);
    Query weight = (Query)PLACE_SCALE << 16 * number;
    while (++index < half.first + half.size) {
        weight *= width;
    }
    return weight;
}

#endif
