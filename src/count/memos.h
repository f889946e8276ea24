/* One thread's memos of the sparse join, found again by the lanes that they were made from. */
#ifndef NQ_COUNT_MEMOS_H
#define NQ_COUNT_MEMOS_H

#include "count/join.h"

enum { MEMO_SLOTS = 16 }; /* a set of rows has at most 14 rotations */

typedef struct {
    Memo memo;
    HalfSet rows;
    uint32_t width;
    uint32_t count;
    uint16_t cell[MAX_CELLS];
} MemoSlot;

/* Zeroed, it is empty. */
typedef struct {
    MemoSlot slots[MEMO_SLOTS];
    uint32_t next; /* to be replaced */
} Memos;

/* The memo for these lanes: as the last join left it, or not yet filled. */
Memo *nqi_memo_for(Memos *memos, const Side *lanes);

void nqi_memos_free(Memos *memos);

#endif
