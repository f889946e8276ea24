/* The top of the tree: the cuts, which make a position into a few cubes. */
#ifndef NQ_WEIGHED_CUT_H
#define NQ_WEIGHED_CUT_H

#include "weighed/weights.h"

/* This line and the later ones of its direction are beyond the cut. There may be none. */
typedef struct {
    Direction direction;
    uint32_t line;
} Cut;

typedef ARRAY_OF(Cube) Cubes;

/* These two are for the whole position, straight after it has converged. The first says whether the
 * diagonals hold the queens back enough for weights to pay. */
bool nqi_is_crowded(const Workspace *work);
Cut nqi_first_cut(const Workspace *work);

/* In the other direction, by a cube of the first cut that has its face. */
Cut nqi_second_cut(const Graph *graph, const Cube *cube);

/* Makes a cut. Each cube gives way to one for each number of queens beyond it that is not refuted.
 */
void nqi_cut(Workspace *work, Graph *graph, Cut cut, Cubes *cubes);

#endif
