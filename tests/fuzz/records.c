/* The reader of shard records. The seeds are the parts of N = 8, so any total must be 92. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t failures = 0;
    const nq_options options = fuzz_options(&failures);
    Reading reading = {(const char *)data, size, size % 7};
    const nq_source source = source_of(&reading);
    uint64_t total = 0;
    const nq_status status = nq_merge(0, &source, 1, &options, &total);
    require(status == NQ_OK ? total == 92 && failures == 0 : failures == 1);
    return 0;
}
