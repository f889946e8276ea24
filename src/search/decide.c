/* The means of an exact search, from the cheapest up. Each returns whether that is the end: then
 * the solver holds a solution, a proof that there is none, or a failure. */
#include "search/exact.h"
#include "weighed/search.h"

enum {
    GLANCE_NODES = THRESHOLD(256, 2), /* about the cost of the first weighing */
    PROBE_NODES_PER_SQUARE = THRESHOLD(32, 0),
    SPARSE = 10, /* free squares for each row */
    FEW_PATHS = 32,
    NODE_COST = 250, /* nanoseconds */
};

static uint64_t probe_nodes(const Position *position) {
    uint64_t squares = 0;
    for (Line row = 0; row < MAX_OPEN; ++row) {
        squares += position->count[row];
    }
    return PROBE_NODES_PER_SQUARE * squares;
}

static bool glance(Solver *solver, const Position *position, uint64_t nodes) {
    return nqi_exact_count(solver, position, 1, nodes) != NQ_GAVE_UP;
}

static bool weigh(Solver *solver, const Position *position, Job *job) {
    const nq_status status =
        nqi_search_by_weight(solver->geometry, position, job, solver->poll, solver->solution);
    solver->found = status == NQ_OK;
    solver->status = status == NQ_NO_SOLUTION ? NQ_OK : status;
    return status != NQ_GAVE_UP;
}

static bool probe(Solver *solver, const Position *position, uint64_t nodes) {
    return glance(solver, position, 4ULL * GLANCE_NODES) ||  /* before the dearer dive */
           nqi_dive(solver, position, nodes / DIVE_SHARE) || /* sparse boards with a solution */
           nqi_exact_find(solver, position, nodes);          /* the rest, if they are small */
}

nq_status nqi_decide(Solver *solver, const Position *position, Job *job) {
    const Geometry *const geometry = solver->geometry;
    const bool is_sparse = geometry->squares <= SPARSE * geometry->size;
    const uint64_t nodes = probe_nodes(position) / (is_sparse ? 4 : 1);
    solver->looks_ahead = is_sparse;
    const bool is_settled = glance(solver, position, GLANCE_NODES) || /* most boards */
                            weigh(solver, position, job) ||           /* crowded ones */
                            probe(solver, position, nodes);
    if (!is_settled) {
        const double size = nqi_forecast_from(solver->geometry, position, 0, FEW_PATHS).nodes;
        nqi_search_plainly(solver, position, job, 1, size, (double)nodes + 1);
    }
    solver->looks_ahead = false;
    return outcome_of(solver);
}

/* The search by weight is stage 0, which every shard makes whole, and the count is stage 1. The
 * probe runs whatever that found, so that a resumed count has learnt the same. */
nq_status nqi_prepare_count(Solver *solver, const Position *position, Job *job, uint64_t limit,
                            double *nodes) {
    bool is_settled = glance(solver, position, GLANCE_NODES);
    if (!is_settled && job->state.stage == 0 && weigh(solver, position, job) &&
        outcome_of(solver) != NQ_OK) {
        return outcome_of(solver);
    }
    nqi_job_advance(job, 1);
    is_settled = is_settled || probe(solver, position, probe_nodes(position));
    if (is_settled && outcome_of(solver) != NQ_OK) {
        return outcome_of(solver);
    }
    const Forecast forecast = nqi_forecast_from(solver->geometry, position, limit, 8 * FEW_PATHS);
    const double share = 1.0 / branches_of(job).count;
    *nodes = forecast.cost / NODE_COST;
    Cost cost = {forecast.cost, share, NQ_MAX_THREADS, limit};
    nq_status status = nqi_are_rare(solver, position, forecast, &solver->are_rare);
    if (status == NQ_OK && solver->are_rare) { /* it is foreseen only to refuse it */
        const bool may_refuse =
            forecast.cost > MOST_COST && limit == 0 && job->state.open.count == 0;
        cost.nanoseconds = 0;
        status = may_refuse ? nqi_forecast_rare(solver, *position, job->options, MOST_COST,
                                                &cost.nanoseconds)
                            : NQ_OK;
    }
    status = status == NQ_OK ? nqi_foresee(job->options, cost) : status;
    if (solver->are_rare && job->options->details != NULL) {
        job->options->details->may_be_lucky = true; /* so that no figure is trusted */
    }
    return status;
}
