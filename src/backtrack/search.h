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

/* A search that works in the state of `givens`, which stay the caller's. */
static inline nq_search search_of(Givens givens, nq_observer observer, void *context) {
    nq_search search = {givens.board->n, givens, givens.board->n, observer,
                        context,         false,  false,           false};
    while (search.given_rows > 0 && givens.columns[search.given_rows - 1] == NQ_NO_QUEEN) {
        --search.given_rows;
    }
    return search;
}

#endif
