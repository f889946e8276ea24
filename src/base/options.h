/* The caller's options, and messages to the caller. */
#ifndef NQ_BASE_OPTIONS_H
#define NQ_BASE_OPTIONS_H

#include "base/compiler.h"
#include "nqueens.h"

/* A place in the caller's input. */
typedef struct {
    const char *name;
    uint64_t line;
} Where;

#define NOWHERE ((Where){NULL, 0})

/* Copies and checks what the caller gave, with defaults for whatever that lacks. */
nq_status nqi_options_read(const nq_options *given, nq_options *options);

/* Sends a message, and returns `status`. */
nq_status nqi_say(const nq_options *options, nq_status status, Where where, const char *format, ...)
    PRINTF_LIKE(4);

#endif
