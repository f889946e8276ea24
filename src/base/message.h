/* Talking with the caller: messages, progress and stopping, through its options' callbacks. */
#ifndef NQ_BASE_MESSAGE_H
#define NQ_BASE_MESSAGE_H

#include "base/compiler.h"
#include "nqueens.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What a message is about: a place in the caller's input, and what a check found there. */
typedef struct {
    const char *name;
    uint64_t line;
    nq_finding finding;
    const char *cause;
} Subject;

#define NOWHERE ((Subject){0})

static inline Subject in_file(const char *name, uint64_t line) {
    return (Subject){.name = name, .line = line};
}

/* Both send a message, and return `status`. The first cuts it at 255 characters. */
nq_status nqi_say(const nq_options *options, nq_status status, Subject subject, const char *format,
                  ...) PRINTF_LIKE(4);
nq_status nqi_send(const nq_options *options, nq_status status, Subject subject, const char *text);

/* For a stage that must deliver `due` of some things. Any other number is NQ_INTERNAL_FAULT. */
nq_status nqi_expect(const nq_options *options, uint64_t due, uint64_t delivered,
                     const char *things);

/* Reports the share of the work that is done. NQ_STOPPED if the caller cancels. */
nq_status nqi_report(const nq_options *options, double done);

/* For work that takes options only to say why it failed, where nobody is to hear that. */
static const nq_options UNHEARD = NQ_OPTIONS_INIT;

/* ---- How a long computation learns that it should stop, without knowing who asks ---- */

typedef struct {
    bool (*should_stop)(void *context); /* may be NULL; once true, it stays true */
    void *context;
    uint64_t *work; /* NULL, or this thread's count of it */
} Poll;

static inline bool poll_stop(Poll poll) {
    return poll.should_stop != NULL && poll.should_stop(poll.context);
}

/* The same, after placing about this many queens. */
static inline bool poll_after(Poll poll, uint64_t queens) {
    if (poll.work != NULL) {
        *poll.work += queens;
    }
    return poll_stop(poll);
}

/* ---- The one way to make options inside the library ---- */

/* A part of a call's work. It has the call's threads, seed and callbacks, and asks a question of
 * its own: by default about all solutions, with no limit, skip or checkpoint. */
typedef struct {
    const nq_options *whole;
    double from; /* its progress runs from and to these shares of the whole, */
    double to;
    bool (*progress)(void *context, double done); /* or goes to this, if it is not NULL */
    void *context;
    nq_pick pick;
    uint64_t limit;
    bool is_aside; /* from the caller's question: it has no messages, details or named engine */
    /* NULL, or that of the one thread that it runs on. Then this is all that it ever calls. */
    const Poll *poll;
    nq_options options; /* which nqi_stage() makes */
} Stage;

/* They last as long as the stage: nqi_stage(&(Stage){options, .from = 0.5, .to = 1}). */
const nq_options *nqi_stage(Stage *stage);

/* Of the caller's whole work, for the options of a stage; or 1 if that is not known. */
double nqi_share_of(const nq_options *options);

#endif
