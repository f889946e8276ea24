/* The state of a recursive search. */
#ifndef NQ_BACKTRACK_SEARCH_H
#define NQ_BACKTRACK_SEARCH_H

#include "board/givens.h"

struct nq_search {
    uint32_t n;
    Givens givens;       /* its `columns` are the state */
    uint32_t given_rows; /* one past the last row with a queen of the board's own */
    nq_observer observer;
    void *context;
    bool started;
    bool finished;
    bool stopped;
};

#endif
