/* One colour's table: for given rows, the number of placements on each choice of columns. */
#ifndef NQ_COUNT_TABLE_H
#define NQ_COUNT_TABLE_H

#include "count/cache.h"
#include "count/memos.h"
#include "count/plan.h"

/* What one thread needs to fill tables. Zero it, then call nqi_workshop_init(). */
typedef struct {
    uint32_t n;
    const Kernel *kernel;
    Poll poll;
    ColumnSets sets[2]; /* by parity of the columns, as are the sides */
    Side sides[2];
    ListCache cache;
    Memos memos;
    Buffer scratch;
} Workshop;

void nqi_workshop_init(Workshop *workshop, uint32_t n, const Kernel *kernel, Poll poll);
void nqi_workshop_free(Workshop *workshop);

/* Fills the table that `plan` lays out. `rows` are the rows of this colour's queens, and may reach
 * one past the board. */
nq_status nqi_table_fill(Workshop *workshop, Colour colour, LineSet rows, const Plan *plan,
                         Entry *table);

#endif
