/* The reader of shard records. The seeds are the parts of N = 8, so any total must be 92; and a
 * record with a solution, which must be one whatever happens to it. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t failures = 0;
    const nq_options options = fuzz_options(&failures);
    Reading reading = {(const char *)data, size, size % 7};
    const nq_source source = source_of(&reading);
    nq_merged merged = {0};
    uint64_t count = 0;
    const nq_status status = nq_merge_any(0, &source, 1, &options, &merged);
    require(status == NQ_OK ? merged.total == (merged.is_search ? 1 : 92) && failures == 0
                            : failures == 1);
    require(!merged.is_search ||
            (nq_count(merged.solution, &options, &count) == NQ_OK && count == 1));
    nq_board_free(merged.solution);
    return 0;
}
