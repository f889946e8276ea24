/* The plain search as a job. Each visit starts from what was learnt before the job began, so its
 * outcome does not depend on the thread or the time. */
#include "search/exact.h"
#include "weighed/search.h"

/* In nodes, of which a second holds some millions, or on the largest boards under one. */
enum {
    SPLIT_NODES = 2, /* with these, a search leaves each child of its root for later */
    SMALLEST = THRESHOLD(50000, 2),
    LONGEST_VISIT = THRESHOLD(1 << 23, 30),
    UNASKED =
        THRESHOLD(1 << 13, 6), /* where solutions are rare, a larger branch is asked for one */
};

enum {
    FIRST_HUNTS = THRESHOLD(256, 8), /* branches */
    FEWEST_UNITS = THRESHOLD(64, 4),
    MOST_HUNTS = THRESHOLD(1 << 14, 16),
    DIVE_ROWS =
        THRESHOLD(65, 9), /* from here on, a hunt that finds nothing is followed by a dive */
};

typedef struct {
    const Solver *caller;
    const Position *position;
    bool counts;
    const Job *job;
} PlainSearch;

/* Plays the queens of a branch. */
static nq_status follow(const Geometry *geometry, const Branch *branch, Position *position) {
    for (uint32_t i = 0; i < branch->length; ++i) {
        const Line row = branch->steps[i] / MAX_OPEN;
        const uint32_t column = branch->steps[i] % MAX_OPEN;
        if (row >= geometry->size) {
            return NQ_BAD_INPUT;
        }
        if (!(has_bit(position->open, row) ? nqi_place_at(geometry, position, row, column, position)
                                           : position->choice[row] == column)) {
            return NQ_NO_SOLUTION;
        }
    }
    return NQ_OK;
}

/* Past `nodes`, the solver's own visit gets the rest of the tree as successors. A hunt has none, so
 * its branch stays. */
static nq_status search_branch(Solver *solver, const Position *here, bool counts, uint64_t nodes,
                               Visit *visit) {
    const uint32_t rows = solver->geometry->size;
    visit->stays = nqi_exact_count(solver, here, visit->limit, nodes) == NQ_GAVE_UP;
    visit->nodes = nodes - solver->nodes_left;
    if (visit->stays && (rows < DIVE_ROWS || !nqi_dive(solver, here, nodes / DIVE_SHARE))) {
        return NQ_OK;
    }
    visit->stays = false;
    visit->found = counts ? solver->found : 0;
    const bool is_solved = solver->status == NQ_OK && solver->found > visit->found;
    return is_solved && !nqi_add_solution(visit, solver->solution, rows) ? NQ_NO_MEMORY
                                                                         : solver->status;
}

/* Where solutions are rare, a small branch is counted. Any other is split if it has one. */
static nq_status count_rare(Solver *solver, const Position *here, const nq_options *options,
                            Visit *visit) {
    if (visit->action == EXHAUST &&
        nqi_exact_count(solver, here, visit->limit, UNASKED) != NQ_GAVE_UP) {
        visit->found = solver->found;
        visit->nodes = UNASKED - solver->nodes_left;
        return solver->status;
    }
    const nq_status answer = nqi_ask_for_one(solver, here, options);
    if (answer != NQ_OK) {
        return answer == NQ_NO_SOLUTION ? NQ_OK : answer;
    }
    solver->visit = visit;
    solver->endgame = NULL;
    return search_branch(solver, here, true, SPLIT_NODES, visit);
}

static nq_status carry_out(void *context, Worker *worker, Visit *visit) {
    const PlainSearch *const search = context;
    const Geometry *const geometry = search->caller->geometry;
    Position here = *search->position;
    const nq_status status = follow(geometry, visit->branch, &here);
    if (status != NQ_OK) {
        return status == NQ_NO_SOLUTION ? NQ_OK : status;
    }
    if (visit->action == SPLIT && here.left <= THRESHOLD(ENDGAME_ROWS, 3)) {
        visit->stays = true;
        return NQ_OK;
    }
    void **const endgame = nqi_room_of(worker);
    if (search->counts && *endgame == NULL && (*endgame = malloc(sizeof(Endgame))) == NULL) {
        return NQ_NO_MEMORY;
    }
    Solver solver = {.geometry = geometry,
                     .poll = nqi_poll_of(worker),
                     .endgame = visit->action == EXHAUST ? *endgame : NULL,
                     .ownership = search->job->ownership,
                     .looks_ahead = search->caller->looks_ahead,
                     .random = visit->random,
                     .failures = search->caller->failures};
    if (search->caller->are_rare && here.left > THRESHOLD(ENDGAME_ROWS, 3)) {
        return count_rare(&solver, &here, search->job->options, visit);
    }
    const uint64_t nodes = visit->action == EXHAUST ? LONGEST_VISIT
                           : visit->action == HUNT  ? (uint64_t)visit->hunt
                                                    : 0;
    solver.visit = visit->action == HUNT ? NULL : visit;
    return search_branch(&solver, &here, search->counts, SPLIT_NODES + nodes, visit);
}

void nqi_search_plainly(Solver *solver, const Position *position, Job *job, uint64_t limit,
                        double nodes, double hunt) {
    const uint32_t useful = position->left > THRESHOLD(ENDGAME_ROWS, 3) ? NQ_MAX_THREADS : 1;
    const Searcher searcher = {
        carry_out,
        &(PlainSearch){solver, position, limit > 1, job},
        limit,
        branches_of(job),
        nqi_thread_count(job->options, useful, solver->are_rare ? WEIGHING_THREAD : SMALL_THREAD),
        SMALLEST,
        .first_hunt = FIRST_HUNTS * hunt,
        .growth = 4,
        .last_hunt = 1e30, /* what it learns makes a forecast unsafe */
        .longest = LONGEST_VISIT,
        .split_hunt = hunt,
        .split_share = 1.0 / MOST_HUNTS};
    /* A forecast can miss most of a tree, so there are always some branches. */
    const double least = (double)SMALLEST * FEWEST_UNITS * branches_of(job).count;
    Visit first = {0};
    start_search(solver, limit, 0);
    solver->status = nqi_add_branch(&first, NULL, 0, nodes > least ? nodes : least) != NULL
                         ? nqi_search_branches(job, &searcher, &first, solver->solution)
                         : NQ_NO_MEMORY;
    solver->found = job->state.sum;
}
