/* Starting and ending a recursive search. */
#include "backtrack/search.h"

nq_status nq_search_new(const nq_board *board, nq_observer observer, void *context,
                        nq_search **search) {
    const nq_options silent = NQ_OPTIONS_INIT;
    if (board == NULL || search == NULL) {
        return NQ_BAD_ARGUMENT;
    }
    nq_search *const fresh = malloc(sizeof *fresh);
    if (fresh == NULL) {
        return NQ_NO_MEMORY;
    }
    Givens givens;
    const nq_status status = nqi_givens_init(&givens, board, NQ_MAX_OPEN_ROWS, &silent);
    if (status != NQ_OK && status != NQ_NO_SOLUTION) {
        free(fresh);
        return status;
    }
    *fresh = status == NQ_OK ? search_of(givens, observer, context) : (nq_search){.finished = true};
    *search = fresh;
    return NQ_OK;
}

void nq_search_free(nq_search *search) {
    if (search != NULL) {
        nqi_givens_free(&search->givens);
        free(search);
    }
}
