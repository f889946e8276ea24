/* The top of a tree by weights, as weighed/search.c goes through it, but in one piece: the cuts,
 * the probes, and the splits of what is large. It tries each means in silence first. */
#include "prove/weighing.h"

#include "weighed/cut.h"

enum {
    MAX_SETS_SIZE = 256, /* of a board on which the checker lists them */
    MOST_SETS = THRESHOLD(1 << 17, 6),
    LARGE = THRESHOLD(400000, 16), /* nodes */
};

static void refute_cube(Weighing *weighing, const Cube *cube, uint32_t cuts);

static void end_case(const Weighing *weighing) { nqi_put_word(weighing->prover->writer, "end\n"); }

/* The checker counts the queens that were placed before the position too. */
static int32_t placed_beyond(const Weighing *weighing, Cut cut) {
    const Geometry *const geometry = weighing->prover->geometry;
    int32_t count = 0;
    for (Line row = 0; row < geometry->size; ++row) {
        const Square queen =
            open_square(geometry->givens, ROW, row, weighing->position->choice[row]);
        count +=
            !has_bit(weighing->position->open, row) &&
            line_through(weighing->graph.n, queen, cut.direction) >= weighing->graph.name[cut.line];
    }
    return count;
}

/* Outwards from the load, so that the weights that refute one number go on to the next. */
static void refute_by_cut(Weighing *weighing, Cube *whole, Cut cut, uint32_t cuts) {
    Writer *const writer = weighing->prover->writer;
    Workspace *const work = weighing->work;
    Graph *const graph = &weighing->graph;
    const uint32_t band = band_of(cut.direction);
    Cube *const cube = malloc(sizeof *cube);
    if (cube == NULL) {
        work->status = NQ_NO_MEMORY;
        return;
    }
    const int32_t placed = placed_beyond(weighing, cut);
    const int32_t load = placed + nqi_load_beyond(work, cut, whole);
    const int32_t most = (int32_t)weighing->prover->geometry->size;
    nqi_put_word(writer, "cut");
    nqi_write_line(weighing, cut.line);
    nqi_put_word(writer, "\n");
    graph->starts[band + 1] = cut.line;
    for (int32_t i = 0; i <= most && goes_on(work, 0); ++i) {
        const int32_t queens = load + i <= most ? load + i : most - i;
        if (queens == load || queens == load - 1) {
            nqi_halve_band(graph, band, whole, cube);
        }
        memcpy(cube->free, whole->free, sizeof cube->free);
        nqi_share_queens(graph, band, queens - placed, cube->node);
        nqi_put_word(writer, "beyond");
        nqi_put_number(writer, 0, queens);
        nqi_put_word(writer, "\n");
        if (queens >= placed && queens - placed <= (int32_t)graph->starts[COLUMN] &&
            nqi_converge(work, cube, CUT_SWEEPS)) {
            refute_cube(weighing, cube, cuts + 1);
        }
        end_case(weighing);
    }
    graph->starts[band + 1] = graph->starts[band + 2];
    free(cube);
}

typedef bool Means(Workspace *work, Tree *tree, double width, Random *random);

/* Tries a means on a copy of the cube, and keeps only what it has chosen. Returns whether the tree
 * is still open after it. */
static bool in_silence(Weighing *weighing, Tree *tree, Means *means) {
    Cube *const saved = malloc(sizeof *saved);
    if (saved == NULL) {
        weighing->work->status = NQ_NO_MEMORY;
        return false;
    }
    *saved = tree->cube;
    weighing->work->recorder = NULL;
    const bool is_open = means(weighing->work, tree, FIRST_WIDTH, &(Random){weighing->work->nodes});
    weighing->work->recorder = &weighing->recorder;
    tree->cube = *saved;
    free(saved);
    return is_open;
}

/* An estimate can be a thousand times too low, and what has been written cannot be taken back. So a
 * tree of the cube's own counts as small only when it has been searched. */
static bool choose_roots(Workspace *work, Tree *tree, double width, Random *random) {
    (void)width;
    const bool is_open = nqi_choose_roots(work, tree, random);
    if (is_open && !tree->by_sets && tree->size <= LARGE &&
        !nqi_exhaust(work, tree, work->nodes + 2ULL * LARGE)) {
        tree->size = 2. * LARGE;
    }
    return is_open;
}

/* Whether the checker can have the tree's sets, which are then listed. */
static bool list_sets(Weighing *weighing, Tree *tree) {
    tree->sets.is_whole = false;
    if (weighing->graph.n <= MAX_SETS_SIZE) {
        nqi_list_sets(weighing->work, &tree->cube, MOST_SETS, NULL, &tree->sets);
    }
    return tree->by_sets = tree->sets.is_whole;
}

/* Refutes the child of a step, or for a full diagonal, the rest of the case. */
static void refute_child(Weighing *weighing, const Cube *cube, uint32_t step) {
    Workspace *const work = weighing->work;
    Cube *const child = malloc(sizeof *child);
    if (child == NULL) {
        work->status = NQ_NO_MEMORY;
        return;
    }
    *child = *cube;
    if (kind_of(step) != FULL_STEP) {
        nqi_write_move(weighing, nqi_move_of(work->graph, step));
    }
    if (nqi_take_step(work, child, step)) {
        refute_cube(weighing, child, 2);
    }
    if (kind_of(step) != FULL_STEP) {
        end_case(weighing);
    }
    free(child);
}

/* Returns whether the probes have found a full diagonal. */
static bool probe(Weighing *weighing, Tree *tree) {
    Workspace *const work = weighing->work;
    LineBits full;
    Steps steps = {0};
    memcpy(full, tree->cube.full, sizeof full);
    work->recorder = NULL;
    nqi_probe(work, &tree->cube, &steps);
    work->recorder = &weighing->recorder;
    memcpy(tree->cube.full, full, sizeof full);
    for (uint32_t i = 0; i < steps.count && goes_on(work, 0); ++i) {
        refute_child(weighing, &tree->cube, step_of(EMPTY_STEP, steps.at[i] % STEP_VALUES));
        nqi_take_step(work, &tree->cube, steps.at[i]);
    }
    return steps.count > 0;
}

/* The successors come with the likeliest first, and so with a full diagonal before its being empty.
 */
static void split(Weighing *weighing, Tree *tree) {
    Visit visit = {0};
    nqi_split_tree(weighing->work, tree, &(Steps){0}, &visit);
    for (uint32_t i = visit.successors.count; i-- > 0 && goes_on(weighing->work, 0);) {
        refute_child(weighing, &tree->cube, visit.successors.at[i]->steps[0]);
    }
    nqi_free_visit(&visit);
}

/* Where only one set is left, the search has just applied it, and the proof must name it. Returns
 * whether that was so. */
static bool refute_by_only_set(Weighing *weighing, Tree *tree) {
    if (!tree->sets.is_whole || tree->sets.list.count != 1) {
        return false;
    }
    Tree *const child = calloc(1, sizeof *child);
    if (child == NULL) {
        weighing->work->status = NQ_NO_MEMORY;
        return true;
    }
    child->cube = tree->cube;
    bool is_only = list_sets(weighing, child) && child->sets.list.count == 1;
    if (is_only) {
        nqi_apply_set(&weighing->graph, &child->sets, child->sets.list.at, child->cube.node);
        is_only = memcmp(child->cube.node, tree->cube.node,
                         weighing->graph.slots * sizeof(NodeSlot)) != 0;
    }
    if (is_only) {
        nqi_put_word(weighing->prover->writer, "sets\n");
        nqi_write_set(weighing, &child->sets, child->sets.list.at);
        child->by_sets = false; /* sets are not nested */
        if (settle_cube(weighing->work, &child->cube)) {
            nqi_write_tree(weighing, child);
        }
        end_case(weighing);
    }
    free_sets(&child->sets);
    free(child);
    return is_only;
}

/* For a cube that has both cuts and its face. */
static void refute_tree(Weighing *weighing, Tree *tree) {
    bool is_open = in_silence(weighing, tree, choose_roots);
    if (is_open && tree->size > LARGE / 2. && probe(weighing, tree)) {
        if (!settle_cube(weighing->work, &tree->cube)) {
            return;
        }
        is_open = in_silence(weighing, tree, choose_roots);
    }
    if ((!is_open || tree->size <= LARGE) && refute_by_only_set(weighing, tree)) {
        return;
    }
    const bool wants_sets =
        is_open ? tree->by_sets
                : tree->by_sets || (tree->sets.is_whole && tree->sets.list.count == 0);
    if (wants_sets && !list_sets(weighing, tree) && is_open && weighing->graph.n <= MAX_SETS_SIZE) {
        nqi_list_sets(weighing->work, &tree->cube, FIRST_WIDTH, &(Random){0}, &tree->sets);
        tree->by_sets = true;
        split(weighing, tree);
    } else if (is_open && tree->size > LARGE && !tree->by_sets) {
        split(weighing, tree);
    } else {
        nqi_write_tree(weighing, tree);
    }
}

static void refute_cube(Weighing *weighing, const Cube *cube, uint32_t cuts) {
    Workspace *const work = weighing->work;
    Tree *const tree = calloc(1, sizeof *tree);
    if (tree == NULL) {
        work->status = NQ_NO_MEMORY;
        return;
    }
    tree->cube = *cube;
    if (cuts == 1 && !in_silence(weighing, tree, nqi_first_beam)) {
        nqi_write_tree(weighing, tree);
    } else if (settle_cube(work, &tree->cube) && goes_on(work, 0)) {
        const Cut cut = cuts == 1 ? nqi_second_cut(work->graph, &tree->cube) : (Cut){0};
        if (cuts == 1 && !in_silence(weighing, tree, nqi_beam_from_sets) &&
            list_sets(weighing, tree)) {
            nqi_write_tree(weighing, tree);
        } else if (cuts == 1 && cut.line < work->graph->starts[band_of(cut.direction) + 2]) {
            refute_by_cut(weighing, &tree->cube, cut, cuts);
        } else {
            refute_tree(weighing, tree);
        }
    }
    free_sets(&tree->sets);
    free(tree);
}

static bool should_stop(void *prover) { return !is_proving(prover); }

/* False if the position is not crowded. */
static bool refute_position(Weighing *weighing, Cube *whole) {
    Workspace *const work = weighing->work;
    if (!nqi_lay_out(&weighing->graph, weighing->prover->geometry, weighing->position, whole) ||
        (nqi_converge(work, whole, FIRST_SWEEPS) && !nqi_is_crowded(work))) {
        return false;
    }
    nqi_lay_out(&weighing->graph, weighing->prover->geometry, weighing->position, whole);
    work->recorder = &weighing->recorder;
    if (nqi_converge(work, whole, FIRST_SWEEPS)) {
        const Cut cut = nqi_first_cut(work);
        weighing->graph.sided = cut.direction;
        if (cut.line < weighing->graph.starts[GROUPS]) {
            refute_by_cut(weighing, whole, cut, 0);
        } else {
            refute_cube(weighing, whole, 1);
        }
    }
    return true;
}

bool nqi_refute_by_weight(Prover *prover, const Position *position) {
    Weighing *const weighing = calloc(1, sizeof *weighing);
    Cube *const whole = malloc(sizeof *whole);
    void *room = NULL;
    bool is_done = true;
    nq_status status = NQ_NO_MEMORY;
    if (weighing != NULL && whole != NULL &&
        (weighing->work = nqi_workspace_in(
             &room, &weighing->graph, (Poll){should_stop, prover, prover->poll.work})) != NULL) {
        weighing->prover = prover;
        weighing->position = position;
        weighing->recorder = (Recorder){nqi_write_floats, nqi_write_integers, weighing};
        weighing->graph.kernel = nqi_weigher_named(prover->options->engine);
        is_done = refute_position(weighing, whole);
        status = weighing->work->is_solved ? NQ_INTERNAL_FAULT : weighing->work->status;
    }
    prover->status = prover->status == NQ_OK ? status : prover->status;
    free(room);
    free(whole);
    free(weighing);
    return is_done;
}
