#include "count/groups.h"

_Static_assert(PLACE_SCALE *GROUPS <= UINT16_MAX, "a stored place must fit 16 bits");

/* The rows of one group. */
typedef struct {
    uint32_t number; /* 0 or 1 */
    uint32_t first;
    uint32_t size;
} Half;

static Half half_of_rows(const QueryRows *rows, uint32_t number) {
    const uint32_t top = rows->count / 2;
    return number == 0 ? (Half){0, 0, top} : (Half){1, top, rows->count - top};
}

static uint32_t square_place(uint32_t index, uint32_t column) {
    return FIRST_SQUARE + MAX_HALF * index + column;
}

/* Where the groups on the first `size` rows of a half begin. */
static uint32_t first_place(Half half, uint32_t size, uint32_t width) {
    const uint32_t places[] = {NO_QUEENS, square_place(half.first, 0),
                               FIRST_PAIR + half.number * width * width,
                               FIRST_TRIPLE + half.number * width * width * width};
    return places[size];
}

Query nqi_query_base(const QueryRows *rows) {
    Query base = 0;
    for (uint32_t number = 0; number < 2; ++number) {
        const Half half = half_of_rows(rows, number);
        base += PLACE_SCALE * first_place(half, half.size, rows->width) << 16 * number;
    }
    return base;
}

Query nqi_query_weight(const QueryRows *rows, uint32_t index) {
    const Half half = half_of_rows(rows, index >= rows->count / 2);
    Query weight = (Query)PLACE_SCALE << 16 * half.number;
    while (++index < half.first + half.size) {
        weight *= rows->width;
    }
    return weight;
}

static Recipe recipe(uint32_t place, uint32_t group, uint32_t square) {
    return (Recipe){(uint16_t)(PLACE_SCALE * place), (uint16_t)(PLACE_SCALE * group),
                    (uint16_t)(PLACE_SCALE * square)};
}

static Recipe *add_recipes(Recipe *next, const QueryRows *rows, Half half) {
    const uint32_t *const row = rows->row + half.first;
    const HalfSet *const open = rows->open + half.first;
    const uint32_t width = rows->width;
    for (HalfSet firsts = half.size > 1 ? open[0] : 0; firsts != 0; firsts &= firsts - 1) {
        const uint32_t a = lowest_bit(firsts);
        const HalfSet thirds = half.size > 2 ? open[2] & ~attacked(a, row[2] - row[0]) : 0;
        for (HalfSet seconds = open[1] & ~attacked(a, row[1] - row[0]); seconds != 0;
             seconds &= seconds - 1) {
            const uint32_t b = lowest_bit(seconds);
            const uint32_t pair = first_place(half, 2, width) + a * width + b;
            const uint32_t triples = first_place(half, 3, width) + (a * width + b) * width;
            *next++ = recipe(pair, square_place(half.first, a), square_place(half.first + 1, b));
            for (HalfSet left = thirds != 0 ? thirds & ~attacked(b, row[2] - row[1]) : 0; left != 0;
                 left &= left - 1) {
                const uint32_t c = lowest_bit(left);
                *next++ = recipe(triples + c, pair, square_place(half.first + 2, c));
            }
        }
    }
    return next;
}

uint32_t nqi_recipes(const QueryRows *rows, Recipe *recipes) {
    Recipe *const middle = add_recipes(recipes, rows, half_of_rows(rows, 0));
    return (uint32_t)(add_recipes(middle, rows, half_of_rows(rows, 1)) - recipes);
}
