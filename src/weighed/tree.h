/* The tree below a cube: ways through it, and ways to split it. */
#ifndef NQ_WEIGHED_TREE_H
#define NQ_WEIGHED_TREE_H

#include "weighed/sets.h"

/* It has a root for each of the cube's sets, or else the cube is its one root. */
typedef struct {
    Cube cube;
    bool by_sets;
    Sets sets;
    double size; /* in nodes, estimated */
} Tree;

/* ---- tree.c ---- */

/* Through all of it, depth first. False if the workspace came to `most_nodes` before the end. */
bool nqi_exhaust(Workspace *work, Tree *tree, uint64_t most_nodes);

/* Knuth's estimate of the size, from a fair sample; or a beam search, for completions. */
typedef enum { FOR_SIZE, FOR_COMPLETIONS } Aim;

/* A level at a time, with a sample of about `width` nodes of each. FOR_SIZE stores the size. False
 * if the sample was the whole tree, which is then done. */
bool nqi_sample_tree(Workspace *work, Tree *tree, Aim aim, uint32_t width, Random *random);

/* ---- visit.c ---- */

enum { FIRST_WIDTH = THRESHOLD(24, 1) }; /* of a beam */

/* These three return whether the tree is still open. The last two need a cube with its face. */

/* A beam search. With few rows to fill, it then tries to exhaust the tree. */
bool nqi_first_beam(Workspace *work, Tree *tree, double width, Random *random);

/* A beam from some of the likeliest sets. They lead a beam well, even where there are far too
 * many to exhaust. */
bool nqi_beam_from_sets(Workspace *work, Tree *tree, double width, Random *random);

/* Makes the sets the roots if that makes the tree smaller, and estimates its size. */
bool nqi_choose_roots(Workspace *work, Tree *tree, Random *random);

/* Carries out a visit's action on its branch, whose sets are not listed yet. */
void nqi_visit_tree(Workspace *work, Tree *tree, Visit *visit);

/* ---- split.c ---- */

/* The step of that kind for a diagonal. */
uint32_t nqi_diagonal_step(const Graph *graph, StepKind kind, uint32_t line);

/* The move of a queen or of an empty diagonal; or one on line MAX_WEIGHED, if the graph has none.
 */
Move nqi_move_of(const Graph *graph, uint32_t step);

/* Takes a cube one step down. False if that is plainly barren. */
bool nqi_take_step(Workspace *work, Cube *cube, uint32_t step);

enum { MOST_PROBED = MAX_OPEN };

/* What all the children of a split have in common, with room for their own step. */
typedef struct {
    uint32_t count;
    uint32_t at[MOST_PROBED + 2];
} Steps;

/* Tries to leave the diagonals beside the cuts empty. Where that fails in fractions, it marks them
 * as full, and adds the steps that say so. */
void nqi_probe(Workspace *work, Cube *cube, Steps *steps);

/* Makes some children that cover the tree the visit's successors, the likeliest first. */
void nqi_split_tree(Workspace *work, Tree *tree, Steps *steps, Visit *visit);

#endif
