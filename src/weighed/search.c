/* The exact search with weights at every node, as a job. A branch starts with the cut and the
 * number of queens beyond it, and each visit weighs its way down from that cube.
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
    WIDEST_BYTES = 32 << 20,        /* of a level of a hunt, in one cube */
    HUNT_SHARE = THRESHOLD(32, 1),  /* the last hunt takes that many times less than the tree */
    MOST_SWEEPS = 4096,             /* a tight start can need a thousand or two */
    PROJECTION_WIDTH = THRESHOLD(64, 2),
    PLAN_COST = THRESHOLD(20000, 8), /* for one cube */
    WORTH_PLANNING = THRESHOLD(500000, 16),
    MOST_HUNTS = 1024,
    SMALLEST = THRESHOLD(20000, 2),
};

/* Nodes times their squares, in about half a minute. A cube that takes longer is split after all.
 */
static const double LONGEST_VISIT = THRESHOLD(5e9, 2000);

typedef struct {
    const Position *position;
    uint32_t rows; /* of the puzzle */
    Graph graph;
    Cube whole;
    Cubes cubes; /* of the cut */
} WeighedSearch;

static uint32_t beyond_step(const Graph *graph, const Cube *cube) {
    return step_of(BEYOND_STEP, (uint32_t)(cube->node[queens_slot(graph, FIRST_BAND + 1)] +
                                           cube->node[queens_slot(graph, FIRST_BAND + 3)]));
}

static uint32_t cut_step(const Graph *graph, uint32_t line) {
    return line < graph->starts[GROUPS]
               ? step_of(CUT_STEP,
                         nqi_step_of(graph, (Move){(uint16_t)line, STAYS_EMPTY, 0}) % STEP_VALUES)
               : step_of(CUT_STEP, STEP_VALUES - 1);
}

/* False if the weights refute the branch. */
static bool follow(const WeighedSearch *search, Workspace *work, const Branch *branch, Cube *cube) {
    bool is_open = false;
    for (uint32_t i = 0; i < search->cubes.count && branch->length > 1; ++i) {
        if (beyond_step(&search->graph, &search->cubes.at[i]) == branch->steps[1]) {
            *cube = search->cubes.at[i];
            is_open = true;
        }
    }
    for (uint32_t i = 2; is_open && i < branch->length; ++i) {
        is_open = nqi_take_step(work, cube, branch->steps[i]);
    }
    cube->size = branch->size > 1 ? branch->size : 1;
    return is_open;
}

/* Returns whether the cube is still open. */
static bool hunt(Workspace *work, Cube *cube, double nodes, Random *random) {
    const double width = nodes / queens_left(work->graph, cube->node) + random_fraction(random);
    return width < 1 || nqi_sample_tree(work, cube, FOR_COMPLETIONS, (uint32_t)width, random);
}

/* Passes on what the workspace have found. */
static nq_status end_visit(const WeighedSearch *search, Workspace *work, Visit *visit) {
    uint8_t choices[MAX_OPEN];
    visit->nodes = work->nodes;
    if (work->is_solved) {
        memcpy(choices, search->position->choice, sizeof choices);
        for (uint32_t row = 0; row < search->graph.starts[COLUMN]; ++row) {
            choices[search->graph.name[row]] = (uint8_t)-work->solution[row];
        }
        visit->stays = false;
        has_memory(work, nqi_add_solution(visit, choices, search->rows));
    }
    return work->status;
}

static nq_status carry_out(void *context, Worker *worker, Visit *visit) {
    const WeighedSearch *const search = context;
    Workspace *const work =
        nqi_workspace_in(nqi_room_of(worker), &search->graph, nqi_poll_of(worker));
    if (work == NULL) {
        return NQ_NO_MEMORY;
    }
    Cube *const cube = &work->in_work;
    if (!follow(search, work, visit->branch, cube)) {
        return end_visit(search, work, visit);
    }
    const bool plans = cube->size > (double)WORTH_PLANNING * visit->shards;
    const double most_nodes = LONGEST_VISIT / search->graph.squares;
    if (visit->action == HUNT) {
        visit->stays = hunt(work, cube, visit->hunt, &visit->random);
    } else if (visit->action == SPLIT || plans) {
        nqi_split_cube(work, cube, plans, visit);
    } else if (!nqi_exhaust(work, cube, work->nodes + (uint64_t)most_nodes) && goes_on(work, 0)) {
        nqi_split_cube(work, cube, true, visit);
    }
    return end_visit(search, work, visit);
}

/* A first hunt settles most boards that have a solution. Otherwise it projects each cube of the
 * cut, and makes it a branch. */
static nq_status start(WeighedSearch *search, Workspace *work, uint32_t cut, Visit *first) {
    const Cubes *const cubes = &search->cubes;
    const double nodes = (double)FIRST_WIDTH * search->position->left;
    uint32_t steps[] = {cut_step(&search->graph, cut), 0};
    nqi_cut(work, &search->graph, cut, &search->whole, &search->cubes);
    for (uint32_t i = 0; i < cubes->count && goes_on(work, 0); ++i) {
        cubes->at[i].size = hunt(work, &cubes->at[i], nodes / cubes->count, &first->random);
    }
    for (uint32_t i = 0; i < cubes->count && goes_on(work, 0); ++i) {
        Cube *const cube = &cubes->at[i];
        steps[1] = beyond_step(&search->graph, cube);
        if (cube->size > 0 && nqi_converge(work, cube, MOST_SWEEPS) &&
            nqi_sample_tree(work, cube, FOR_SIZE, PROJECTION_WIDTH, &first->random)) {
            has_memory(work, nqi_add_branch(first, steps, 2, cube->size) != NULL);
        }
    }
    return end_visit(search, work, first);
}

static nq_status search_cubes(WeighedSearch *search, Workspace *work, uint32_t cut, Job *job,
                              uint8_t *choices) {
    Visit first = {0};
    nq_status status = start(search, work, cut, &first);
    const double rows = search->position->left;
    const bool is_over = work->is_solved || first.successors.count == 0;
    const Searcher searcher = {
        carry_out,
        search,
        1,
        job->state.job.goal == THE_COUNT ? (Shard){1, 1} : job->state.job.shard, /* see decide.c */
        nqi_thread_count(job->options, is_over ? 1 : NQ_MAX_THREADS,
                         sizeof(Workspace) + 4 * (uint64_t)WIDEST_BYTES),
        SMALLEST,
        .first_hunt = 4 * FIRST_WIDTH * rows,
        .growth = 2,
        .last_hunt = 1.0 / HUNT_SHARE,
        .longest = rows * WIDEST_BYTES / sizeof(NodeSlot) / search->graph.slots,
        .split_hunt = PLAN_COST,
        .split_share = 1.0 / MOST_HUNTS,
        .split_size = WORTH_PLANNING};
    if (status != NQ_OK) {
        nqi_free_visit(&first);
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
static bool find_cut(const Workspace *work, const Branches *open, uint32_t *cut) {
    if (open->count == 0) {
        *cut = nqi_choose_cut(work);
        return nqi_is_crowded(work);
    }
    for (*cut = work->graph->starts[FIRST_BAND]; *cut <= work->graph->starts[GROUPS]; ++*cut) {
        if (open->at[0]->length > 0 && open->at[0]->steps[0] == cut_step(work->graph, *cut)) {
            return true;
        }
    }
    return false;
}

nq_status nqi_search_by_weight(const Geometry *geometry, const Position *position, Job *job,
                               Poll poll, uint8_t *choices) {
    WeighedSearch *const search = calloc(1, sizeof *search);
    void *room = NULL;
    Workspace *const work = search != NULL ? nqi_workspace_in(&room, &search->graph, poll) : NULL;
    if (work == NULL) {
        free(search);
        return NQ_NO_MEMORY;
    }
    search->position = position;
    search->rows = geometry->size;
    search->graph.kernel = weigher_named(job->options->engine);
    uint32_t cut = 0;
    const nq_status status =
        !nqi_lay_out(&search->graph, geometry, position, &search->whole) ? NQ_GAVE_UP
        : !nqi_converge(work, &search->whole, FIRST_SWEEPS)              ? NQ_NO_SOLUTION
        : !find_cut(work, &job->state.open, &cut)                        ? NQ_GAVE_UP
                                                  : search_cubes(search, work, cut, job, choices);
    free(room);
    free(search->cubes.at);
    free(search);
    return status;
}
