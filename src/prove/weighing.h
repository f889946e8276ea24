/* What the parts of a proof by weights share. */
#ifndef NQ_PROVE_WEIGHING_H
#define NQ_PROVE_WEIGHING_H

#include "prove/prove.h"
#include "weighed/tree.h"

typedef struct {
    Prover *prover;
    const Position *position;
    Workspace *work; /* its recorder writes all that weights show, while it has one */
    Recorder recorder;
    Graph graph;
    int64_t written[MAX_SLOTS]; /* the checker's weight of each line and band */
} Weighing;

static inline Direction direction_of(const Graph *graph, uint32_t line) {
    return (Direction)((line >= graph->starts[COLUMN]) + (line >= graph->starts[FIRST_BAND]) +
                       (line >= graph->starts[band_of(FALLING)]));
}

/* ---- steps.c ---- */

/* A recorder's two calls, for a Weighing. */
void nqi_write_floats(void *context, const Cube *cube, const NodeSlot *node);
void nqi_write_integers(void *context, const Options *options, const int64_t *weights);

void nqi_write_line(const Weighing *weighing, uint32_t line);

/* The step that tries a move. */
void nqi_write_move(const Weighing *weighing, Move move);

/* ---- nodes.c ---- */

void nqi_write_set(const Weighing *weighing, const Sets *sets, const Set *set);

/* Refutes a tree whose sets, if it goes by them, are listed whole. It sorts those. */
void nqi_write_tree(Weighing *weighing, Tree *tree);

#endif
