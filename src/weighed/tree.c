/* Ways through the tree of a cube: all of it, or a sample. */
#include "weighed/tree.h"

/* A child has about 2^promise * share completions. Its tree grows as about this power of that,
 * which makes for the steadiest estimate; a beam does best with nearly only the likeliest. */
static const double POWERS[] = {[FOR_SIZE] = 0.45, [FOR_COMPLETIONS] = 4};

enum { PLANTED = THRESHOLD(256, 3) }; /* roots at a time */

/* A child that is yet to be made. */
typedef struct {
    Chance chance;
    uint32_t parent;
    Move move;
    float promise;
} Child;

typedef ARRAY_OF(Child) Children;

/* Weighs nodes, and lists their children in order. */
static void expand(Workspace *work, NodeSlot *nodes, uint32_t count, Children *children) {
    const Graph *const graph = work->graph;
    const uint32_t lanes = graph->kernel->lanes;
    children->count = 0;
    for (uint32_t first = 0; first < count && goes_on(work, 0); first += lanes) {
        const uint32_t some = count - first < lanes ? count - first : lanes;
        uint32_t alive =
            graph->kernel->weigh(work, nodes + (size_t)first * graph->slots, some, NODE_SWEEPS);
        for (; alive != 0; alive &= alive - 1) {
            const uint32_t lane = lowest_bit(alive);
            Moves moves;
            nqi_moves(work, lane, (uint32_t)work->best_line[lane], &moves);
            for (uint32_t i = 0; i < moves.count; ++i) {
                has_memory(work,
                           APPEND(*children,
                                  (Child){{0, 1}, first + lane, moves.at[i], work->promise[lane]}));
            }
        }
    }
}

/* Makes the children into nodes from number `first` on. */
static void bear(Workspace *work, const NodeSlot *parents, const Children *children, Buffer *nodes,
                 size_t first) {
    const size_t slots = work->graph->slots;
    if (!has_memory(work,
                    buffer_reserve(nodes, first + children->count, slots * sizeof(NodeSlot)))) {
        return;
    }
    for (size_t i = 0; i < children->count; ++i) {
        const Child *const child = &children->at[i];
        work->graph->kernel->play(work, parents + child->parent * slots, child->move,
                                  (NodeSlot *)nodes->data + (first + i) * slots);
    }
}

static uint32_t roots_of(const Tree *tree) { return tree->by_sets ? tree->sets.list.count : 1; }

/* Weighs nodes, and keeps those that are not refuted, each beside its child. */
static void sift(Workspace *work, NodeSlot *nodes, Children *children, uint32_t sweeps) {
    const Weigher *const kernel = work->graph->kernel;
    const size_t slots = work->graph->slots;
    uint32_t kept = 0;
    for (uint32_t first = 0; first < children->count && goes_on(work, 0); first += kernel->lanes) {
        const uint32_t some =
            children->count - first < kernel->lanes ? children->count - first : kernel->lanes;
        for (uint32_t alive = kernel->weigh(work, nodes + first * slots, some, sweeps); alive != 0;
             alive &= alive - 1) {
            const uint32_t i = first + lowest_bit(alive);
            memmove(nodes + kept * slots, nodes + i * slots, slots * sizeof *nodes);
            children->at[kept++] = children->at[i];
        }
    }
    children->count = kept;
}

/* Makes some of the roots into nodes. Sets are far from the cube's weights, so they get sweeps
 * of their own, which refute most. Returns the nodes that this stands for. */
static double plant(Workspace *work, const Tree *tree, uint32_t first, uint32_t count,
                    Buffer *nodes, Children *roots) {
    const size_t slots = work->graph->slots;
    double size = 0;
    roots->count = 0;
    if (!has_memory(work, buffer_reserve(nodes, count, slots * sizeof(NodeSlot)) &&
                              buffer_reserve(&roots->buffer, count, sizeof(Child)))) {
        return 0;
    }
    for (; roots->count < count; ++roots->count) {
        NodeSlot *const node = memcpy((NodeSlot *)nodes->data + roots->count * slots,
                                      tree->cube.node, slots * sizeof *node);
        const Set *const set = tree->by_sets ? &tree->sets.list.at[first + roots->count] : NULL;
        roots->at[roots->count] =
            (Child){.chance.stands_for = set != NULL ? set->chance.stands_for : 1};
        if (set != NULL) {
            nqi_apply_set(work->graph, &tree->sets, set, node);
        }
    }
    for (uint32_t sweeps = NODE_SWEEPS; tree->by_sets && sweeps <= 2 * NODE_SWEEPS; sweeps *= 2) {
        for (uint32_t i = 0; i < roots->count; ++i) {
            size += roots->at[i].chance.stands_for * sweeps / NODE_SWEEPS;
        }
        work->nodes += roots->count * sweeps / NODE_SWEEPS;
        sift(work, nodes->data, roots, sweeps);
    }
    return size;
}

/* It takes as many nodes at a time as the widest kernel, so that all meet the same solution first.
 */
bool nqi_exhaust(Workspace *work, Tree *tree, uint64_t most_nodes) {
    const size_t slots = work->graph->slots;
    const uint32_t roots = roots_of(tree);
    NodeSlot *const batch = work->batch;
    Buffer stack = {0};
    Children children = {0};
    uint32_t planted = 0;
    size_t waiting = 0;
    work->graph->kernel->take_up(work, &tree->cube);
    while ((waiting > 0 || planted < roots) && work->nodes < most_nodes && goes_on(work, 0)) {
        if (waiting == 0) {
            const uint32_t some = (uint32_t)(roots - planted < PLANTED ? roots - planted : PLANTED);
            plant(work, tree, planted, some, &stack, &children);
            waiting = children.count;
            planted += some;
            continue;
        }
        const size_t count = waiting < MAX_LANES ? waiting : MAX_LANES;
        waiting -= count;
        memcpy(batch, (NodeSlot *)stack.data + waiting * slots, count * slots * sizeof *batch);
        expand(work, batch, (uint32_t)count, &children);
        bear(work, batch, &children, &stack, waiting);
        waiting += children.count;
        work->nodes += count;
    }
    free(stack.data);
    free(children.at);
    return waiting == 0 && planted == roots;
}

static void stake_claims(Children *children, const Children *parents, Aim aim) {
    float best = -FLT_MAX;
    for (uint32_t i = 0; i < children->count; ++i) {
        best = children->at[i].promise > best ? children->at[i].promise : best;
    }
    for (uint32_t i = 0; i < children->count; ++i) {
        Child *const child = &children->at[i];
        const double logarithm =
            (double)(child->promise - best) + rough_log_of((double)child->move.share);
        child->chance.stands_for =
            aim == FOR_SIZE ? parents->at[child->parent].chance.stands_for : 1;
        child->chance.claim = child->chance.stands_for * rough_power(logarithm * POWERS[aim]);
    }
}

bool nqi_sample_tree(Workspace *work, Tree *tree, Aim aim, uint32_t width, Random *random) {
    Buffer nodes[2] = {{0}};
    Children levels[2] = {0};
    bool is_whole = !tree->by_sets || tree->sets.is_whole;
    work->graph->kernel->take_up(work, &tree->cube);
    double size = 1 + plant(work, tree, 0, roots_of(tree), &nodes[0], &levels[1]);
    for (uint32_t now = 0, count = levels[1].count; count > 0 && goes_on(work, count); now ^= 1) {
        Children *const children = &levels[now];
        expand(work, nodes[now].data, count, children);
        stake_claims(children, &levels[now ^ 1], aim);
        for (uint32_t i = 0; i < children->count; ++i) {
            size += children->at[i].chance.stands_for;
        }
        if (children->count > width) {
            is_whole = false;
            children->count =
                nqi_thin_out(children->at, sizeof(Child), children->count, width, random);
        }
        bear(work, nodes[now].data, children, &nodes[now ^ 1], 0);
        count = children->count;
    }
    /* NOLINTBEGIN(clang-analyzer-unix.Malloc): it does not see that `at` is the buffer */
    free(nodes[0].data);
    free(nodes[1].data);
    free(levels[0].at);
    free(levels[1].at);
    tree->size = aim == FOR_SIZE ? size : tree->size;
    return !is_whole;
    /* NOLINTEND(clang-analyzer-unix.Malloc) */
}
