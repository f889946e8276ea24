/* Starting and ending a recursive search. */
#include "backtrack/search.h"

#include <stdlib.h>

nq_status nq_search_new(const nq_board *board, nq_observer observer, void *context,
                        nq_search **search) {
    const nq_options silent = NQ_OPTIONS_INIT;
    nq_search *const fresh = calloc(1, sizeof *fresh);
    if (fresh == NULL) {
        return NQ_NO_MEMORY;
    }
    const nq_status status = nqi_givens_init(&fresh->givens, board, NQ_MAX_OPEN_ROWS, &silent);
    if (status != NQ_OK && status != NQ_NO_SOLUTION) {
        free(fresh);
        return status;
    }
    fresh->n = board->n;
    fresh->observer = observer;
    fresh->context = context;
    fresh->finished = status == NQ_NO_SOLUTION;
    for (uint32_t row = 0; !fresh->finished && row < board->n; ++row) {
        fresh->given_rows = fresh->givens.columns[row] != NQ_NO_QUEEN ? row + 1 : fresh->given_rows;
    }
    *search = fresh;
    return NQ_OK;
}

void nq_search_free(nq_search *search) {
    if (search != NULL) {
        nqi_givens_free(&search->givens);
        free(search);
    }
}
