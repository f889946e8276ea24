/* The exact search, listing, construction and local search, against the recursive core. */
#include "board/board.h"
#include "search/exact.h"
#include "support.h"

static void assert_solutions(const nq_board *board, Text found, size_t count) {
    const size_t size = nq_board_size(board) * sizeof(uint32_t);
    assert_int_equal(found.size, count * size);
    for (size_t i = 0; i < count; ++i) {
        assert_solution(board, (const void *)(found.bytes + i * size));
    }
    free(found.bytes);
}

static void check_board(nq_board *board, uint32_t threads) {
    const Text expected = by_recursion(board);
    const uint64_t count = expected.size / sizeof(uint32_t) / nq_board_size(board);
    nq_options options = with_threads(threads);
    options.engine = nq_kernel_name(0); /* or a small board would go to the core itself */
    assert_same_text(by_solving(board, &options), expected);
    options.limit = UINT64_MAX; /* with a limit, the search counts */
    assert_int_equal(count_of(board, &options), count);
    options.limit = 3;
    assert_int_equal(count_of(board, &options), count < 3 ? count : 3);
    options.pick = NQ_RANDOM;
    assert_solutions(board, by_solving(board, &options), count > 0 ? 3 : 0);
    options.pick = NQ_ANY;
    assert_solutions(board, by_solving(board, &options), count > 0);
    nq_board_free(board);
}

static void random_boards_match_the_core(void **state) {
    (void)state;
    Random random = {2};
    for (uint32_t round = 0; round < 400; ++round) {
        check_board(random_board(&random, 1 + round % 10), 1 + round % 3);
    }
}

/* Enough open rows for the threads and the look-ahead, and few enough squares for the core. */
static void sparse_boards_match_the_core(void **state) {
    (void)state;
    Random random = {3};
    for (uint32_t round = 0; round < 24; ++round) {
        const uint32_t n = 13 + round % 6;
        nq_board *const board = new_board(n);
        for (uint32_t square = 0; square < n * n; ++square) {
            if (random_below(&random, n) >= 6) {
                assert_int_equal(nq_board_add(board, NQ_BLOCKED, square / n, square % n, NQ_FROM_0),
                                 NQ_OK);
            }
        }
        check_board(board, 1 + round % 4);
    }
}

static void large_boards_with_few_open_rows_match_the_core(void **state) {
    (void)state;
    check_board(nearly_full_board(70, 16, 1), 2);
    check_board(nearly_full_board(300, 10, 2), 2);
    check_board(nearly_full_board(90, 0, 3), 2);
    nq_board *const board = nearly_full_board(2550, 10, 4);
    assert_solutions(board, by_solving(board, NULL), (size_t)count_of(board, NULL));
    assert_true(count_of(board, NULL) > 0);
    nq_board_free(board);
}

static void listing_is_the_same_on_any_threads(void **state) {
    (void)state;
    nq_board *const board = new_board(18);
    nq_options options = with_threads(1);
    options.limit = 20000;
    const Text one = by_solving(board, &options);
    options.threads = 5;
    assert_int_equal(one.size, options.limit * 18 * sizeof(uint32_t));
    assert_same_text(one, by_solving(board, &options));
    nq_board_free(board);
}

/* With these seeds the blocked diagonals leave a few solutions, which the quick probe misses. Then
 * the threads race through parts of the board. */
static void any_is_the_same_on_any_threads(void **state) {
    (void)state;
    const uint64_t seeds[] = {34, 300, 325, 420, 479, 530, 547};
    for (size_t i = 0; i < COUNT_OF(seeds); ++i) {
        Random random = {seeds[i]};
        nq_board *const board = new_board(17);
        for (uint32_t line = 0; line < 16; ++line) {
            assert_int_equal(
                nqi_board_block_diagonal(board, RISING + line % 2, random_below(&random, 33)),
                NQ_OK);
        }
        nq_options options = with_threads(1);
        options.pick = NQ_ANY;
        for (uint32_t round = 0; round < 3; ++round) {
            options.threads = 1;
            const Text one = by_solving(board, &options);
            options.threads = 64;
            assert_true(one.size > 0);
            assert_same_text(one, by_solving(board, &options));
        }
        nq_board_free(board);
    }
}

/* To N = 61 they are published, and cli_proofs.txt has their hash; docs/first-solutions.md says
 * what confirms the others. */
static void first_solutions_match_the_known(void **state) {
    (void)state;
    const Text table = load_data("first-solutions.txt");
    nq_options options = NQ_OPTIONS_INIT;
    options.limit = 1;
    for (char *line = table.bytes; *line != '\0'; line = strchr(line, '\n') + 1) {
        char *at = line;
        const uint32_t n = (uint32_t)strtoul(line, &at, 10);
        if (brief_run() ? n > 40 : !long_run() && n > 64 && n != 69 && n != 77 && n != 84) {
            continue;
        }
        nq_board *const board = new_board(n);
        const Text first = by_solving(board, &options);
        assert_int_equal(*at++, ':');
        for (uint32_t row = 0; row < n; ++row) {
            assert_int_equal(((const uint32_t *)(const void *)first.bytes)[row] + 1,
                             strtoul(at, &at, 10));
        }
        free(first.bytes);
        nq_board_free(board);
    }
    free(table.bytes);
}

static void unique_listing_has_the_published_length(void **state) {
    (void)state;
    nq_options options = NQ_OPTIONS_INIT;
    options.pick = NQ_UNIQUE;
    for (uint32_t n = 1; n <= 11; ++n) {
        nq_board *const board = new_board(n);
        assert_solutions(board, by_solving(board, &options), (size_t)published(n, UNIQUE));
        nq_board_free(board);
    }
}

static void any_and_random_solve_every_size(void **state) {
    (void)state;
    nq_options options = NQ_OPTIONS_INIT;
    for (uint32_t n = 1; n <= 130; ++n) {
        nq_board *const board = new_board(n);
        for (options.pick = NQ_ANY; options.pick <= NQ_RANDOM; ++options.pick) {
            options.seed = n;
            assert_solutions(board, by_solving(board, &options), n != 2 && n != 3);
        }
        nq_board_free(board);
    }
}

static void local_search_completes_boards(void **state) {
    (void)state;
    const uint32_t cases[][2] = {{100, 65}, {200, 100}, {300, 120}, {1000, 500}};
    nq_options options = NQ_OPTIONS_INIT;
    options.pick = NQ_ANY;
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        nq_board *const board = nearly_full_board(cases[i][0], cases[i][1], i);
        assert_solutions(board, by_solving(board, &options), 1);
        nq_board_free(board);
    }
}

static void planted_boards_are_solved_alike_on_any_threads(void **state) {
    (void)state;
    const uint32_t cases[][2] = {{100, 2}, {128, 3}, {100, 10}, {128, 12}, {128, 20}, {128, 70}};
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        nq_board *const board = planted_board(cases[i][0], cases[i][1], i);
        nq_options options = with_threads(1);
        options.pick = NQ_ANY;
        assert_solutions(board, by_solving(board, &options), 1);
        const Text one = by_solving(board, &options);
        options.threads = 3;
        assert_same_text(one, by_solving(board, &options));
        nq_board_free(board);
    }
}

/* How many of ten dives find a solution. It takes the board. */
static uint32_t lucky_dives(nq_board *board) {
    const nq_options options = NQ_OPTIONS_INIT;
    Givens givens;
    Position start;
    assert_int_equal(nqi_givens_init(&givens, board, MAX_OPEN, &options), NQ_OK);
    Geometry *const geometry = nqi_geometry_new(&givens, &start);
    assert_non_null(geometry);
    uint32_t *const columns = nqi_givens_state(&givens);
    Solver solver = {.geometry = geometry};
    uint32_t lucky = 0;
    for (uint32_t dive = 0; dive < 10; ++dive) {
        if (nqi_dive(&solver, &start, 2000)) {
            assert_int_equal(outcome_of(&solver), NQ_OK);
            nqi_apply_choices(&givens, solver.solution, columns);
            assert_solution(board, columns);
            ++lucky;
        }
    }
    free(columns);
    nqi_geometry_free(geometry);
    nqi_givens_free(&givens);
    nq_board_free(board);
    return lucky;
}

static void dives_solve_sparse_boards_and_refute_none(void **state) {
    (void)state;
    assert_in_range(lucky_dives(planted_board(128, 12, 1)), 5, 10);
    assert_in_range(lucky_dives(nearly_full_board(1000, 20, 1)), 5, 10); /* diagonals share slots */
    assert_int_equal(lucky_dives(new_board(3)), 0);
    nq_board *const no_squares = new_board(1);
    mark(no_squares, NQ_BLOCKED, 0, 0);
    assert_int_equal(lucky_dives(no_squares), 0);
}

static bool never_called(void *context, const uint32_t *columns, uint32_t n) {
    fail_msg("a solution of %u rows, at %p for %p", (unsigned)n, (const void *)columns, context);
    return false;
}

/* Leaves `count` rows, `spacing` apart, only the first `width` columns that are as far apart. */
static nq_board *confined_board(uint32_t n, uint32_t count, uint32_t width, uint32_t spacing,
                                bool transposed) {
    nq_board *const board = new_board(n);
    for (uint32_t i = 0; i < count; ++i) {
        for (uint32_t line = 0; line < n; ++line) {
            const uint32_t row = i * (spacing + (spacing > 1));
            if (line % spacing != 0 || line / spacing >= width) {
                assert_int_equal(nq_board_add(board, NQ_BLOCKED, transposed ? line : row,
                                              transposed ? row : line, NQ_FROM_0),
                                 NQ_OK);
            }
        }
    }
    return board;
}

static void narrow_lines_are_filled_at_any_size(void **state) {
    (void)state;
    const uint32_t cases[][4] = {{300, 1, 1, 1},   {1300, 1, 2, 1}, {1100, 8, 8, 5},
                                 {400, 20, 21, 3}, {64, 16, 16, 1}, {200, 8, 8, 1}};
    nq_options options = NQ_OPTIONS_INIT;
    for (size_t i = 0; i < 2 * COUNT_OF(cases); ++i) {
        const uint32_t *const c = cases[i / 2];
        nq_board *const board = confined_board(c[0], c[1], c[2], c[3], i % 2 == 1);
        options.pick = i % 4 < 2 ? NQ_ANY : NQ_RANDOM;
        assert_solutions(board, by_solving(board, &options), 1);
        nq_board_free(board);
    }
}

static void assert_refuted(nq_board *board, const char *note) {
    Text log = {0};
    nq_options options = NQ_OPTIONS_INIT;
    options.pick = NQ_ANY;
    options.message = log_message;
    options.context = &log;
    assert_int_equal(nq_solve(board, &options, never_called, NULL), NQ_NO_SOLUTION);
    assert_non_null(strstr(log.bytes, note));
    free(log.bytes);
    nq_board_free(board);
}

static void crowded_lines_are_refuted_and_named(void **state) {
    (void)state;
    assert_refuted(confined_board(1000, 3, 2, 5, false), "3 rows (0, 6, 12) have only 2 columns");
    assert_refuted(confined_board(64, 33, 32, 1, false),
                   "33 rows (0, 1, 2, 3, 4, 5, 6, 7, ...) have only 32 columns");
    assert_refuted(confined_board(1000, 3, 2, 5, true), "3 columns (0, 6, 12) have only 2 rows");
    assert_refuted(confined_board(100, 1, 0, 1, false), "row 0 has no square");
    assert_refuted(confined_board(100, 1, 0, 1, true), "column 0 has no square");
    nq_board *const board = new_board(100);
    for (uint32_t square = 0; square < 300; ++square) { /* three rows share two diagonals */
        const uint32_t diagonal = square / 100 + square % 100;
        if (diagonal != 20 && diagonal != 50) {
            assert_int_equal(nq_board_add(board, NQ_BLOCKED, square / 100, square % 100, NQ_FROM_0),
                             NQ_OK);
        }
    }
    assert_refuted(board, "3 rows (0, 1, 2) have only 2 diagonals");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_boards_match_the_core),
        cmocka_unit_test(sparse_boards_match_the_core),
        cmocka_unit_test(large_boards_with_few_open_rows_match_the_core),
        cmocka_unit_test(listing_is_the_same_on_any_threads),
        cmocka_unit_test(any_is_the_same_on_any_threads),
        cmocka_unit_test(first_solutions_match_the_known),
        cmocka_unit_test(unique_listing_has_the_published_length),
        cmocka_unit_test(any_and_random_solve_every_size),
        cmocka_unit_test(local_search_completes_boards),
        cmocka_unit_test(planted_boards_are_solved_alike_on_any_threads),
        cmocka_unit_test(dives_solve_sparse_boards_and_refute_none),
        cmocka_unit_test(narrow_lines_are_filled_at_any_size),
        cmocka_unit_test(crowded_lines_are_refuted_and_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
