/* What both joins share: turning a block of placements into one vector for each diagonal. */
#ifndef NQ_COUNT_KERNELS_SLICE_H
#define NQ_COUNT_KERNELS_SLICE_H

#include "count/join.h"

#include <string.h>

enum { VEC_BYTES = 8 * VEC_WORDS, LANES = 64 * VEC_WORDS, SQUARES = FIRST_SQUARE + 16 * MAX_HALF };

/* A vector whose words can be read one at a time. */
typedef union {
    Vec vec;
    uint64_t word[VEC_WORDS];
} Words;

/* Which diagonals a side's squares lie on, in the numbering of the lanes' list. */
typedef struct {
    uint32_t queens;
    uint32_t width;
    uint8_t diagonal[MAX_HALF][16][2]; /* the two bits of Diagonals, by filled row and column */
} Geometry;

/* A diagonal that passes by the lanes' sub-board gets PADDING_BIT, which only padding has. */
static uint8_t diagonal_bit(int32_t place, int32_t first_bit) {
    return (uint8_t)(place >= 0 && place < PADDING_BIT ? first_bit + place : PADDING_BIT);
}

static void geometry_init(Geometry *geometry, const Side *side, const Side *lanes) {
    const List *const list = side->list;
    const int32_t down = (int32_t)side->row - (int32_t)lanes->row;
    const int32_t right = (int32_t)side->column - (int32_t)lanes->column;
    geometry->queens = list->queens;
    geometry->width = list->width;
    HalfSet rows = list->rows;
    for (uint32_t i = 0; rows != 0; ++i, rows &= rows - 1) {
        const int32_t rising = (int32_t)lowest_bit(rows) + (down + right) / 2;
        const int32_t falling = (int32_t)lowest_bit(rows) + (down - right) / 2 + FALLING_BIT - 32;
        for (int32_t j = 0; j < (int32_t)list->width; ++j) {
            geometry->diagonal[i][j][0] = diagonal_bit(rising + j, 0);
            geometry->diagonal[i][j][1] = diagonal_bit(falling - j, 32);
        }
    }
}

static ALWAYS_INLINE void swap_quarters(Words *block, uint32_t span, uint64_t low) {
    const Vec mask = vec_splat(low);
    for (uint32_t base = 0; base < 64; base += 2 * span) {
        for (uint32_t i = base; i < base + span; ++i) {
            const Vec a = block[i].vec;
            const Vec b = block[i + span].vec;
            const Vec moved = vec_and(vec_xor(vec_right(a, span), b), mask);
            block[i].vec = vec_xor(a, vec_left(moved, span));
            block[i + span].vec = vec_xor(b, moved);
        }
    }
}

/* Before: block[i].word[w] is the Diagonals of lane 64w + i, or all ones for padding.
 * After: block[d] has a lane's bit set if that lane uses diagonal d. */
static void slice(Words block[64]) {
    swap_quarters(block, 32, 0x00000000FFFFFFFFU);
    swap_quarters(block, 16, 0x0000FFFF0000FFFFU);
    swap_quarters(block, 8, 0x00FF00FF00FF00FFU);
    swap_quarters(block, 4, 0x0F0F0F0F0F0F0F0FU);
    swap_quarters(block, 2, 0x3333333333333333U);
    swap_quarters(block, 1, 0x5555555555555555U);
}

/* For each square of the queries, the lanes of a sliced block that leave that square free. */
static void free_squares(Vec *squares, const Words block[64], const Geometry *queries) {
    const Vec ones = vec_splat(UINT64_MAX);
    squares[NO_QUEENS] = vec_xor(block[PADDING_BIT].vec, ones);
    for (uint32_t i = 0; i < queries->queens; ++i) {
        for (uint32_t j = 0; j < queries->width; ++j) {
            const uint8_t *const d = queries->diagonal[i][j];
            squares[FIRST_SQUARE + 16 * i + j] =
                vec_xor(vec_or(block[d[0]].vec, block[d[1]].vec), ones);
        }
    }
}

/* Room on a cache line boundary, or NULL. Asking for the same again gives the same place. */
static void *aligned_room(Buffer *buffer, size_t bytes) {
    if (!buffer_reserve(buffer, bytes + 64, 1)) {
        return NULL;
    }
    char *const data = buffer->data;
    return data + (64 - (uintptr_t)data % 64) % 64;
}

#endif
