/* Questions about a whole board: how many solutions, any one, or some at random. Local search is
 * quick but proves nothing, so where both can be used, it takes turns with the exact search. */
#include "search/search.h"

#include "search/exact.h"

enum {
    LOCAL_ROWS = THRESHOLD(65, 9), /* from here on, local search has turns */
    FIRST_EFFORT = THRESHOLD(200000, 20),
    SWAPS_PER_NODE = THRESHOLD(50, 5), /* that take as long as a node of the exact search */
    /* A try past the exact search takes a second or two. */
    BASE_EFFORT = THRESHOLD(50000000, 1000000),
    EFFORT_PER_ROW = 2000,
    TRIES = 9, /* of that effort, for the restarts together */
};

typedef struct Question Question;

struct Question {
    nq_status (*answer)(Question *question); /* once; a solution goes into the state */
    const Givens *givens;
    Job *job;
    Receiver receiver; /* zeroed for a count */
    uint64_t limit;    /* of a count, or 0 */
    Solver solver;
    uint32_t *state;    /* NULL for a count */
    Geometry *geometry; /* made when it is first needed: it grows with the square of the squares */
    Position start;
    uint64_t times; /* that it is asked */
    double nodes;   /* of a count, by its forecast */
};

/* NOLINTNEXTLINE(readability-non-const-parameter): it is a Task's tick */
static nq_status tick(void *context, Worker *leader, double *done) {
    const Question *const question = context;
    (void)leader;
    (void)done;
    return receiver_pause(question->receiver);
}

static nq_status search_locally(Question *question, int64_t effort) {
    return nqi_local_search(question->givens, question->state, &question->solver.random, effort,
                            question->solver.poll);
}

static int64_t full_effort(const Givens *givens) {
    return BASE_EFFORT + (int64_t)EFFORT_PER_ROW * givens->open;
}

static nq_status restart(void *context, Worker *worker, uint64_t item) {
    Question *const question = context;
    const Givens *const givens = question->givens;
    uint32_t *const state = nqi_givens_state(givens);
    Random random = {mix(question->solver.random.state + item)};
    const nq_status status =
        state != NULL
            ? nqi_local_search(givens, state, &random, full_effort(givens), nqi_poll_of(worker))
            : NQ_NO_MEMORY;
    nqi_lock(worker);
    if (status == NQ_OK && nqi_drop_later_items(worker)) {
        memcpy(question->state, state, givens->board->n * sizeof *state);
        question->solver.found = 1;
    }
    nqi_unlock(worker);
    free(state);
    return status == NQ_GAVE_UP ? NQ_OK : status;
}

/* Local search alone. If its first try fails, others follow on all threads, and the earliest that
 * succeeds wins. On a huge board the first try alone takes their time. */
static nq_status search_with_restarts(Question *question) {
    const int64_t effort = full_effort(question->givens);
    const nq_status first = search_locally(question, effort);
    if (first != NQ_GAVE_UP) {
        return first;
    }
    question->solver.found = 0;
    const nq_options *const options = question->job->options;
    const uint64_t tries = (uint64_t)(TRIES * (int64_t)BASE_EFFORT / effort);
    const uint64_t bytes = SMALL_THREAD + 8 * (uint64_t)question->givens->board->n;
    const nq_status status = nqi_job_run(question->job, (Task){restart, tick, question, tries},
                                         nqi_thread_count(options, tries, bytes));
    return status == NQ_OK && question->solver.found == 0 ? NQ_GAVE_UP : status;
}

static bool has_geometry(Question *question) {
    if (question->geometry == NULL) {
        question->solver.geometry = question->geometry =
            nqi_geometry_new(question->givens, &question->start);
    }
    return question->geometry != NULL;
}

/* Takes over the solution of an exact search that ended with that status. */
static nq_status take_solution(Question *question, nq_status status) {
    if (status == NQ_OK && question->state != NULL) {
        nqi_apply_choices(question->givens, question->solver.solution, question->state);
    }
    return status;
}

static nq_status search_exactly(Question *question, uint64_t nodes) {
    if (!has_geometry(question)) {
        return NQ_NO_MEMORY;
    }
    return nqi_exact_find(&question->solver, &question->start, nodes)
               ? take_solution(question, outcome_of(&question->solver))
               : NQ_GAVE_UP;
}

/* No weights guide a draw, since floating point could make it differ between platforms. */
static nq_status draw(Question *question) {
    const uint32_t open = question->givens->open;
    if (open > MAX_OPEN) {
        return search_with_restarts(question);
    }
    question->solver.failures = (Failures){{0}}; /* so that no solution leans on the one before */
    if (open < LOCAL_ROWS) {
        return search_exactly(question, UINT64_MAX);
    }
    nq_status status = NQ_GAVE_UP;
    for (int64_t effort = FIRST_EFFORT; status == NQ_GAVE_UP; effort += effort / 2) {
        status = search_locally(question, effort);
        if (status == NQ_GAVE_UP) {
            status = search_exactly(question, (uint64_t)effort / SWAPS_PER_NODE);
        }
    }
    return status;
}

static nq_status decide(Question *question) {
    return has_geometry(question)
               ? take_solution(question,
                               nqi_decide(&question->solver, &question->start, question->job))
               : NQ_NO_MEMORY;
}

/* On a roomy board local search has the first turn, which may save the geometry. */
static nq_status find_any(Question *question) {
    const Givens *const givens = question->givens;
    const bool is_roomy = 2 * givens->board->mark_count < (size_t)givens->open * givens->open;
    const nq_status status = givens->open >= LOCAL_ROWS && is_roomy
                                 ? search_locally(question, FIRST_EFFORT)
                                 : NQ_GAVE_UP;
    return status == NQ_GAVE_UP ? decide(question) : status;
}

static nq_status find_first(Question *question) {
    return has_geometry(question)
               ? take_solution(question, nqi_find_first(&question->solver, &question->start,
                                                        question->job, question->state))
               : NQ_NO_MEMORY;
}

static nq_status foresee(Question *question) {
    return has_geometry(question)
               ? nqi_prepare_count(&question->solver, &question->start, question->job,
                                   question->limit, &question->nodes)
               : NQ_NO_MEMORY;
}

static nq_status count(Question *question) {
    Solver *const solver = &question->solver;
    const nq_status status = foresee(question);
    if (status != NQ_OK) {
        return status;
    }
    question->job->to = 1;
    nqi_search_plainly(solver, &question->start, question->job,
                       question->limit != 0 ? question->limit : UINT64_MAX, question->nodes, 0);
    return solver->status;
}

static nq_status work(void *context, Worker *worker, uint64_t item) {
    Question *const question = context;
    const Receiver receiver = question->receiver;
    question->job->from = question->job->to = (double)item / (double)question->times;
    question->solver.poll = nqi_poll_of(worker);
    const nq_status status = question->answer(question);
    return status == NQ_OK && receiver.take != NULL
               ? receiver.take(receiver.context, question->state)
               : status;
}

/* On one thread, which only starts others for a hard request. */
static nq_status ask(Question *question, uint64_t times) {
    if (question->receiver.take != NULL) {
        question->state = nqi_givens_state(question->givens);
        if (question->state == NULL) {
            return NQ_NO_MEMORY;
        }
    }
    question->times = times;
    const nq_status status = nqi_job_run(question->job, (Task){work, tick, question, times}, 1);
    nqi_geometry_free(question->geometry);
    free(question->state);
    return status;
}

nq_status nqi_draw(const Givens *givens, const nq_options *options, uint64_t seed, uint64_t wanted,
                   Receiver receiver) {
    Job job = passing_job(options, ANY_SOLUTION);
    return ask(&(Question){draw, givens, &job, receiver, .solver.random = {mix(seed)}}, wanted);
}

nq_status nqi_find_one(const Givens *givens, Job *job, Receiver receiver) {
    Question question = {find_any, givens, job, .receiver = receiver};
    if (job->state.job.goal == FIRST_SOLUTION || givens->open > MAX_OPEN) {
        question.answer = givens->open > MAX_OPEN ? draw : find_first;
    }
    return ask(&question, 1);
}

nq_status nqi_count_by_search(const Givens *givens, Job *job, uint64_t limit) {
    if (limit == 1) {
        const nq_status status = ask(&(Question){decide, givens, job, .limit = 1}, 1);
        job->state.sum = status == NQ_OK;
        return status;
    }
    return ask(&(Question){count, givens, job, .limit = limit}, 1);
}

nq_status nqi_foresee_search(const Givens *givens, const nq_options *options, uint64_t limit) {
    Stage count = {options, .to = 1 / listing_factor(givens)};
    Job job = passing_job(nqi_stage(&count), THE_COUNT);
    return nqi_job_close(&job, ask(&(Question){foresee, givens, &job, .limit = limit}, 1));
}
