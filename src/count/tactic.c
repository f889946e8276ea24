#include "count/join.h"

#include <float.h>

enum { MOST_DENSE_ROWS = 8 }; /* on each side: 8! * 8! pairs fit an entry */

/* In steps of the dense join, each one query against one block of lanes. They were fitted to the
 * times of every tactic on 5,000 joins, with two kernels. VISIT_MATCH is a quarter above that fit,
 * which sent the portable kernel to the sparse join too often. */
static const double SIFT_LANE = 0.53;
static const double SIFT_QUERY = 0.41;
static const double SLICE_BLOCK = 85;
static const double TABULATE_GROUP = 0.8;
static const double SPARSE_STEP = 1.25;
static const double END_CELL = 5.8;
static const double FLUSH_SUM = 0.22;
static const double VISIT_MATCH = 6;

static const double SPARED_BY_PIN = 0.35; /* of the queries, by the queen of a pinned lane */

Tactic nqi_nearest_tactic(Tactic tactic, const Operand operands[2]) {
    const uint32_t rows = bit_count(operands[AS_QUERIES].rows);
    const uint32_t least =
        rows > MAX_QUERY_ROWS ? rows - MAX_QUERY_ROWS : is_pinned(&operands[AS_QUERIES]);
    const uint32_t depth = tactic.depth < rows ? tactic.depth : rows;
    return (Tactic){depth > least ? depth : least,
                    tactic.sparse || bit_count(operands[AS_LANES].rows) > MOST_DENSE_ROWS ||
                        rows > MOST_DENSE_ROWS};
}

/* The placements in a typical cell: the orders of its columns, times the chance that each square is
 * open, and that each pair of queens shares no diagonal. */
static double cell_size(const Operand *operand) {
    const uint32_t width = operand->board->sets->width;
    const double per_pair = width > 1 ? 2.0 / (width * (width - 1)) : 0;
    double size = 1;
    for (HalfSet rows = operand->rows; rows != 0; rows &= rows - 1) {
        const uint32_t row = lowest_bit(rows);
        size *=
            (double)(bit_count(rows) * (width - bit_count(operand->board->closed[row]))) / width;
        for (HalfSet others = rows & (rows - 1); others != 0; others &= others - 1) {
            size *= 1 - per_pair * ((double)width + row - lowest_bit(others));
        }
    }
    return size;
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

static double groups_of(uint32_t queens, double width, double open) {
    return width * (queens < 2 ? 1 : queens == 2 ? open : open * (open - 2));
}

static double cost_of(Level level, bool sparse, double width, double lane_cells, double vector) {
    const double open = width - 1.5 * level.depth > 4 ? width - 1.5 * level.depth : 4;
    const double groups =
        groups_of(level.rows / 2, width, open) + groups_of((level.rows + 1) / 2, width, open);
    const double blocks = (level.lanes + (sparse ? 0 : 3.5 * lane_cells)) / vector + 0.5;
    const double sifts =
        level.depth > 0 || sparse
            ? 0.8 * level.queries * (double)bit(level.depth) + 16 * level.cells * level.branches
            : 0;
    const double sums =
        sparse ? 0 : level.cells * (END_CELL * blocks + FLUSH_SUM * (lane_cells + vector / OCTET));
    return SIFT_LANE * (level.depth > 0 ? level.sifted : level.lanes) + SIFT_QUERY * sifts +
           (sparse ? SPARSE_STEP : 1) * blocks * level.queries +
           level.branches * (blocks * (SLICE_BLOCK + TABULATE_GROUP * groups) + sums);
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

Tactic nqi_quickest_tactic(const Kernel *kernel, const Operand operands[2]) {
    const Operand *const lanes = &operands[AS_LANES];
    const Operand *const queries = &operands[AS_QUERIES];
    const uint32_t rows = bit_count(queries->rows);
    const double width = queries->board->sets->width;
    const double free_diagonal = 1 - 0.78 * bit_count(lanes->rows) / lanes->board->sets->width;
    const double lane_share = is_pinned(lanes) ? 1 / width : 1;
    const double spared = is_pinned(lanes) ? SPARED_BY_PIN : 1;
    const double query_share = is_pinned(queries) ? 1 / width : spared;
    const double size = lane_share * lanes->count * cell_size(lanes);
    Level level = {0,    rows, 1, query_share * queries->count * cell_size(queries), queries->count,
                   size, 0};
    const double visits = VISIT_MATCH * size * level.queries * match_rate(lanes, queries) / spared;
    const Tactic plainest = nqi_nearest_tactic((Tactic){0, false}, operands);
    Tactic best = plainest;
    double least = DBL_MAX;
    for (;; ++level.depth, --level.rows) {
        for (uint32_t sparse = plainest.sparse; sparse < 2 && level.depth >= plainest.depth;
             ++sparse) {
            const double cost =
                cost_of(level, sparse, width, lanes->count, kernel->lanes) + sparse * visits;
            best = cost < least ? (Tactic){level.depth, sparse} : best;
            least = cost < least ? cost : least;
        }
        if (level.depth >= plainest.depth && level.rows <= 4) {
            return best;
        }
        const double squares = level.depth < is_pinned(queries) ? 1 : width - 1.6 * level.depth;
        level.branches *= squares > 1 ? squares : 1;
        level.sifted += level.branches * level.lanes;
        level.lanes *= free_diagonal * free_diagonal;
        level.cells *= level.rows / (width - level.depth);
    }
}
