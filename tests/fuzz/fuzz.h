/* What the fuzz targets share. Each aborts on a broken promise, as the sanitizers do on a fault. */
#ifndef NQ_TESTS_FUZZ_H
#define NQ_TESTS_FUZZ_H

#include "../memory_io.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool promise) {
    if (!promise) {
        abort();
    }
}

/* No message may carry a control character, whatever the input held. */
static inline void require_printable(void *failures, const nq_message *message) {
    for (const char *c = message->text; *c != '\0'; ++c) {
        require(*c >= ' ' && *c <= '~');
    }
    *(uint64_t *)failures += message->status != NQ_OK;
}

/* Options that count the messages which are not mere notes. */
static inline nq_options fuzz_options(uint64_t *failures) {
    nq_options options = NQ_OPTIONS_INIT;
    options.threads = 1;
    options.message = require_printable;
    options.context = failures;
    return options;
}

#endif
