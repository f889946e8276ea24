/* The part of a list that has a queen on one square. */
#ifndef NQ_COUNT_PIN_H
#define NQ_COUNT_PIN_H

#include "count/list.h"

/* Zeroed, it is empty. The list can be the lanes of a join, but not its dense queries. */
typedef struct {
    List list;
    Buffer starts;
    Buffer placements;
    Buffer lanes;
} Pinned;

/* `row` is one of the list's rows. False if there is no memory. */
bool nqi_pin(Pinned *pinned, const List *from, const ColumnSets *sets, uint32_t row,
             uint32_t column);

void nqi_pinned_free(Pinned *pinned);

#endif
