/* What the tests of the weighed search's parts share. */
#ifndef NQ_TESTS_WEIGHING_H
#define NQ_TESTS_WEIGHING_H

#include "support.h"

#include "weighed/cut.h"
#include "weighed/tree.h"

/* A board that is laid out for weighing. */
typedef struct {
    Givens givens;
    Geometry *geometry;
    Graph graph;
    Cubes cubes;
    Buffer room;
    Workspace *work;
} Bench;

static inline Bench *bench_of(const nq_board *board, const Weigher *kernel) {
    const nq_options options = NQ_OPTIONS_INIT;
    Bench *const bench = calloc(1, sizeof *bench);
    Position start;
    assert_non_null(bench);
    assert_int_equal(nqi_givens_init(&bench->givens, board, MAX_OPEN, &options), NQ_OK);
    bench->geometry = nqi_geometry_new(&bench->givens, &start);
    assert_non_null(bench->geometry);
    assert_true(buffer_reserve(&bench->cubes.buffer, bench->cubes.count = 1, sizeof(Cube)));
    assert_true(nqi_lay_out(&bench->graph, bench->geometry, &start, bench->cubes.at));
    bench->graph.kernel = kernel;
    bench->work = nqi_workspace_in(&bench->room.data, &bench->graph, (Poll){0});
    assert_non_null(bench->work);
    return bench;
}

static inline void free_bench(Bench *bench) {
    nqi_geometry_free(bench->geometry);
    nqi_givens_free(&bench->givens);
    free(bench->cubes.at);
    free(bench->room.data);
    free(bench);
}

static inline bool is_planted(const Bench *bench, uint32_t square, const uint32_t *columns) {
    const uint16_t *const on = bench->graph.crossing[square].on;
    return columns[bench->givens.open_rows[bench->graph.name[on[ROW]]]] ==
           bench->givens.open_columns[bench->graph.name[on[COLUMN]]];
}

static inline void cut_first(Bench *bench, Cut cut) {
    bench->graph.sided = cut.direction;
    nqi_cut(bench->work, &bench->graph, cut, &bench->cubes);
}

/* The cube that has the solution's queens beyond each cut, or NULL. */
static inline Cube *planted_cube(const Bench *bench, const uint32_t *columns) {
    const Graph *const graph = &bench->graph;
    NodeSlot beyond[2] = {0};
    for (uint32_t square = 0; square < graph->squares; ++square) {
        for (Direction direction = RISING; direction <= FALLING; ++direction) {
            beyond[direction - RISING] += (NodeSlot)(is_planted(bench, square, columns) &&
                                                     graph->crossing[square].on[direction] >=
                                                         graph->starts[band_of(direction) + 1]);
        }
    }
    for (Cube *cube = bench->cubes.at; cube < bench->cubes.at + bench->cubes.count; ++cube) {
        const NodeSlot *const queens = cube->node + queens_slot(graph, FIRST_BAND);
        if (queens[1] == beyond[0] && queens[3] == beyond[1]) {
            return cube;
        }
    }
    return NULL;
}

/* Keeps the solution's squares, and of the others about one in `sparseness`, but only on rising
 * diagonals that it uses: then many can be refuted, and the weights have no limit to go to. */
static inline nq_board *tight_board(uint32_t n, const uint32_t *columns, uint32_t sparseness,
                                    Random *random) {
    nq_board *const board = new_board(n);
    bool is_used[2 * MAX_OPEN] = {false};
    for (uint32_t row = 0; row < n; ++row) {
        is_used[row + columns[row]] = true;
    }
    for (uint32_t square = 0; square < n * n; ++square) {
        const uint32_t row = square / n;
        if (square % n != columns[row] &&
            (!is_used[row + square % n] || random_below(random, sparseness) != 0)) {
            mark(board, NQ_BLOCKED, row, square % n);
        }
    }
    return board;
}

/* The first solution of size n from tests/data, and a board with that many of its rows. */
static inline nq_board *first_rows(uint32_t n, uint32_t rows, uint32_t *columns) {
    char start[16];
    assert_true(snprintf(start, sizeof start, "\n%u:", (unsigned)n) > 0);
    const Text table = load_data("first-solutions.txt");
    char *at = strstr(table.bytes, start);
    assert_non_null(at);
    at += strlen(start);
    nq_board *const board = new_board(n);
    for (uint32_t row = 0; row < n; ++row) {
        columns[row] = (uint32_t)strtoul(at, &at, 10) - 1;
        if (row < rows) {
            mark(board, NQ_QUEEN, row, columns[row]);
        }
    }
    free(table.bytes);
    return board;
}

#endif
