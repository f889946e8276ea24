#include "count/memos.h"

#include <string.h>

/* Longer lists share one slot, to bound the memory. Preparing them is a small part of their join.
 */
enum { LONG_LIST = 1 << 18 };

Memo *nqi_memo_for(Memos *memos, const Side *lanes) {
    const List *const list = lanes->list;
    const size_t size = lanes->count * sizeof *lanes->cell;
    for (MemoSlot *slot = memos->slots; slot != memos->slots + MEMO_SLOTS; ++slot) {
        if (slot->rows == list->rows && slot->width == list->width && slot->count == lanes->count &&
            memcmp(slot->cell, lanes->cell, size) == 0) {
            return &slot->memo;
        }
    }
    MemoSlot *const slot =
        &memos->slots[list->start[list->cells] > LONG_LIST ? 0 : memos->next++ % MEMO_SLOTS];
    slot->memo.filled = false;
    slot->rows = list->rows;
    slot->width = list->width;
    slot->count = lanes->count;
    memcpy(slot->cell, lanes->cell, size);
    return &slot->memo;
}

void nqi_memos_free(Memos *memos) {
    for (size_t i = 0; i < MEMO_SLOTS; ++i) {
        free(memos->slots[i].memo.bytes.data);
    }
}
