/* Knuth's estimate: a path that had 5, 4 and 3 choices stands for 60 paths like it. */
#include "search/search.h"

#include "search/exact.h"

enum { FEWEST_PATHS = 12, PATH_COST = 3000, ROW_PATHS = 32 };

/* A count is quick with this many nodes. With more free squares, hardly any board's is. */
enum { QUICK_NODES = THRESHOLD(100000, 20), MOST_SQUARES = 5 * MAX_OPEN };

/* Nanoseconds, as fitted to a few hundred random boards. */
static const double TRY_COST = 250;
static const double ENDGAME_COST = 4000;
static const double ENDGAME_TRY_COST = 45;
static const double SQUARE_COST = 6; /* these two for the recursive search */
static const double QUEEN_COST = 0.5;

static void follow_path(const Geometry *geometry, const Position *start, Random *random,
                        Forecast *sum) {
    static const Failures UNLEARNT = {{0}};
    Position positions[2];
    const Position *position = start;
    double paths = 1;
    bool in_endgame = false;
    for (uint32_t depth = 0; position->left > 0; position = &positions[depth++ % 2]) {
        uint16_t squares[MAX_OPEN];
        const uint32_t count =
            nqi_squares_on(geometry, position, nqi_choose_line(&UNLEARNT, position), squares);
        if (!in_endgame && nqi_suits_endgame(position)) {
            in_endgame = true;
            sum->cost += paths * ENDGAME_COST;
        }
        sum->nodes += paths;
        paths *= count;
        sum->cost += paths * (in_endgame ? ENDGAME_TRY_COST : TRY_COST);
        if (count == 0 || nqi_place(geometry, position, squares[random_below(random, count)],
                                    &positions[depth % 2]) != NO_LINE) {
            return;
        }
    }
    sum->solutions += paths;
}

Forecast nqi_forecast_from(const Geometry *geometry, const Position *start, uint64_t limit,
                           uint32_t most_paths) {
    const uint32_t path_cost = PATH_COST * (1 + geometry->squares / 800 * 8);
    Random random = {0};
    Forecast sum = {0};
    Forecast forecast = {0};
    /* It spends about a hundredth of what it foresees. */
    for (uint32_t paths = 1; paths <= most_paths; ++paths) {
        follow_path(geometry, start, &random, &sum);
        forecast = (Forecast){sum.solutions / paths, sum.cost / paths, sum.nodes / paths};
        if (limit != 0 && (double)limit < forecast.solutions) {
            forecast.cost *= (double)limit / forecast.solutions;
        }
        if (paths >= FEWEST_PATHS && 100.0 * path_cost * paths > forecast.cost) {
            break;
        }
    }
    return forecast;
}

nq_status nqi_forecast_search(const Givens *givens, uint64_t limit, Forecast *forecast) {
    Position start;
    Geometry *const geometry = nqi_geometry_new(givens, &start);
    if (geometry == NULL) {
        return NQ_NO_MEMORY;
    }
    *forecast = nqi_forecast_from(geometry, &start, limit, MOST_PATHS);
    nqi_geometry_free(geometry);
    return NQ_OK;
}

nq_status nqi_is_quick_to_count(const Givens *givens, bool *is_quick) {
    uint32_t squares = 0;
    for (uint32_t i = 0; i < givens->open * givens->open && squares <= MOST_SQUARES; ++i) {
        const Square square = open_square(givens, ROW, i / givens->open, i % givens->open);
        squares += givens_allow(givens, square.row, square.column);
    }
    *is_quick = false;
    if (squares > MOST_SQUARES) {
        return NQ_OK;
    }
    Position start;
    Geometry *const geometry = nqi_geometry_new(givens, &start);
    if (geometry == NULL) {
        return NQ_NO_MEMORY;
    }
    Solver solver = {.geometry = geometry};
    Forecast sum = {0};
    for (uint32_t path = 0; path < FEWEST_PATHS; ++path) {
        follow_path(geometry, &start, &solver.random, &sum);
    }
    /* A few paths can miss most of a tree, so only the count itself can say yes. */
    const nq_status status = sum.nodes < 2.0 * QUICK_NODES * FEWEST_PATHS
                                 ? nqi_exact_count(&solver, &start, UINT64_MAX, QUICK_NODES)
                                 : NQ_GAVE_UP;
    nqi_geometry_free(geometry);
    *is_quick = status == NQ_OK;
    return status == NQ_GAVE_UP ? NQ_OK : status;
}

/* The recursive search tries every column of a row, against each queen above. */
nq_status nqi_foresee_recursion(const Givens *givens, const nq_options *options) {
    const uint32_t n = givens->board->n;
    Random random = {0};
    double cost = 0;
    for (uint32_t path = 0; givens->open >= ENDGAME_ROWS && path < ROW_PATHS; ++path) {
        Square queens[MAX_OPEN];
        double paths = 1;
        for (uint32_t i = 0; i < givens->open && paths > 0; ++i) {
            uint32_t count = 0;
            for (uint32_t j = 0; j < givens->open; ++j) {
                const Square square = open_square(givens, ROW, i, j);
                bool is_free = givens_allow(givens, square.row, square.column);
                for (uint32_t above = 0; is_free && above < i; ++above) {
                    is_free = shared_line(n, square, queens[above]) == NO_DIRECTION;
                }
                if (is_free && random_below(&random, ++count) == 0) {
                    queens[i] = square;
                }
            }
            cost += paths * n * (SQUARE_COST + givens->open_rows[i] * QUEEN_COST) / ROW_PATHS;
            paths *= count;
        }
    }
    return nqi_foresee(options, (Cost){cost, 1, 1, options->limit});
}
