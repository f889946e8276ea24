#include "api/api.h"

/* A program that was compiled with an earlier header lacks the last fields. */
static bool is_size_of_options(size_t size) {
    return size >= offsetof(nq_options, details) && size <= 4096;
}

bool nqi_read_options(const nq_options *given, nq_options *options) {
    *options = (nq_options)NQ_OPTIONS_INIT;
    if (given == NULL || !is_size_of_options(given->size)) {
        return given == NULL;
    }
    for (size_t i = sizeof *options; i < given->size; ++i) {
        if (((const char *)given)[i] != 0) { /* a later version's field, which cannot be honoured */
            return false;
        }
    }
    memcpy(options, given, given->size < sizeof *options ? given->size : sizeof *options);
    options->size = sizeof *options;
    return (uint32_t)options->pick <= NQ_UNIFORM && options->threads <= NQ_MAX_THREADS;
}

nq_status nq_options_init(nq_options *options, size_t size) {
    if (options == NULL || !is_size_of_options(size)) {
        return NQ_BAD_ARGUMENT;
    }
    memset(options, 0, size); /* as every default is */
    options->size = size;
    return NQ_OK;
}

uint32_t nq_default_threads(void) { return nqi_allowance().processors; }
