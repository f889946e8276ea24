/* A tree as a proof has it, depth first. A kernel wants many nodes at once, so they wait in a queue
 * in the order of the proof, and the earliest that are not weighed yet are weighed together. */
#include "prove/weighing.h"

enum { SET_WEIGHINGS = 4 }; /* a set is far from the cube's weights */

typedef struct Entry Entry;

/* A node, whose children follow it in the queue once it is weighed. */
struct Entry {
    Entry *next;
    uint32_t weighings; /* that it has yet to get */
    uint32_t ends;      /* of cases that end after it */
    const Set *set;     /* if it is the root of one */
    Move move;          /* otherwise that to it, unless it is the cube itself */
    NodeSlot node[];
};

typedef struct {
    Weighing *weighing;
    Tree *tree;
    Entry *first;
    Entry *spare;
    uint32_t planted; /* sets */
} Queue;

/* Puts a new entry into the queue at that link. NULL without memory. */
static Entry *insert(Queue *queue, Entry **link) {
    Workspace *const work = queue->weighing->work;
    Entry *const entry = queue->spare != NULL
                             ? queue->spare
                             : malloc(sizeof *entry + work->graph->slots * sizeof(NodeSlot));
    if (!has_memory(work, entry != NULL)) {
        return NULL;
    }
    queue->spare = queue->spare != NULL ? entry->next : NULL;
    entry->next = *link;
    entry->weighings = entry->ends = 1;
    entry->set = NULL;
    return *link = entry;
}

static Entry *plant(Queue *queue, Entry **link) {
    const Graph *const graph = &queue->weighing->graph;
    const Tree *const tree = queue->tree;
    Entry *const root =
        queue->planted < (tree->by_sets ? tree->sets.list.count : 1) ? insert(queue, link) : NULL;
    if (root == NULL) {
        return NULL;
    }
    memcpy(root->node, tree->cube.node, graph->slots * sizeof(NodeSlot));
    root->move.line = MAX_WEIGHED;
    root->ends = tree->by_sets;
    if (tree->by_sets) {
        root->set = &tree->sets.list.at[queue->planted];
        root->weighings = SET_WEIGHINGS;
        nqi_apply_set(graph, &tree->sets, root->set, root->node);
    }
    ++queue->planted;
    return root;
}

/* The last child takes over the ends of its parent. */
static void branch(Queue *queue, Entry *parent, uint32_t lane) {
    Workspace *const work = queue->weighing->work;
    Moves moves;
    nqi_moves(work, lane, (uint32_t)work->best_line[lane], &moves);
    for (uint32_t i = 0; i < moves.count; ++i) {
        Entry *const child = insert(queue, &parent->next);
        if (child != NULL) {
            child->move = moves.at[i];
            child->ends += parent->ends;
            parent->ends = 0;
            work->graph->kernel->play(work, parent->node, child->move, child->node);
        }
    }
}

static void weigh_earliest(Queue *queue) {
    Workspace *const work = queue->weighing->work;
    const size_t slots = work->graph->slots;
    Entry *batch[MAX_LANES];
    uint32_t count = 0;
    for (Entry **link = &queue->first;
         count < work->graph->kernel->lanes && (*link != NULL || plant(queue, link) != NULL);
         link = &(*link)->next) {
        if ((*link)->weighings > 0) {
            memcpy(work->batch + count * slots, (*link)->node, slots * sizeof(NodeSlot));
            batch[count++] = *link;
        }
    }
    const uint32_t alive =
        count > 0 ? work->graph->kernel->weigh(work, work->batch, count, NODE_SWEEPS) : 0;
    for (uint32_t lane = 0; lane < count; ++lane) {
        const bool is_alive = (alive >> lane & 1) != 0;
        memcpy(batch[lane]->node, work->batch + lane * slots, slots * sizeof(NodeSlot));
        batch[lane]->weighings = is_alive ? batch[lane]->weighings - 1 : 0;
        if (is_alive && batch[lane]->weighings == 0) {
            branch(queue, batch[lane], lane);
        }
    }
}

void nqi_write_set(const Weighing *weighing, const Sets *sets, const Set *set) {
    LineBits empty;
    nqi_empty_lines(sets, set, empty);
    nqi_put_word(weighing->prover->writer, "set");
    for (uint32_t w = 0; w < MAX_WEIGHED / 64; ++w) {
        for (; empty[w] != 0; empty[w] &= empty[w] - 1) {
            nqi_write_line(weighing, 64 * w + lowest_bit(empty[w]));
        }
    }
    nqi_put_word(weighing->prover->writer, "\n");
}

static void write_entry(Queue *queue, const Entry *entry) {
    Weighing *const weighing = queue->weighing;
    Writer *const writer = weighing->prover->writer;
    if (entry->set != NULL) {
        nqi_write_set(weighing, &queue->tree->sets, entry->set);
    } else if (entry->move.line != MAX_WEIGHED) {
        nqi_write_move(weighing, entry->move);
    }
    nqi_write_floats(weighing, &queue->tree->cube, entry->node);
    for (uint32_t i = 0; i < entry->ends; ++i) {
        nqi_put_word(writer, "end\n");
    }
}

/* A set with its empty diagonals at hand. */
typedef struct {
    LineBits empty;
    Set set;
} KeyedSet;

/* The checker's order: of two sets, that which has the first diagonal of their difference empty. */
static int by_first_difference(const void *a, const void *b) {
    const uint64_t *const empty[2] = {a, b};
    for (uint32_t w = 0; w < MAX_WEIGHED / 64; ++w) {
        const uint64_t difference = empty[0][w] ^ empty[1][w];
        if (difference != 0) {
            return (empty[0][w] >> lowest_bit(difference) & 1) != 0 ? -1 : 1;
        }
    }
    return 0;
}

static void sort_sets(Workspace *work, Sets *sets) {
    KeyedSet *const keyed = malloc(((size_t)sets->list.count + 1) * sizeof *keyed);
    if (!has_memory(work, keyed != NULL)) {
        return;
    }
    for (uint32_t i = 0; i < sets->list.count; ++i) {
        keyed[i].set = sets->list.at[i];
        nqi_empty_lines(sets, &keyed[i].set, keyed[i].empty);
    }
    qsort(keyed, sets->list.count, sizeof *keyed, by_first_difference);
    for (uint32_t i = 0; i < sets->list.count; ++i) {
        sets->list.at[i] = keyed[i].set;
    }
    free(keyed);
}

static void free_entries(Entry *entry) {
    while (entry != NULL) {
        Entry *const next = entry->next;
        free(entry);
        entry = next;
    }
}

void nqi_write_tree(Weighing *weighing, Tree *tree) {
    Workspace *const work = weighing->work;
    Queue queue = {weighing, .tree = tree};
    if (tree->by_sets) {
        sort_sets(work, &tree->sets);
        nqi_put_word(weighing->prover->writer, "sets\n");
    }
    work->graph->kernel->take_up(work, &tree->cube);
    for (weigh_earliest(&queue); queue.first != NULL && goes_on(work, work->graph->kernel->lanes);
         weigh_earliest(&queue)) {
        while (queue.first != NULL && queue.first->weighings == 0) {
            Entry *const done = queue.first;
            write_entry(&queue, done);
            queue.first = done->next;
            done->next = queue.spare;
            queue.spare = done;
        }
    }
    free_entries(queue.first);
    free_entries(queue.spare);
}
