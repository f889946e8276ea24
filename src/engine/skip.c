/* Goes down the tree of the listing. Any part of it can be listed, with the solutions dropped while
 * some are still to be skipped. A count is a short cut past a part that is skipped whole, so a poor
 * forecast costs time and nothing else. */
#include "engine/engine.h"

enum { FEW_SOLUTIONS = THRESHOLD(20000, 2), LONG_SKIP = 10000000 };

static const uint64_t UNCOUNTED = UINT64_MAX;

static nq_status visit(Selection *selection, const Givens *givens, uint64_t *count);

static nq_status visit_child(Selection *selection, const Givens *givens, Square queen,
                             uint64_t *count) {
    Givens child;
    nq_status status = nqi_givens_extend(&child, givens, queen);
    if (status == NQ_OK) {
        status = nqi_settle_forced(&child, &UNHEARD); /* a dead end on the way down is no news */
    }
    if (status == NQ_OK) {
        status = visit(selection, &child, count);
    }
    nqi_givens_free(&child);
    return status == NQ_NO_SOLUTION ? NQ_OK : status;
}

/* Goes through the squares of the first open row. If `count` is known, they must add up to it. */
static nq_status descend(Selection *selection, const Givens *givens, uint64_t count) {
    const uint32_t n = givens->board->n;
    const uint64_t before =
        selection->taken - selection->skip; /* it wraps, and differences still hold */
    uint64_t counts[NQ_MAX_COUNT_SIZE];
    const double from = selection->from;
    const double width = selection->width / n;
    for (Square queen = {givens->open_rows[0], 0}; queen.column < n; ++queen.column) {
        selection->from = from + width * queen.column;
        selection->width = width;
        const uint32_t mirror = n - 1 - queen.column;
        counts[queen.column] =
            givens_are_empty(givens) && mirror < queen.column ? counts[mirror] : UNCOUNTED;
        if (givens_allow(givens, queen.row, queen.column)) {
            const nq_status status = visit_child(selection, givens, queen, &counts[queen.column]);
            if (status != NQ_OK) {
                return status;
            }
        }
    }
    return count != UNCOUNTED ? nqi_expect(selection->options, count,
                                           selection->taken - selection->skip - before, "solutions")
                              : NQ_OK;
}

/* Counts a part that has about this many solutions, and shows that as its share of the skip, or
 * without a limit, of the listing. The count of an empty board is too cheap to show, and tells if
 * the skip passes the end. */
static nq_status count_part(Selection *selection, const Givens *givens, double solutions,
                            uint64_t *count) {
    const double skipped =
        solutions < (double)selection->skip ? solutions : (double)selection->skip;
    const double part = selection->options->limit != 0 ? skipped / (double)selection->options->skip
                                                       : selection->width;
    const double share = givens_are_empty(givens) ? 0 : part;
    const double from = selection->shown;
    selection->shown += from + share < 1 ? share : 0;
    Stage stage = {selection->options, .from = from, .to = selection->shown};
    Engine engine = {BY_COLOUR, NULL};
    nqi_find_kernel(selection->options, &engine.kernel);
    return nqi_run_engine(engine, givens, nqi_stage(&stage), count);
}

/* `count` is that of the givens' solutions, or UNCOUNTED until it is worth knowing. */
static nq_status visit(Selection *selection, const Givens *givens, uint64_t *count) {
    if (selection->skip < FEW_SOLUTIONS || givens->board->n > NQ_MAX_COUNT_SIZE ||
        givens->open == 0 || goes_by_recursion(givens, selection->options)) {
        return nqi_list_into(selection, givens);
    }
    Outlook outlook;
    nq_status status = nqi_look_ahead(givens, 0, &outlook);
    const bool may_be_skipped_whole = outlook.solutions < 3 * (double)selection->skip;
    if (status == NQ_OK && *count == UNCOUNTED && may_be_skipped_whole) {
        if (outlook.search_cost < outlook.colour_cost) {
            return nqi_list_into(selection, givens);
        }
        status = count_part(selection, givens, outlook.solutions, count);
    }
    if (status != NQ_OK) {
        return status;
    }
    if (*count != UNCOUNTED && *count <= selection->skip) {
        selection->skip -= *count;
        return NQ_OK;
    }
    return descend(selection, givens, *count);
}

nq_status nqi_list_from(const Givens *givens, const nq_options *options, Receiver receiver,
                        uint64_t *skipped) {
    Selection selection = selection_of(givens, options, receiver);
    uint64_t count = UNCOUNTED;
    nq_status status = NQ_OK;
    if (givens->board->n > NQ_MAX_COUNT_SIZE && options->skip >= LONG_SKIP) { /* it visits each */
        status = nqi_foresee_search(givens, options, options->skip);
    }
    status =
        selection_outcome(&selection, status == NQ_OK ? visit(&selection, givens, &count) : status);
    *skipped = options->skip - selection.skip;
    return status;
}
