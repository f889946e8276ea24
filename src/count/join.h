/* A join of two sub-boards' placements, cell by cell, through a sieve.
 *
 * A queen of one side attacks about seven in ten of the other side's placements. So the queries'
 * most central rows get their queens first, in every way, and each queen sifts the lanes. Only the
 * lanes that are left meet the queries on the other rows, in a kernel. A pinned queen of either
 * side is placed in the same way, before the others. */
#ifndef NQ_COUNT_JOIN_H
#define NQ_COUNT_JOIN_H

#include "count/list.h"

enum { NO_PIN = MAX_ROWS };

/* The two operands of a join: kernel.h says what is done with each. */
typedef enum { AS_LANES, AS_QUERIES } Role;

/* A set of columns that takes part in a join. */
typedef struct {
    HalfSet columns;
    uint32_t offset; /* a pair's entry is at the sum of its two offsets */
} Wanted;

/* Some rows of a sub-board, and the cells of their list that take part. */
typedef struct {
    const SubBoard *board;
    Parity row_parity;
    Parity column_parity;
    HalfSet rows;
    uint32_t pinned_row;    /* or NO_PIN */
    uint32_t pinned_column; /* where that row's queen must stand */
    uint32_t count;
    Wanted wanted[MAX_CELLS];
} Operand;

static inline bool is_pinned(const Operand *operand) { return operand->pinned_row != NO_PIN; }

/* How a join goes about it. Every way gives the same entries. */
typedef struct {
    uint32_t depth; /* rows of the queries that the sieve takes */
    bool sparse;
} Tactic;

/* One thread's memory for joins. Zero it, and then set up the cache. */
typedef struct {
    ListCache cache;
    const Tactic *tactic; /* for checks: not the quickest, but the nearest to this that can be */
    Cell cells[2][MAX_CELLS];    /* by role */
    Wanted pinned[MAX_CELLS];    /* the lanes that hold their pinned queen */
    Buffer levels[1 + MAX_HALF]; /* of the sieve */
    Buffer tagged;
    Buffer scratch;
} Joiner;

/* Adds to `table`, which has SPARE_ENTRIES. The operands go by role. */
nq_status nqi_join(Joiner *joiner, const Operand operands[2], Entry *table);

void nqi_joiner_free(Joiner *joiner);

/* ---- tactic.c ----
 * Chooses how deep a join sieves, and how it adds up the matches, by a model of their cost. */

/* The one nearest to `tactic` that suits the operands. */
Tactic nqi_nearest_tactic(Tactic tactic, const Operand operands[2]);

Tactic nqi_quickest_tactic(const Kernel *kernel, const Operand operands[2]);

#endif
