#include "count/count.h"

enum { UNITS_PER_SIZE = 6, PATHS_PER_LIST = 4 };

/* Nanoseconds, as fitted to a few hundred random boards. */
static const double TABLE_COST = 2500;
static const double CELL_COST = 2;
static const double ENTRY_COST = 0.45;
static const double PLACEMENT_COST = 6;
static const double PAIR_COST = 0.003;
static const double SYMMETRY_GAIN = 10;

static double ways_to_choose(uint32_t size, uint32_t from) {
    double ways = 1;
    for (uint32_t i = 0; i < size; ++i) {
        ways = ways * (from - i) / (i + 1);
    }
    return ways;
}

static LineSet random_line(Random *random, LineSet lines) {
    for (uint32_t skip = random_below(random, bit_count(lines)); skip > 0; --skip) {
        lines &= lines - 1;
    }
    return lines & (0 - lines);
}

static LineSet open_lines(LineSet open, Parity parity) {
    return lines_of(half_of(open, parity), parity);
}

/* Knuth's estimate, as in search/forecast.c. */
static double list_length(const UnitRule *rule, LineSet rows, LineSet columns, Random *random) {
    double sum = 0;
    for (uint32_t path = 0; path < PATHS_PER_LIST; ++path) {
        uint64_t taken[3] = {0};
        double paths = 1;
        for (LineSet left = rows; left != 0 && paths > 0; left &= left - 1) {
            const uint32_t row = lowest_bit(left);
            const LineSet free =
                columns & ~(rule->board.closed[row] |
                            (LineSet)(taken[0] | taken[1] >> row | taken[2] >> (32 - row)));
            const uint64_t queen = free != 0 ? random_line(random, free) : 0;
            paths *= bit_count(free);
            taken[0] |= queen;
            taken[1] |= queen << row;
            taken[2] |= queen << (32 - row);
        }
        sum += paths;
    }
    return sum / PATHS_PER_LIST;
}

typedef struct {
    UnitRule rule;
    Choices choices[2];
    Live live;
} Costing;

/* The moment bound, for the outermost columns alone: they have the best chance. */
static bool is_dead(Costing *costing, Colour colour, LineSet rows) {
    const UnitRule *const rule = &costing->rule;
    Choices *const choices = costing->choices;
    for (Parity parity = EVEN; parity <= ODD; ++parity) {
        HalfSet left = half_of(rule->open_columns, parity);
        const HalfSet open = left;
        for (uint32_t size = bit_count(half_of(rows, row_parity(colour, parity))); size > 0;
             --size) {
            left ^= size % 2 == parity ? left & (0 - left)
                                       : reverse((uint32_t)bit(lowest_bit(reverse(left, 32))), 32);
        }
        choices[parity].count = 0;
        add_choice(&choices[parity], open ^ left, parity);
        costing->live.of[parity][0] = true;
    }
    return !nqi_apply_moment_bound(rule->n, colour, rows | rule->placed_rows[colour],
                                   rule->placed_columns[colour], choices, &costing->live);
}

static double table_cost(const UnitRule *rule, Colour colour, LineSet rows, Random *random) {
    double length[2];
    double cells[2];
    double cost = TABLE_COST;
    for (Parity parity = EVEN; parity <= ODD; ++parity) {
        const LineSet own = open_lines(rows, row_parity(colour, parity));
        const LineSet columns = open_lines(rule->open_columns, parity);
        length[parity] = list_length(rule, own, columns, random);
        cells[parity] = ways_to_choose(bit_count(own), bit_count(columns));
        cost += PLACEMENT_COST * length[parity] +
                CELL_COST * ways_to_choose(bit_count(own), half_width(rule->n, parity));
    }
    return cost + ENTRY_COST * cells[EVEN] * cells[ODD] + PAIR_COST * length[EVEN] * length[ODD];
}

static double unit_cost(Costing *costing, const uint32_t sizes[2], Random *random) {
    const UnitRule *const rule = &costing->rule;
    LineSet rows = 0;
    for (Parity parity = EVEN; parity <= ODD; ++parity) {
        for (uint32_t i = 0; i < sizes[parity]; ++i) {
            rows |= random_line(random, open_lines(rule->open_rows ^ rows, parity));
        }
    }
    const LineSet others = rule->open_rows ^ rows;
    return is_dead(costing, DARK, rows) || is_dead(costing, LIGHT, others)
               ? 0
               : table_cost(rule, DARK, rows, random) + table_cost(rule, LIGHT, others, random);
}

/* On the largest boards it grows with the size, and a unit of an even one has more steps. */
static double symmetry_gain(uint32_t n) {
    double gain = n >= 20 && n % 2 == 0 ? 2 * SYMMETRY_GAIN : SYMMETRY_GAIN;
    for (uint32_t size = 22; size <= n; ++size) {
        gain *= 1.5;
    }
    return gain;
}

nq_status nqi_colour_cost(const Masks *board, double *total) {
    Costing *const costing = malloc(sizeof *costing);
    if (costing == NULL) {
        return NQ_NO_MEMORY;
    }
    const UnitRule *const rule = &costing->rule;
    nqi_unit_rule_init(&costing->rule, board);
    const uint32_t open[] = {bit_count(half_of(rule->open_rows, EVEN)),
                             bit_count(half_of(rule->open_rows, ODD))};
    Random random = {0};
    double cost = 0;
    for (uint32_t even = 0; even <= open[EVEN]; ++even) {
        const int32_t odd = nqi_odd_rows_beside(rule, even);
        for (uint32_t i = 0; odd >= 0 && i < UNITS_PER_SIZE; ++i) {
            const double units = ways_to_choose(even, open[EVEN]) *
                                 ways_to_choose((uint32_t)odd, open[ODD]) / UNITS_PER_SIZE;
            cost += units * unit_cost(costing, (uint32_t[]){even, (uint32_t)odd}, &random);
        }
    }
    *total = rule->symmetric ? cost / symmetry_gain(board->n) : cost;
    free(costing);
    return NQ_OK;
}
