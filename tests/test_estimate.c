/* Estimates against published counts. */
#include "support.h"

static nq_approximation estimate_of(const nq_board *board, uint64_t seed, uint32_t threads,
                                    double within) {
    nq_options options = with_threads(threads);
    nq_approximation result;
    options.seed = seed;
    assert_int_equal(nq_estimate(board, &options, within, &result), NQ_OK);
    assert_true(result.error <= within);
    return result;
}

/* How many stated errors the estimate is off. */
static double errors_off(nq_approximation estimate, double count) {
    double value = estimate.mantissa;
    for (int32_t i = 0; i < estimate.exponent; ++i) {
        value *= 10;
    }
    assert_true(estimate.error > 0);
    return (value - count) / value / estimate.error;
}

/* The bounds are about three standard deviations of each figure. */
static void the_stated_error_covers_the_count_as_often_as_it_should(void **state) {
    (void)state;
    enum { RUNS = 80 };
    uint32_t within_one = 0;
    uint32_t within_two = 0;
    double sum = 0;
    for (uint32_t seed = 0; seed < RUNS; ++seed) {
        const uint32_t n = 20 + seed % 8;
        nq_board *const board = new_board(n);
        const double off = errors_off(estimate_of(board, seed, 1, 0.2), (double)published(n, ALL));
        within_one += off * off <= 1;
        within_two += off * off <= 4;
        sum += off;
        nq_board_free(board);
    }
    assert_in_range(within_one, 42, 67);   /* 68% */
    assert_in_range(within_two, 70, RUNS); /* 95% */
    assert_true(sum * sum < 9 * RUNS);
}

/* Zhang and Ma, arXiv 0808.4003, give 2.392e117. */
static void a_large_board_agrees_with_the_literature(void **state) {
    (void)state;
    nq_board *const board = new_board(100);
    const double off = errors_off(estimate_of(board, 1, 2, long_run() ? 0.02 : 0.2), 2.392e117);
    assert_true(off * off < 9);
    nq_board_free(board);
}

static void the_squares_of_a_row_share_out_the_count(void **state) {
    (void)state;
    nq_board *const board = new_board(24);
    for (uint32_t column = 0; column < 12; ++column) { /* a mirror gives the other half */
        mark(board, NQ_BLOCKED, 7, column);
    }
    const nq_approximation one = estimate_of(board, 5, 1, 0.04);
    const double off = errors_off(one, (double)published(24, ALL) / 2);
    assert_true(off * off < 9);
    const nq_approximation three = estimate_of(board, 5, 3, 0.04);
    assert_true(one.mantissa == three.mantissa && one.error == three.error);
    nq_board_free(board);
}

static void small_and_impossible_boards_are_counted(void **state) {
    (void)state;
    Random random = {14};
    for (uint32_t n = 1; n <= 11; ++n) {
        nq_board *const board = random_board(&random, n);
        const nq_approximation result = estimate_of(board, n, 1, 0.01);
        assert_true(result.error == 0);
        assert_int_equal(result.count, core_count(board));
        nq_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stated_error_covers_the_count_as_often_as_it_should),
        cmocka_unit_test(a_large_board_agrees_with_the_literature),
        cmocka_unit_test(the_squares_of_a_row_share_out_the_count),
        cmocka_unit_test(small_and_impossible_boards_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
