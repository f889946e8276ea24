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

/* A placement as two groups of queens: the place of each, in 16 bits. See groups.h. */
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

#endif
