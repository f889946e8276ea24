/* A buffer in front of a sink. After a failed write it drops whatever comes. */
#ifndef NQ_WRITE_OUTPUT_H
#define NQ_WRITE_OUTPUT_H

#include "base/compiler.h"
#include "nqueens.h"

enum { OUTPUT_BYTES = 1 << 17 };

typedef struct {
    nq_sink sink;
    bool failed;
    size_t size;
    char bytes[OUTPUT_BYTES];
} Output;

/* NQ_IO_ERROR if this or any earlier write failed. */
nq_status nqi_output_flush(Output *output);

/* Where up to `size` bytes may go; output_commit() then takes the end of those written. */
static inline char *output_room(Output *output, size_t size) {
    if (size > OUTPUT_BYTES - output->size) {
        nqi_output_flush(output);
    }
    return output->bytes + output->size;
}

static inline void output_commit(Output *output, const char *end) {
    output->size = (size_t)(end - output->bytes);
}

static inline char *put_text(char *at, const char *text) {
    while (*text != '\0') {
        *at++ = *text++;
    }
    return at;
}

static inline int digits_of(uint64_t number) {
    int digits = 1;
    for (; number >= 10; number /= 10) {
        ++digits;
    }
    return digits;
}

/* For up to 1,000 bytes. */
void nqi_output_print(Output *output, const char *format, ...) PRINTF_LIKE(2);

#endif
