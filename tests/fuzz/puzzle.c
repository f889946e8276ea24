/* The reader of puzzles: a refusal has one explanation, and a small board one count. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t failures = 0;
    nq_options options = fuzz_options(&failures);
    Reading reading = {(const char *)data, size, size % 7};
    nq_board *board = NULL;
    const nq_status status = nq_board_read(source_of(&reading), &options, &board);
    require(failures == (status != NQ_OK) && (board != NULL) == (status == NQ_OK));
    if (board != NULL && nq_board_size(board) <= 7) {
        uint64_t fast = 0;
        uint64_t plain = 0;
        require(nq_count(board, &options, &fast) == NQ_OK);
        options.engine = "backtrack";
        require(nq_count(board, &options, &plain) == NQ_OK && fast == plain);
    }
    nq_board_free(board);
    return 0;
}
