/* The caller's options, checked. */
#ifndef NQ_API_OPTIONS_H
#define NQ_API_OPTIONS_H

#include "base/message.h"

#include <string.h>

/* Copies and checks what the caller gave, with defaults for whatever that lacks. */
nq_status nqi_copy_options(const nq_options *given, nq_options *options);

/* The same, and refuses a call that is not `complete`, since another of its pointers is NULL. */
static inline nq_status read_options(bool complete, const nq_options *given, nq_options *options) {
    const nq_status status = nqi_copy_options(given, options);
    return complete ? status : NQ_BAD_ARGUMENT;
}

/* Whether the options leave out no solution, and keep nothing. */
static inline bool asks_about_all(const nq_options *options) {
    return options->pick == NQ_ALL && options->limit == 0 && options->skip == 0 &&
           options->checkpoint == NULL;
}

#endif
