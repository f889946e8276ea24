/* Whoever takes the solutions that a search finds. */
#ifndef NQ_SEARCH_TAKER_H
#define NQ_SEARCH_TAKER_H

#include "nqueens.h"

/* Both run on the calling thread, and end the search with any status but NQ_OK. */
typedef struct {
    nq_status (*take)(void *context, const uint32_t *columns);
    nq_status (*pause)(void *context); /* NULL, or a chance to pass on what it holds */
    void *context;
} Taker;

static inline nq_status taker_pause(Taker taker) {
    return taker.pause != NULL ? taker.pause(taker.context) : NQ_OK;
}

#endif
