/* One solution of an empty board, by formula: the odd columns from the left and then the even
 * ones, with a few moved when n mod 6 is 2 or 3. For n = 6 that is 1 3 5 0 2 4. */
#ifndef NQ_BOARD_CONSTRUCT_H
#define NQ_BOARD_CONSTRUCT_H

#include <stdbool.h>
#include <stdint.h>

static inline bool can_construct(uint32_t n) { return n != 2 && n != 3; }

static inline uint32_t constructed_column(uint32_t n, uint32_t row) {
    const uint32_t odds = n / 2;
    const uint32_t evens = n - odds;
    if (row < odds) {
        return n % 6 != 3 ? 2 * row + 1 : 2 * ((row + 1) % odds) + 1; /* 3 5 7 ... 1 */
    }
    const uint32_t i = row - odds;
    if (n % 6 == 3) {
        return 2 * ((i + 2) % evens); /* 4 6 8 ... 0 2 */
    }
    if (n % 6 == 2) {
        return i < 2 ? 2 - 2 * i : i == evens - 1 ? 4 : 2 * i + 2; /* 2 0 6 8 ... 4 */
    }
    return 2 * i;
}

#endif
