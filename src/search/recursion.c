/* A count and a listing by the recursive search. A watcher reports their progress. */
#include "search/search.h"

#include "backtrack/search.h"

/* A move costs up to n squares of n comparisons each. This many take a few milliseconds. */
enum { REPORT_COMPARISONS = THRESHOLD(1 << 22, 500) };

typedef struct {
    const nq_options *options;
    Receiver receiver;  /* of a listing */
    nq_effort *efforts; /* of a count, as are the next two */
    uint64_t limit;
    uint64_t found;
    uint32_t n;
    uint32_t moves_between; /* reports */
    uint32_t moves_left;
    nq_status status;
} Watcher;

static Watcher watcher_of(const Givens *givens, const nq_options *options) {
    const uint32_t n = givens->board->n;
    return (Watcher){options, .n = n, .moves_between = REPORT_COMPARISONS / n / n};
}

static nq_status report(const Watcher *watcher, const nq_step *step) {
    double done = 0;
    for (uint32_t row = step->row < 4 ? step->row : 4; row-- > 0;) {
        done = (step->columns[row] + done) / watcher->n;
    }
    if (watcher->limit != 0 && (double)watcher->found > done * (double)watcher->limit) {
        done = (double)watcher->found / (double)watcher->limit;
    }
    if (watcher->options->work != NULL) {
        *watcher->options->work += (watcher->moves_between + 1) / 2;
    }
    const nq_status status = receiver_pause(watcher->receiver);
    return status == NQ_OK ? nqi_report(watcher->options, done) : status;
}

static bool watch_move(void *context, const nq_step *step) {
    Watcher *const watcher = context;
    if (watcher->efforts != NULL) {
        watcher->efforts[step->row].placed += step->event == NQ_PLACED;
    }
    if (watcher->moves_left-- == 0) {
        watcher->moves_left = watcher->moves_between;
        watcher->status = report(watcher, step);
    }
    return watcher->status == NQ_OK;
}

/* Each queen of the row before starts a pass over a row's squares. The last pass may have stopped
 * at the row's queen. */
static void count_tries(const nq_search *search, nq_effort *efforts) {
    uint64_t passes = 1;
    for (uint32_t i = 0; i < search->givens.open; ++i) {
        const uint32_t row = search->givens.open_rows[i];
        const uint32_t untried = search->finished ? 0 : search->n - 1 - search->columns[row];
        efforts[row].tried = passes * search->n - untried;
        passes = efforts[row].placed;
    }
}

nq_status nqi_count_by_recursion(const Givens *givens, const nq_options *options,
                                 nq_effort *efforts, uint64_t *count) {
    Watcher watcher = watcher_of(givens, options);
    watcher.efforts = efforts;
    watcher.limit = options->limit;
    nq_search search = search_of(givens, watch_move, NULL, &watcher);
    if (search.columns == NULL) {
        return NQ_NO_MEMORY;
    }
    const uint32_t *columns = NULL;
    while (nq_search_next(&search, &columns) == NQ_OK) {
        if (++watcher.found == watcher.limit) {
            break;
        }
    }
    if (efforts != NULL) {
        count_tries(&search, efforts);
    }
    free(search.columns);
    *count = watcher.found;
    return watcher.status;
}

nq_status nqi_list_by_recursion(const Givens *givens, const nq_options *options,
                                Receiver receiver) {
    Watcher watcher = watcher_of(givens, options);
    watcher.receiver = receiver;
    nq_search search = search_of(givens, watch_move, NULL, &watcher);
    if (search.columns == NULL) {
        return NQ_NO_MEMORY;
    }
    const uint32_t *columns = NULL;
    while (watcher.status == NQ_OK && nq_search_next(&search, &columns) == NQ_OK) {
        watcher.status = receiver.take(receiver.context, columns);
    }
    free(search.columns);
    return watcher.status;
}
