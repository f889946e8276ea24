/* The exact search with weights at every node, as a job. A branch starts with the cut and the
 * number of queens beyond it, and each trip weighs its way down from that part.
 *
 * A tree with completions may be far too large to exhaust, and a barren one must be. So the search
 * hunts with ever wider samples, and plans its first moves with a like effort, until that comes to
 * a small part of the projected tree. Then it exhausts the tree, and visits each node once. */
#include "weighed/search.h"

#include "platform/cpu.h"
#include "weighed/weights.h"

/* Efforts and sizes are in nodes. */
enum {
    FIRST_WIDTH = THRESHOLD(16, 1), /* of a hunt */
    WIDEST_BYTES = 32 << 20,        /* of a level of a hunt, in one part */
    HUNT_SHARE = THRESHOLD(32, 1),  /* the last hunt takes that many times less than the tree */
    MOST_SWEEPS = 4096,             /* a tight start can need a thousand or two */
    PROJECTION_WIDTH = THRESHOLD(64, 2),
    PLAN_COST = THRESHOLD(20000, 8), /* for one part */
    WORTH_PLANNING = THRESHOLD(500000, 16),
    MOST_HUNTS = 1024,
    SMALLEST = THRESHOLD(20000, 2),
};

/* Nodes times their squares, in about half a minute. A part that takes longer is split after all.
 */
static const double LONGEST_TRIP = THRESHOLD(5e9, 2000);

typedef struct {
    const Position *position;
    uint32_t rows; /* of the puzzle */
    Lattice lattice;
    Part whole;
    Parts parts; /* of the cut */
} WeighedSearch;

static uint32_t beyond_step(const Lattice *lattice, const Part *part) {
    return step_of(BEYOND_STEP, (uint32_t)(part->node[queens_slot(lattice, FIRST_BAND + 1)] +
                                           part->node[queens_slot(lattice, FIRST_BAND + 3)]));
}

static uint32_t cut_step(const Lattice *lattice, uint32_t line) {
    return line < lattice->starts[GROUPS]
               ? step_of(CUT_STEP,
                         nqi_step_of(lattice, (Move){(uint16_t)line, STAYS_EMPTY, 0}) % STEP_VALUES)
               : step_of(CUT_STEP, STEP_VALUES - 1);
}

/* False if the weights refute the branch. */
static bool follow(const WeighedSearch *search, Scales *scales, const Branch *branch, Part *part) {
    bool is_open = false;
    for (uint32_t i = 0; i < search->parts.count && branch->length > 1; ++i) {
        if (beyond_step(&search->lattice, &search->parts.at[i]) == branch->steps[1]) {
            *part = search->parts.at[i];
            is_open = true;
        }
    }
    for (uint32_t i = 2; is_open && i < branch->length; ++i) {
        is_open = nqi_take_step(scales, part, branch->steps[i]);
    }
    part->size = branch->size > 1 ? branch->size : 1;
    return is_open;
}

/* Returns whether the part is still open. */
static bool hunt(Scales *scales, Part *part, double nodes, Random *random) {
    const double width = nodes / queens_left(scales->lattice, part->node) + random_fraction(random);
    return width < 1 || nqi_sample_tree(scales, part, FOR_COMPLETIONS, (uint32_t)width, random);
}

/* Passes on what the scales have found. */
static nq_status end_trip(const WeighedSearch *search, Scales *scales, Trip *trip) {
    uint8_t choices[MAX_OPEN];
    trip->nodes = scales->nodes;
    if (scales->is_solved) {
        memcpy(choices, search->position->choice, sizeof choices);
        for (uint32_t row = 0; row < search->lattice.starts[COLUMN]; ++row) {
            choices[search->lattice.name[row]] = (uint8_t)-scales->solution[row];
        }
        trip->stays = false;
        has_memory(scales, nqi_add_solution(trip, choices, search->rows));
    }
    return scales->status;
}

static nq_status travel(void *context, Worker *worker, Trip *trip) {
    const WeighedSearch *const search = context;
    Scales *const scales =
        nqi_scales_in(nqi_room_of(worker), &search->lattice, nqi_poll_of(worker));
    if (scales == NULL) {
        return NQ_NO_MEMORY;
    }
    Part *const part = &scales->in_work;
    if (!follow(search, scales, trip->branch, part)) {
        return end_trip(search, scales, trip);
    }
    const bool plans = part->size > (double)WORTH_PLANNING * trip->shards;
    const double most_nodes = LONGEST_TRIP / search->lattice.squares;
    if (trip->errand == HUNT) {
        trip->stays = hunt(scales, part, trip->hunt, &trip->random);
    } else if (trip->errand == SPLIT || plans) {
        nqi_split_part(scales, part, plans, trip);
    } else if (!nqi_exhaust(scales, part, scales->nodes + (uint64_t)most_nodes) &&
               goes_on(scales, 0)) {
        nqi_split_part(scales, part, true, trip);
    }
    return end_trip(search, scales, trip);
}

/* A first hunt settles most boards that have a solution. Otherwise it projects each part of the
 * cut, and makes it a branch. */
static nq_status start(WeighedSearch *search, Scales *scales, uint32_t cut, Trip *first) {
    const Parts *const parts = &search->parts;
    const double nodes = (double)FIRST_WIDTH * search->position->left;
    uint32_t steps[] = {cut_step(&search->lattice, cut), 0};
    nqi_cut(scales, &search->lattice, cut, &search->whole, &search->parts);
    for (uint32_t i = 0; i < parts->count && goes_on(scales, 0); ++i) {
        parts->at[i].size = hunt(scales, &parts->at[i], nodes / parts->count, &first->random);
    }
    for (uint32_t i = 0; i < parts->count && goes_on(scales, 0); ++i) {
        Part *const part = &parts->at[i];
        steps[1] = beyond_step(&search->lattice, part);
        if (part->size > 0 && nqi_converge(scales, part, MOST_SWEEPS) &&
            nqi_sample_tree(scales, part, FOR_SIZE, PROJECTION_WIDTH, &first->random)) {
            has_memory(scales, nqi_add_branch(first, steps, 2, part->size) != NULL);
        }
    }
    return end_trip(search, scales, first);
}

static nq_status search_parts(WeighedSearch *search, Scales *scales, uint32_t cut, Job *job,
                              uint8_t *choices) {
    Trip first = {0};
    nq_status status = start(search, scales, cut, &first);
    const double rows = search->position->left;
    const bool is_over = scales->is_solved || first.successors.count == 0;
    const Searcher searcher = {
        travel,
        search,
        1,
        job->state.job.goal == THE_COUNT ? (Shard){1, 1} : job->state.job.shard, /* see decide.c */
        nqi_thread_count(job->options, is_over ? 1 : NQ_MAX_THREADS,
                         sizeof(Scales) + 4 * (uint64_t)WIDEST_BYTES),
        SMALLEST,
        .first_hunt = 4 * FIRST_WIDTH * rows,
        .growth = 2,
        .last_hunt = 1.0 / HUNT_SHARE,
        .longest = rows * WIDEST_BYTES / sizeof(NodeSlot) / search->lattice.slots,
        .split_hunt = PLAN_COST,
        .split_share = 1.0 / MOST_HUNTS,
        .split_size = WORTH_PLANNING};
    if (status != NQ_OK) {
        nqi_free_trip(&first);
        return status;
    }
    status = nqi_search_branches(job, &searcher, &first, choices);
    return status == NQ_OK && job->state.sum == 0 ? NQ_NO_SOLUTION : status;
}

/* The kernel of that name, or else the fastest. */
static const Weigher *weigher_named(const char *name) {
    const Weigher *const kernels[] = {RUNNABLE_KERNELS(nqi_weigher)};
    const Weigher *found = NULL;
    for (size_t i = 0; i < sizeof kernels / sizeof kernels[0]; ++i) {
        const bool is_named =
            kernels[i] != NULL && name != NULL && strcmp(kernels[i]->name, name) == 0;
        found = found == NULL || is_named ? kernels[i] : found;
    }
    return found;
}

/* A resumed search keeps its means and its cut, whatever this machine's floats would choose. */
static bool find_cut(const Scales *scales, const Branches *open, uint32_t *cut) {
    if (open->count == 0) {
        *cut = nqi_choose_cut(scales);
        return nqi_is_crowded(scales);
    }
    for (*cut = scales->lattice->starts[FIRST_BAND]; *cut <= scales->lattice->starts[GROUPS];
         ++*cut) {
        if (open->at[0]->length > 0 && open->at[0]->steps[0] == cut_step(scales->lattice, *cut)) {
            return true;
        }
    }
    return false;
}

nq_status nqi_search_by_weight(const Geometry *geometry, const Position *position, Job *job,
                               Poll poll, uint8_t *choices) {
    WeighedSearch *const search = calloc(1, sizeof *search);
    void *room = NULL;
    Scales *const scales = search != NULL ? nqi_scales_in(&room, &search->lattice, poll) : NULL;
    if (scales == NULL) {
        free(search);
        return NQ_NO_MEMORY;
    }
    search->position = position;
    search->rows = geometry->size;
    search->lattice.kernel = weigher_named(job->options->engine);
    uint32_t cut = 0;
    const nq_status status = !nqi_lay_out(&search->lattice, geometry, position, &search->whole)
                                 ? NQ_GAVE_UP
                             : !nqi_converge(scales, &search->whole, FIRST_SWEEPS) ? NQ_NO_SOLUTION
                             : !find_cut(scales, &job->state.open, &cut)
                                 ? NQ_GAVE_UP
                                 : search_parts(search, scales, cut, job, choices);
    free(room);
    free(search->parts.at);
    free(search);
    return status;
}
