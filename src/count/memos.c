#include "count/memos.h"

#include <string.h>

/* Longer lists share a slot, to bound the memory. Preparing them is a small part of their join. */
enum { LONG_SPARSE_LIST = 1 << 18, LONG_DENSE_LIST = 1 << 15 };

Memo *nqi_memo_for(Memos *memos, const Side *lanes, bool dense) {
    const List *const list = lanes->list;
    const size_t size = lanes->count * sizeof *lanes->cell;
    const bool once = list->sub_board == NO_SUB_BOARD;
    const bool is_long =
        once || list->start[list->cells] > (dense ? LONG_DENSE_LIST : LONG_SPARSE_LIST);
    size_t oldest = dense ? SPARSE_SLOTS : 0;
    for (size_t i = oldest; i < (dense ? MEMO_SLOTS : SPARSE_SLOTS); ++i) {
        MemoSlot *const slot = &memos->slots[i];
        if (!once && slot->rows == list->rows && slot->sub_board == list->sub_board &&
            slot->count == lanes->count && memcmp(memos->cells[i], lanes->cell, size) == 0) {
            slot->used = ++memos->clock;
            return &slot->memo;
        }
        oldest = !is_long && slot->used < memos->slots[oldest].used ? i : oldest;
    }
    MemoSlot *const slot = &memos->slots[oldest];
    *slot = (MemoSlot){
        {slot->memo.bytes, false}, ++memos->clock, list->rows, list->sub_board, lanes->count};
    memcpy(memos->cells[oldest], lanes->cell, size);
    return &slot->memo;
}

void nqi_memos_free(Memos *memos) {
    for (size_t i = 0; i < MEMO_SLOTS; ++i) {
        free(memos->slots[i].memo.bytes.data);
    }
}
