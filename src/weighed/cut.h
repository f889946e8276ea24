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

enum { CUT_SWEEPS = 60 }; /* they are cheaper than Newton's method for most cubes that fail */

/* The queens that the shares put beyond a cut that is not made yet, to the nearest whole one. */
int32_t nqi_load_beyond(Workspace *work, Cut cut, Cube *cube);

/* For the first band of a direction that has just been cut: a copy of a cube in which both halves
 * have its ceiling, and the queens of each. */
void nqi_halve_band(const Graph *graph, uint32_t band, const Cube *whole, Cube *cube);
void nqi_share_queens(const Graph *graph, uint32_t band, int32_t beyond, NodeSlot *node);

/* Makes a cut. Each cube gives way to one for each number of queens beyond it that is not refuted.
 */
void nqi_cut(Workspace *work, Graph *graph, Cut cut, Cubes *cubes);

#endif
