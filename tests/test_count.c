/* Counts of empty boards against the published ones. */
#include "count/count.h"
#include "support.h"

static void check_counts(uint32_t largest, nq_options options) {
    for (uint32_t n = 1; n <= largest; ++n) {
        nq_board *const board = new_board(n);
        assert_int_equal(count_of(board, &options),
                         published(n, options.pick == NQ_ALL ? ALL : UNIQUE));
        nq_board_free(board);
    }
}

static void every_engine_matches(void **state) {
    (void)state;
    nq_options options = NQ_OPTIONS_INIT;
    for (options.pick = NQ_ALL; options.pick <= NQ_UNIQUE; ++options.pick) {
        options.engine = "backtrack";
        check_counts(10, options);
        for (size_t i = 0; nq_kernel_name(i) != NULL; ++i) {
            options.engine = nq_kernel_name(i);
            print_message("kernel %s\n", options.engine);
            check_counts(long_run() ? 20 : options.pick == NQ_ALL ? 17 : 14, options);
        }
    }
}

static void any_number_of_threads_matches(void **state) {
    (void)state;
    const uint32_t threads[] = {1, 3, 17};
    for (size_t i = 0; i < COUNT_OF(threads); ++i) {
        check_counts(15, with_threads(threads[i]));
    }
}

static void turned_solutions_match(void **state) {
    (void)state;
    for (uint32_t n = 2; n <= 20; ++n) {
        uint64_t sum = 0;
        for (uint32_t part = 0; part < rotation_parts(n); ++part) {
            uint64_t share = 0;
            assert_int_equal(nqi_count_rotations(n, part, (Poll){0}, &share), NQ_OK);
            sum += share;
        }
        assert_int_equal(sum, published(n, HALF_TURN) + 2 * published(n, QUARTER_TURN));
    }
}

static void a_limit_caps_the_count(void **state) {
    (void)state;
    const uint64_t limits[] = {1, 2, 100, 9233, 73711, 73712, 73713, UINT64_MAX};
    nq_board *const board = new_board(13);
    nq_options options = NQ_OPTIONS_INIT;
    for (options.pick = NQ_ALL; options.pick <= NQ_UNIQUE; ++options.pick) {
        const uint64_t all = published(13, options.pick == NQ_ALL ? ALL : UNIQUE);
        for (size_t i = 0; i < COUNT_OF(limits); ++i) {
            options.limit = limits[i];
            assert_int_equal(count_of(board, &options), limits[i] < all ? limits[i] : all);
        }
    }
    nq_board_free(board);
}

static bool cancel_third(void *calls, double done) {
    assert_true(done >= 0 && done <= 1);
    return ++*(uint32_t *)calls < 3;
}

/* None of these would end within hours. */
static void progress_can_cancel(void **state) {
    (void)state;
    const char *const engines[] = {"auto", "backtrack"};
    for (uint32_t i = 0; i < 4; ++i) {
        nq_board *const board = new_board(i % 2 == 0 ? 26 : 21);
        uint32_t calls = 0;
        uint64_t count = 7;
        nq_options options = with_threads(2);
        options.engine = engines[i % 2];
        options.progress = cancel_third;
        options.context = &calls;
        if (i >= 2) {
            assert_int_equal(nq_board_add(board, NQ_BLOCKED, 0, 0, NQ_FROM_0), NQ_OK);
        }
        assert_int_equal(nq_count(board, &options, &count), NQ_STOPPED);
        assert_int_equal(calls, 3);
        assert_int_equal(count, 7);
        nq_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_engine_matches),   cmocka_unit_test(any_number_of_threads_matches),
        cmocka_unit_test(turned_solutions_match), cmocka_unit_test(a_limit_caps_the_count),
        cmocka_unit_test(progress_can_cancel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
