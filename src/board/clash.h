/* The conflict check for a whole board at once, in linear time. */
#ifndef NQ_BOARD_CLASH_H
#define NQ_BOARD_CLASH_H

#include "base/bits.h"
#include "board/attack.h"
#include "nqueens.h"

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

#endif
