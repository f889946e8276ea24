/* Chooses the means for an exact search, from the cheapest up. A glance settles easy boards.
 * Weights refute some hard ones, and tell whether it would pay to go on weighing. If not, a longer
 * plain search learns which lines are troublesome. What is still open then goes to the threads. */
#include "search/weighed.h"

enum {
    GLANCE_NODES = THRESHOLD(1024, 0), /* a few times the cost of the first weighing */
    PROBE_NODES_PER_SQUARE = THRESHOLD(32, 0),
    FIRST_WEIGHINGS = THRESHOLD(256, 2), /* for each part */
};

static uint64_t free_squares(const Position *position) {
    uint64_t squares = 0;
    for (Line row = 0; row < MAX_OPEN; ++row) {
        squares += position->count[row];
    }
    return squares;
}

/* NQ_GAVE_UP if weights do not settle it, and do not pay. */
static nq_status search_by_weight(Job *job) {
    Scales *const scales = job->scales;
    nq_status status = nqi_weigh_first(scales, job->caller->geometry, &job->whole);
    if (status != NQ_OK || is_count(job->request)) {
        return status == NQ_OK ? NQ_GAVE_UP : status;
    }
    job->part_count = nqi_cut_band(scales, &job->whole, job->parts);
    job->nodes = (uint64_t)NODES_PER_WEIGHING * FIRST_WEIGHINGS;
    start_search(job->caller, 1, 0);
    status = nqi_run_round(job, 1);
    return status == NQ_OK ? nqi_run_rounds(job) : status;
}

/* Whether a search for one solution leaves the question open. */
static bool leaves_open(nq_status status, Request request) {
    return status == NQ_GAVE_UP || (status == NQ_OK && is_count(request));
}

static nq_status search_hard(Job *job, nq_status status) {
    const uint64_t nodes = PROBE_NODES_PER_SQUARE * free_squares(&job->whole.position);
    if (status == NQ_GAVE_UP) {
        job->scales = malloc(sizeof *job->scales);
        status = job->scales != NULL ? search_by_weight(job) : NQ_NO_MEMORY;
        free(job->scales);
    }
    if (status == NQ_GAVE_UP) {
        status = nqi_dive(job->caller, &job->whole.position, nodes / DIVE_SHARE);
    }
    if (status == NQ_GAVE_UP) {
        status = nqi_exact_find(job->caller, &job->whole.position, nodes);
    }
    if (!leaves_open(status, job->request)) {
        return status;
    }
    job->scales = NULL;
    job->nodes = is_count(job->request) ? UINT64_MAX : nodes + 1;
    job->part_count = 1;
    job->parts[0].share = 1;
    job->parts[0].position = job->whole.position;
    start_search(job->caller, job->request.limit, 0);
    return nqi_run_rounds(job);
}

nq_status nqi_decide(Solver *solver, const Position *position, Request request) {
    nq_status status =
        GLANCE_NODES > 0 ? nqi_exact_find(solver, position, GLANCE_NODES) : NQ_GAVE_UP;
    if (!leaves_open(status, request)) {
        return status;
    }
    Job *const job = malloc(sizeof *job);
    if (job == NULL) {
        return NQ_NO_MEMORY;
    }
    job->request = request;
    job->caller = solver;
    job->whole.position = *position;
    status = search_hard(job, status);
    free(job);
    return status == NQ_OK && solver->found == 0 ? NQ_NO_SOLUTION : status;
}
