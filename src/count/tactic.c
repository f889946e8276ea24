#include "count/tactic.h"

#include <float.h>

enum { MOST_DENSE_ROWS = 8 }; /* on each side: 8! * 8! pairs fit an entry */

/* In steps of the dense join, each one query against one block of lanes. They were fitted to the
 * times of every tactic on some thousands of joins, and lose about a twentieth to the best. */
static const double SIFT_LANE = 0.07;
static const double SIFT_QUERY = 0.75;
static const double SLICE_BLOCK = 190;
static const double TABULATE_GROUP = 1.7;
static const double SPARSE_STEP = 1.1;
static const double END_CELL = 10;
static const double FLUSH_SUM = 0.2;
static const double VISIT_MATCH = 8;

/* The placements in a typical cell, by its rows. */
static const double CELL[MAX_HALF + 1] = {1,    1,    2,    4,     10,    27,    85,   300,
                                          1000, 3000, 7000, 14000, 20000, 20000, 20000};

Tactic nqi_nearest_tactic(Tactic tactic, const Operand *lanes, const Operand *queries) {
    const uint32_t rows = bit_count(queries->rows);
    const uint32_t least =
        rows > MAX_QUERY_ROWS ? rows - MAX_QUERY_ROWS : queries->pinned_row != NO_PIN;
    const uint32_t depth = tactic.depth < rows ? tactic.depth : rows;
    return (Tactic){depth > least ? depth : least, tactic.sparse ||
                                                       bit_count(lanes->rows) > MOST_DENSE_ROWS ||
                                                       rows > MOST_DENSE_ROWS};
}

/* What is left of a join at some depth of the sieve. */
typedef struct {
    uint32_t depth;
    uint32_t rows; /* of the queries */
    double branches;
    double queries; /* in all branches */
    double cells;   /* of queries in each branch */
    double lanes;   /* in each branch */
    double sifted;  /* lanes, on the way there */
} Level;

static double groups_of(uint32_t queens, double width) {
    return queens == 0 ? 0 : queens == 1 ? width : (width - 2.5) * groups_of(queens - 1, width);
}

static double cost_of(Level level, bool sparse, double width, double lane_cells, double vector) {
    const double open = width - 1.5 * level.depth > 4 ? width - 1.5 * level.depth : 4;
    const double groups = groups_of(level.rows / 2, open) + groups_of((level.rows + 1) / 2, open);
    const double blocks = (level.lanes + (sparse ? 0 : 3.5 * lane_cells)) / vector + 0.5;
    const double sifts = level.depth > 0 || sparse ? level.cells * (CELL[level.rows] + 16) : 0;
    const double sums =
        sparse ? 0 : level.cells * (END_CELL * blocks + FLUSH_SUM * (lane_cells + vector / OCTET));
    return SIFT_LANE * level.sifted + (sparse ? SPARSE_STEP : 1) * blocks * level.queries +
           level.branches *
               (SIFT_QUERY * sifts + blocks * (SLICE_BLOCK + TABULATE_GROUP * groups) + sums);
}

/* The share of all pairs that match, which falls steeply as the colour fills up. */
static double match_rate(const Operand *lanes, const Operand *queries) {
    const double fill = (double)(bit_count(lanes->rows) + bit_count(queries->rows)) /
                        (lanes->board->sets->width + queries->board->sets->width);
    double rate = 1;
    for (uint32_t diagonal = 0; diagonal < 2 * bit_count(queries->rows); ++diagonal) {
        rate *= 1.17 - 1.12 * fill;
    }
    return rate;
}

Tactic nqi_quickest_tactic(const Kernel *kernel, const Operand *lanes, const Side *side,
                           const Operand *queries) {
    const uint32_t lane_rows = bit_count(lanes->rows);
    const uint32_t rows = bit_count(queries->rows);
    const uint32_t pins = queries->pinned_row != NO_PIN;
    const double width = queries->board->sets->width;
    const double size = (double)side->room - 3.5 * side->count;
    const double free_diagonal = 1 - 0.78 * lane_rows / lanes->board->sets->width;
    /* Where the lanes' cells are larger or smaller than is typical, the queries' mostly are too. */
    const double scale = (1 + size / side->count / CELL[lane_rows]) / 2 / (pins > 0 ? width : 1);
    Level level = {0, rows, 1, scale * queries->count * CELL[rows], queries->count, size, 0};
    const double visits = VISIT_MATCH * size * level.queries * match_rate(lanes, queries);
    const Tactic plainest = nqi_nearest_tactic((Tactic){0, false}, lanes, queries);
    Tactic best = plainest;
    double least = DBL_MAX;
    for (;; ++level.depth, --level.rows) {
        for (uint32_t sparse = plainest.sparse; sparse < 2 && level.depth >= plainest.depth;
             ++sparse) {
            const double cost =
                cost_of(level, sparse, width, side->count, kernel->lanes) + sparse * visits;
            best = cost < least ? (Tactic){level.depth, sparse} : best;
            least = cost < least ? cost : least;
        }
        if (level.depth >= plainest.depth && level.rows <= 4) {
            return best;
        }
        const double squares = level.depth < pins ? 1 : width - 1.6 * level.depth;
        level.branches *= squares > 1 ? squares : 1;
        level.sifted += level.branches * level.lanes;
        level.lanes *= free_diagonal * free_diagonal;
        level.cells *= level.rows / (width - level.depth);
    }
}
