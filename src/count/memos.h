/* One thread's memos, found again by the lanes that they were made from. */
#ifndef NQ_COUNT_MEMOS_H
#define NQ_COUNT_MEMOS_H

#include "count/join.h"

enum {
    SPARSE_SLOTS = 16,              /* a set of rows has at most 14 rotations */
    MEMO_SLOTS = SPARSE_SLOTS + 40, /* and without symmetry, 32 sets take turns */
};

typedef struct {
    Memo memo;
    uint64_t used; /* the clock at the last use */
    HalfSet rows;
    uint32_t sub_board;
    uint32_t count;
} MemoSlot;

/* Zeroed, it is empty. */
typedef struct {
    MemoSlot slots[MEMO_SLOTS];
    uint16_t cells[MEMO_SLOTS][MAX_CELLS];
    uint64_t clock;
} Memos;

/* The memo for these lanes: as the last such join left it, or not yet filled. */
Memo *nqi_memo_for(Memos *memos, const Side *lanes, bool dense);

void nqi_memos_free(Memos *memos);

#endif
