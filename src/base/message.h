/* Telling the caller: messages and progress, through the callbacks of its options. */
#ifndef NQ_BASE_MESSAGE_H
#define NQ_BASE_MESSAGE_H

#include "base/compiler.h"
#include "nqueens.h"

/* A place in the caller's input. */
typedef struct {
    const char *name;
    uint64_t line;
} Where;

#define NOWHERE ((Where){NULL, 0})

/* Sends a message, and returns `status`. */
nq_status nqi_say(const nq_options *options, nq_status status, Where where, const char *format, ...)
    PRINTF_LIKE(4);

/* Reports the share of the work that is done. NQ_STOPPED if the caller cancels. */
nq_status nqi_report(const nq_options *options, double done);

#endif
