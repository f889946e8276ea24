/* One colour's table: for given rows, the number of placements on each choice of columns. */
#ifndef NQ_COUNT_TABLE_H
#define NQ_COUNT_TABLE_H

#include "count/cache.h"
#include "count/memos.h"
#include "count/plan.h"

/* What one thread needs to fill tables. Zero it, then call nqi_table_maker_init(). */
typedef struct {
    uint32_t n;
    const Kernel *kernel;
    Poll poll;
    ColumnSets sets[2]; /* by parity of the columns, as are the sides */
    Side sides[2];
    ListCache cache;
    Memos memos;
    Buffer scratch;
} TableMaker;

void nqi_table_maker_init(TableMaker *maker, uint32_t n, const Kernel *kernel, Poll poll);
void nqi_table_maker_free(TableMaker *maker);

/* Fills the table that `plan` lays out. `rows` are the rows of this colour's queens, and may reach
 * one past the board. */
nq_status nqi_table_fill(TableMaker *maker, Colour colour, LineSet rows, const Plan *plan,
                         Entry *table);

#endif
