/* One colour's table: for given rows, the number of placements on each choice of columns. */
#ifndef NQ_COUNT_TABLE_H
#define NQ_COUNT_TABLE_H

#include "board/givens.h"
#include "count/join.h"
#include "count/plan.h"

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
