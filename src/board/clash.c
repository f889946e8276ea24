#include "board/squares.h"

#include <string.h>

/* The same test in registers. On a small board the bits of `taken` share a few words, and each
 * queen would wait for the stores of the last. */
static bool is_small_solution(const uint32_t *columns, uint32_t n) {
    uint64_t used = 0;
    uint64_t rising = 0; /* both as they cross the row */
    uint64_t falling = 0;
    uint64_t clashes = 0;
    for (uint32_t row = 0; row < n; ++row) {
        const uint64_t queen = bit(columns[row]);
        clashes |= queen & (used | rising | falling);
        used |= queen;
        rising = (rising | queen) >> 1;
        falling = (falling | queen) << 1;
    }
    return clashes == 0;
}

bool nqi_has_clash(const uint32_t *columns, uint32_t n, uint64_t *scratch) {
    uint32_t rows[2];
    return !(n <= 64 && is_small_solution(columns, n)) && nqi_find_clash(columns, n, scratch, rows);
}

bool nqi_find_clash(const uint32_t *columns, uint32_t n, uint64_t *taken, uint32_t rows[2]) {
    memset(taken, 0, taken_words(n) * sizeof *taken);
    for (uint32_t row = 0; row < n; ++row) {
        const Square square = {row, columns[row]};
        if (square.column == NQ_NO_QUEEN) {
            continue;
        }
        if (is_attacked(taken, n, square)) {
            uint32_t other = 0;
            while (columns[other] == NQ_NO_QUEEN ||
                   shared_line(n, (Square){other, columns[other]}, square) == NO_DIRECTION) {
                ++other;
            }
            rows[0] = other;
            rows[1] = row;
            return true;
        }
        take_lines(taken, n, square);
    }
    return false;
}
