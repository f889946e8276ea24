/* Newton's method and the sets of empty diagonals: neither may lose a solution. */
#include "weighing.h"

enum { MANY = 1 << 18 };

static Bench *portable_bench(const nq_board *board) {
    return bench_of(board, nqi_weigher_portable());
}

/* ---- The sets against every choice of diagonals, in the board's own numbers ---- */

/* Of the diagonals that one direction uses: s = row + column, or d = row - column. */
typedef struct {
    int64_t queens[2]; /* before its cut and beyond, as is the next */
    int64_t sum[2];
    int64_t squares;
    int64_t odd;
    uint32_t used; /* a bit for each of its lines */
} Usage;

static Usage usage_of(const Graph *graph, Direction direction, uint32_t used) {
    const uint32_t *const starts = graph->starts + band_of(direction);
    Usage usage = {.used = used};
    for (; used != 0; used &= used - 1) {
        const uint32_t line = starts[0] + lowest_bit(used);
        const int64_t number =
            (int64_t)graph->name[line] - (direction == FALLING ? graph->n - 1 : 0);
        ++usage.queens[line >= starts[1]];
        usage.sum[line >= starts[1]] += number;
        usage.squares += number * number;
        usage.odd += number % 2 != 0;
    }
    return usage;
}

/* What the rows and columns ask of a direction. False if its sides share one of those. */
static bool due_to(const Graph *graph, const Cube *cube, Direction direction, Usage *due) {
    bool are_apart = direction == graph->sided;
    *due = (Usage){0};
    for (uint32_t line = 0; line < graph->starts[FIRST_BAND]; ++line) {
        bool is_on[2] = {false};
        for (uint32_t square = 0; square < graph->squares; ++square) {
            const uint16_t *const on = graph->crossing[square].on;
            is_on[on[direction] >= graph->starts[band_of(direction) + 1]] |=
                (on[ROW] == line || on[COLUMN] == line) && has_bit(cube->free, square);
        }
        const int64_t place = graph->place[line];
        are_apart &= !is_on[0] || !is_on[1];
        due->sum[is_on[1]] +=
            direction == FALLING && line >= graph->starts[COLUMN] ? -place : place;
        due->squares += place * place; /* the two directions together get twice this */
    }
    return are_apart;
}

typedef ARRAY_OF(Usage) Usages;

static Usages every_usage(const Graph *graph, const Cube *cube, Direction direction, Usage *due) {
    const uint32_t *const starts = graph->starts + band_of(direction);
    const NodeSlot *const queens = cube->node + queens_slot(graph, band_of(direction));
    const bool are_apart = due_to(graph, cube, direction, due);
    uint32_t full = 0;
    for (uint32_t line = starts[0]; line < starts[2]; ++line) {
        full |= (uint32_t)has_bit(cube->full, line) << (line - starts[0]);
    }
    Usages usages = {0};
    for (uint32_t used = 0; used < 1U << (starts[2] - starts[0]); ++used) {
        if (bit_count(used) != graph->starts[COLUMN] || (used & full) != full) {
            continue;
        }
        const Usage usage = usage_of(graph, direction, used);
        if (usage.queens[1] == (int64_t)queens[1] &&
            usage.sum[0] + usage.sum[1] == due->sum[0] + due->sum[1] &&
            (!are_apart || usage.sum[1] == due->sum[1])) {
            assert_true(APPEND(usages, usage));
        }
    }
    return usages;
}

typedef ARRAY_OF(uint64_t) Keys; /* of sets: the used diagonals of both directions, as bits */

static Text sorted(Keys keys) {
    if (keys.count > 0) {
        qsort(keys.at, keys.count, sizeof *keys.at, ascending_64);
    }
    return (Text){.bytes = keys.buffer.data, .size = keys.count * sizeof *keys.at};
}

static Text by_brute_force(const Graph *graph, const Cube *cube) {
    Usage due;
    const Usages rising = every_usage(graph, cube, RISING, &due);
    const Usages falling = every_usage(graph, cube, FALLING, &due);
    const uint32_t shift = graph->starts[band_of(FALLING)] - graph->starts[FIRST_BAND];
    Keys keys = {0};
    for (uint32_t i = 0; i < rising.count; ++i) {
        for (uint32_t j = 0; j < falling.count; ++j) {
            if (rising.at[i].squares + falling.at[j].squares == 2 * due.squares &&
                rising.at[i].odd == falling.at[j].odd) {
                assert_true(
                    APPEND(keys, rising.at[i].used | (uint64_t)falling.at[j].used << shift));
            }
        }
    }
    free(rising.at);
    free(falling.at);
    return sorted(keys);
}

static Text as_listed(const Graph *graph, const Sets *sets) {
    Keys keys = {0};
    for (uint32_t i = 0; i < sets->list.count; ++i) {
        LineBits empty;
        nqi_empty_lines(sets, &sets->list.at[i], empty);
        const uint32_t first = graph->starts[FIRST_BAND];
        assert_true(APPEND(keys, (~empty[0] & low_bits(graph->starts[GROUPS])) >> first));
    }
    return sorted(keys);
}

/* Cuts at random, with a random number of queens beyond. */
static void cut_anywhere(Graph *graph, Cube *cube, Direction direction, Random *random) {
    uint32_t *const starts = graph->starts + band_of(direction);
    NodeSlot *const queens = cube->node + queens_slot(graph, band_of(direction));
    const uint32_t lines = starts[2] - starts[0];
    const uint32_t beyond = random_below(random, lines + 1);
    starts[1] = starts[2] - beyond;
    const uint32_t share = (graph->starts[COLUMN] * beyond + random_below(random, lines)) / lines;
    queens[1] = (NodeSlot)share;
    queens[0] -= queens[1];
}

/* Leaves two blocks of squares, one on each side of the first cut. */
static void part_sides(const Graph *graph, Cube *cube) {
    const uint32_t rows = graph->starts[COLUMN];
    const uint32_t beyond = (uint32_t)cube->node[queens_slot(graph, band_of(graph->sided) + 1)];
    for (uint32_t square = 0; square < graph->squares; ++square) {
        const uint16_t *const on = graph->crossing[square].on;
        const uint32_t column =
            graph->sided == RISING ? 2 * rows - 1 - on[COLUMN] : on[COLUMN] - rows;
        const uint32_t side = side_of(graph, graph->crossing[square]);
        if ((on[ROW] >= rows - beyond) != side || (column < beyond) != side) {
            cube->free[square / 64] &= ~bit(square);
        }
    }
}

static bool has_every_line(const Graph *graph, const Cube *cube) {
    uint64_t lines = 0;
    for (uint32_t square = 0; square < graph->squares; ++square) {
        const uint16_t *const on = graph->crossing[square].on;
        lines |= has_bit(cube->free, square) ? bit(on[ROW]) | bit(on[COLUMN]) : 0;
    }
    return graph->squares > 0 && lines == low_bits(graph->starts[FIRST_BAND]);
}

static bool can_be_set_up(const nq_board *board) {
    Givens givens;
    const nq_status status =
        nqi_givens_init(&givens, board, MAX_OPEN, &(nq_options)NQ_OPTIONS_INIT);
    nqi_givens_free(&givens);
    return status == NQ_OK;
}

static void the_sets_are_those_of_brute_force(void **state) {
    (void)state;
    Random random = {34};
    uint32_t with_sets[2] = {0}; /* where the sides meet, and where they are apart */
    for (uint32_t round = 0; round < (long_run() ? 40000 : 1500); ++round) {
        nq_board *const board = random_board(&random, 3 + round % 7);
        Bench *const bench = can_be_set_up(board) ? portable_bench(board) : NULL;
        nq_board_free(bench == NULL ? board : NULL);
        if (bench == NULL) {
            continue;
        }
        Graph *const graph = &bench->graph;
        Cube *const cube = bench->cubes.at;
        graph->sided = round % 4 == 0 ? RISING : FALLING;
        for (uint32_t cuts = 0; graph->squares > 0 && cuts < round % 3; ++cuts) {
            cut_anywhere(graph, cube, cuts == 0 ? graph->sided : other_direction(graph->sided),
                         &random);
        }
        const bool are_apart = round % 3 > 0 && round % 5 < 3;
        if (are_apart) {
            part_sides(graph, cube);
        }
        set_bit(cube->full, graph->starts[FIRST_BAND] + random_below(&random, 60));
        if (has_every_line(graph, cube)) {
            Sets sets = {0};
            nqi_list_sets(bench->work, cube, MANY, NULL, &sets);
            assert_true(sets.is_whole);
            assert_same_text(as_listed(graph, &sets), by_brute_force(graph, cube));
            with_sets[are_apart] += sets.list.count > 0;
            free_sets(&sets);
        }
        free_bench(bench);
        nq_board_free(board);
    }
    assert_true(with_sets[0] > 200 && with_sets[1] > 20);
}

/* ---- Planted solutions ---- */

/* Checks that the cube has all the solution's options, and stores the diagonals that it leaves
 * empty. */
static void assert_holds(const Bench *bench, const Cube *cube, const uint32_t *columns,
                         LineBits empty) {
    const Graph *const graph = &bench->graph;
    LineBits used = {0};
    assert_non_null(cube);
    for (uint32_t square = 0; square < graph->squares; ++square) {
        if (is_planted(bench, square, columns)) {
            assert_true(is_free_in(graph, cube, square));
            set_bit(used, graph->crossing[square].on[RISING]);
            set_bit(used, graph->crossing[square].on[FALLING]);
        }
    }
    memset(empty, 0, sizeof used);
    for (uint32_t line = graph->starts[FIRST_BAND]; line < graph->starts[GROUPS]; ++line) {
        if (!has_bit(used, line) && cube->node[line] > 0) {
            assert_false(has_bit(cube->full, line));
            set_bit(empty, line);
        }
    }
}

/* Takes the board through both cuts and the probes. Returns whether its sets were few enough to
 * list. */
static bool check_planted(nq_board *board, const uint32_t *columns) {
    Bench *const bench = portable_bench(board);
    Workspace *const work = bench->work;
    LineBits empty;
    assert_true(nqi_converge(work, bench->cubes.at, FIRST_SWEEPS));
    cut_first(bench, nqi_first_cut(work));
    Cube *cube = planted_cube(bench, columns);
    assert_true(cube != NULL && settle_cube(work, cube));
    nqi_cut(work, &bench->graph, nqi_second_cut(&bench->graph, cube), &bench->cubes);
    cube = planted_cube(bench, columns);
    assert_true(cube != NULL && settle_cube(work, cube));
    nqi_probe(work, cube, &(Steps){0});
    assert_true(settle_cube(work, cube));
    assert_holds(bench, cube, columns, empty);
    Sets sets = {0};
    nqi_list_sets(work, cube, 2000, NULL, &sets);
    uint32_t times = 0;
    for (uint32_t i = 0; i < sets.list.count; ++i) {
        LineBits listed;
        nqi_empty_lines(&sets, &sets.list.at[i], listed);
        times += memcmp(listed, empty, sizeof listed) == 0;
    }
    assert_int_equal(times, sets.is_whole);
    free_sets(&sets);
    free_bench(bench);
    nq_board_free(board);
    return times == 1;
}

static void planted_solutions_survive(void **state) {
    (void)state;
    const uint32_t sizes[] = {4, 5, 7, 9, 12, 17, 26, 40, 65, 128};
    const uint32_t rounds = long_run() ? 2000 : 40;
    Random random = {35};
    uint32_t listed = 0;
    for (uint32_t round = 0; round < rounds; ++round) {
        const uint32_t n = sizes[round % COUNT_OF(sizes)];
        nq_board *const empty = new_board(n);
        const Text solution = random_solution(empty, round);
        const uint32_t *const columns = (const void *)solution.bytes;
        listed += check_planted(
            tight_board(n, columns, 1 + n / 8 + random_below(&random, n / 2), &random), columns);
        free(solution.bytes);
        nq_board_free(empty);
    }
    assert_true(listed > rounds / 2);
}

static void first_solutions_survive(void **state) {
    (void)state;
    const uint32_t starts[][2] = {{42, 14}, {48, 16}, {62, 22}, {75, 31},
                                  {81, 29}, {99, 50}, {105, 48}};
    uint32_t listed = 0;
    for (size_t i = 0; i < COUNT_OF(starts); ++i) {
        uint32_t columns[MAX_OPEN];
        listed += check_planted(first_rows(starts[i][0], starts[i][1], columns), columns);
    }
    assert_true(listed > 1);
}

/* The squares of their diagonals' numbers pass 32 bits. */
static void the_last_rows_of_huge_boards_survive(void **state) {
    (void)state;
    const uint32_t n = 200000;
    nq_board *const empty = new_board(n);
    const Text solution = random_solution(empty, 1);
    const uint32_t *const columns = (const void *)solution.bytes;
    for (uint32_t stride = 1; stride < n / 7; stride *= 160) {
        nq_board *const board = new_board(n);
        for (uint32_t row = 0; row < n; ++row) {
            if (row % stride != 0 || row / stride >= 7) {
                mark(board, NQ_QUEEN, row, columns[row]);
            }
        }
        assert_true(check_planted(board, columns));
    }
    free(solution.bytes);
    nq_board_free(empty);
}

/* ---- Figures from other programs ---- */

/* The first rows of the greedy sequence, and then more columns up to a 0. */
static nq_board *greedy_start(uint32_t n, uint32_t rows, const uint32_t *more) {
    uint32_t columns[MAX_OPEN] = {0};
    nq_board *const board = new_board(n);
    for (uint32_t row = 0; row < rows || *more != 0; ++row) {
        columns[row] = row < rows ? 0 : *more++;
        while (row < rows && nq_conflict(columns, row, columns[row])) {
            ++columns[row];
        }
        mark(board, NQ_QUEEN, row, columns[row]);
    }
    return board;
}

/* HiGHS, a linear programming solver, finds the same 1,621 squares. */
static void the_face_is_exact(void **state) {
    (void)state;
    nq_board *const board = greedy_start(109, 39, (uint32_t[]){64, 0});
    Bench *const bench = portable_bench(board);
    uint32_t squares = 0;
    assert_int_equal(bench->graph.squares, 2571);
    assert_true(nqi_find_face(bench->work, bench->cubes.at));
    for (uint32_t square = 0; square < bench->graph.squares; ++square) {
        squares += is_free_in(&bench->graph, bench->cubes.at, square);
    }
    assert_int_equal(squares, 1621);
    free_bench(bench);
    nq_board_free(board);
}

/* Counts the sets of all cubes of the first cut. With `most` below that, it is from a sample. */
static double count_sets(nq_board *board, uint32_t most) {
    Bench *const bench = portable_bench(board);
    Sets sets = {0};
    double count = 0;
    assert_true(nqi_converge(bench->work, bench->cubes.at, FIRST_SWEEPS));
    cut_first(bench, nqi_first_cut(bench->work));
    for (Cube *cube = bench->cubes.at; cube < bench->cubes.at + bench->cubes.count; ++cube) {
        if (nqi_find_face(bench->work, cube)) {
            for (uint32_t line = 0; line < MAX_WEIGHED; ++line) {
                cube->odds[line] = 1; /* for an even sample */
            }
            nqi_list_sets(bench->work, cube, most, &(Random){1}, &sets);
            assert_true(sets.list.count <= most);
            for (uint32_t i = 0; i < sets.list.count; ++i) {
                count += sets.list.at[i].chance.stands_for;
            }
        }
    }
    free_sets(&sets);
    free_bench(bench);
    nq_board_free(board);
    return count;
}

/* A separate program, which lists the sets depth first, finds as many. */
static void hard_starts_have_few_sets(void **state) {
    (void)state;
    const uint32_t none[] = {0};
    const uint32_t more[] = {54, 56, 58, 55, 0};
    assert_int_equal(count_sets(greedy_start(48, 15, none), MANY), 0);
    assert_int_equal(count_sets(greedy_start(62, 21, none), MANY), 0);
    assert_int_equal(count_sets(greedy_start(81, 29, none), MANY), 214);
    assert_int_equal(count_sets(greedy_start(75, 27, more), MANY), 510);
    assert_in_range(count_sets(greedy_start(75, 27, more), 100), 400, 620);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sets_are_those_of_brute_force),
        cmocka_unit_test(planted_solutions_survive),
        cmocka_unit_test(first_solutions_survive),
        cmocka_unit_test(the_last_rows_of_huge_boards_survive),
        cmocka_unit_test(the_face_is_exact),
        cmocka_unit_test(hard_starts_have_few_sets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
