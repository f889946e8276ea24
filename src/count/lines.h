/* Sets of rows or columns as bit masks. docs/counting.md explains the terms of this folder. */
#ifndef NQ_COUNT_LINES_H
#define NQ_COUNT_LINES_H

#include "base/bits.h"

enum {
    MAX_HALF = 14,           /* lines of one parity on the largest board */
    MAX_ROWS = MAX_HALF + 1, /* a step of a unit may lie one row lower */
    MAX_CELLS = 3432,        /* sets of columns of one size: 14 choose 7 */
};

/* Bit i stands for line i of the board. */
typedef uint32_t LineSet;

/* Lines of one parity: bit i stands for line 2i + parity. */
typedef uint32_t HalfSet;

typedef enum { EVEN, ODD } Parity;

/* A square is dark when its row and its column have the same parity. */
typedef enum { DARK, LIGHT } Colour;

/* The rows in which columns of this parity have this colour. */
static inline Parity row_parity(Colour colour, Parity columns) {
    return (columns == ODD) != (colour == LIGHT) ? ODD : EVEN;
}

/* How many lines of an n-board have this parity. */
static inline uint32_t half_width(uint32_t n, Parity parity) { return (n + 1 - parity) / 2; }

static inline uint32_t complement(uint32_t set, uint32_t width) {
    return ~set & (uint32_t)low_bits(width);
}

static inline uint32_t reverse(uint32_t set, uint32_t width) {
    set = (set & 0x55555555U) << 1 | (set >> 1 & 0x55555555U);
    set = (set & 0x33333333U) << 2 | (set >> 2 & 0x33333333U);
    set = (set & 0x0F0F0F0FU) << 4 | (set >> 4 & 0x0F0F0F0FU);
    set = (set & 0x00FF00FFU) << 8 | (set >> 8 & 0x00FF00FFU);
    return (uint32_t)((uint64_t)(set << 16 | set >> 16) >> (32 - width));
}

/* Slides lines towards line 0 as far as they go without changing the colour of any square. */
static inline LineSet shape_of(LineSet lines) {
    return lines == 0 ? 0 : lines >> (lowest_bit(lines) & ~1U);
}

static inline HalfSet half_of(LineSet lines, Parity parity) {
    HalfSet half = (lines >> parity) & 0x55555555U;
    half = (half | half >> 1) & 0x33333333U;
    half = (half | half >> 2) & 0x0F0F0F0FU;
    half = (half | half >> 4) & 0x00FF00FFU;
    return (half | half >> 8) & 0xFFFFU;
}

static inline LineSet lines_of(HalfSet half, Parity parity) {
    half = (half | half << 8) & 0x00FF00FFU;
    half = (half | half << 4) & 0x0F0F0F0FU;
    half = (half | half << 2) & 0x33333333U;
    return ((half | half << 1) & 0x55555555U) << parity;
}

/* The columns that a queen attacks in a row of its sub-board, `distance` rows away. */
static inline HalfSet attacked(uint32_t column, uint32_t distance) {
    const HalfSet queen = 1U << column;
    return queen | queen << distance | queen >> distance;
}

/* The sum of some line numbers, and of their squares. */
typedef struct {
    int32_t sum;
    int32_t squares;
} Moments;

static inline Moments moments_of(LineSet lines) {
    Moments moments = {0, 0};
    for (; lines != 0; lines &= lines - 1) {
        const int32_t line = (int32_t)lowest_bit(lines);
        moments.sum += line;
        moments.squares += line * line;
    }
    return moments;
}

#endif
