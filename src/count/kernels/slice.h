/* What both joins share: from a block of lanes to the vectors of groups.h. */
#ifndef NQ_COUNT_KERNELS_SLICE_H
#define NQ_COUNT_KERNELS_SLICE_H

#include "count/kernel.h"

#include <string.h>

enum { VEC_BYTES = 8 * VEC_WORDS, LANES = 64 * VEC_WORDS };

/* A vector whose words can be read one at a time. */
typedef union {
    Vec vec;
    uint64_t word[VEC_WORDS];
} Words;

/* Swaps the bits of rows[i] that `low` leaves out with the bits of rows[i + apart] that it has. */
static ALWAYS_INLINE void swap_bits(Vec rows[8], uint32_t apart, uint32_t shift, uint64_t low) {
    UNROLL
    for (uint32_t pair = 0; pair < 4; ++pair) {
        const uint32_t i = pair / apart * 2 * apart + pair % apart;
        const Vec moved =
            vec_and(vec_xor(vec_right(rows[i], shift), rows[i + apart]), vec_splat(low));
        rows[i] = vec_xor(rows[i], vec_left(moved, shift));
        rows[i + apart] = vec_xor(rows[i + apart], moved);
    }
}

/* Slicing transposes 64 by 64 bits in each word. Before, word w of block[i] is the Diagonals of a
 * lane; after, bit i of word w of block[d] says whether it uses diagonal d. This first half turns
 * the bits of each byte of eight vectors, and stores them. */
static ALWAYS_INLINE void slice_octets(Vec *block, Vec rows[8]) {
    swap_bits(rows, 4, 4, 0x0F0F0F0F0F0F0F0FU);
    swap_bits(rows, 2, 2, 0x3333333333333333U);
    swap_bits(rows, 1, 1, 0x5555555555555555U);
    UNROLL_ALL
    for (size_t i = 0; i < 8; ++i) {
        block[i] = rows[i];
    }
}

/* The second half turns whole bytes. */
static void finish_slicing(Vec block[64]) {
    for (size_t first = 0; first < 8; ++first) {
        Vec rows[8];
        UNROLL_ALL
        for (size_t i = 0; i < 8; ++i) {
            rows[i] = block[first + 8 * i];
        }
        swap_bits(rows, 4, 32, 0x00000000FFFFFFFFU);
        swap_bits(rows, 2, 16, 0x0000FFFF0000FFFFU);
        swap_bits(rows, 1, 8, 0x00FF00FF00FF00FFU);
        UNROLL_ALL
        for (size_t i = 0; i < 8; ++i) {
            block[first + 8 * i] = rows[i];
        }
    }
}

static ALWAYS_INLINE Words *group_at(Words *groups, size_t stored_place) {
    return (Words *)(void *)((char *)groups + stored_place * (sizeof(Vec) / PLACE_SCALE));
}

static void tabulate_groups(Words *groups, const Vec block[64], const Join *join) {
    const Vec ones = vec_splat(UINT64_MAX);
    const size_t width = join->width;
    groups[NO_QUEENS].vec = vec_xor(block[PADDING_BIT], ones);
    groups[IMPOSSIBLE].vec = vec_splat(0);
    for (size_t row = 0; row < join->rows; ++row) {
        for (size_t column = 0; column < width; ++column) {
            const uint8_t *const d = join->diagonal[row][column];
            groups[FIRST_SQUARE + MAX_HALF * row + column].vec =
                vec_xor(vec_or(block[d[0]], block[d[1]]), ones);
        }
    }
    const Recipe *const end = join->recipes + join->recipe_count;
    UNROLL
    for (const Recipe *recipe = join->recipes; recipe != end; ++recipe) {
        group_at(groups, recipe->place)->vec =
            vec_and(group_at(groups, recipe->group)->vec, group_at(groups, recipe->square)->vec);
    }
}

/* The lanes that share no diagonal with a query. */
static ALWAYS_INLINE Vec matches(Words *groups, const Query *query) {
    uint16_t places[2];
    memcpy(&places[0], query, sizeof *places);
    memcpy(&places[1], (const char *)query + sizeof *places, sizeof *places);
    return vec_and(group_at(groups, places[0])->vec, group_at(groups, places[1])->vec);
}

/* Where byte `byte` of a vector lies in memory, for either byte order. */
static ALWAYS_INLINE size_t place_of_byte(size_t byte) {
    const union {
        uint64_t word;
        uint8_t first;
    } order = {7};
    return order.first == 7 ? byte : byte ^ 7;
}

#endif
