/* Draws in which every solution is exactly as likely as any other. */
#ifndef NQ_SAMPLE_UNIFORM_H
#define NQ_SAMPLE_UNIFORM_H

#include "search/taker.h"

/* As nq_solve() with NQ_UNIFORM, and options that have been read. */
nq_status nqi_draw_uniformly(const nq_board *board, const nq_options *options, Taker taker);

#endif
