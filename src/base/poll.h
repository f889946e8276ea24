/* How a long computation learns that it should stop, without knowing who asks. */
#ifndef NQ_BASE_POLL_H
#define NQ_BASE_POLL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool (*should_stop)(void *context); /* may be NULL; once true, it stays true */
    void *context;
} Poll;

static inline bool poll_stop(Poll poll) {
    return poll.should_stop != NULL && poll.should_stop(poll.context);
}

#endif
