/* What the search does with one cube: it tries beams, chooses between the cube's own tree and those
 * of its sets, splits it, or exhausts it. */
#include "weighed/tree.h"

enum {
    FEW_ROWS = THRESHOLD(36, 6),    /* up to here most trees have so few nodes */
    FEW_NODES = THRESHOLD(5000, 4), /* that Newton's method would take longer */
    LEAST_WIDTH = THRESHOLD(64, 2), /* of an estimate, */
    MOST_WIDTH = THRESHOLD(512, 4),
    NODES_PER_WIDTH = 2000,            /* and of a tree, for one more */
    MOST_SETS = THRESHOLD(1 << 18, 6), /* to exhaust at once */
    LARGE = THRESHOLD(200000, 16),     /* nodes */
};

/* A sample of sets tends to miss the many unlikely ones, so the estimate of their trees is low. */
static const double SETS_HANDICAP = THRESHOLD(2, 0.05);

/* Nodes times their squares, in about half a minute. A longer branch is split after all. */
static const double LONGEST_VISIT = THRESHOLD(5e9, 2000);

/* The sets become the roots, if it finds any. Like the next, it returns whether the tree is open.
 */
static bool list_sets(Workspace *work, Tree *tree, uint32_t most, Random *random) {
    Sets *const sets = &tree->sets;
    nqi_list_sets(work, &tree->cube, most, random, sets);
    tree->by_sets = sets->list.count > 0;
    if (sets->is_whole && sets->list.count == 1) {
        nqi_apply_set(work->graph, sets, sets->list.at, tree->cube.node);
        return settle_cube(work, &tree->cube);
    }
    return goes_on(work, 0) && (tree->by_sets || !sets->is_whole);
}

static bool sample(Workspace *work, Tree *tree, Aim aim, uint32_t width, Random *random) {
    return width == 0 || (nqi_sample_tree(work, tree, aim, width, random) && goes_on(work, 0));
}

static bool beam_search(Workspace *work, Tree *tree, double width, Random *random) {
    return sample(work, tree, FOR_COMPLETIONS, (uint32_t)(width + random_fraction(random)), random);
}

bool nqi_first_beam(Workspace *work, Tree *tree, double width, Random *random) {
    const uint32_t rows = work->graph->starts[COLUMN];
    return beam_search(work, tree, width, random) &&
           (rows > FEW_ROWS || !nqi_exhaust(work, tree, work->nodes + FEW_NODES));
}

bool nqi_beam_from_sets(Workspace *work, Tree *tree, double width, Random *random) {
    return list_sets(work, tree, 2 + 2 * (uint32_t)width, random) &&
           (!tree->by_sets || beam_search(work, tree, width, random));
}

static bool compare_roots(Workspace *work, Tree *tree, uint32_t width, Random *random) {
    tree->size = DBL_MAX / 4;
    if (!list_sets(work, tree, 2 * width, random) ||
        (tree->by_sets && !sample(work, tree, FOR_SIZE, width, random))) {
        return false;
    }
    const double by_sets = tree->size;
    tree->by_sets = false;
    const bool is_open = sample(work, tree, FOR_SIZE, width, random);
    tree->by_sets = by_sets * SETS_HANDICAP < tree->size;
    tree->size = tree->by_sets ? by_sets : tree->size;
    return is_open;
}

/* A narrow estimate can be out by ten times, and a wrong choice of the sets is the dearer
 * one. So they must win twice. */
bool nqi_choose_roots(Workspace *work, Tree *tree, Random *random) {
    if (!compare_roots(work, tree, LEAST_WIDTH, random)) {
        return false;
    }
    const double width = LEAST_WIDTH + tree->size / NODES_PER_WIDTH;
    return !tree->by_sets || tree->size < LARGE ||
           compare_roots(work, tree, width < MOST_WIDTH ? (uint32_t)width : MOST_WIDTH, random);
}

/* Returns whether the tree is still open. */
static bool hunt(Workspace *work, Tree *tree, Visit *visit) {
    const bool has_both = !tree->by_sets;
    const double width = visit->hunt / queens_left(work->graph, tree->cube.node) / (1 + has_both);
    return (!has_both || beam_search(work, tree, width, &visit->random)) &&
           nqi_beam_from_sets(work, tree, width, &visit->random);
}

/* Whether that is the end of the tree. If not, the tree is larger than a visit. */
static bool exhaust(Workspace *work, Tree *tree) {
    const double most_nodes = LONGEST_VISIT / work->graph->squares;
    if (tree->size > most_nodes) {
        return false;
    }
    const bool needs_sets = tree->by_sets;
    if (needs_sets && !list_sets(work, tree, MOST_SETS, NULL)) {
        return true;
    }
    tree->by_sets = needs_sets;
    tree->size = most_nodes;
    return ((!needs_sets || tree->sets.is_whole) &&
            nqi_exhaust(work, tree, work->nodes + (uint64_t)most_nodes)) ||
           !goes_on(work, 0);
}

/* A large branch is probed first, and chooses its roots afresh. */
static void split(Workspace *work, Tree *tree, Visit *visit) {
    const bool was_by_sets = tree->by_sets;
    Steps steps = {0};
    bool is_open = true;
    if (tree->size > LARGE) {
        nqi_probe(work, &tree->cube, &steps);
        is_open = (steps.count == 0 || settle_cube(work, &tree->cube)) &&
                  nqi_choose_roots(work, tree, &visit->random);
    } else if (tree->by_sets) {
        is_open = list_sets(work, tree, 2 * LEAST_WIDTH, &visit->random);
    }
    if (tree->by_sets != was_by_sets) {
        steps.at[steps.count++] = step_of(ROOTS_STEP, tree->by_sets);
    }
    if (is_open) {
        nqi_split_tree(work, tree, &steps, visit);
    }
}

void nqi_visit_tree(Workspace *work, Tree *tree, Visit *visit) {
    if (visit->action == HUNT) {
        visit->stays = hunt(work, tree, visit);
    } else if (visit->action == SPLIT || !exhaust(work, tree)) {
        split(work, tree, visit);
    }
}
