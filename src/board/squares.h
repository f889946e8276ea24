/* Squares, their images, and the attack rule for everything outside the recursive core: two queens
 * attack each other when they stand on one line. */
#ifndef NQ_BOARD_SQUARES_H
#define NQ_BOARD_SQUARES_H

#include "base/bits.h"
#include "nqueens.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t row;
    uint32_t column;
} Square;

typedef enum { ROW, COLUMN, RISING, FALLING, NO_DIRECTION } Direction;

/* The number of the line through a square, below 2n - 1. */
static inline uint32_t line_through(uint32_t n, Square square, Direction direction) {
    return direction == ROW      ? square.row
           : direction == COLUMN ? square.column
           : direction == RISING ? square.row + square.column
                                 : square.row + (n - 1 - square.column);
}

/* The same in one numbering for all directions but ROW, below LINES_PER_ROW * n: the columns, then
 * the rising and the falling diagonals. */
enum { LINES_PER_ROW = 5 };

static inline uint32_t line_number(uint32_t n, Square square, Direction direction) {
    return (direction == COLUMN   ? 0
            : direction == RISING ? n
                                  : 3 * n) +
           line_through(n, square, direction);
}

/* The direction in which two squares attack each other, or NO_DIRECTION. */
static inline Direction shared_line(uint32_t n, Square a, Square b) {
    Direction direction = ROW;
    while (direction < NO_DIRECTION &&
           line_through(n, a, direction) != line_through(n, b, direction)) {
        ++direction;
    }
    return direction;
}

/* ---- clash.c: the conflict check for a whole board at once, in linear time ---- */

/* A set of taken lines has a bit for each line_number(). */
static inline size_t taken_words(uint32_t n) { return (LINES_PER_ROW * (size_t)n + 63) / 64; }

static inline bool is_attacked(const uint64_t *taken, uint32_t n, Square square) {
    return has_bit(taken, line_number(n, square, COLUMN)) ||
           has_bit(taken, line_number(n, square, RISING)) ||
           has_bit(taken, line_number(n, square, FALLING));
}

static inline void take_lines(uint64_t *taken, uint32_t n, Square square) {
    set_bit(taken, line_number(n, square, COLUMN));
    set_bit(taken, line_number(n, square, RISING));
    set_bit(taken, line_number(n, square, FALLING));
}

/* Fills `taken` from a state whose columns are below n or NQ_NO_QUEEN. If two queens attack each
 * other, it stops, stores their rows in order, and returns true. */
bool nqi_find_clash(const uint32_t *columns, uint32_t n, uint64_t *taken, uint32_t rows[2]);

/* The same, faster, for a state with a queen in every row when only the verdict is wanted. */
bool nqi_has_clash(const uint32_t *columns, uint32_t n, uint64_t *scratch);

/* ---- symmetry.c: the eight rotations and reflections of a solution ---- */

/* An image is a number below IMAGES, made of these bits. */
enum { FLIP_ROWS = 1, FLIP_COLUMNS = 2, TRANSPOSE = 4, IMAGES = 8 };

static inline Square image_of(Square square, uint32_t n, uint32_t image) {
    const Square from = (image & TRANSPOSE) != 0 ? (Square){square.column, square.row} : square;
    return (Square){(image & FLIP_ROWS) != 0 ? n - 1 - from.row : from.row,
                    (image & FLIP_COLUMNS) != 0 ? n - 1 - from.column : from.column};
}

/* Whether a solution is the lexicographically least of its eight images. Either way, `least`
 * becomes that image. `scratch` and `least` hold n columns each. */
bool nqi_least_image(const uint32_t *columns, uint32_t n, uint32_t *scratch, uint32_t *least);

#endif
