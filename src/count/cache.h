/* One thread's recently used lists, within a memory budget. */
#ifndef NQ_COUNT_CACHE_H
#define NQ_COUNT_CACHE_H

#include "count/list.h"

enum { CACHE_SLOTS = 1024 };

/* A zeroed ListCache is empty. */
typedef struct {
    List lists[CACHE_SLOTS];
    uint64_t used[CACHE_SLOTS];         /* the clock at the last use, or 0 for a free slot */
    uint16_t slot_of[2][1 << MAX_HALF]; /* from 1, by the parity of the width and by rows */
    uint32_t count;
    uint64_t clock;
    size_t bytes;
} ListCache;

/* Finds or builds a list. It stays valid through the next call too, so a join can hold two. */
nq_status nqi_cache_get(ListCache *cache, const ColumnSets *sets, HalfSet rows, Poll poll,
                        const List **list);

void nqi_cache_free(ListCache *cache);

#endif
