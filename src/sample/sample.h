/* All that draws at random with known chances. */
#ifndef NQ_SAMPLE_SAMPLE_H
#define NQ_SAMPLE_SAMPLE_H

#include "board/givens.h"
#include "search/search.h"

/* ---- estimate.c ---- */

/* An estimate of a count, with an error that is measured between independent populations. */

/* Returns NQ_GAVE_UP as soon as it foresees a cost above `budget` nanoseconds, or if solutions are
 * too rare to sample. */
nq_status nqi_estimate(const Givens *givens, const nq_options *options, double within,
                       double budget, nq_approximation *result);

/* As nq_estimate(), for prepared givens: it counts where that is quicker. */
nq_status nqi_estimate_or_count(const Givens *givens, const nq_options *options, double within,
                                nq_approximation *result);

/* ---- uniform.c: draws in which every solution is exactly as likely as any other ---- */

/* As nq_solve() with NQ_UNIFORM, and options that have been read. */
nq_status nqi_draw_uniformly(const nq_board *board, const nq_options *options, Taker taker);

/* ---- generate.c: a new puzzle with one solution ---- */

enum { SMALLEST_PUZZLE = 4, LARGEST_PUZZLE = 32 };

/* The caller frees the board, whatever this returns. */
nq_status nqi_generate(uint32_t n, const nq_options *options, nq_board **board);

#endif
