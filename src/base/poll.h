/* How a long computation learns that it should stop, without knowing who asks. */
#ifndef NQ_BASE_POLL_H
#define NQ_BASE_POLL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

#endif
