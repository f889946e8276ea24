#include "count/units.h"

/* The diagonals that some queens stand on. One colour uses every other diagonal, so each
 * direction fits 32 bits. */
typedef uint64_t Diagonals;

typedef ARRAY_OF(Diagonals) Placements;

/* Adds every way to give each of `rows` one of `columns` while avoiding `used`. */
static bool fill_cell(Placements *cell, const Masks *board, LineSet rows, LineSet columns,
                      Diagonals used) {
    if (rows == 0) {
        return APPEND(*cell, used);
    }
    const uint32_t r = lowest_bit(rows);
    for (LineSet left = columns & ~board->closed[r]; left != 0; left &= left - 1) {
        const uint32_t c = lowest_bit(left);
        const Diagonals queen = bit((r + c) / 2) | bit(32 + (r + board->n - 1 - c) / 2);
        if ((used & queen) == 0 &&
            !fill_cell(cell, board, rows & (rows - 1), columns ^ (1U << c), used | queen)) {
            return false;
        }
    }
    return true;
}

static uint64_t join(const Placements *first, const Placements *second, Poll poll) {
    uint64_t pairs = 0;
    for (size_t i = 0; i < first->count && (i % 256 != 255 || !poll_stop(poll)); ++i) {
        for (size_t j = 0; j < second->count; ++j) {
            pairs += (first->at[i] & second->at[j]) == 0;
        }
    }
    return pairs;
}

nq_status nqi_plain_entry(const Masks *board, Colour colour, LineSet rows, LineSet columns,
                          Poll poll, uint64_t *ways) {
    const LineSet even = 0x55555555U;
    const LineSet beside_even = colour == DARK ? even : ~even; /* the columns for even rows */
    Placements first = {0};
    Placements second = {0};
    const bool ok = fill_cell(&first, board, rows & even, columns & beside_even, 0) &&
                    fill_cell(&second, board, rows & ~even, columns & ~beside_even, 0);
    *ways = join(&first, &second, poll);
    free(first.at);
    free(second.at);
    return !ok ? NQ_NO_MEMORY : poll_stop(poll) ? NQ_STOPPED : NQ_OK;
}

static uint32_t weight_of(const UnitRule *rule, Unit unit, LineSet rows, LineSet columns) {
    const HalfSet even = half_of(columns, EVEN);
    const HalfSet odd = half_of(columns, ODD);
    if (bit_count(even) != bit_count(half_of(rows, EVEN)) ||
        bit_count(odd) != bit_count(half_of(rows, ODD))) {
        return 0;
    }
    return unit.weight * pair_weight(nqi_column_weight(rule, unit, EVEN, even),
                                     nqi_column_weight(rule, unit, ODD, odd));
}

nq_status nqi_plain_unit(const UnitRule *rule, Unit unit, Poll poll, uint64_t *value) {
    const uint32_t n = rule->n;
    LineSet rows = unit.rows;
    *value = 0;
    for (uint32_t step = 0; step < unit.steps; ++step, rows = nqi_unit_step(n, rows)) {
        for (LineSet columns = 0; columns < bit(n); ++columns) {
            const uint32_t weight = weight_of(rule, unit, rows, columns);
            if (weight == 0) {
                continue;
            }
            uint64_t dark = 0;
            uint64_t light = 0;
            nq_status status = nqi_plain_entry(&rule->board, DARK, rows, columns, poll, &dark);
            if (status == NQ_OK) {
                status = nqi_plain_entry(&rule->board, LIGHT, rule->open_rows ^ rows,
                                         rule->open_columns ^ columns, poll, &light);
            }
            if (status != NQ_OK) {
                return status;
            }
            *value += weight * dark * light;
        }
    }
    return NQ_OK;
}
