/* Placements on one sub-board, cell by cell, in the form that the kernels read. */
#ifndef NQ_COUNT_SIDE_H
#define NQ_COUNT_SIDE_H

#include "count/lines.h"

#include <stddef.h>

/* The diagonals that some queens of a sub-board stand on: for row i and column j, bit i + j and
 * bit FALLING_BIT + i - j. Padding has every bit, and nothing else has PADDING_BIT. */
typedef uint64_t Diagonals;

enum {
    DIAGONALS = 2 * MAX_HALF - 1, /* in each direction */
    FALLING_BIT = DIAGONALS + MAX_HALF - 1,
    PADDING_BIT = 2 * DIAGONALS,
    TAG_BIT, /* from here on, the sparse join's lanes have the number of their cell */
    TAGS = 1 << (64 - TAG_BIT),
};

/* A placement as two groups of queens: the place of each, in 16 bits. See below. */
typedef uint32_t Query;

enum {
    OCTET = 8,   /* the kernels read placements eight at a time, */
    QUARTET = 4, /* and count the matches of queries four at a time */
};

typedef struct {
    uint32_t first; /* a multiple of OCTET; padding fills the last octet */
    uint32_t size;
    uint32_t offset; /* in a join, a pair's entry is at the sum of its cells' offsets */
} Cell;

typedef struct {
    Diagonals *diagonals;
    Query *queries; /* of the same placements, or NULL */
    Cell *cells;
    uint32_t count; /* of cells */
    size_t room;    /* their placements, with the padding */
} Side;

static inline uint32_t round_up(uint32_t count, uint32_t step) {
    return (count + step - 1) / step * step;
}

/* ---- Groups ----
 * Many queries share each half of their queens. So for each block of lanes, a join keeps a
 * vector for each group of up to three queens: the lanes that the group leaves alone. A query is
 * then two loads and an AND. What follows says where those vectors lie. */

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
