/* The value of one unit, straight from docs/formats.md, by backtracking through each colour. It
 * shares nothing with the product, and made large-units.txt. The tests do not run it.
 *     unit_model N FIRST_STEP STEPS WEIGHT */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t n;

static uint32_t turn(uint32_t set, uint32_t width) { return set >> 1 | (set & 1) << (width - 1); }

static uint32_t reverse(uint32_t set, uint32_t width) {
    return width == 0 ? 0 : (set & 1) << (width - 1) | reverse(set >> 1, width - 1);
}

static uint32_t half(uint32_t set) { return set == 0 ? 0 : (set & 1) | half(set >> 2) << 1; }

static uint32_t rank(uint32_t set) {
    const uint32_t width = (n + 1) / 2;
    uint32_t least = set;
    for (uint32_t i = 0; i < 4 * width; ++i) {
        set = turn(i % width == 0 ? reverse(set, width) : set, width) ^
              (i == 2 * width && n % 2 == 0 ? (1U << width) - 1 : 0);
        least = set < least ? set : least;
    }
    return least;
}

static uint64_t compare(uint32_t a, uint32_t b) { return a < b ? 2 : a == b; }

/* Adds 1 to ways[columns] for each placement on `rows` whose squares have this colour. */
static void place(uint32_t *ways, uint32_t colour, uint32_t rows, uint32_t row, uint32_t columns,
                  uint64_t left, uint64_t right) {
    if (rows >> row == 0) {
        ++ways[columns];
    } else if ((rows >> row & 1) == 0) {
        place(ways, colour, rows, row + 1, columns, left << 1, right >> 1);
    } else {
        for (uint32_t open = (0x55555555U << (row + colour) % 2) & ((1U << n) - 1) &
                             ~(columns | (uint32_t)left | (uint32_t)right);
             open != 0; open &= open - 1) {
            const uint32_t queen = open & (0 - open);
            place(ways, colour, rows, row + 1, columns | queen, (left | queen) << 1,
                  (right | queen) >> 1);
        }
    }
}

static uint64_t value_of_step(uint32_t rows, uint32_t limit) {
    const uint32_t all = (1U << n) - 1;
    uint32_t *const dark = calloc((size_t)2 << n, sizeof *dark);
    if (dark == NULL) {
        abort();
    }
    uint32_t *const light = dark + all + 1;
    uint64_t sum = 0;
    place(dark, 0, rows, 0, 0, 0, 0);
    place(light, 1, all ^ rows, 0, 0, 0, 0);
    for (uint32_t columns = 0; columns <= all; ++columns) {
        const uint64_t solutions = (uint64_t)dark[columns] * light[all ^ columns];
        if (solutions > 0) {
            const uint32_t even = half(columns);
            const uint32_t other = rank(n % 2 == 0 ? half(columns >> 1) : even);
            sum += solutions * compare(rank(even) > other ? rank(even) : other, limit) *
                   (n % 2 == 0 ? 1 : compare(even, reverse(even, (n + 1) / 2)));
        }
    }
    free(dark);
    return sum;
}

int main(int count, char **arguments) {
    if (count != 5) {
        return 2;
    }
    n = (uint32_t)strtoul(arguments[1], NULL, 10);
    uint32_t rows = (uint32_t)strtoul(arguments[2], NULL, 10);
    const uint32_t limit = rank(half(rows));
    uint64_t sum = 0;
    for (unsigned long steps = strtoul(arguments[3], NULL, 10); steps > 0; --steps) {
        sum += value_of_step(rows, limit);
        rows = n % 2 == 0 ? turn(rows, n) : turn(turn(rows, n), n);
    }
    return printf("%" PRIu64 "\n", sum * (uint64_t)strtoul(arguments[4], NULL, 10)) < 0;
}
