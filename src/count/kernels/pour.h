/* How the dense join lays out its lanes. Each byte of a vector belongs to one cell, and holds eight
 * of its placements. The octets of all the cells are laid end to end and cut into VEC_BYTES equal
 * stretches, one for each byte, so that only the last octet of a cell holds padding. */
#ifndef NQ_COUNT_KERNELS_POUR_H
#define NQ_COUNT_KERNELS_POUR_H

#include "count/kernels/slice.h"

#include <string.h>

/* How far one byte has come along its stretch. */
typedef struct {
    const Diagonals *next; /* octet */
    uint32_t left;         /* octets of the cell, that one included; 0 past the last cell */
    uint32_t cell;
} Cursor;

static Cursor cursor_at(const Side *lanes, uint32_t cell) {
    static const Diagonals PADDING[OCTET] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                             UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    return cell < lanes->count ? (Cursor){lanes->diagonals + lanes->cells[cell].first,
                                          (lanes->cells[cell].size + OCTET - 1) / OCTET, cell}
                               : (Cursor){PADDING, 0, cell};
}

/* Starts each byte on its stretch of `blocks` octets. */
static void place_cursors(Cursor *cursors, const Side *lanes, uint32_t blocks) {
    Cursor cursor = cursor_at(lanes, 0);
    for (uint32_t byte = 0; byte < VEC_BYTES; ++byte) {
        cursors[byte] = cursor;
        uint32_t skip = blocks;
        for (; cursor.left != 0 && cursor.left <= skip;
             cursor = cursor_at(lanes, cursor.cell + 1)) {
            skip -= cursor.left;
        }
        skip = cursor.left != 0 ? skip : 0;
        cursor.next += (size_t)OCTET * skip;
        cursor.left -= skip;
    }
}

/* Slices the octets that the cursors stand at. */
static void load_block(Vec block[64], const Cursor *cursors) {
    for (size_t byte = 0; byte < 8; ++byte) { /* of each word */
        Vec rows[OCTET];
        UNROLL_ALL
        for (size_t i = 0; i < OCTET; ++i) {
            const size_t word = i % VEC_WORDS;
            memcpy(&rows[i], cursors[8 * word + byte].next + (i - word), sizeof(Vec));
        }
        UNROLL_ALL
        for (size_t i = 0; i < OCTET; i += VEC_WORDS) {
            vec_transpose(rows + i);
        }
        slice_octets(block + 8 * byte, rows);
    }
    finish_slicing(block);
}

#endif
