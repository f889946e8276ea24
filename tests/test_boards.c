/* Counting by colour on boards with queens and blocked squares, and what is stored of it. */
#include "count/count.h"
#include "support.h"

static const char PATH[] = "test_boards.checkpoint";

static void check_every_kernel(nq_board *board) {
    const uint64_t expected = core_count(board);
    nq_options options = with_threads(2);
    for (size_t k = 0; (options.engine = nq_kernel_name(k)) != NULL; ++k) {
        assert_int_equal(count_of(board, &options), expected);
    }
    nq_board_free(board);
}

static void random_boards_match_the_core_on_every_kernel(void **state) {
    (void)state;
    Random random = {10};
    for (uint32_t round = 0; round < 220; ++round) {
        check_every_kernel(random_board(&random, 1 + round % 11));
    }
}

/* Queens of one sub-board leave the others unequal, and these boards are wide. */
static void nearly_full_boards_match_the_core_on_every_kernel(void **state) {
    (void)state;
    for (uint32_t n = 14; n <= NQ_MAX_COUNT_SIZE; ++n) {
        check_every_kernel(nearly_full_board(n, 11 + n % 3, n));
    }
    for (uint32_t parities = 0; parities < 4; ++parities) {
        const uint32_t columns[] = {2, 6, 0, 4};
        nq_board *const board = new_board(16);
        for (uint32_t i = 0; i < 4; ++i) {
            mark(board, NQ_QUEEN, 2 * i + 4 + parities % 2, columns[i] + 4 + parities / 2);
        }
        check_every_kernel(board);
    }
}

static uint64_t count_with(uint32_t n, nq_content content, uint32_t row, uint32_t column) {
    nq_board *const board = new_board(n);
    nq_options options = with_threads(2);
    options.engine = nq_kernel_name(0);
    mark(board, content, row, column);
    const uint64_t count = count_of(board, &options);
    nq_board_free(board);
    return count;
}

static void a_count_is_the_sum_over_the_squares_of_a_row(void **state) {
    (void)state;
    for (uint32_t n = 12; n <= (long_run() ? 18U : 14U); ++n) {
        uint64_t sum = 0;
        for (uint32_t column = 0; column < n; ++column) {
            sum += count_with(n, NQ_QUEEN, n * n % 11, column);
        }
        assert_int_equal(sum, published(n, ALL));
        assert_int_equal(count_with(n + 1, NQ_QUEEN, 3, 5) + count_with(n + 1, NQ_BLOCKED, 3, 5),
                         published(n + 1, ALL));
    }
}

static void counting_around_blocks_matches_the_units_of_the_board(void **state) {
    (void)state;
    const nq_options options = with_threads(2);
    const Masks boards[] = {{16, {[3] = 1 << 5}},
                            {16, {[0] = 1 << 2, [8] = 1 << 8, [15] = 1 << 4}},
                            {17, {[8] = 1 << 8, [10] = 1 << 1}}};
    for (size_t i = 0; i < COUNT_OF(boards); ++i) {
        const Count count = {boards[i], nqi_kernel(0)};
        uint64_t sums[] = {0, 1};
        assert_true(nqi_has_few_blocks(&boards[i]));
        Job job = passing_job(&options, THE_COUNT);
        assert_int_equal(nqi_job_close(&job, nqi_count_around_blocks(&count, &job)), NQ_OK);
        sums[0] = job.state.sum;
        assert_int_equal(nqi_count_job(&count, NULL, &options, &sums[1]), NQ_OK);
        assert_int_equal(sums[0], sums[1]);
    }
}

static nq_board *stored_board(void) {
    const Text text = load_data("v2/board.txt");
    Reading reading = {text.bytes, text.size, 0};
    nq_board *board = NULL;
    assert_int_equal(nq_board_read(source_of(&reading), NULL, &board), NQ_OK);
    free(text.bytes);
    return board;
}

static nq_status merge(Text records, uint64_t *total) {
    Reading reading = {records.bytes, records.size, 0};
    const nq_source source = source_of(&reading);
    return nq_merge(0, &source, 1, NULL, total);
}

static void add_record(Text *records, const nq_board *board, uint32_t part, uint32_t parts) {
    assert_int_equal(nq_count_board_shard(board, part, parts, NULL, sink_of(records)), NQ_OK);
}

/* A separate model wrote these files. Every later release must agree with them. */
static void version_2_records_merge_and_are_written_alike(void **state) {
    (void)state;
    nq_board *const board = stored_board();
    const Text stored = load_data("v2/board.records");
    Text fresh = {0};
    uint64_t total = 0;
    assert_int_equal(merge(stored, &total), NQ_OK);
    assert_int_equal(total, core_count(board));
    mark(board, NQ_QUEEN, 1, 5); /* the same board, spelled otherwise */
    mark(board, NQ_BLOCKED, 9, 0);
    for (uint32_t part = 1; part <= 5; ++part) {
        add_record(&fresh, board, part, 5);
    }
    assert_same_text(fresh, stored);
    nq_board_free(board);
}

static nq_status resume(const nq_board *board, Text checkpoint, uint64_t *count) {
    nq_options options = with_threads(2);
    options.checkpoint = PATH;
    save(PATH, checkpoint.bytes, checkpoint.size);
    const nq_status status = nq_count(board, &options, count);
    const Text after = load(PATH);
    assert_true(status == NQ_OK || memcmp(after.bytes, checkpoint.bytes, checkpoint.size) == 0);
    free(after.bytes);
    return status;
}

static void a_version_2_checkpoint_finishes_unless_it_is_damaged(void **state) {
    (void)state;
    nq_board *const board = stored_board();
    const Text stored = load_data("v2/board.checkpoint");
    uint64_t count = 0;
    assert_int_equal(resume(board, stored, &count), NQ_OK);
    assert_int_equal(count, core_count(board));
    for (size_t i = 0; i < stored.size; i += i < 100 ? 1 : 7) {
        stored.bytes[i] ^= 4;
        assert_int_equal(resume(board, stored, &count), NQ_BAD_INPUT);
        stored.bytes[i] ^= 4;
    }
    free(stored.bytes);
    nq_board_free(board);
}

static void files_of_different_boards_never_mix(void **state) {
    (void)state;
    const Text checkpoint = load_data("v2/board.checkpoint");
    nq_board *const boards[] = {stored_board(), stored_board(), new_board(14)};
    mark(boards[1], NQ_BLOCKED, 13, 0);
    for (size_t other = 1; other < 3; ++other) {
        Text records = {0};
        uint64_t total = 0;
        assert_int_equal(resume(boards[other], checkpoint, &total), NQ_BAD_INPUT);
        add_record(&records, boards[0], 1, 2);
        add_record(&records, boards[other], 2, 2);
        assert_int_equal(merge(records, &total), NQ_BAD_INPUT);
        free(records.bytes);
    }
    for (size_t i = 0; i < COUNT_OF(boards); ++i) {
        nq_board_free(boards[i]);
    }
    free(checkpoint.bytes);
}

static void shards_of_any_board_add_up(void **state) {
    (void)state;
    Random random = {11};
    for (uint32_t round = 0; round < 60; ++round) {
        nq_board *const board = random_board(&random, 1 + round % 10);
        Text records = {0};
        uint64_t total = UINT64_MAX;
        for (uint32_t part = 1; part <= 3; ++part) {
            nq_options options = with_threads(1);
            options.engine = part == 2 ? "backtrack" : NULL;
            assert_int_equal(nq_count_board_shard(board, part, 3, &options, sink_of(&records)),
                             NQ_OK);
        }
        assert_int_equal(merge(records, &total), NQ_OK);
        assert_int_equal(total, core_count(board));
        free(records.bytes);
        nq_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_boards_match_the_core_on_every_kernel),
        cmocka_unit_test(nearly_full_boards_match_the_core_on_every_kernel),
        cmocka_unit_test(a_count_is_the_sum_over_the_squares_of_a_row),
        cmocka_unit_test(counting_around_blocks_matches_the_units_of_the_board),
        cmocka_unit_test(version_2_records_merge_and_are_written_alike),
        cmocka_unit_test(a_version_2_checkpoint_finishes_unless_it_is_damaged),
        cmocka_unit_test(files_of_different_boards_never_mix),
        cmocka_unit_test(shards_of_any_board_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
