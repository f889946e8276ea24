/* Making puzzles, and writing boards that can be read back. */
#include "support.h"

/* The solutions without the queen of one row, or 2 if the row has none. Row n takes none away. */
static uint64_t count_without(const nq_board *puzzle, uint32_t without) {
    const uint32_t n = nq_board_size(puzzle);
    nq_board *const board = new_board(n);
    bool taken = without == n;
    for (uint32_t square = 0; square < n * n; ++square) {
        const nq_content content = nq_board_at(puzzle, square / n, square % n);
        assert_int_not_equal(content, NQ_BLOCKED);
        taken |= content == NQ_QUEEN && square / n == without;
        if (content == NQ_QUEEN && square / n != without) {
            mark(board, NQ_QUEEN, square / n, square % n);
        }
    }
    nq_options options = with_threads(1);
    options.limit = 2;
    const uint64_t count = !taken ? 2 : n <= 16 ? core_count(board) : count_of(board, &options);
    nq_board_free(board);
    return count;
}

static void a_generated_puzzle_has_one_solution_and_no_queen_to_spare(void **state) {
    (void)state;
    for (uint32_t n = 4; n <= 32; ++n) {
        nq_options options = with_threads(1);
        nq_board *puzzle = NULL;
        options.seed = n;
        assert_int_equal(nq_generate(n, &options, &puzzle), NQ_OK);
        assert_int_equal(count_without(puzzle, n), 1);
        for (uint32_t row = 0; row < n; ++row) {
            assert_true(count_without(puzzle, row) >= 2);
        }
        nq_board_free(puzzle);
    }
}

static void a_board_that_is_shown_reads_back(void **state) {
    (void)state;

    Random random = {15};
    uint32_t shown = 0;
    for (uint32_t round = 0; round < 300; ++round) {
        const uint32_t n = 1 + (round % 3 == 1) + round / 3 % 20; /* one square needs the grid */
        nq_board *const board = round % 3 == 1 ? new_board(n) : random_board(&random, n);
        for (uint32_t i = 0; round % 3 == 1 && i < round / 60; ++i) {
            mark(board, NQ_QUEEN, random_below(&random, n), random_below(&random, n));
        }
        Text text = {0};
        if (nq_print_board(board, NULL, round % 3 == 1 ? NQ_FORMAT_FEN : NQ_FORMAT_PLAIN,
                           sink_of(&text)) == NQ_OK) {
            Reading reading = {text.bytes, text.size, 0};
            nq_board *copy = NULL;
            if (nq_board_read(source_of(&reading), NULL, &copy) != NQ_OK) {
                fail_msg("not read back:\n%s", text.bytes);
            }
            assert_int_equal(nq_board_size(copy), n);
            for (uint32_t square = 0; square < n * n; ++square) {
                assert_int_equal(nq_board_at(copy, square / n, square % n),
                                 nq_board_at(board, square / n, square % n));
            }
            nq_board_free(copy);
            ++shown;
        }
        free(text.bytes);
        nq_board_free(board);
    }
    assert_true(shown > 230); /* the others have a queen on a blocked square */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_generated_puzzle_has_one_solution_and_no_queen_to_spare),
        cmocka_unit_test(a_board_that_is_shown_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
