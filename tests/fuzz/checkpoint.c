/* The reader of checkpoints: whatever it accepts, it would have written byte for byte. */
#include "store/checkpoint.h"
#include "fuzz.h"
#include "store/records.h"

enum { UNITS = 35, HEAD = 36, MAP = 40, LENGTH = 49 }; /* of a checkpoint for N = 12 */

static void try_bytes(const uint8_t *data, size_t size) {
    uint64_t failures = 0;
    const nq_options options = fuzz_options(&failures);
    uint8_t done[(UNITS + 7) / 8] = {0};
    CountState progress = {.board = {.n = 12}, .shard = {1, 1}, .units = UNITS, .done = done};
    const nq_status status = nqi_state_decode(&progress, data, size, &options);
    require(failures == (status != NQ_OK));
    if (status == NQ_OK) {
        uint8_t again[LENGTH];
        require(size == LENGTH && progress.finished <= UNITS);
        nqi_state_encode(&progress, again);
        require(memcmp(again, data, LENGTH) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_bytes(data, size);
    if (size == LENGTH) { /* with the checksums mended, to reach what lies behind them */
        uint8_t mended[LENGTH];
        memcpy(mended, data, LENGTH);
        const uint32_t head = crc32_of(mended, HEAD);
        const uint32_t tail = crc32_of(mended + MAP, LENGTH - 4 - MAP) ^ head;
        for (size_t i = 0; i < 4; ++i) {
            mended[HEAD + i] = (uint8_t)(head >> (8 * i));
            mended[LENGTH - 4 + i] = (uint8_t)(tail >> (8 * i));
        }
        try_bytes(mended, LENGTH);
    }
    return 0;
}
