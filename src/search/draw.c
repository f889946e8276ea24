#include "search/search.h"

#include "base/workers.h"
#include "search/exact.h"
#include "search/local.h"

enum { BASE_EFFORT = 50000000, EFFORT_PER_ROW = 2000 }; /* past the exact search: a second or two */

typedef struct {
    const Givens *givens;
    const nq_options *options;
    Taker taker;
    uint64_t seed;
    uint64_t wanted;
    uint64_t taken;
    uint32_t *state;
    Puzzle puzzle; /* made when it is first needed */
    Position start;
} Drawing;

static nq_status tick(void *job, Worker *leader) {
    const Drawing *const drawing = job;
    const nq_status status = taker_pause(drawing->taker);
    (void)leader;
    return status == NQ_OK
               ? nqi_report(drawing->options, (double)drawing->taken / (double)drawing->wanted)
               : status;
}

/* No weights guide a draw, since floating point could make it differ between platforms. */
static nq_status draw_exactly(Drawing *drawing, Solver *solver, uint64_t nodes) {
    if (solver->puzzle == NULL) {
        solver->puzzle = &drawing->puzzle;
        if (nqi_puzzle_init(&drawing->puzzle, drawing->givens, &drawing->start) != NQ_OK) {
            return NQ_NO_MEMORY;
        }
    }
    const nq_status status = nqi_exact_find(solver, &drawing->start, nodes);
    if (status == NQ_OK) {
        nqi_apply_choices(drawing->givens, solver->solution, drawing->state);
    }
    return status;
}

static nq_status draw_one(Drawing *drawing, Solver *solver) {
    const Givens *const givens = drawing->givens;
    if (givens->open > MAX_OPEN) {
        return nqi_local_search(givens, drawing->state, &solver->random,
                                BASE_EFFORT + (int64_t)EFFORT_PER_ROW * givens->open, solver->poll);
    }
    solver->failures = (Failures){{0}}; /* so that no solution leans on the one before */
    if (givens->open < LOCAL_ROWS) {
        return draw_exactly(drawing, solver, UINT64_MAX);
    }
    nq_status status = NQ_GAVE_UP;
    for (int64_t effort = FIRST_EFFORT; status == NQ_GAVE_UP; effort += effort / 2) {
        status = nqi_local_search(givens, drawing->state, &solver->random, effort, solver->poll);
        if (status == NQ_GAVE_UP) {
            status = draw_exactly(drawing, solver, (uint64_t)effort / SWAPS_PER_NODE);
        }
    }
    return status;
}

static nq_status work(void *job, Worker *worker) {
    Drawing *const drawing = job;
    Solver solver = {.poll = nqi_poll_of(worker), .random = {mix(drawing->seed)}};
    for (; drawing->taken < drawing->wanted; ++drawing->taken) {
        nq_status status = nqi_should_stop(worker) ? NQ_STOPPED : draw_one(drawing, &solver);
        if (status == NQ_OK) {
            status = drawing->taker.take(drawing->taker.context, drawing->state);
        }
        if (status != NQ_OK) {
            return status;
        }
    }
    return NQ_OK;
}

nq_status nqi_draw(const Givens *givens, const nq_options *options, uint64_t seed, uint64_t wanted,
                   Taker taker) {
    Drawing drawing = {.givens = givens,
                       .options = options,
                       .taker = taker,
                       .seed = seed,
                       .wanted = wanted,
                       .state = nqi_givens_state(givens)};
    if (drawing.state == NULL) {
        return NQ_NO_MEMORY;
    }
    const nq_status status = nqi_run_workers((Task){work, tick, &drawing, options}, 1);
    nqi_puzzle_free(&drawing.puzzle);
    free(drawing.state);
    return status;
}
