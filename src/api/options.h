/* The caller's options, checked. */
#ifndef NQ_API_OPTIONS_H
#define NQ_API_OPTIONS_H

#include "base/message.h"

#include <string.h>

/* Copies and checks what the caller gave, with defaults for whatever that lacks. A call that is not
 * `complete`, since another of its pointers is NULL, is refused here too. */
static inline nq_status read_options(bool complete, const nq_options *given, nq_options *options) {
    *options = (nq_options)NQ_OPTIONS_INIT;
    if (given == NULL || !complete) {
        return complete ? NQ_OK : NQ_BAD_ARGUMENT;
    }
    /* `context` is the last field of the first release. A newer program's fields cannot be
     * honoured, so its larger struct is refused. */
    if (given->size < offsetof(nq_options, context) + sizeof given->context ||
        given->size > sizeof *options) {
        return NQ_BAD_ARGUMENT;
    }
    memcpy(options, given, given->size);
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
