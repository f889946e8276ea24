/* The caller's options, checked. */
#ifndef NQ_API_OPTIONS_H
#define NQ_API_OPTIONS_H

#include "base/message.h"

#include <string.h>

/* `context` is the last field of the first release. */
static inline bool is_size_of_options(size_t size) {
    return size >= offsetof(nq_options, context) + sizeof(void *) && size <= 4096;
}

/* Copies and checks what the caller gave, with defaults for whatever that lacks. A call that is not
 * `complete`, since another of its pointers is NULL, is refused here too. */
static inline nq_status read_options(bool complete, const nq_options *given, nq_options *options) {
    *options = (nq_options)NQ_OPTIONS_INIT;
    if (given == NULL || !complete) {
        return complete ? NQ_OK : NQ_BAD_ARGUMENT;
    }
    if (!is_size_of_options(given->size)) {
        return NQ_BAD_ARGUMENT;
    }
    for (size_t i = sizeof *options; i < given->size; ++i) {
        if (((const char *)given)[i] != 0) { /* a later version's field, which cannot be honoured */
            return NQ_BAD_ARGUMENT;
        }
    }
    memcpy(options, given, given->size < sizeof *options ? given->size : sizeof *options);
    options->size = sizeof *options;
    return (uint32_t)options->pick <= NQ_UNIFORM && options->threads <= NQ_MAX_THREADS
               ? NQ_OK
               : NQ_BAD_ARGUMENT;
}

/* Whether the options leave out no solution, and keep nothing. */
static inline bool asks_about_all(const nq_options *options) {
    return options->pick == NQ_ALL && options->limit == 0 && options->skip == 0 &&
           options->checkpoint == NULL;
}

#endif
