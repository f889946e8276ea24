/* Ways through the tree of a cube: all of it, or a sample. */
#include "weighed/weights.h"

/* A child has about 2^promise * share completions. Its tree grows as about this power of that,
 * which makes for the steadiest projection; a hunt does best with nearly only the likeliest. */
static const double POWERS[] = {[FOR_SIZE] = 0.45, [FOR_COMPLETIONS] = 4};

/* A child that is yet to be made. */
typedef struct {
    uint32_t parent;
    Move move;
    float promise;
    double stands_for; /* so many nodes of its level */
    double claim;      /* to be in the sample */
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
                has_memory(work, APPEND(*children, (Child){first + lane, moves.at[i],
                                                           work->promise[lane], 1, 0}));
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

static bool start(Workspace *work, Cube *cube, Buffer *nodes, size_t room) {
    const size_t bytes = work->graph->slots * sizeof(NodeSlot);
    work->graph->kernel->take_up(work, cube);
    return has_memory(work, buffer_reserve(nodes, room, bytes)) &&
           memcpy(nodes->data, cube->node, bytes) != NULL;
}

/* It takes as many nodes at a time as the widest kernel, so that all meet the same solution first.
 */
bool nqi_exhaust(Workspace *work, Cube *cube, uint64_t most_nodes) {
    const size_t slots = work->graph->slots;
    Buffer stack = {0};
    Buffer batch = {0};
    Children children = {0};
    size_t count = start(work, cube, &batch, MAX_LANES);
    for (size_t waiting = 0; count > 0 && work->nodes < most_nodes;) {
        expand(work, batch.data, (uint32_t)count, &children);
        bear(work, batch.data, &children, &stack, waiting);
        if (!goes_on(work, count)) {
            break;
        }
        waiting += children.count;
        count = waiting < MAX_LANES ? waiting : MAX_LANES;
        waiting -= count;
        memcpy(batch.data, (NodeSlot *)stack.data + waiting * slots,
               count * slots * sizeof(NodeSlot));
    }
    free(stack.data);
    free(batch.data);
    free(children.at);
    return count == 0;
}

/* Keeps about `width` children, with chances in proportion to their claims, and makes each stand
 * for those that were dropped. Evenly spaced draws keep every region of the tree in the sample. */
static void thin_out(Children *children, uint32_t width, Random *random) {
    double sure = DBL_MAX; /* the claim that is kept for certain */
    for (uint32_t kept = 0, before = UINT32_MAX; kept != before;) {
        double rest = 0;
        before = kept;
        kept = 0;
        for (const Child *child = children->at; child < children->at + children->count; ++child) {
            kept += child->claim >= sure;
            rest += child->claim < sure ? child->claim : 0;
        }
        sure = kept < width && rest / (width - kept) < sure ? rest / (width - kept) : sure;
    }
    double draw = random_fraction(random);
    uint32_t count = 0;
    for (const Child *child = children->at; child < children->at + children->count; ++child) {
        const double chance = child->claim < sure ? child->claim / sure : 1;
        draw += chance;
        if (draw >= 1) {
            draw -= 1;
            children->at[count] = *child;
            children->at[count++].stands_for /= chance;
        }
    }
    children->count = count;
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
        child->stands_for =
            aim == FOR_SIZE && parents->count > 0 ? parents->at[child->parent].stands_for : 1;
        child->claim = child->stands_for * rough_power(logarithm * POWERS[aim]);
    }
}

bool nqi_sample_tree(Workspace *work, Cube *cube, Aim aim, uint32_t width, Random *random) {
    Buffer nodes[2] = {{0}};
    Children levels[2] = {0};
    double size = 1;
    bool is_whole = true;
    for (uint32_t count = start(work, cube, &nodes[0], 1), now = 0;
         count > 0 && goes_on(work, count); now ^= 1) {
        Children *const children = &levels[now];
        expand(work, nodes[now].data, count, children);
        stake_claims(children, &levels[now ^ 1], aim);
        for (uint32_t i = 0; i < children->count; ++i) {
            size += children->at[i].stands_for;
        }
        if (children->count > width) {
            is_whole = false;
            thin_out(children, width, random);
        }
        bear(work, nodes[now].data, children, &nodes[now ^ 1], 0);
        count = children->count;
    }
    for (size_t i = 0; i < 2; ++i) {
        free(nodes[i].data);
        free(levels[i].at);
    }
    cube->size = aim == FOR_SIZE ? size : cube->size;
    return !is_whole;
}
