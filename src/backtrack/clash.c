#include "backtrack/clash.h"

#include <string.h>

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
