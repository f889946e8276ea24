/* The reader of solutions: the verdict must not depend on how the reads fall. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t failures = 0;
    const nq_options options = fuzz_options(&failures);
    Reading whole = {(const char *)data, size, 0};
    Reading bytes = {(const char *)data, size, 1};
    nq_verdict first = {0};
    nq_verdict second = {0};
    const nq_status status = nq_check(NULL, source_of(&whole), &options, &first);
    require(status == NQ_OK ? failures == first.invalid : failures > 0);
    require((nq_check(NULL, source_of(&bytes), &options, &second) == NQ_OK) == (status == NQ_OK));
    require(first.valid == second.valid && first.invalid == second.invalid);

    static const uint64_t SOLUTIONS[] = {1, 0, 0, 2, 10}; /* OEIS A000170 */
    nq_board *board = NULL;
    Reading again = {(const char *)data, size, 0};
    if (size % 8 != 0) { /* a complete check starts with a count, which is slow */
        return 0;
    }
    require(nq_board_new((uint32_t)(size % 5 + 1), &board) == NQ_OK);
    if (nq_check_all(board, source_of(&again), &options, &first) == NQ_OK) {
        require(first.valid - first.repeated + first.missing == SOLUTIONS[size % 5]);
        require(first.missing <= SOLUTIONS[size % 5]);
    }
    nq_board_free(board);
    return 0;
}
