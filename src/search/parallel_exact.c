/* A short search on one thread settles easy boards, and learns which lines are troublesome. Then
 * the board is split into positions that the threads take in turn. Each starts from what was learnt
 * before the split, so its outcome does not depend on the thread or the time. */
#include "search/parallel_exact.h"

#include "base/workers.h"
#include "search/exact.h"

#include <string.h>

enum { PARTS = 256, ROOM = PARTS + MAX_OPEN, PROBE_NODES_PER_SQUARE = 32 };

typedef struct {
    const nq_options *options;
    bool counting;
    uint64_t limit;
    Puzzle puzzle;
    Position start;
    Weights weights;
    bool split;
    uint32_t part_count;
    Position parts[ROOM];

    /* Under the lock. */
    uint32_t next;
    uint32_t finished;
    uint32_t wanted; /* only the parts before this one still matter */
    uint64_t found;
    uint8_t solution[MAX_OPEN];
} Hunt;

/* One thread's part. */
typedef struct {
    Hunt *hunt;
    Worker *worker;
    uint32_t part;
    uint32_t polls;
    bool dropped;
} Hunter;

/* Replaces the part with the most open rows by its children, until there are enough parts. */
static void split(Hunt *hunt) {
    hunt->parts[0] = hunt->start;
    hunt->part_count = 1;
    for (uint32_t round = 0; round < 8 * PARTS && hunt->part_count > 0 && hunt->part_count < PARTS;
         ++round) {
        Position *largest = hunt->parts;
        for (uint32_t i = 1; i < hunt->part_count; ++i) {
            largest = hunt->parts[i].left > largest->left ? &hunt->parts[i] : largest;
        }
        if (largest->left <= ENDGAME_ROWS) {
            break;
        }
        const Position parent = *largest;
        uint16_t squares[MAX_OPEN];
        const uint32_t count = nqi_squares_on(&hunt->puzzle, &parent,
                                              nqi_choose_line(&hunt->weights, &parent), squares);
        *largest = hunt->parts[--hunt->part_count];
        for (uint32_t i = 0; i < count; ++i) {
            hunt->part_count += nqi_place(&hunt->puzzle, &parent, squares[i],
                                          &hunt->parts[hunt->part_count]) == NO_LINE;
        }
    }
    hunt->wanted = hunt->part_count;
    hunt->split = true;
}

static nq_status probe(void *job, Worker *worker) {
    Hunt *const hunt = job;
    Solver solver = {.puzzle = &hunt->puzzle, .poll = nqi_poll_of(worker)};
    const nq_status status = nqi_exact_find(
        &solver, &hunt->start, (uint64_t)PROBE_NODES_PER_SQUARE * hunt->puzzle.squares);
    if (status == NQ_OK && hunt->limit == 1) {
        hunt->found = 1;
        memcpy(hunt->solution, solver.solution, sizeof hunt->solution);
    } else if (status == NQ_OK || status == NQ_GAVE_UP) {
        hunt->weights = solver.weights;
        split(hunt);
    }
    return status == NQ_STOPPED ? status : NQ_OK;
}

static bool part_is_moot(void *context) {
    Hunter *const hunter = context;
    if (++hunter->polls % 16 == 0) {
        nqi_lock(hunter->worker);
        hunter->dropped = hunter->part >= hunter->hunt->wanted;
        nqi_unlock(hunter->worker);
    }
    return hunter->dropped || nqi_should_stop(hunter->worker);
}

/* With the lock. Without a limit the total cannot wrap: each solution in it was visited. */
static void record(Hunt *hunt, uint32_t part, const Solver *solver) {
    ++hunt->finished;
    if (hunt->counting) {
        hunt->found +=
            solver->found < hunt->limit - hunt->found ? solver->found : hunt->limit - hunt->found;
        hunt->wanted = hunt->found == hunt->limit ? 0 : hunt->wanted;
    } else if (solver->found > 0 && part < hunt->wanted) {
        hunt->found = 1;
        hunt->wanted = part;
        memcpy(hunt->solution, solver->solution, sizeof hunt->solution);
    }
}

static nq_status work(void *job, Worker *worker) {
    Hunt *const hunt = job;
    Endgame *const endgame = hunt->counting ? malloc(sizeof *endgame) : NULL;
    if (hunt->counting && endgame == NULL) {
        return NQ_NO_MEMORY;
    }
    nqi_lock(worker);
    for (bool stop = false; !stop && hunt->next < hunt->wanted;) {
        Hunter hunter = {.hunt = hunt, .worker = worker, .part = hunt->next++};
        const uint64_t limit = hunt->counting ? hunt->limit - hunt->found : 1;
        nqi_unlock(worker);
        Solver solver = {.puzzle = &hunt->puzzle,
                         .poll = {part_is_moot, &hunter},
                         .endgame = endgame,
                         .random = {hunter.part},
                         .weights = hunt->weights};
        const nq_status status =
            nqi_exact_count(&solver, &hunt->parts[hunter.part], limit, UINT64_MAX);
        stop = nqi_should_stop(worker);
        nqi_lock(worker);
        if (status == NQ_OK) {
            record(hunt, hunter.part, &solver);
        }
    }
    nqi_unlock(worker);
    free(endgame);
    return NQ_OK;
}

static nq_status tick(void *job, Worker *leader) {
    const Hunt *const hunt = job;
    nqi_lock(leader);
    const double done = hunt->finished == 0 ? 0 : (double)hunt->finished / hunt->part_count;
    nqi_unlock(leader);
    return nqi_report(hunt->options, done);
}

static nq_status run(Givens *givens, const nq_options *options, bool counting, uint64_t limit,
                     uint64_t *found) {
    Hunt *const hunt = calloc(1, sizeof *hunt);
    if (hunt == NULL) {
        return NQ_NO_MEMORY;
    }
    hunt->options = options;
    hunt->counting = counting;
    hunt->limit = limit;
    nq_status status = nqi_puzzle_init(&hunt->puzzle, givens, &hunt->start);
    status = status == NQ_OK ? nqi_crew_run((Task){probe, tick, hunt}, 1) : status;
    if (status == NQ_OK && hunt->split) {
        status =
            nqi_crew_run((Task){work, tick, hunt}, nqi_thread_count(options, hunt->part_count));
    }
    if (status == NQ_OK) {
        *found = hunt->found;
        if (!counting) {
            nqi_apply_choices(givens, hunt->solution);
        }
    }
    nqi_puzzle_free(&hunt->puzzle);
    free(hunt);
    return status;
}

nq_status nqi_hunt_count(Givens *givens, const nq_options *options, uint64_t limit,
                         uint64_t *count) {
    return run(givens, options, true, limit, count);
}

nq_status nqi_hunt_one(Givens *givens, const nq_options *options) {
    uint64_t found = 0;
    const nq_status status = run(givens, options, false, 1, &found);
    return status == NQ_OK && found == 0 ? NQ_NO_SOLUTION : status;
}
