#include "search/search.h"

#include "base/workers.h"
#include "search/exact.h"
#include "search/local.h"

enum { BASE_EFFORT = 50000000, EFFORT_PER_ROW = 2000 }; /* past the exact search: a second or two */

typedef struct {
    const Givens *givens;
    Taker taker;
    Solver solver;
    uint32_t *state;
    Geometry geometry; /* made when it is first needed */
    Position start;
} DrawJob;

static nq_status tick(void *context, Worker *leader, double *done) { /* NOLINT */
    (void)leader;
    (void)done;
    return taker_pause(((const DrawJob *)context)->taker);
}

/* No weights guide a draw, since floating point could make it differ between platforms. */
static nq_status draw_exactly(DrawJob *job, Solver *solver, uint64_t nodes) {
    if (solver->geometry == NULL) {
        solver->geometry = &job->geometry;
        if (nqi_geometry_init(&job->geometry, job->givens, &job->start) != NQ_OK) {
            return NQ_NO_MEMORY;
        }
    }
    const nq_status status = nqi_exact_find(solver, &job->start, nodes);
    if (status == NQ_OK) {
        nqi_apply_choices(job->givens, solver->solution, job->state);
    }
    return status;
}

static nq_status draw_one(DrawJob *job, Solver *solver) {
    const Givens *const givens = job->givens;
    if (givens->open > MAX_OPEN) {
        return nqi_local_search(givens, job->state, &solver->random,
                                BASE_EFFORT + (int64_t)EFFORT_PER_ROW * givens->open, solver->poll);
    }
    solver->failures = (Failures){{0}}; /* so that no solution leans on the one before */
    if (givens->open < LOCAL_ROWS) {
        return draw_exactly(job, solver, UINT64_MAX);
    }
    nq_status status = NQ_GAVE_UP;
    for (int64_t effort = FIRST_EFFORT; status == NQ_GAVE_UP; effort += effort / 2) {
        status = nqi_local_search(givens, job->state, &solver->random, effort, solver->poll);
        if (status == NQ_GAVE_UP) {
            status = draw_exactly(job, solver, (uint64_t)effort / SWAPS_PER_NODE);
        }
    }
    return status;
}

static nq_status work(void *context, Worker *worker, uint64_t item) {
    DrawJob *const job = context;
    (void)item;
    job->solver.poll = nqi_poll_of(worker);
    const nq_status status = draw_one(job, &job->solver);
    return status == NQ_OK ? job->taker.take(job->taker.context, job->state) : status;
}

nq_status nqi_draw(const Givens *givens, const nq_options *options, uint64_t seed, uint64_t wanted,
                   Taker taker) {
    DrawJob job = {givens, taker, {.random = {mix(seed)}}, .state = nqi_givens_state(givens)};
    if (job.state == NULL) {
        return NQ_NO_MEMORY;
    }
    const nq_status status = nqi_run_workers((Task){work, tick, &job, wanted}, options, 1);
    nqi_geometry_free(&job.geometry);
    free(job.state);
    return status;
}
