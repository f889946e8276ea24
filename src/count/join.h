/* A join of two sub-boards' placements, cell by cell, through a sieve.
 *
 * A queen of one side attacks about seven in ten of the other side's placements. So the queries'
 * most central rows get their queens first, in every way, and each queen sifts the lanes. Only the
 * lanes that are left meet the queries on the other rows, in a kernel. */
#ifndef NQ_COUNT_JOIN_H
#define NQ_COUNT_JOIN_H

#include "count/cache.h"

enum { NO_PIN = MAX_ROWS };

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

/* How a join goes about it. Every way gives the same entries. */
typedef struct {
    uint32_t depth; /* rows of the queries that the sieve takes */
    bool sparse;
} Tactic;

/* One thread's memory for joins. Zero it, and then set up the cache. */
typedef struct {
    ListCache cache;
    const Tactic *tactic; /* for checks: not the quickest, but the nearest to this that can be */
    Cell lane_cells[MAX_CELLS];
    Cell query_cells[MAX_CELLS];
    Buffer levels[MAX_HALF]; /* of the sieve */
    Buffer tagged;
    Buffer scratch;
} Joiner;

/* The list of some rows of an operand. */
nq_status nqi_list_of(Joiner *joiner, const Operand *operand, HalfSet rows, const List **list);

/* Adds to `table`, which has SPARE_ENTRIES. Only the queries may be pinned. */
nq_status nqi_join(Joiner *joiner, const Operand *lanes, const Operand *queries, Entry *table);

void nqi_joiner_free(Joiner *joiner);

#endif
