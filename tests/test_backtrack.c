/* The recursive core and the board. */
#include "support.h"

static void conflict_is_same_column_or_diagonal(void **state) {
    (void)state;
    const uint32_t columns[] = {1, 3};
    const bool attacked[] = {false, true, true, true, true, false}; /* in row 2 of a 6-board */
    for (uint32_t column = 0; column < COUNT_OF(attacked); ++column) {
        assert_int_equal(nq_conflict(columns, 2, column), attacked[column]);
    }
    assert_false(nq_conflict(columns, 0, 1));
}

static void finds_the_published_number_in_order(void **state) {
    (void)state;
    for (uint32_t n = 1; n <= 9; ++n) {
        nq_board *const board = new_board(n);
        const Text all = by_recursion(board);
        const uint32_t *const columns = (const void *)all.bytes;
        assert_int_equal(all.size, published(n, ALL) * n * sizeof *columns);
        for (size_t at = 0; at < all.size / sizeof *columns; at += n) {
            assert_solution(board, columns + at);
            size_t row = 0;
            while (at > 0 && row < n - 1 && columns[at + row] == columns[at - n + row]) {
                ++row;
            }
            assert_true(at == 0 || columns[at + row] > columns[at - n + row]);
        }
        free(all.bytes);
        nq_board_free(board);
    }
}

typedef struct {
    uint64_t events[NQ_TAKEN_BACK + 1];
    uint64_t steps;
    uint64_t stop_after;
} Tally;

static bool observe(void *context, const nq_step *step) {
    Tally *const tally = context;
    ++tally->events[step->event];
    if (step->event == NQ_SAME_COLUMN) {
        assert_int_equal(step->columns[step->attacker], step->column);
    } else if (step->event == NQ_SAME_DIAGONAL) {
        assert_int_equal(llabs((int64_t)step->columns[step->attacker] - step->column),
                         llabs((int64_t)step->attacker - step->row));
    }
    assert_int_equal(step->columns[step->row],
                     step->event == NQ_PLACED ? step->column : NQ_NO_QUEEN);
    return ++tally->steps != tally->stop_after;
}

/* The first solution takes 876 tries and 113 placements, and all of them 15,720 and 2,056. */
static void is_lazy_and_repeats_no_step_when_resumed(void **state) {
    (void)state;
    nq_board *const board = new_board(8);
    Tally tally = {0};
    nq_search *search = NULL;
    const uint32_t *columns = NULL;
    assert_int_equal(nq_search_new(board, observe, &tally, &search), NQ_OK);
    assert_int_equal(tally.steps, 0);
    assert_int_equal(nq_search_next(search, &columns), NQ_OK);
    assert_int_equal(tally.events[NQ_PLACED], 113);
    assert_int_equal(tally.steps - tally.events[NQ_TAKEN_BACK], 876);
    while (nq_search_next(search, &columns) == NQ_OK) {
    }
    assert_int_equal(nq_search_next(search, &columns), NQ_NO_SOLUTION);
    assert_int_equal(tally.events[NQ_PLACED], 2056);
    assert_int_equal(tally.events[NQ_TAKEN_BACK], 2056);
    assert_int_equal(tally.steps - tally.events[NQ_TAKEN_BACK], 15720);
    nq_search_free(search);
    nq_board_free(board);
}

static void an_observer_ends_it_for_good(void **state) {
    (void)state;
    nq_board *const board = new_board(8);
    Tally tally = {.stop_after = 50};
    nq_search *search = NULL;
    const uint32_t *columns = NULL;
    assert_int_equal(nq_search_new(board, observe, &tally, &search), NQ_OK);
    assert_int_equal(nq_search_next(search, &columns), NQ_STOPPED);
    assert_int_equal(nq_search_next(search, &columns), NQ_STOPPED);
    assert_int_equal(tally.steps, 50);
    nq_search_free(search);
    nq_board_free(board);
}

static bool fits(const nq_board *board, const uint32_t *columns) {
    const uint32_t n = nq_board_size(board);
    bool ok = true;
    for (uint32_t square = 0; square < n * n; ++square) {
        const nq_content content = nq_board_at(board, square / n, square % n);
        ok &= columns[square / n] == square % n ? content != NQ_BLOCKED : content != NQ_QUEEN;
    }
    return ok;
}

static void a_puzzle_keeps_the_solutions_that_fit(void **state) {
    (void)state;
    Random random = {1};
    nq_board *const empty = new_board(8);
    const Text all = by_recursion(empty);
    for (uint32_t round = 0; round < 200; ++round) {
        nq_board *const board = new_board(8);
        for (uint32_t square = 0; square < 64; ++square) {
            const uint32_t roll = random_below(&random, 64);
            if (roll < 8) {
                assert_int_equal(nq_board_add(board, roll == 0 ? NQ_QUEEN : NQ_BLOCKED, square / 8,
                                              square % 8, NQ_FROM_0),
                                 NQ_OK);
            }
        }
        Text expected = {0};
        assert_true(write_memory(&expected, "", 0));
        for (size_t at = 0; at < all.size; at += 8 * sizeof(uint32_t)) {
            if (fits(board, (const void *)(all.bytes + at))) {
                assert_true(write_memory(&expected, all.bytes + at, 8 * sizeof(uint32_t)));
            }
        }
        assert_same_text(by_recursion(board), expected);
        nq_board_free(board);
    }
    free(all.bytes);
    nq_board_free(empty);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    nq_board *board = NULL;
    nq_search *search = NULL;
    uint64_t count = 0;
    assert_int_equal(nq_board_new(0, &board), NQ_BAD_ARGUMENT);
    assert_int_equal(nq_board_new(NQ_MAX_SIZE + 1, &board), NQ_PAST_LIMIT);
    board = new_board(129);
    assert_int_equal(nq_board_add(board, NQ_QUEEN, 129, 0, NQ_FROM_0), NQ_BAD_ARGUMENT);
    assert_int_equal(nq_board_add(board, NQ_FREE, 0, 0, NQ_FROM_0), NQ_BAD_ARGUMENT);
    assert_int_equal(nq_search_new(board, NULL, NULL, &search), NQ_PAST_LIMIT);
    assert_int_equal(nq_count(board, NULL, &count), NQ_PAST_LIMIT);
    nq_options bad[5] = {{0}, NQ_OPTIONS_INIT, NQ_OPTIONS_INIT, NQ_OPTIONS_INIT, NQ_OPTIONS_INIT};
    bad[1].engine = "steam";
    bad[2].threads = NQ_MAX_THREADS + 1;
    bad[3].pick = NQ_ANY;
    bad[4].size = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(bad); ++i) {
        assert_int_equal(nq_count(board, &bad[i], &count), NQ_BAD_ARGUMENT);
    }
    nq_board_free(board);
}

static void options_of_any_size_start_as_the_defaults(void **state) {
    (void)state;
    struct {
        nq_options options;
        uint8_t spare[104];
    } own;
    nq_board *const board = new_board(8);
    const size_t sizes[] = {sizeof own.options, sizeof own};
    for (size_t i = 0; i < COUNT_OF(sizes); ++i) {
        memset(&own, 0xAB, sizeof own);
        assert_int_equal(nq_options_init(&own.options, sizes[i]), NQ_OK);
        assert_true(sizes[i] == sizeof own || ((const uint8_t *)&own)[sizes[i]] == 0xAB);
        own.options.pick = NQ_UNIQUE;
        assert_int_equal(count_of(board, &own.options), published(8, UNIQUE));
    }
    uint64_t count = 0;
    own.spare[103] = 1;
    assert_int_equal(nq_count(board, &own.options, &count), NQ_BAD_ARGUMENT);
    assert_int_equal(nq_options_init(&own.options, offsetof(nq_options, details) - 1),
                     NQ_BAD_ARGUMENT);
    assert_int_equal(nq_options_init(NULL, sizeof own), NQ_BAD_ARGUMENT);
    nq_board_free(board);
}

static bool go_on(void *context, const uint32_t *columns, uint32_t n) {
    return context == NULL && columns != NULL && n > 0;
}

static void options_that_a_call_cannot_honour_are_refused(void **state) {
    (void)state;
    nq_board *const board = new_board(4);
    Reading reading = {"1 3 0 2", 7, 0};
    nq_verdict verdict;
    Text text = {0};
    nq_options options[3] = {NQ_OPTIONS_INIT, NQ_OPTIONS_INIT, NQ_OPTIONS_INIT};
    options[0].checkpoint = "unused";
    options[1].pick = NQ_ANY;
    options[2].limit = 1;
    const nq_status statuses[] = {nq_solve(board, &options[0], go_on, NULL),
                                  nq_check(board, source_of(&reading), &options[1], &verdict),
                                  nq_count_shard(4, 0, 1, &options[1], sink_of(&text)),
                                  nq_count_shard(4, 1, 1, &options[2], sink_of(&text))};
    for (size_t i = 0; i < COUNT_OF(statuses); ++i) {
        assert_int_equal(statuses[i], NQ_BAD_ARGUMENT);
    }
    assert_null(text.bytes);
    nq_board_free(board);
}

static void a_missing_pointer_is_a_bad_argument(void **state) {
    (void)state;
    nq_board *board = new_board(4);
    Reading reading = {"", 0, 0};
    const nq_source source = source_of(&reading);
    const nq_source no_source = {0};
    nq_verdict verdict;
    nq_search *search = NULL;
    uint64_t count = 0;
    const nq_status statuses[] = {nq_board_new(4, NULL),
                                  nq_board_add(NULL, NQ_QUEEN, 0, 0, NQ_FROM_0),
                                  nq_search_new(NULL, NULL, NULL, &search),
                                  nq_count(NULL, NULL, &count),
                                  nq_count(board, NULL, NULL),
                                  nq_solve(NULL, NULL, NULL, NULL),
                                  nq_solve(board, NULL, NULL, NULL),
                                  nq_print(NULL, NULL, NQ_FORMAT_TUPLE, sink_of(NULL)),
                                  nq_print(board, NULL, NQ_FORMAT_TUPLE, (nq_sink){0}),
                                  nq_board_read(no_source, NULL, &board),
                                  nq_check(board, no_source, NULL, &verdict),
                                  nq_check(board, source, NULL, NULL),
                                  nq_check_all(NULL, source, NULL, &verdict),
                                  nq_count_shard(4, 1, 1, NULL, (nq_sink){0}),
                                  nq_merge(0, NULL, 1, NULL, &count),
                                  nq_merge(0, &no_source, 1, NULL, &count)};
    for (size_t i = 0; i < COUNT_OF(statuses); ++i) {
        assert_int_equal(statuses[i], NQ_BAD_ARGUMENT);
    }
    nq_board_free(board);
}

static void every_status_has_its_own_words(void **state) {
    (void)state;
    for (nq_status status = NQ_OK; status <= NQ_INTERNAL_FAULT; ++status) {
        for (nq_status later = status + 1; later <= NQ_INTERNAL_FAULT + 1; ++later) {
            assert_string_not_equal(nq_status_text(status), nq_status_text(later));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conflict_is_same_column_or_diagonal),
        cmocka_unit_test(finds_the_published_number_in_order),
        cmocka_unit_test(is_lazy_and_repeats_no_step_when_resumed),
        cmocka_unit_test(an_observer_ends_it_for_good),
        cmocka_unit_test(a_puzzle_keeps_the_solutions_that_fit),
        cmocka_unit_test(every_status_has_its_own_words),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(options_of_any_size_start_as_the_defaults),
        cmocka_unit_test(options_that_a_call_cannot_honour_are_refused),
        cmocka_unit_test(a_missing_pointer_is_a_bad_argument),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
