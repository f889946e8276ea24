#include "search/weighed.h"

#include "base/workers.h"
#include "search/search.h"

enum { GROWTH = 4 }; /* of the nodes, from round to round */

/* One thread's part. */
typedef struct {
    Job *job;
    Worker *worker;
    uint32_t part;
    uint32_t polls;
    bool dropped;
} PartSearch;

static void copy_part(const Job *job, Part *to, const Part *from) {
    memmove(to, from, job->scales != NULL ? sizeof *to : offsetof(Part, weights));
}

static uint32_t moves_of(const Job *job, Part *part, Move moves[MAX_OPEN]) {
    if (job->scales != NULL) {
        return nqi_weighed_moves(job->scales, &part->position, &part->weights, &part->weights,
                                 moves);
    }
    uint16_t squares[MAX_OPEN];
    const Line line = nqi_choose_line(&job->caller->failures, &part->position);
    const uint32_t count = nqi_squares_on(job->caller->geometry, &part->position, line, squares);
    for (uint32_t i = 0; i < count; ++i) {
        moves[i] = (Move){squares[i], 1 / (float)count};
    }
    return count;
}

/* Replaces the largest part by its children, until there are enough parts. */
static void split(Job *job) {
    for (uint32_t turn = 0; turn < 8 * PARTS && job->part_count < PARTS; ++turn) {
        Part *largest = NULL;
        for (Part *part = job->parts; part < job->parts + job->part_count; ++part) {
            if (part->position.left > ENDGAME_ROWS &&
                (largest == NULL || part->share > largest->share)) {
                largest = part;
            }
        }
        if (largest == NULL) {
            return;
        }
        Move moves[MAX_OPEN];
        copy_part(job, &job->whole, largest);
        copy_part(job, largest, &job->parts[--job->part_count]);
        const uint32_t count = moves_of(job, &job->whole, moves);
        for (uint32_t i = 0; i < count; ++i) {
            Part *const child = &job->parts[job->part_count];
            copy_part(job, child, &job->whole);
            child->share *= (double)moves[i].share;
            job->part_count += nqi_place(job->caller->geometry, &job->whole.position,
                                         moves[i].square, &child->position) == NO_LINE;
        }
    }
}

static bool part_is_moot(void *context) {
    PartSearch *const search = context;
    if (++search->polls % 16 == 0) {
        nqi_lock(search->worker);
        search->dropped = search->part >= search->job->wanted;
        nqi_unlock(search->worker);
    }
    return search->dropped || nqi_should_stop(search->worker);
}

/* Local search on the whole board, which leaves a solution in the solver. */
static nq_status swap_queens(Solver *solver, int64_t effort) {
    const Givens *const givens = solver->geometry->givens;
    uint32_t *const state = nqi_givens_state(givens);
    if (state == NULL) {
        return NQ_NO_MEMORY;
    }
    const nq_status status = nqi_local_search(givens, state, &solver->random, effort, solver->poll);
    for (uint32_t row = 0; status == NQ_OK && row < givens->open; ++row) {
        uint8_t choice = 0;
        while (givens->open_columns[choice] != state[givens->open_rows[row]]) {
            ++choice;
        }
        solver->solution[row] = choice;
    }
    solver->found = status == NQ_OK;
    free(state);
    return status;
}

/* A part that the exact search does not finish is followed by guesses, which prove nothing. */
static nq_status search_part(const Job *job, Part *part, Solver *solver, Weigher *weigher) {
    if (weigher != NULL) {
        nqi_search_part(solver, weigher, part);
    } else {
        nqi_search(solver, &part->position);
    }
    nq_status status = solver->status;
    if (status == NQ_GAVE_UP && weigher == NULL && job->request.guesses) {
        status = nqi_dive(solver, &part->position, job->nodes / DIVE_SHARE);
    }
    if (status == NQ_GAVE_UP && job->request.guesses) {
        status = swap_queens(solver, (int64_t)job->nodes * SWAPS_PER_NODE);
    }
    return status;
}

/* With the lock. Without a limit the total cannot wrap: each solution in it was visited. */
static void record(Job *job, uint32_t part, const Solver *solver) {
    Solver *const total = job->caller;
    job->is_finished[part] = true;
    if (is_count(job->request)) {
        const uint64_t room = total->limit - total->found;
        total->found += solver->found < room ? solver->found : room;
        job->wanted = total->found == total->limit ? 0 : job->wanted;
    } else if (solver->found > 0 && part < job->wanted) {
        total->found = 1;
        job->wanted = part;
        memcpy(total->solution, solver->solution, sizeof total->solution);
    }
}

/* The thread's own endgame or weigher, if the job needs one. False without memory. */
static bool equip(const Job *job, void **room) {
    if (*room != NULL || (!is_count(job->request) && job->scales == NULL)) {
        return true;
    }
    *room = malloc(is_count(job->request) ? sizeof(Endgame) : sizeof(Weigher));
    if (*room != NULL && job->scales != NULL) {
        (void)nqi_scales_init(&((Weigher *)*room)->scales,
                              job->caller->geometry); /* the job's could */
    }
    return *room != NULL;
}

static nq_status work(void *context, Worker *worker, uint64_t part) {
    Job *const job = context;
    const Solver *const caller = job->caller;
    const bool counts = is_count(job->request);
    void **const room = nqi_room_of(worker);
    nqi_lock(worker);
    const bool is_wanted = part < job->wanted;
    const uint64_t limit = counts ? caller->limit - caller->found : 1;
    nqi_unlock(worker);
    if (!is_wanted || !equip(job, room)) {
        return is_wanted ? NQ_NO_MEMORY : NQ_OK;
    }
    PartSearch search = {.job = job, .worker = worker, .part = (uint32_t)part};
    Solver solver = {.geometry = caller->geometry,
                     .poll = {part_is_moot, &search, nqi_poll_of(worker).work},
                     .endgame = counts ? *room : NULL,
                     .random = {mix(job->nodes) + part},
                     .failures = caller->failures};
    start_search(&solver, limit, job->nodes);
    const nq_status status = search_part(job, &job->parts[part], &solver, counts ? NULL : *room);
    if (status == NQ_OK) {
        nqi_lock(worker);
        record(job, search.part, &solver);
        nqi_unlock(worker);
    }
    return status == NQ_NO_MEMORY ? status : NQ_OK;
}

static bool pass_progress(void *context, double done) {
    const Job *const job = context;
    if (job->request.done != NULL) {
        *job->request.done = done;
    }
    return !poll_stop(job->caller->poll);
}

nq_status nqi_run_round(Job *job, uint32_t threads) {
    const nq_options options = {.threads = threads,
                                .progress = pass_progress,
                                .context = job,
                                .work = job->caller->poll.work};
    job->wanted = job->part_count;
    memset(job->is_finished, 0, sizeof job->is_finished);
    const nq_status status =
        nqi_run_workers((Task){work, NULL, job, job->part_count}, &options,
                        nqi_thread_count(&options, job->part_count, SMALL_THREAD));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < job->part_count; ++i) {
        if (!job->is_finished[i]) {
            copy_part(job, &job->parts[kept++], &job->parts[i]);
        }
    }
    job->part_count = kept;
    return status;
}

nq_status nqi_run_rounds(Job *job) {
    nq_status status = NQ_OK;
    while (status == NQ_OK && job->part_count > 0 && job->caller->found < job->caller->limit) {
        split(job);
        status = nqi_run_round(job, job->request.threads);
        job->nodes *= job->nodes < UINT64_MAX / SWAPS_PER_NODE / GROWTH / 2 ? GROWTH : 1;
    }
    return status;
}
