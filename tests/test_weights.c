/* The weighed search against the core. In this copy of the library every node is weighed. */
#include "support.h"

#include "search/exact.h"

/* A walk to the last row asks the weights about every position on its way. */
static Text by_weighing(const nq_board *board, uint32_t threads, const char *kernel) {
    nq_options options = with_threads(threads);
    options.engine = kernel;
    Job job = passing_job(&options, ANY_SOLUTION);
    Text solutions = {0};
    Givens givens;
    if (nqi_givens_init(&givens, board, MAX_OPEN, &options) == NQ_NO_SOLUTION) {
        nqi_givens_free(&givens);
        return solutions;
    }
    Position start;
    Walk *const walk = calloc(1, sizeof *walk);
    uint32_t *const state = nqi_givens_state(&givens);
    assert_non_null(walk);
    assert_non_null(state);
    Geometry *const geometry = nqi_geometry_new(&givens, &start);
    assert_non_null(geometry);
    walk->solver.geometry = geometry;
    walk->job = &job;
    nqi_walk_start(walk, &start);
    for (const Position *solved = NULL;
         nqi_walk_next(walk, 0, &solved) == NQ_OK && solved != NULL;) {
        nqi_apply_choices(&givens, solved->choice, state);
        assert_true(write_memory(&solutions, (const char *)state, board->n * sizeof *state));
    }
    nqi_geometry_free(geometry);
    nqi_givens_free(&givens);
    free(state);
    free(walk);
    return solutions;
}

/* It takes the board, and returns whether it has a solution. */
static bool compare(nq_board *board, uint32_t threads) {
    static size_t turn;
    turn = nq_kernel_name(turn + 1) != NULL ? turn + 1 : 0; /* the kernels take turns */
    const Text expected = by_recursion(board);
    const Text found = by_weighing(board, threads, nq_kernel_name(turn));
    if (found.size < expected.size) {
        fail_msg("the weights lost a solution");
    }
    assert_same_text(found, expected);
    nq_board_free(board);
    return expected.size > 0;
}

static void small_boards_keep_their_solutions_and_their_order(void **state) {
    (void)state;
    const uint32_t boards = long_run() ? 60000 : 1200;
    Random random = {19};
    uint32_t solvable = 0;
    for (uint32_t i = 0; i < boards; ++i) {
        nq_board *const board = i % 3 == 0 ? random_board(&random, 1 + i / 3 % 8)
                                           : striped_board(&random, 4 + i / 3 % 9);
        solvable += compare(board, i % 50 == 1 ? 3 : 1);
    }
    assert_in_range(solvable, boards / 4, boards - boards / 8);
}

/* Their open lines are far apart, and so are their diagonals. */
static void the_last_rows_of_large_boards(void **state) {
    (void)state;
    for (uint32_t n = 20; n < 400; n += 7) {
        assert_true(compare(nearly_full_board(n, 13, n), 1));
    }
}

/* One solution is free, and a few squares beside it, so that the core is quick. */
static void lines_past_the_first_word(void **state) {
    (void)state;
    const uint32_t sizes[] = {63, 64, 65, 100, 127, 128};
    for (size_t i = 0; i < COUNT_OF(sizes); ++i) {
        const uint32_t n = sizes[i];
        nq_board *const board = new_board(n);
        nq_options options = with_threads(1);
        options.pick = NQ_ANY;
        const Text planted = by_solving(board, &options);
        const uint32_t *const columns = (const void *)planted.bytes;
        for (uint32_t square = 0; square < n * n; ++square) {
            const uint32_t row = square / n;
            const uint32_t other = (row ^ 1) < n && row % 16 < 4 ? row ^ 1 : row;
            if (square % n != columns[row] && square % n != columns[other]) {
                mark(board, NQ_BLOCKED, row, square % n);
            }
        }
        free(planted.bytes);
        assert_true(compare(board, 2));
    }
}

static void any_is_the_same_on_every_kernel_and_any_threads(void **state) {
    (void)state;
    Random random = {20};
    for (uint32_t round = 0; round < 40; ++round) {
        nq_board *const board = striped_board(&random, 11 + round % 4);
        nq_options options = with_threads(1);
        options.pick = NQ_ANY;
        const Text first = by_solving(board, &options);
        for (size_t k = 0; (options.engine = nq_kernel_name(k)) != NULL; ++k) {
            options.threads = 2 + round % 5;
            const Text again = by_solving(board, &options);
            assert_int_equal(again.size, first.size);
            assert_memory_equal(again.bytes, first.bytes, first.size);
            free(again.bytes);
        }
        free(first.bytes);
        nq_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_boards_keep_their_solutions_and_their_order),
        cmocka_unit_test(the_last_rows_of_large_boards),
        cmocka_unit_test(lines_past_the_first_word),
        cmocka_unit_test(any_is_the_same_on_every_kernel_and_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
