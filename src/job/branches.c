/* One barren branch must not hide the solutions of the others, and no visit may take long. So each
 * branch goes through these rounds, and the earliest round goes first:
 *   DEALING      every shard splits it alike, until it is small enough to give to one of them;
 *   the hunts    ever longer tries at a solution, until they cost too much beside its size;
 *   DIVIDING     it is split into units, enough for any number of threads;
 *   EXHAUSTING   it is searched to the end.
 * Of two solutions, that of the earlier round wins, and then that of the earlier branch. */
#include "job/job.h"

enum { DEALING, FIRST_HUNT, DIVIDING = 100, EXHAUSTING };

enum {
    UNITS = THRESHOLD(1024, 16),
    DEALT_EACH = THRESHOLD(32, 2),  /* branches, for each shard; */
    DEALT_MORE = THRESHOLD(256, 4), /* a few shards get more, */
    MOST_DEALT = 1 << 18,           /* and very many get fewer */
};

typedef struct {
    Job *job;
    const Searcher *searcher;
    bool is_over;
} BranchSearch;

Branch *nqi_add_branch(Visit *visit, const uint32_t *steps, uint32_t count, double size) {
    const uint32_t above = visit->branch != NULL ? visit->branch->length : 0;
    Branch *const branch = nqi_new_branch(&visit->successors, above + count);
    if (branch == NULL) {
        return NULL;
    }
    for (uint32_t i = 0; i < above + count; ++i) {
        branch->steps[i] = i < above ? visit->branch->steps[i] : steps[i - above];
    }
    branch->size = size;
    return branch;
}

bool nqi_add_solution(Visit *visit, const uint8_t *choices, uint32_t rows) {
    uint32_t steps[NQ_MAX_OPEN_ROWS];
    for (uint32_t row = 0; row < rows; ++row) {
        steps[row] = queen_step(row, choices[row]);
    }
    nqi_free_visit(visit);
    Branch *const branch = nqi_add_branch(visit, steps, rows, 0);
    return branch != NULL && (branch->is_solution = true);
}

void nqi_free_visit(Visit *visit) {
    nqi_state_clear(&(JobState){.open = visit->successors});
    visit->successors = (Branches){0};
}

static uint32_t crc_of(const Branch *branch) {
    uint32_t crc = 0;
    for (uint32_t i = 0; i < branch->length; ++i) {
        crc = crc32_with(crc, branch->steps[i]);
    }
    return crc;
}

static double hunt_of(const Searcher *searcher, const Branch *branch) {
    double nodes = searcher->first_hunt * branch->share;
    for (uint32_t round = FIRST_HUNT; round < branch->round && round < DIVIDING; ++round) {
        nodes *= searcher->growth;
    }
    return nodes;
}

static Action action_for(const Searcher *searcher, const Branch *branch) {
    if (branch->round == DEALING || branch->round >= DIVIDING) {
        return branch->round > DIVIDING ? EXHAUST : SPLIT;
    }
    const bool is_large = hunt_of(searcher, branch) > searcher->split_hunt &&
                          branch->share > searcher->split_share &&
                          branch->size > searcher->split_size;
    return is_large ? SPLIT : HUNT;
}

/* Moves a branch past the rounds that have nothing for it. False if it is another shard's. */
static bool admit(const Searcher *searcher, JobState *state, Branch *branch) {
    const Shard shard = searcher->shard;
    const bool is_small = branch->size <= searcher->smallest;
    const double dealt = DEALT_MORE + (double)DEALT_EACH * shard.count;
    if (branch->round <= DIVIDING) {
        branch->unit = crc_of(branch);
    }
    if (branch->round == DEALING && (shard.count == 1 || is_small || branch->share * dealt <= 1 ||
                                     branch->share * MOST_DEALT <= 1)) {
        state->dealt += branch->unit;
        if (mix(branch->unit) % shard.count != shard.index - 1) {
            return false;
        }
        branch->round = FIRST_HUNT;
        branch->share *= shard.count;
    }
    const double hunt = hunt_of(searcher, branch);
    if (branch->round >= FIRST_HUNT && branch->round < DIVIDING &&
        (searcher->first_hunt <= 0 || hunt >= searcher->last_hunt * branch->size ||
         (hunt > searcher->longest && action_for(searcher, branch) == HUNT))) {
        branch->round = DIVIDING;
    }
    branch->round += branch->round == DIVIDING && (is_small || branch->share * UNITS <= 1);
    return true;
}

/* Puts the successors of a branch into the list, from that place on. It takes them over. */
static void inherit(const BranchSearch *search, const Branch *parent, Branches *heirs,
                    uint32_t place) {
    JobState *const state = &search->job->state;
    double size = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < heirs->count; ++i) {
        size += heirs->at[i]->size;
    }
    for (uint32_t i = 0; i < heirs->count; ++i) {
        Branch *const heir = heirs->at[i];
        heir->round = parent->round;
        heir->unit = parent->unit;
        heir->share = parent->share * (size > 0 ? heir->size / size : 1.0 / heirs->count);
        heir->size = size > 0 ? heir->size : parent->size / heirs->count;
        if (heir->is_solution || admit(search->searcher, state, heir)) {
            heirs->at[kept++] = heir;
        } else {
            free(heir);
        }
    }
    Branch **const gap = state->open.at + place;
    memmove(gap + kept, gap, (state->open.count - place) * sizeof(Branch *));
    for (uint32_t i = 0; i < kept; ++i) {
        gap[i] = heirs->at[i];
    }
    state->open.count += kept;
    heirs->count = 0;
}

static bool has_room(JobState *state, const Visit *visit) {
    return buffer_reserve(&state->open.buffer, (size_t)state->open.count + visit->successors.count,
                          sizeof(Branch *));
}

/* With the lock, and room for the successors. */
static void commit(BranchSearch *search, Branch *branch, Visit *visit) {
    JobState *const state = &search->job->state;
    Branches *const open = &state->open;
    const uint64_t room = search->searcher->limit - state->sum;
    state->sum += visit->found < room ? visit->found : room;
    state->nodes += visit->nodes;
    search->job->has_news = true;
    search->is_over |= state->sum == search->searcher->limit;
    if (visit->stays) {
        branch->is_in_hand = false;
        branch->round += visit->action == HUNT;
        branch->size = visit->action == HUNT ? branch->size : 0; /* it cannot be split */
        if (admit(search->searcher, state, branch)) {
            return;
        }
    }
    uint32_t place = 0;
    while (open->at[place] != branch) {
        ++place;
    }
    memmove(open->at + place, open->at + place + 1, (--open->count - place) * sizeof(Branch *));
    if (visit->successors.count == 0 && branch->round != DEALING) {
        state->closed += branch->share;
        state->finished += (place == 0 || open->at[place - 1]->unit != branch->unit) &&
                           (place == open->count || open->at[place]->unit != branch->unit);
    }
    inherit(search, branch, &visit->successors, place);
    free(branch);
}

/* The earliest branch, or the earliest that no thread has in hand. NULL if there is none. */
static Branch *earliest(const Branches *open, bool is_idle) {
    Branch *best = NULL;
    for (uint32_t i = 0; i < open->count; ++i) {
        Branch *const branch = open->at[i];
        if (!(is_idle && branch->is_in_hand) && (best == NULL || branch->round < best->round)) {
            best = branch;
        }
    }
    return best;
}

/* With the lock, which it lets go meanwhile. */
static nq_status take_visit(BranchSearch *search, Worker *worker, Branch *branch) {
    const Searcher *const searcher = search->searcher;
    JobState *const state = &search->job->state;
    Visit visit = {branch,
                   action_for(searcher, branch),
                   hunt_of(searcher, branch),
                   branch->round == DEALING ? searcher->shard.count : 1,
                   searcher->limit - state->sum,
                   .random = {mix(crc_of(branch) + ((uint64_t)branch->round << 32))}};
    branch->is_in_hand = true;
    nqi_unlock(worker);
    nq_status status = nqi_should_stop(worker)
                           ? NQ_STOPPED
                           : searcher->carry_out(searcher->context, worker, &visit);
    nqi_lock(worker);
    status = status == NQ_OK && !has_room(state, &visit) ? NQ_NO_MEMORY : status;
    if (status == NQ_OK) {
        commit(search, branch, &visit);
        nqi_notify(worker);
    }
    nqi_free_visit(&visit);
    return status;
}

/* An item is all the work of one thread. The end of the search stops the others in their visits. */
static nq_status work(void *context, Worker *worker, uint64_t item) {
    BranchSearch *const search = context;
    const Branches *const open = &search->job->state.open;
    nq_status status = NQ_OK;
    (void)item;
    nqi_lock(worker);
    while (status == NQ_OK) {
        Branch *const next = earliest(open, true);
        const bool must_wait = next == NULL || next->is_solution;
        search->is_over |= must_wait && next == earliest(open, false);
        status = search->is_over    ? NQ_NO_SOLUTION /* no further one is wanted */
                 : !must_wait       ? take_visit(search, worker, next)
                 : nqi_wait(worker) ? NQ_OK
                                    : NQ_STOPPED;
    }
    nqi_unlock(worker);
    return status;
}

nq_status nqi_search_branches(Job *job, const Searcher *searcher, Visit *first, uint8_t *choices) {
    JobState *const state = &job->state;
    BranchSearch search = {job, searcher, false};
    const nq_progress before =
        job->options->details != NULL ? *job->options->details : (nq_progress){0};
    const bool is_fresh = state->open.count == 0;
    if (is_fresh && !has_room(state, first)) {
        nqi_free_visit(first);
        return NQ_NO_MEMORY;
    }
    if (is_fresh) {
        state->sum = state->nodes = state->dealt = 0;
        inherit(&search, &(Branch){.share = 1}, &first->successors, 0);
    }
    nqi_free_visit(first);
    state->way = BY_BRANCHES;
    job->began = nqi_now();
    job->nodes_before = state->nodes;
    const nq_status status =
        nqi_job_run(job, (Task){work, NULL, &search, searcher->threads}, searcher->threads);
    if (status != NQ_NO_SOLUTION) {
        return status == NQ_BAD_INPUT ? nqi_say_damaged(job->options) : status;
    }
    job->began = 0;
    const Branch *const solution = earliest(&state->open, false);
    for (uint32_t i = 0; solution != NULL && solution->is_solution && i < solution->length; ++i) {
        if (solution->steps[i] < NQ_MAX_OPEN_ROWS * NQ_MAX_OPEN_ROWS) {
            choices[solution->steps[i] / NQ_MAX_OPEN_ROWS] = solution->steps[i] % NQ_MAX_OPEN_ROWS;
        }
        state->sum = 1;
    }
    nqi_state_clear(state);
    if (job->options->details != NULL) {
        *job->options->details = before;
    }
    return NQ_OK;
}
