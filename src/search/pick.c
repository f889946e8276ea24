/* The filter between a listing and its taker. */
#include "board/symmetry.h"
#include "search/search.h"

typedef struct {
    const nq_options *options;
    Taker taker;
    uint32_t n;
    uint64_t taken;
    bool satisfied; /* it was this filter that stopped the listing */
} Filter;

static nq_status offer(void *context, const uint32_t *columns) {
    Filter *const filter = context;
    if (filter->options->pick == NQ_UNIQUE) {
        uint32_t scratch[2][NQ_MAX_OPEN_ROWS];
        if (columns[0] > (filter->n - 1) / 2) { /* from here on, each has a lesser mirror image */
            filter->satisfied = true;
            return NQ_STOPPED;
        }
        if (!nqi_least_image(columns, filter->n, scratch[0], scratch[1])) {
            return NQ_OK;
        }
    }
    const nq_status status = filter->taker.take(filter->taker.context, columns);
    filter->satisfied = ++filter->taken == filter->options->limit && status == NQ_OK;
    return filter->satisfied ? NQ_STOPPED : status;
}

static nq_status pass_pause(void *filter) { return taker_pause(((Filter *)filter)->taker); }

nq_status nqi_list_picked(const Givens *givens, const nq_options *options, Taker taker) {
    Filter filter = {.options = options, .taker = taker, .n = givens->board->n};
    nq_status status = nqi_list(givens, options, (Taker){offer, pass_pause, &filter});
    status = filter.satisfied ? NQ_OK : status;
    return status == NQ_OK && filter.taken == 0 ? NQ_NO_SOLUTION : status;
}
