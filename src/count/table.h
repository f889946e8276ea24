/* One colour's table: for given rows, the number of placements on each choice of columns. */
#ifndef NQ_COUNT_TABLE_H
#define NQ_COUNT_TABLE_H

#include "board/givens.h"
#include "count/join.h"

/* ---- plan.c: the layout of a table, and which of its entries a join has to work out ----
 * Columns that are a slide or a mirror image of other columns have the same entry, so about two
 * entries in five can be copied. A join fills a rectangle of the table; the plan covers the
 * entries that are left with a few rectangles, its pieces. */

/* The sets of columns of one parity that a colour may take. */
typedef struct {
    uint32_t count;
    uint16_t set[MAX_CELLS];
    Moments moments[MAX_CELLS];
} Choices;

static inline void add_choice(Choices *choices, HalfSet set, Parity parity) {
    choices->moments[choices->count] = moments_of(lines_of(set, parity));
    choices->set[choices->count++] = (uint16_t)set;
}

typedef struct {
    uint32_t from;
    uint32_t to;
} Copy;

/* The entry for the e-th even and the o-th odd choice is number e * choices[ODD].count + o. */
typedef struct {
    Choices choices[2];
    uint32_t piece_count;
    uint8_t pieces[2][MAX_CELLS]; /* a bit for each piece that holds the choice */
    ARRAY_OF(Copy) copies;        /* the owner frees them */
} Plan;

/* Completes a plan whose choices are set. If it `copies`, then with every set of columns they must
 * hold its slides and mirror images, or for odd n the left-right mirror images of those. */
nq_status nqi_plan(Plan *plan, uint32_t n, bool copies);

/* ---- moments.c: the moment bound: table entries that are zero without a look ---- */

/* For each choice of columns, by parity: whether it may have an entry that matters. */
typedef struct {
    bool of[2][MAX_CELLS];
} Live;

/* Clears some of the choices that have a zero entry with every partner, and returns false if the
 * whole table is zero. `rows` includes those of the colour's placed queens, whose columns are
 * `placed`. */
bool nqi_apply_moment_bound(uint32_t n, Colour colour, LineSet rows, LineSet placed,
                            const Choices choices[2], Live *live);

/* ---- table.c ---- */

/* What one thread needs to fill tables. Zero it, then call nqi_table_maker_init(). */
typedef struct {
    const Kernel *kernel;
    Poll poll;
    ColumnSets sets[2];        /* by parity of the columns, as are the operands */
    SubBoard sub_boards[2][2]; /* by colour first */
    Operand operands[2];
    Joiner joiner;
} TableMaker;

/* A table to be made. */
typedef struct {
    Colour colour;
    LineSet rows; /* of this colour's queens; on an empty board they may reach one past the last */
    const Plan *plan;
    Live *live;
} TableSpec;

void nqi_table_maker_init(TableMaker *maker, const Masks *board, const Kernel *kernel, Poll poll);
void nqi_table_maker_free(TableMaker *maker);

/* Adds the live entries to a table that the plan lays out, and that has SPARE_ENTRIES. */
nq_status nqi_table_fill(TableMaker *maker, TableSpec spec, Entry *table);

/* The same, but only with the placements that have a queen on this square. */
nq_status nqi_table_fill_pinned(TableMaker *maker, TableSpec spec, Square square, Entry *table);

#endif
