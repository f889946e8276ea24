/* The bitmask search of every textbook: the baseline of the benchmarks, and an independent source
 * of expected output for the tests.
 *
 *     textbook N            the count, using the left-right mirror
 *     textbook N --tuples   every solution, with printf
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST = 31 };

typedef struct {
    uint32_t n;
    uint32_t all;
    int columns[LARGEST];
} Board;

static uint64_t count(uint32_t all, uint32_t columns, uint32_t left, uint32_t right) {
    uint64_t total = columns == all;
    for (uint32_t open = all & ~(columns | left | right); open != 0; open &= open - 1) {
        const uint32_t queen = open & (0 - open);
        total += count(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return total;
}

static void list(Board *board, uint32_t row, uint32_t columns, uint32_t left, uint32_t right) {
    if (row == board->n) {
        for (uint32_t i = 0; i < row; ++i) {
            printf(i == 0 ? "(%d" : ", %d", board->columns[i]);
        }
        printf(row == 1 ? ",)\n" : ")\n");
    }
    for (uint32_t open = board->all & ~(columns | left | right); open != 0; open &= open - 1) {
        const uint32_t queen = open & (0 - open);
        board->columns[row] = __builtin_ctz(open);
        list(board, row + 1, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
}

int main(int argc, char **argv) {
    const long n = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    if (n < 1 || n > LARGEST) {
        (void)fputs("usage: textbook N [--tuples]\n", stderr);
        return 2;
    }
    Board board = {(uint32_t)n, (1U << n) - 1, {0}};
    if (argc > 2) {
        list(&board, 0, 0, 0, 0);
    } else {
        uint64_t total = 0;
        for (long column = 0; 2 * column < n; ++column) {
            const uint32_t queen = 1U << column;
            total += (2 * column + 1 < n ? 2 : 1) * count(board.all, queen, queen << 1, queen >> 1);
        }
        printf("%" PRIu64 "\n", total);
    }
    return fflush(stdout) == 0 && ferror(stdout) == 0 ? 0 : 2;
}
