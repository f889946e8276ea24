/* Chooses the means for an exact search, from the cheapest up. A glance settles easy boards.
 * Weights refute some hard ones, and tell whether it would pay to go on weighing. If not, a longer
 * plain search learns which lines are troublesome. What is still open then goes to the threads. */
#include "search/parallel_exact.h"

#include "base/workers.h"
#include "search/exact.h"
#include "search/local.h"
#include "search/parts.h"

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
    if (status != NQ_OK || job->request.goal == COUNT) {
        return status == NQ_OK ? NQ_GAVE_UP : status;
    }
    job->part_count = nqi_cut_band(scales, &job->whole, job->parts);
    job->nodes = (uint64_t)NODES_PER_WEIGHING * FIRST_WEIGHINGS;
    start_search(job->caller, 1, 0);
    status = nqi_run_round(job, 1);
    return status == NQ_OK ? nqi_run_rounds(job) : status;
}

/* Whether a search for one solution leaves the question open. */
static bool leaves_open(nq_status status, uint64_t limit) {
    return status == NQ_GAVE_UP || (status == NQ_OK && limit > 1);
}

static nq_status search_hard(Job *job, nq_status status, uint64_t limit) {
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
    if (!leaves_open(status, limit)) {
        return status;
    }
    job->scales = NULL;
    job->nodes = job->request.goal == COUNT ? UINT64_MAX : nodes + 1;
    job->part_count = 1;
    job->parts[0].share = 1;
    job->parts[0].position = job->whole.position;
    start_search(job->caller, limit, 0);
    return nqi_run_rounds(job);
}

static nq_status decide(Solver *solver, const Position *position, Request request, uint64_t limit) {
    nq_status status =
        GLANCE_NODES > 0 ? nqi_exact_find(solver, position, GLANCE_NODES) : NQ_GAVE_UP;
    if (!leaves_open(status, limit)) {
        return status;
    }
    Job *const job = malloc(sizeof *job);
    if (job == NULL) {
        return NQ_NO_MEMORY;
    }
    job->request = request;
    job->caller = solver;
    job->whole.position = *position;
    status = search_hard(job, status, limit);
    free(job);
    return status == NQ_OK && solver->found == 0 ? NQ_NO_SOLUTION : status;
}

nq_status nqi_decide(Solver *solver, const Position *position, uint32_t threads) {
    return decide(solver, position, (Request){FIND, threads, NULL}, 1);
}

/* A search of a whole board, which reports its progress. */
typedef struct {
    const Givens *givens;
    const nq_options *options;
    uint64_t limit;
    uint32_t *state; /* for a solution, or NULL */
    uint64_t found;
    double done;
} Question;

static nq_status tick(void *context, Worker *leader, double *done) {
    (void)leader;
    *done = ((const Question *)context)->done;
    return NQ_OK;
}

static nq_status answer(void *context, Worker *worker, uint64_t item) {
    (void)item;
    Question *const question = context;
    const Givens *const givens = question->givens;
    Geometry geometry;
    Position start;
    Solver solver = {.geometry = &geometry, .poll = nqi_poll_of(worker)};
    Request request = {FIND, question->options->threads, NULL};
    nq_status status = NQ_GAVE_UP;
    if (question->limit > 1) {
        request.goal = COUNT;
        request.done = &question->done;
    } else if (question->state != NULL && givens->open >= LOCAL_ROWS) {
        request.goal = FIND_OR_SWAP;
    }
    /* The exact search needs tables, which grow with the square of the free squares. */
    if (request.goal == FIND_OR_SWAP &&
        2 * givens->board->mark_count < (size_t)givens->open * givens->open) {
        status =
            nqi_local_search(givens, question->state, &solver.random, FIRST_EFFORT, solver.poll);
    }
    if (status != NQ_GAVE_UP) {
        return status;
    }
    if (nqi_geometry_init(&geometry, givens, &start) != NQ_OK) {
        return NQ_NO_MEMORY;
    }
    status = decide(&solver, &start, request, question->limit);
    question->found = status == NQ_OK ? solver.found : 0;
    if (status == NQ_OK && question->state != NULL) {
        nqi_apply_choices(givens, solver.solution, question->state);
    }
    nqi_geometry_free(&geometry);
    return status;
}

nq_status nqi_parallel_count(const Givens *givens, const nq_options *options, uint64_t limit,
                             uint64_t *count) {
    Question question = {.givens = givens, .options = options, .limit = limit};
    const nq_status status = nqi_run_workers((Task){answer, tick, &question, 1}, options, 1);
    if (status != NQ_OK && status != NQ_NO_SOLUTION) {
        return status;
    }
    *count = question.found;
    return NQ_OK;
}

nq_status nqi_parallel_find(const Givens *givens, const nq_options *options, uint32_t *state) {
    Question question = {.givens = givens, .options = options, .limit = 1};
    question.state = state;
    return nqi_run_workers((Task){answer, tick, &question, 1}, options, 1);
}
