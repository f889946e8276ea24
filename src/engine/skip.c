/* Goes down the tree of the listing. Any part of it can be listed, with the solutions dropped while
 * some are still to be skipped. A count is a short cut past a part that is skipped whole, so a poor
 * forecast costs time and nothing else. */
#include "engine/engine.h"

#include "board/deduce.h"
#include "search/search.h"

enum { FEW_SOLUTIONS = THRESHOLD(20000, 2) };

static const uint64_t UNCOUNTED = UINT64_MAX;

typedef struct {
    nq_options options; /* without messages: a dead end on the way down is no news */
    Taker taker;
    const Kernel *kernel;
    uint64_t skip; /* still to be skipped */
    uint64_t taken;
    double shown; /* progress so far */
    bool satisfied;
} Pager;

static nq_status offer(void *context, const uint32_t *columns) {
    Pager *const pager = context;
    if (pager->skip > 0) {
        --pager->skip;
        return NQ_OK;
    }
    const nq_status status = pager->taker.take(pager->taker.context, columns);
    pager->satisfied = ++pager->taken == pager->options.limit && status == NQ_OK;
    return pager->satisfied ? NQ_STOPPED : status;
}

/* Progress is the share of the solutions that have been skipped. */
static nq_status pause_and_report(void *context) {
    Pager *const pager = context;
    const double done = 1 - (double)pager->skip / (double)pager->options.skip;
    const nq_status status = taker_pause(pager->taker);
    pager->shown = done > pager->shown ? done : pager->shown;
    return status == NQ_OK ? nqi_report(&pager->options, pager->shown) : status;
}

static nq_status list(Pager *pager, const Givens *givens) {
    nq_options silent = pager->options;
    silent.progress = NULL;
    return nqi_list(givens, &silent, (Taker){offer, pause_and_report, pager});
}

static nq_status visit(Pager *pager, const Givens *givens, uint64_t *count);

static nq_status descend(Pager *pager, const Givens *givens) {
    const uint32_t n = givens->board->n;
    uint64_t counts[NQ_MAX_COUNT_SIZE];
    nq_status status = NQ_OK;
    for (uint32_t column = 0; status == NQ_OK && column < n; ++column) {
        const Square square = {givens->open_rows[0], column};
        const bool mirrored = givens_are_empty(givens) && n - 1 - column < column;
        counts[column] = mirrored ? counts[n - 1 - column] : UNCOUNTED;
        if (givens_allow(givens, square.row, column)) {
            Givens child;
            status = nqi_givens_extend(&child, givens, square);
            status = status == NQ_OK ? nqi_settle_forced(&child, &pager->options) : status;
            status = status == NQ_OK ? visit(pager, &child, &counts[column]) : status;
            status = status == NQ_NO_SOLUTION ? NQ_OK : status;
            nqi_givens_free(&child);
        }
    }
    return status;
}

/* `count` is that of the givens' solutions, or UNCOUNTED until it is worth knowing. */
static nq_status visit(Pager *pager, const Givens *givens, uint64_t *count) {
    const double skip = (double)pager->skip;
    if (pager->skip < FEW_SOLUTIONS || givens->board->n > NQ_MAX_COUNT_SIZE || givens->open == 0) {
        return list(pager, givens);
    }
    Stage stage;
    Outlook outlook;
    nq_status status = nqi_look_ahead(
        givens, nqi_stage(&stage, &pager->options, pager->shown, pager->shown), &outlook);
    if (status == NQ_OK && *count == UNCOUNTED && outlook.solutions < 3 * skip) {
        if (outlook.search_cost < outlook.colour_cost) {
            return list(pager, givens);
        }
        /* The count of an empty board is too cheap to show, and tells if the skip passes the end.
         */
        const double share = givens_are_empty(givens)
                                 ? 0
                                 : (outlook.solutions < skip ? outlook.solutions : skip) /
                                       (double)pager->options.skip;
        pager->shown = stage.to = stage.from + share < 1 ? stage.from + share : stage.from;
        status = nqi_run_engine((Engine){BY_COLOUR, pager->kernel}, givens, &stage.options, count);
    }
    if (status == NQ_OK && *count != UNCOUNTED && *count <= pager->skip) {
        pager->skip -= *count;
        return NQ_OK;
    }
    if (status != NQ_OK) {
        return status;
    }
    const uint64_t passed = pager->taken - pager->skip; /* it wraps, and differences still hold */
    status = descend(pager, givens);
    return status == NQ_OK && *count != UNCOUNTED
               ? nqi_expect(&pager->options, *count, pager->taken - pager->skip - passed,
                            "solutions")
               : status;
}

nq_status nqi_list_from(const Givens *givens, const nq_options *options, Taker taker) {
    Pager pager = {
        .options = *options, .taker = taker, .kernel = nqi_kernel(0), .skip = options->skip};
    uint64_t count = UNCOUNTED;
    pager.options.message = NULL;
    const nq_status status = visit(&pager, givens, &count);
    return pager.satisfied ? NQ_OK : status == NQ_OK && pager.taken == 0 ? NQ_NO_SOLUTION : status;
}
