#include "board/clash.h"

#include <string.h>

/* The same test in registers. On a small board the bits of `taken` share a few words, and each
 * queen would wait for the stores of the last. */
static bool is_small_solution(const uint32_t *columns, uint32_t n) {
    uint64_t used = 0;
    uint64_t left = 0;
    uint64_t right = 0;
    uint64_t clashes = 0;
    for (uint32_t row = 0; row < n; ++row) {
        const uint64_t queen = bit(columns[row]);
        clashes |= queen & (used | left | right);
        used |= queen;
        left = (left | queen) << 1;
        right = (right | queen) >> 1;
    }
    return clashes == 0;
}

bool nqi_has_clash(const uint32_t *columns, uint32_t n, uint64_t *scratch, uint32_t rows[2]) {
    return !(n <= 64 && is_small_solution(columns, n)) && nqi_find_clash(columns, n, scratch, rows);
}

bool nqi_find_clash(const uint32_t *columns, uint32_t n, uint64_t *taken, uint32_t rows[2]) {
    memset(taken, 0, taken_words(n) * sizeof *taken);
    for (uint32_t row = 0; row < n; ++row) {
        const uint32_t column = columns[row];
        if (column == NQ_NO_QUEEN) {
            continue;
        }
        if (is_attacked(taken, n, row, column)) {
            uint32_t other = 0;
            while (columns[other] == NQ_NO_QUEEN ||
                   (columns[other] != column && other + columns[other] != row + column &&
                    other + column != row + columns[other])) {
                ++other;
            }
            rows[0] = other;
            rows[1] = row;
            return true;
        }
        set_bit(taken, column);
        set_bit(taken, n + row + column);
        set_bit(taken, 4 * n + row - column);
    }
    return false;
}
