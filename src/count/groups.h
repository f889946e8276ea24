/* Many queries share each half of their queens. So for each block of lanes, a join keeps a vector
 * for each group of up to three queens: the lanes that the group leaves alone. A query is then two
 * loads and an AND. This file says where those vectors lie, and how to make them. */
#ifndef NQ_COUNT_GROUPS_H
#define NQ_COUNT_GROUPS_H

#include "count/side.h"

enum {
    MAX_QUERY_ROWS = 6,

    /* The places of the vectors. */
    NO_QUEENS = 0,
    IMPOSSIBLE,   /* for padding: it matches nothing */
    FIRST_SQUARE, /* + MAX_HALF * (index among the rows) + column */
    FIRST_PAIR = FIRST_SQUARE + MAX_HALF * MAX_QUERY_ROWS, /* + the columns, as digits */
    FIRST_TRIPLE = FIRST_PAIR + 2 * MAX_HALF * MAX_HALF,
    GROUPS = FIRST_TRIPLE + 2 * MAX_HALF * MAX_HALF * MAX_HALF,

    PLACE_SCALE = 8, /* a stored place is times this, and so an x86 address index as it stands */
    PADDING_QUERY = PLACE_SCALE * IMPOSSIBLE * 0x10001,
};

/* The vector of a pair or a triple is the AND of two earlier ones. All three are stored places. */
typedef struct {
    uint16_t place;
    uint16_t group;
    uint16_t square;
} Recipe;

/* The rows of some queries, and the squares that their queens may stand on. */
typedef struct {
    uint32_t count;
    uint32_t width;
    uint32_t row[MAX_QUERY_ROWS]; /* on the sub-board, ascending */
    HalfSet open[MAX_QUERY_ROWS];
} QueryRows;

/* A Query is this, plus each queen's column times the weight of its row. */
Query nqi_query_base(const QueryRows *rows);
Query nqi_query_weight(const QueryRows *rows, uint32_t index);

/* Stores the recipes for all groups of non-attacking queens, and returns how many: below GROUPS. */
uint32_t nqi_recipes(const QueryRows *rows, Recipe *recipes);

#endif
