/* The exact search with weights at every node, as a job. Its first branches are the cubes of the
 * two cuts, and each visit takes a branch's steps from there.
 *
 * A tree with completions may be far too large to exhaust, and a barren one must be. So the search
 * tries ever wider beams, until they come to a small part of the estimated tree. Then it exhausts
 * the tree, and visits each node once. */
#include "weighed/search.h"

#include "weighed/cut.h"
#include "weighed/tree.h"

/* Efforts and sizes are in nodes. */
enum {
    WIDEST_BYTES = 4 << 20,             /* of a level of a beam */
    HUNT_SHARE = THRESHOLD(32, 1),      /* the last beam takes that many times less than the tree */
    LONGEST_HUNT = THRESHOLD(20000, 8), /* in one branch, while there are few */
    MOST_HUNTS = 1024,
    SMALLEST = THRESHOLD(50000, 2),
};

enum { CUTS = 2, NO_DIAGONAL = STEP_VALUES - 1 };

typedef struct {
    const Position *position;
    uint32_t rows; /* of the puzzle */
    Graph graph;
    Cubes cubes;
    Tree tree; /* room for the first steps */
} WeighedSearch;

/* ---- The cuts in a branch: each is a step for its place, and one for the queens beyond it ---- */

static uint32_t cut_step(const Graph *graph, Cut cut) {
    return cut.line < graph->starts[band_of(cut.direction) + 2]
               ? nqi_diagonal_step(graph, CUT_STEP, cut.line)
               : step_of(CUT_STEP, NO_DIAGONAL);
}

static void name_cube(const Graph *graph, const Cube *cube, uint32_t steps[2 * CUTS]) {
    for (size_t i = 0; i < CUTS; ++i) {
        const Direction direction = i == 0 ? graph->sided : other_direction(graph->sided);
        const uint32_t beyond = band_of(direction) + 1;
        steps[2 * i] = cut_step(graph, (Cut){direction, graph->starts[beyond]});
        steps[2 * i + 1] = step_of(BEYOND_STEP, (uint32_t)cube->node[queens_slot(graph, beyond)]);
    }
}

static bool is_of_cut(uint32_t step) {
    return kind_of(step) == CUT_STEP || kind_of(step) == BEYOND_STEP;
}

/* Returns how many such steps a branch has. */
static uint32_t cuts_of(const Branch *branch, uint32_t steps[2 * CUTS]) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < branch->length && count < 2 * CUTS; ++i) {
        steps[count] = branch->steps[i];
        count += is_of_cut(branch->steps[i]);
    }
    return count;
}

/* A resumed search keeps its cuts, whatever this machine's floats would choose. Returns whether the
 * open branches have made that one, in one of these directions. */
static bool recall_cut(const Graph *graph, const Branches *open, uint32_t which,
                       Direction direction, Cut *cut) {
    for (uint32_t i = 0; i < open->count; ++i) {
        uint32_t steps[2 * CUTS];
        if (cuts_of(open->at[i], steps) <= 2 * which) {
            continue;
        }
        for (uint32_t line = graph->starts[band_of(direction)];
             line <= graph->starts[band_of(direction) + 2]; ++line) {
            if (cut_step(graph, (Cut){direction, line}) == steps[2 * (size_t)which]) {
                *cut = (Cut){direction, line};
                return true;
            }
        }
        return false;
    }
    return false;
}

/* ---- A visit ---- */

/* Takes the other steps from the branch's cube. False if that refutes it. */
static bool follow(Workspace *work, const Branch *branch, Tree *tree) {
    bool is_open = true;
    bool has_moved = false;
    for (const uint32_t *step = branch->steps; is_open && step < branch->steps + branch->length;
         ++step) {
        if (kind_of(*step) == ROOTS_STEP) {
            tree->by_sets = *step % STEP_VALUES != 0;
        } else if (!is_of_cut(*step)) {
            is_open = nqi_take_step(work, &tree->cube, *step);
            has_moved = true;
        }
    }
    tree->size = branch->size > 1 ? branch->size : 1;
    return is_open && (!has_moved || settle_cube(work, &tree->cube));
}

/* A branch that lacks a cut is split by it. One whose cube is not there has been refuted. */
static void visit_branch(const WeighedSearch *search, Workspace *work, Tree *tree, Visit *visit) {
    const Graph *const graph = &search->graph;
    uint32_t own[2 * CUTS];
    const uint32_t count = cuts_of(visit->branch, own);
    for (const Cube *cube = search->cubes.at; cube < search->cubes.at + search->cubes.count;
         ++cube) {
        uint32_t steps[2 * CUTS];
        name_cube(graph, cube, steps);
        if (memcmp(own, steps, count * sizeof *steps) != 0) {
            continue;
        }
        tree->cube = *cube;
        if (count < 2 * CUTS) {
            has_memory(work, nqi_add_branch(visit, steps + count, 2 * CUTS - count, 0) != NULL);
        } else if (follow(work, visit->branch, tree)) {
            nqi_visit_tree(work, tree, visit);
        }
    }
}

/* Passes on what the workspace has found. */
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
    Tree *const tree = work != NULL ? calloc(1, sizeof *tree) : NULL;
    if (tree == NULL) {
        return NQ_NO_MEMORY;
    }
    visit_branch(search, work, tree, visit);
    free_sets(&tree->sets);
    free(tree);
    return end_visit(search, work, visit);
}

/* ---- The start ---- */

static void settle_cubes(Workspace *work, Cubes *cubes) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cubes->count && goes_on(work, 0); ++i) {
        cubes->at[kept] = cubes->at[i];
        kept += settle_cube(work, &cubes->at[kept]);
    }
    cubes->count = kept;
}

typedef bool Beam(Workspace *work, Tree *tree, double width, Random *random);

/* A beam that is never full is the whole tree. If all are so, no cube is left. */
static void try_beams(WeighedSearch *search, Workspace *work, Beam *beam, Random *random) {
    Cubes *const cubes = &search->cubes;
    bool is_open = false;
    for (uint32_t i = 0; i < cubes->count && goes_on(work, 0); ++i) {
        search->tree.cube = cubes->at[i];
        is_open |= beam(work, &search->tree, (double)FIRST_WIDTH / cubes->count, random);
    }
    cubes->count = is_open && goes_on(work, 0) ? cubes->count : 0;
}

/* From the cheapest means up: a first beam settles most boards that have a solution, and Newton's
 * method most of the others. A resumed search needs only the cubes. */
static void make_cubes(WeighedSearch *search, Workspace *work, Cut cut, const Branches *open,
                       Random *random) {
    Graph *const graph = &search->graph;
    Cubes *const cubes = &search->cubes;
    graph->sided = cut.direction;
    nqi_cut(work, graph, cut, cubes);
    if (open->count == 0) {
        try_beams(search, work, nqi_first_beam, random);
    }
    settle_cubes(work, cubes);
    if (open->count == 0) {
        try_beams(search, work, nqi_beam_from_sets, random);
    }
    if (cubes->count > 0) {
        cut = nqi_second_cut(graph, cubes->at);
        recall_cut(graph, open, 1, cut.direction, &cut);
        nqi_cut(work, graph, cut, cubes);
        settle_cubes(work, cubes);
    }
}

static void make_branches(WeighedSearch *search, Workspace *work, Visit *first) {
    Tree *const tree = &search->tree;
    for (uint32_t i = 0; i < search->cubes.count && goes_on(work, 0); ++i) {
        uint32_t steps[2 * CUTS + 1] = {[2 * CUTS] = step_of(ROOTS_STEP, 1)};
        tree->cube = search->cubes.at[i];
        name_cube(&search->graph, &tree->cube, steps);
        if (nqi_choose_roots(work, tree, &first->random)) {
            has_memory(work,
                       nqi_add_branch(first, steps, 2U * CUTS + tree->by_sets, tree->size) != NULL);
        }
    }
}

static nq_status search_cubes(WeighedSearch *search, Workspace *work, Cut cut, Job *job,
                              uint8_t *choices) {
    Visit first = {0};
    make_cubes(search, work, cut, &job->state.open, &first.random);
    if (job->state.open.count == 0) {
        make_branches(search, work, &first);
    }
    free_sets(&search->tree.sets);
    nq_status status = end_visit(search, work, &first);
    const double rows = search->position->left;
    const bool is_over = work->is_solved || first.successors.count + job->state.open.count == 0;
    const Searcher searcher = {
        carry_out,
        search,
        1,
        job->state.job.goal == THE_COUNT ? (Shard){1, 1} : job->state.job.shard, /* see decide.c */
        nqi_thread_count(job->options, is_over ? 1 : NQ_MAX_THREADS, WEIGHING_THREAD),
        SMALLEST,
        .first_hunt = 4 * FIRST_WIDTH * rows,
        .growth = 2,
        .last_hunt = 1.0 / HUNT_SHARE,
        .longest = rows * WIDEST_BYTES / sizeof(NodeSlot) / search->graph.slots,
        .split_hunt = LONGEST_HUNT,
        .split_share = 1.0 / MOST_HUNTS,
        .split_size = SMALLEST};
    if (status != NQ_OK) {
        nqi_free_visit(&first);
        return status;
    }
    status = nqi_search_branches(job, &searcher, &first, choices);
    return status == NQ_OK && job->state.sum == 0 ? NQ_NO_SOLUTION : status;
}

/* A resumed search keeps its means: one that has branches but no cut is the plain one. */
static nq_status search_if_crowded(WeighedSearch *search, Workspace *work, Job *job,
                                   uint8_t *choices) {
    const Branches *const open = &job->state.open;
    if (!nqi_converge(work, &search->tree.cube, FIRST_SWEEPS)) {
        return NQ_NO_SOLUTION;
    }
    Cut cut = nqi_first_cut(work);
    if (open->count == 0 ? !nqi_is_crowded(work)
                         : !recall_cut(work->graph, open, 0, FALLING, &cut) &&
                               !recall_cut(work->graph, open, 0, RISING, &cut)) {
        return NQ_GAVE_UP;
    }
    return APPEND(search->cubes, search->tree.cube) ? search_cubes(search, work, cut, job, choices)
                                                    : NQ_NO_MEMORY;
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
    search->graph.kernel = nqi_weigher_named(job->options->engine);
    const nq_status status = nqi_lay_out(&search->graph, geometry, position, &search->tree.cube)
                                 ? search_if_crowded(search, work, job, choices)
                                 : NQ_GAVE_UP;
    free(room);
    free(search->cubes.at);
    free(search);
    return status;
}

nq_status nqi_suits_weights(const Geometry *geometry, const Position *position, bool *suits) {
    WeighedSearch *const search = calloc(1, sizeof *search);
    void *room = NULL;
    Workspace *const work =
        search != NULL ? nqi_workspace_in(&room, &search->graph, (Poll){0}) : NULL;
    if (work != NULL) {
        search->graph.kernel = nqi_weigher_named(NULL);
        *suits = nqi_lay_out(&search->graph, geometry, position, &search->tree.cube) &&
                 nqi_converge(work, &search->tree.cube, FIRST_SWEEPS) && nqi_is_crowded(work);
    }
    free(room);
    free(search);
    return work != NULL ? NQ_OK : NQ_NO_MEMORY;
}
