/* What both joins share: from a block of lanes to the vectors of the groups in side.h. */
#ifndef NQ_COUNT_KERNELS_SLICE_H
#define NQ_COUNT_KERNELS_SLICE_H

#include "count/kernel.h"

#include <string.h>

enum { VEC_BYTES = 8 * VEC_WORDS, LANES = 64 * VEC_WORDS };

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

static ALWAYS_INLINE const Vec *group_at(const Vec *groups, size_t stored_place) {
    return (const void *)((const char *)groups + stored_place * (sizeof(Vec) / PLACE_SCALE));
}

/* The lanes that a queen leaves alone. */
static ALWAYS_INLINE Vec left_by(const Vec block[64], const QueryRow *row, size_t column) {
    const uint8_t *const d = row->diagonal[column];
    return vec_xor(vec_or(block[d[0]], block[d[1]]), vec_splat(UINT64_MAX));
}

/* Adds the last queen of a group on every square. To leave out the attacked ones, which no query
 * uses, would take longer. */
static ALWAYS_INLINE void add_last_queen(Vec *groups, Vec group, const Vec last[MAX_HALF],
                                         size_t width) {
    UNROLL_ALL
    for (size_t column = 0; column < MAX_HALF; ++column) {
        if (column < width) {
            groups[column] = vec_and(group, last[column]);
        }
    }
}

/* For one row or more. */
static void tabulate_half(Vec *groups, const Vec block[64], const QueryRow *rows, size_t size,
                          size_t width) {
    Vec seconds[MAX_HALF];
    Vec last[MAX_HALF];
    UNROLL_ALL
    for (size_t column = 0; column < MAX_HALF; ++column) {
        last[column] = left_by(block, &rows[size - 1], column);
    }
    for (size_t column = 0; size == 3 && column < width; ++column) {
        seconds[column] = left_by(block, &rows[1], column);
    }
    if (size == 1) {
        add_last_queen(groups, vec_splat(UINT64_MAX), last, width);
        return;
    }
    const HalfSet open = rows[1].open;
    const uint32_t apart = rows[1].row - rows[0].row;
    for (HalfSet firsts = rows[0].open; firsts != 0; firsts &= firsts - 1) {
        const uint32_t a = lowest_bit(firsts);
        const Vec first = left_by(block, &rows[0], a);
        if (size == 2) {
            add_last_queen(groups + a * width, first, last, width);
            continue;
        }
        for (HalfSet left = open & ~attacked(a, apart); left != 0; left &= left - 1) {
            const uint32_t b = lowest_bit(left);
            add_last_queen(groups + (a * width + b) * width, vec_and(first, seconds[b]), last,
                           width);
        }
    }
}

static void tabulate_groups(Vec *groups, const Vec block[64], const Join *join) {
    groups[PADDING_QUERY] = vec_splat(0);
    for (uint32_t number = 0; number < 2; ++number) {
        const Half half = half_of_rows(join->row_count, join->width, number);
        if (half.size == 0) {
            groups[half.place] = vec_xor(block[PADDING_BIT], vec_splat(UINT64_MAX));
        } else {
            tabulate_half(groups + half.place, block, join->rows + half.first, half.size,
                          join->width);
        }
    }
}

/* The lanes that share no diagonal with a query. */
static ALWAYS_INLINE Vec matches(const Vec *groups, const Query *query) {
    uint16_t places[2];
    memcpy(&places[0], query, sizeof *places);
    memcpy(&places[1], (const char *)query + sizeof *places, sizeof *places);
    return vec_and(*group_at(groups, places[0]), *group_at(groups, places[1]));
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
