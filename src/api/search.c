/* Starting, ending and measuring a recursive search. */
#include "backtrack/search.h"
#include "api/api.h"

nq_status nq_search_new(const nq_board *board, nq_observer observer, void *context,
                        nq_search **search) {
    if (board == NULL || search == NULL) {
        return NQ_BAD_ARGUMENT;
    }
    nq_search *const fresh = calloc(1, sizeof *fresh);
    if (fresh == NULL) {
        return NQ_NO_MEMORY;
    }
    nq_status status = nqi_givens_init(&fresh->givens, board, NQ_MAX_OPEN_ROWS, &UNHEARD);
    fresh->finished = status == NQ_NO_SOLUTION;
    if (status == NQ_OK) {
        *fresh = search_of(&fresh->givens, observer, observer, context);
        status = fresh->columns != NULL ? NQ_OK : NQ_NO_MEMORY;
    }
    if (status != NQ_OK && !fresh->finished) {
        nq_search_free(fresh);
        return status;
    }
    *search = fresh;
    return NQ_OK;
}

void nq_search_free(nq_search *search) {
    if (search != NULL) {
        nqi_givens_free(&search->givens);
        free(search->columns);
        free(search);
    }
}

nq_status nq_search_stats(const nq_board *board, const nq_options *options, nq_effort *rows,
                          uint64_t *count) {
    nq_options settings;
    if (board == NULL || rows == NULL || count == NULL || !nqi_read_options(options, &settings) ||
        settings.pick != NQ_ALL || settings.skip != 0 || settings.checkpoint != NULL) {
        return NQ_BAD_ARGUMENT;
    }
    Givens givens;
    uint64_t found = 0;
    nq_status status = nqi_givens_init(&givens, board, NQ_MAX_OPEN_ROWS, &settings);
    status = status == NQ_OK ? nqi_foresee_recursion(&givens, &settings) : status;
    nq_effort *const own = calloc(board->n, sizeof *own);
    if (own == NULL) {
        status = status == NQ_PAST_LIMIT ? status : NQ_NO_MEMORY;
    } else if (status == NQ_OK) {
        status = nqi_count_by_recursion(&givens, &settings, own, &found);
    }
    if (own != NULL && (status == NQ_OK || status == NQ_NO_SOLUTION)) {
        memcpy(rows, own, board->n * sizeof *own);
        *count = found;
        status = NQ_OK;
    }
    free(own);
    nqi_givens_free(&givens);
    return status;
}
