/* The attack rule, for everything outside the recursive core: two queens attack each other when
 * they stand on one line. */
#ifndef NQ_BOARD_ATTACK_H
#define NQ_BOARD_ATTACK_H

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

static inline const char *direction_name(Direction direction) {
    return direction == ROW ? "row" : direction == COLUMN ? "column" : "diagonal";
}

#endif
