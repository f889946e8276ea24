#include "api/api.h"

#include "board/construct.h"
#include "sample/sample.h"

#include <inttypes.h>

static nq_status construct(uint32_t n, Receiver receiver) {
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
    const nq_status status = receiver.take(receiver.context, columns);
    free(columns);
    return status;
}

static nq_status find_one(const Givens *givens, const nq_options *options, Goal goal,
                          Receiver receiver) {
    Job job = passing_job(options, goal);
    return nqi_job_close(&job, nqi_find_one(givens, &job, receiver));
}

static nq_status find_kept(const nq_board *board, const nq_options *options, Receiver receiver) {
    JobResult result = {0};
    nq_status status = nqi_run_kept(board, options->pick == NQ_ANY ? ANY_SOLUTION : FIRST_SOLUTION,
                                    NULL, options, &result);
    if (status == NQ_OK) {
        status = result.record.sum > 0 ? receiver.take(receiver.context, result.record.solution)
                                       : NQ_NO_SOLUTION;
    }
    free_job_result(&result);
    return status;
}

static nq_status pick_solutions(const Givens *givens, const nq_options *options, Receiver receiver,
                                uint64_t *skipped) {
    if (asks_for_first(options) && !goes_by_recursion(givens, options)) {
        return find_one(givens, options, FIRST_SOLUTION, receiver);
    }
    switch (options->pick) {
    case NQ_ANY:
        return find_one(givens, options, ANY_SOLUTION, receiver);
    case NQ_RANDOM:
        return nqi_draw_at_random(givens, options, receiver);
    default:
        return options->skip != 0 ? nqi_list_from(givens, options, receiver, skipped)
                                  : nqi_list_picked(givens, options, receiver);
    }
}

nq_status nqi_solve(const nq_board *board, const nq_options *options, Receiver receiver) {
    const bool in_order = options->pick == NQ_ALL || options->pick == NQ_UNIQUE;
    const Kernel *kernel = NULL;
    if (!nqi_find_kernel(options, &kernel) ||
        (options->checkpoint != NULL && options->pick != NQ_ANY && !asks_for_first(options)) ||
        (options->pick == NQ_UNIQUE && !board_is_empty(board)) ||
        (options->skip != 0 && options->pick != NQ_ALL)) {
        return NQ_BAD_ARGUMENT;
    }
    if (options->checkpoint != NULL) {
        return find_kept(board, options, receiver);
    }
    if (options->pick == NQ_UNIFORM) {
        return nqi_draw_uniformly(board, options, receiver);
    }
    if (options->pick == NQ_ANY && board_is_empty(board)) {
        return construct(board->n, receiver);
    }
    Givens givens;
    uint64_t skipped = 0;
    nq_status status =
        nqi_deduce(&givens, board, in_order ? NQ_MAX_OPEN_ROWS : NQ_MAX_SIZE, options);
    if (status == NQ_OK) {
        status = pick_solutions(&givens, options, receiver, &skipped);
    }
    nqi_givens_free(&givens);
    if (status == NQ_NO_SOLUTION && options->skip != 0) {
        nqi_say(options, NQ_OK, NOWHERE,
                "nothing is left after the skip: the board has %" PRIu64 " solution%s", skipped,
                skipped == 1 ? "" : "s");
    }
    return status;
}

typedef struct {
    nq_visitor visitor;
    void *context;
    uint32_t n;
} Visitor;

static nq_status visit(void *context, const uint32_t *columns) {
    const Visitor *const call = context;
    return call->visitor(call->context, columns, call->n) ? NQ_OK : NQ_STOPPED;
}

nq_status nq_solve(const nq_board *board, const nq_options *options, nq_visitor visitor,
                   void *context) {
    nq_options settings;
    if (board == NULL || visitor == NULL || !nqi_read_options(options, &settings)) {
        return NQ_BAD_ARGUMENT;
    }
    return nqi_solve(board, &settings,
                     (Receiver){visit, NULL, &(Visitor){visitor, context, board->n}});
}

nq_status nq_generate(uint32_t n, const nq_options *options, nq_board **board) {
    nq_options settings;
    if (board == NULL || !nqi_read_options(options, &settings) || !asks_about_all(&settings)) {
        return NQ_BAD_ARGUMENT;
    }
    if (n < SMALLEST_PUZZLE || n > LARGEST_PUZZLE) {
        return nqi_say(&settings, NQ_PAST_LIMIT, NOWHERE, "puzzles are made for N from %d to %d",
                       SMALLEST_PUZZLE, LARGEST_PUZZLE);
    }
    nq_board *puzzle = NULL;
    const nq_status status = nqi_generate(n, &settings, &puzzle);
    if (status != NQ_OK) {
        nq_board_free(puzzle);
        return status;
    }
    *board = puzzle;
    return NQ_OK;
}
