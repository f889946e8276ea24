/* A list: every non-attacking placement on one sub-board that fills a given set of rows. */
#ifndef NQ_COUNT_LIST_H
#define NQ_COUNT_LIST_H

#include "count/kernel.h"

#include <stdatomic.h>

enum { SUB_BOARDS = 4 };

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
    HalfSet closed[MAX_ROWS]; /* by row */
} SubBoard;

typedef struct {
    uint32_t sub_board; /* its id */
    HalfSet rows;
    Side all;     /* with every cell, by number, and with queries up to MAX_QUERY_ROWS */
    void *memory; /* that holds all of this */
    size_t bytes;
} List;

/* A list under construction. */
typedef struct {
    Buffer diagonals;
    Buffer queries;
    Cell cells[MAX_CELLS];
} Draft;

/* What one thread needs to build lists. The drafts start zeroed. */
typedef struct {
    const Kernel *kernel;
    Poll poll;
    Draft drafts[2];
} ListBuilder;

void nqi_column_sets_init(ColumnSets *sets, uint32_t width);

/* Builds the list for `rows`. After a success, free its memory. */
nq_status nqi_list_build(ListBuilder *builder, const SubBoard *board, HalfSet rows, List *list);

void nqi_list_builder_free(ListBuilder *builder);

/* ---- cache.c: where lists are kept ----
 * On a small empty board, all of them are kept for all threads. Otherwise each thread keeps
 * those that it used last, within a memory budget. */

enum { CACHE_SLOTS = THRESHOLD(1024, 16), LARGEST_SHARED_SIZE = THRESHOLD(20, 8) };

/* Each list is written once, so finding one takes no lock. Zeroed, it is empty. */
typedef struct {
    _Atomic(List *) lists[2][1 << LARGEST_SHARED_SIZE / 2]; /* by sub-board and rows */
} SharedLists;

/* A zeroed ListCache is empty. */
typedef struct {
    ListBuilder builder;
    SharedLists *shared; /* if not NULL, the rest is unused */
    List lists[CACHE_SLOTS];
    uint64_t used[CACHE_SLOTS]; /* the clock at the last use, or 0 for a free slot */
    uint16_t slot_of[SUB_BOARDS][1 << MAX_HALF]; /* from 1, by sub-board and rows */
    uint32_t count;
    uint64_t clock;
    size_t bytes;
    size_t budget; /* for those bytes */
} ListCache;

/* Finds or builds a list. It stays valid through the next call too, so a join can hold two. */
nq_status nqi_cache_get(ListCache *cache, const SubBoard *board, HalfSet rows, const List **list);

void nqi_cache_free(ListCache *cache);
void nqi_shared_lists_free(SharedLists *shared);

#endif
