/* Estimates against published counts, and against a count of this file's own. */
#include "support.h"

#include "base/bits.h"
#include "board/construct.h"
#include "sample/sample.h"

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

/* How the errors of many runs lie. */
typedef struct {
    uint32_t runs;
    uint32_t within[4]; /* of 1, 2 and 3 stated errors */
    double sum;
} Coverage;

static void add_run(Coverage *coverage, double off) {
    ++coverage->runs;
    coverage->sum += off;
    for (uint32_t errors = 1; errors <= 3; ++errors) {
        coverage->within[errors] += off * off <= errors * errors;
    }
}

/* A long run is held to 93% and 99%. A short one gets three standard deviations of leeway. */
static void assert_covers(Coverage coverage) {
    const double runs = coverage.runs;
    const double leeway = long_run() ? 0 : 3 * square_root(runs);
    print_message(
        "%u runs: %u, %u and %u within 1, 2 and 3 errors, which are %.3f off in the mean\n",
        coverage.runs, coverage.within[1], coverage.within[2], coverage.within[3],
        coverage.sum / runs);
    assert_true(coverage.within[1] <= 0.78 * runs + 0.42 * leeway); /* no padded errors */
    assert_true(coverage.within[2] >= 0.93 * runs - 0.15 * leeway);
    assert_true(coverage.within[3] >= 0.99 * runs - 0.05 * leeway);
    assert_true(coverage.sum * coverage.sum < 9 * runs);
}

static const double WITHIN[] = {0.3, 0.1, 0.01};

static void the_stated_error_covers_empty_boards(void **state) {
    (void)state;
    for (size_t i = 0; i < (long_run() ? COUNT_OF(WITHIN) : 1); ++i) {
        Coverage coverage = {0};
        for (uint32_t run = 0; run < (long_run() ? 1000 : 80); ++run) {
            const uint32_t n = 20 + run % 8;
            nq_board *const board = new_board(n);
            add_run(&coverage, errors_off(estimate_of(board, 1000 * i + run, 0, WITHIN[i]),
                                          (double)published(n, ALL)));
            nq_board_free(board);
        }
        assert_covers(coverage);
    }
}

/* Fills the row with the fewest squares first. `free` has each open row's columns. */
static double count_by_masks(const uint32_t *free, uint32_t open_rows) {
    if (open_rows == 0) {
        return 1;
    }
    uint32_t row = lowest_bit(open_rows);
    for (uint32_t rows = open_rows; rows != 0; rows &= rows - 1) {
        row = bit_count(free[lowest_bit(rows)]) < bit_count(free[row]) ? lowest_bit(rows) : row;
    }
    double count = 0;
    for (uint32_t columns = free[row]; columns != 0; columns &= columns - 1) {
        const uint32_t queen = columns & (0 - columns);
        uint32_t next[32];
        for (uint32_t rows = open_rows; rows != 0; rows &= rows - 1) {
            const uint32_t other = lowest_bit(rows);
            const uint32_t apart = other > row ? other - row : row - other;
            next[other] = free[other] & ~(queen | queen << apart | queen >> apart);
        }
        count += count_by_masks(next, open_rows ^ 1U << row);
    }
    return count;
}

typedef struct {
    nq_board *board;
    Givens givens;
    double count;
} Crowded;

/* With N from 22 to 28, and so few free squares that some ten thousand solutions are left. */
static void make_crowded(Crowded *crowded, uint64_t seed) {
    const uint32_t n = 22 + (uint32_t)(seed % 7);
    const nq_options options = with_threads(1);
    Random random = {seed};
    for (*crowded = (Crowded){0}; crowded->count < 12000;) {
        uint32_t free[32] = {0};
        nq_board_free(crowded->board);
        crowded->board = new_board(n);
        for (uint32_t square = 0; square < n * n; ++square) {
            if (random_fraction(&random) * n < 9.2) {
                free[square / n] |= 1U << square % n;
            } else {
                mark(crowded->board, NQ_BLOCKED, square / n, square % n);
            }
        }
        crowded->count = count_by_masks(free, (1U << n) - 1);
    }
    assert_int_equal(nqi_givens_init(&crowded->givens, crowded->board, n, &options), NQ_OK);
}

static void free_crowded(Crowded *crowded) {
    nqi_givens_free(&crowded->givens);
    nq_board_free(crowded->board);
}

/* With no budget, since most of these would be quicker to count. */
static void the_stated_error_covers_crowded_boards(void **state) {
    (void)state;
    Coverage coverages[COUNT_OF(WITHIN)] = {{0}};
    const size_t kinds = long_run() ? COUNT_OF(WITHIN) : 1;
    nq_options options = with_threads(0);
    for (uint64_t seed = 0; seed < (long_run() ? 50 : 1); ++seed) {
        Crowded crowded;
        make_crowded(&crowded, seed);
        for (size_t run = 0; run < (long_run() ? 20 : 12) * kinds; ++run, ++options.seed) {
            Sampling sampling;
            assert_int_equal(
                nqi_estimate(&crowded.givens, &options, WITHIN[run % kinds], 1e30, &sampling),
                NQ_OK);
            assert_int_equal(sampling.ending, ESTIMATED);
            add_run(&coverages[run % kinds], errors_off(sampling.result, crowded.count));
        }
        free_crowded(&crowded);
    }
    for (size_t i = 0; i < kinds; ++i) {
        assert_covers(coverages[i]);
    }
}

/* The cause of an error that is too small is a few heavy populations, and far fewer runs show it.
 */
static void no_population_outweighs_the_others(void **state) {
    (void)state;
    enum { POPULATIONS = 500 };
    for (uint64_t seed = 0; seed < 2; ++seed) {
        Crowded crowded;
        Shares shares;
        double moments[4] = {0};
        make_crowded(&crowded, 7 + 7 * seed);
        assert_int_equal(nqi_shares_init(&shares, &crowded.givens), NQ_OK);
        shares.tail = 16;
        for (uint64_t i = 0; i < POPULATIONS; ++i) {
            Outcome outcome;
            assert_int_equal(nqi_run_population(&shares, 64, mix(i), (Poll){0}, &outcome), NQ_OK);
            const double off = in_units_of(outcome.count, 0) / crowded.count - 1;
            moments[1] += off / POPULATIONS;
            moments[2] += off * off / POPULATIONS;
            moments[3] += off * off * off / POPULATIONS;
        }
        assert_true(moments[1] * moments[1] < 9 * moments[2] / POPULATIONS);  /* no bias */
        assert_true(moments[3] < 1.5 * moments[2] * square_root(moments[2])); /* little skew */
        nqi_shares_free(&shares);
        free_crowded(&crowded);
    }
}

/* Only a solution's squares are free, and those of some exchanges of two rows that meet nothing
 * else. So each exchange doubles the count, and all populations agree. */
static void a_sampled_figure_has_an_error(void **state) {
    (void)state;
    enum { N = 400, EXCHANGES = 35 };
    uint32_t partner[N];
    bool used[2][2 * N] = {{false}};
    for (uint32_t row = 0; row < N; ++row) {
        partner[row] = row;
        used[0][row + constructed_column(N, row)] = true;
        used[1][row + N - constructed_column(N, row)] = true;
    }
    Random random = {1};
    for (uint32_t made = 0; made < EXCHANGES;) {
        const uint32_t a = random_below(&random, N);
        const uint32_t b = random_below(&random, N);
        bool *const lines[] = {
            &used[0][a + constructed_column(N, b)], &used[1][a + N - constructed_column(N, b)],
            &used[0][b + constructed_column(N, a)], &used[1][b + N - constructed_column(N, a)]};
        if (partner[a] == a && partner[b] == b && !*lines[0] && !*lines[1] && !*lines[2] &&
            !*lines[3]) {
            *lines[0] = *lines[1] = *lines[2] = *lines[3] = true;
            partner[a] = b;
            partner[b] = a;
            ++made;
        }
    }
    nq_board *const board = new_board(N);
    for (uint32_t square = 0; square < N * N; ++square) {
        const uint32_t row = square / N;
        if (square % N != constructed_column(N, row) &&
            square % N != constructed_column(N, partner[row])) {
            mark(board, NQ_BLOCKED, row, square % N);
        }
    }
    const nq_approximation result = estimate_of(board, 1, 0, 0.1);
    const double off = errors_off(result, (double)bit(EXCHANGES));
    assert_true(off * off < 9);
    nq_board_free(board);
}

static void a_very_sparse_board_is_refused_with_the_reason(void **state) {
    (void)state;
    enum { N = 300 };
    Random random = {3};
    nq_board *const board = new_board(N);
    for (uint32_t square = 0; square < N * N; ++square) {
        if (random_below(&random, 16) != 0) {
            mark(board, NQ_BLOCKED, square / N, square % N);
        }
    }
    Text log = {0};
    nq_options options = with_threads(0);
    options.message = log_message;
    options.context = &log;
    nq_approximation result;
    assert_int_equal(nq_estimate(board, &options, 0.1, &result), NQ_GAVE_UP);
    assert_non_null(strstr(log.bytes, "too rare to sample"));
    free(log.bytes);
    nq_board_free(board);
}

/* Thirteen boards of six rows, interleaved so that no two share a line. Each has four solutions. A
 * random path hardly ever gets through them all, so no forecast sees what the search would cost. */
static void a_board_of_separate_parts_is_estimated(void **state) {
    (void)state;
    enum { PARTS = 13, N = 6 * PARTS };
    nq_board *const board = new_board(N);
    for (uint32_t square = 0; square < N * N; ++square) {
        if (square % PARTS != square / N * 2 % PARTS) {
            mark(board, NQ_BLOCKED, square / N, square % N);
        }
    }
    const double off = errors_off(estimate_of(board, 1, 2, 0.125), (double)(1 << 2 * PARTS));
    assert_true(off * off < 9);
    nq_board_free(board);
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
        cmocka_unit_test(the_stated_error_covers_empty_boards),
        cmocka_unit_test(the_stated_error_covers_crowded_boards),
        cmocka_unit_test(no_population_outweighs_the_others),
        cmocka_unit_test(a_sampled_figure_has_an_error),
        cmocka_unit_test(a_very_sparse_board_is_refused_with_the_reason),
        cmocka_unit_test(a_board_of_separate_parts_is_estimated),
        cmocka_unit_test(a_large_board_agrees_with_the_literature),
        cmocka_unit_test(the_squares_of_a_row_share_out_the_count),
        cmocka_unit_test(small_and_impossible_boards_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
