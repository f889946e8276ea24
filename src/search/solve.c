#include "search/solve.h"

#include "base/options.h"
#include "base/workers.h"
#include "board/symmetry.h"
#include "search/construct.h"
#include "search/exact.h"
#include "search/local.h"
#include "search/parallel_exact.h"

typedef struct {
    const nq_options *options;
    Taker taker;
    Givens givens;
    uint64_t limit;
    uint64_t taken;
    bool satisfied; /* it was this file that stopped the search */
} Solving;

/* Passes on a solution if the options pick it. */
static nq_status offer(void *context, const uint32_t *columns) {
    Solving *const solving = context;
    const uint32_t n = solving->givens.board->n;
    if (solving->options->pick == NQ_UNIQUE) {
        uint32_t scratch[2][NQ_MAX_OPEN_ROWS];
        if (columns[0] > (n - 1) / 2) { /* from here on, each has a lesser mirror image */
            solving->satisfied = true;
            return NQ_STOPPED;
        }
        if (!nqi_least_image(columns, n, scratch[0], scratch[1])) {
            return NQ_OK;
        }
    }
    const nq_status status = solving->taker.take(solving->taker.context, columns);
    solving->satisfied = ++solving->taken == solving->limit && status == NQ_OK;
    return solving->satisfied ? NQ_STOPPED : status;
}

static nq_status pass_pause(void *context) { return taker_pause(((Solving *)context)->taker); }

static nq_status tick(void *job, Worker *leader) {
    const Solving *const solving = job;
    const nq_status status = taker_pause(solving->taker);
    (void)leader;
    return status == NQ_OK
               ? nqi_report(solving->options, (double)solving->taken / (double)solving->limit)
               : status;
}

/* Solutions at random, one after another. */
static nq_status draw(void *job, Worker *worker) {
    Solving *const solving = job;
    Givens *const givens = &solving->givens;
    const bool exact = givens->open <= NQ_MAX_OPEN_ROWS;
    Puzzle puzzle = {0};
    Position start;
    const uint64_t seed = solving->options->pick == NQ_RANDOM ? solving->options->seed : 0;
    Solver solver = {.puzzle = &puzzle, .poll = nqi_poll_of(worker), .random = {mix(seed)}};
    nq_status status = exact ? nqi_puzzle_init(&puzzle, givens, &start) : NQ_OK;
    while (status == NQ_OK) {
        solver.weights = (Weights){{0}}; /* so that no solution leans on the one before */
        status = nqi_should_stop(worker) ? NQ_STOPPED
                 : exact                 ? nqi_exact_find(&solver, &start, UINT64_MAX)
                                         : nqi_local_search(givens, &solver.random, solver.poll);
        if (status == NQ_OK && exact) {
            nqi_apply_choices(givens, solver.solution);
        }
        status = status == NQ_OK ? offer(solving, givens->columns) : status;
    }
    nqi_puzzle_free(&puzzle);
    return status;
}

static nq_status construct(uint32_t n, Taker taker) {
    if (!can_construct(n)) {
        return NQ_NO_SOLUTION;
    }
    uint32_t *const columns = malloc(n * sizeof *columns);
    if (columns == NULL) {
        return NQ_NO_MEMORY;
    }
    for (uint32_t row = 0; row < n; ++row) {
        columns[row] = constructed_column(n, row);
    }
    const nq_status status = taker.take(taker.context, columns);
    free(columns);
    return status;
}

nq_status nqi_solve(const nq_board *board, const nq_options *options, Taker taker) {
    const bool in_order = options->pick == NQ_ALL || options->pick == NQ_UNIQUE;
    if (options->checkpoint != NULL || (options->pick == NQ_UNIQUE && !board_is_empty(board))) {
        return NQ_BAD_ARGUMENT;
    }
    if (options->pick == NQ_ANY && board_is_empty(board)) {
        return construct(board->n, taker);
    }
    Solving solving = {.options = options, .taker = taker, .limit = options->limit};
    if (options->pick == NQ_ANY || (options->pick == NQ_RANDOM && options->limit == 0)) {
        solving.limit = 1;
    }
    nq_status status =
        nqi_givens_init(&solving.givens, board, in_order ? NQ_MAX_OPEN_ROWS : NQ_MAX_SIZE, options);
    if (status != NQ_OK) {
        return status;
    }
    if (in_order) {
        status = nqi_list(&solving.givens, options, (Taker){offer, pass_pause, &solving});
    } else if (options->pick == NQ_ANY && solving.givens.open <= NQ_MAX_OPEN_ROWS) {
        status = nqi_parallel_find(&solving.givens, options);
        status = status == NQ_OK ? offer(&solving, solving.givens.columns) : status;
    } else {
        status = nqi_run_workers((Task){draw, tick, &solving}, 1);
    }
    nqi_givens_free(&solving.givens);
    status = solving.satisfied ? NQ_OK : status;
    return status == NQ_OK && solving.taken == 0 ? NQ_NO_SOLUTION : status;
}

typedef struct {
    nq_visitor visitor;
    void *context;
    uint32_t n;
} Visit;

static nq_status visit(void *context, const uint32_t *columns) {
    const Visit *const call = context;
    return call->visitor(call->context, columns, call->n) ? NQ_OK : NQ_STOPPED;
}

nq_status nq_solve(const nq_board *board, const nq_options *options, nq_visitor visitor,
                   void *context) {
    nq_options settings;
    Visit call = {visitor, context, board->n};
    const nq_status status = nqi_options_read(options, &settings);
    return status == NQ_OK ? nqi_solve(board, &settings, (Taker){visit, NULL, &call}) : status;
}
