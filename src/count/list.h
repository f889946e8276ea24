/* A list: every non-attacking placement on one sub-board that fills a given set of rows. */
#ifndef NQ_COUNT_LIST_H
#define NQ_COUNT_LIST_H

#include "base/buffer.h"
#include "base/poll.h"
#include "count/lines.h"
#include "nqueens.h"

/* Four bits for each filled row, first row lowest: its queen's column on the sub-board. */
typedef uint64_t Placement;

/* The diagonals that some queens of a sub-board stand on: for row i and column j, bit i + j and
 * bit FALLING_BIT + i - j. Bit PADDING_BIT is never a diagonal. */
typedef uint64_t Diagonals;

enum {
    FALLING_BIT = 47,
    PADDING_BIT = 31,
    PLACEMENT_BITS = 52,  /* 13 rows; the moment bound rules out 14 before any list is built */
    DENSE_MAX_QUEENS = 6, /* of a query: two halves of three rows */
    SUB_BOARDS = 4,
    NO_SUB_BOARD = SUB_BOARDS, /* for a list that never comes again */
    OCTET = 8,                 /* the dense join takes lanes eight at a time, */
    QUARTET = 4,               /* and queries four at a time */
};

/* The column sets of each size on a sub-board, in ascending order. The place of a set in that
 * order is the number of its cell. */
typedef struct {
    uint32_t width;
    uint32_t first[MAX_HALF + 2]; /* where each size starts in `set` */
    uint16_t set[1 << MAX_HALF];
    uint16_t cell[1 << MAX_HALF]; /* of each set */
} ColumnSets;

/* The squares where the rows of one parity cross the columns of one parity. */
typedef struct {
    const ColumnSets *sets;
    uint32_t id;              /* below SUB_BOARDS; the same for those that have the same lists */
    bool plain;               /* part of an empty board: a list depends on its rows' shape alone */
    HalfSet closed[MAX_HALF]; /* by row */
} SubBoard;

/* The dense join keeps a vector for each group of up to three queens. These are their places. */
enum {
    NO_QUEENS = 0,
    FIRST_SQUARE = 1, /* + 16 * (index among the filled rows) + column */
    IMPOSSIBLE = FIRST_SQUARE + 16 * DENSE_MAX_QUEENS, /* for padding: it matches nothing */
    FIRST_PAIR,
    FIRST_TRIPLE = FIRST_PAIR + 2 * MAX_HALF * (MAX_HALF - 1),
    GROUPS = FIRST_TRIPLE + 2 * MAX_HALF * (MAX_HALF - 1) * (MAX_HALF - 2),
    PLACE_SCALE = 4, /* makes a place an x86 address index as it stands */
};

/* A group as two smaller ones, each by its place times PLACE_SCALE. */
typedef struct {
    uint16_t top;
    uint16_t bottom;
} Group;

typedef struct {
    uint32_t sub_board; /* its id */
    HalfSet rows;
    uint32_t queens;
    uint32_t width;
    uint32_t cells;
    uint32_t *start; /* cell c is placements[start[c]] up to placements[start[c + 1]] */
    Placement *placements;
    size_t bytes; /* all that the list holds */

    /* The same again for the dense join: lanes up to one queen past DENSE_MAX_QUEENS where they can
     * be of use, and queries up to it. Otherwise they are NULL. */
    uint32_t *lane_start;  /* as `start`, with each cell padded to whole octets */
    Diagonals *lanes;      /* padding has every bit set */
    uint32_t *query_start; /* as `start`, with each cell padded to whole quartets */
    Group *queries;        /* each placement as its two halves */
    Group *groups[2];      /* the pairs and the triples that those are made of */
    uint32_t group_count[2];
} List;

/* Which join suits a colour with this many queens. The share of pairs that match falls steeply as a
 * colour fills up, and rises with the board: thirteen are still dense enough from n = 23. */
static inline bool is_sparse(uint32_t n, uint32_t queens) {
    return queens > 2 * DENSE_MAX_QUEENS + (uint32_t)(n >= 23);
}

void nqi_column_sets_init(ColumnSets *sets, uint32_t width);

/* Builds the list for `rows`. After a failure there is nothing to free. */
nq_status nqi_list_build(List *list, const SubBoard *board, HalfSet rows, Poll poll);

void nqi_list_free(List *list);

static inline uint32_t cell_size(const List *list, uint32_t cell) {
    return list->start[cell + 1] - list->start[cell];
}

#endif
