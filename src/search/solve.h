/* Finding the solutions that the options pick, for whoever takes them. */
#ifndef NQ_SEARCH_SOLVE_H
#define NQ_SEARCH_SOLVE_H

#include "board/givens.h"

/* Both run on the calling thread, and end the search with any status but NQ_OK. */
typedef struct {
    nq_status (*take)(void *context, const uint32_t *columns);
    nq_status (*pause)(void *context); /* NULL, or a chance to pass on what it holds */
    void *context;
} Taker;

/* As nq_solve(), with options that have been read. */
nq_status nqi_solve(const nq_board *board, const nq_options *options, Taker taker);

/* Gives every solution to `taker` in lexicographic order, whatever `pick` and `limit` say. */
nq_status nqi_list(Givens *givens, const nq_options *options, Taker taker);

static inline nq_status taker_pause(Taker taker) {
    return taker.pause != NULL ? taker.pause(taker.context) : NQ_OK;
}

#endif
