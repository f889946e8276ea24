/* Draws boards as one SVG picture, with shapes alone so that it needs no font. */
#ifndef NQ_TEXT_SVG_H
#define NQ_TEXT_SVG_H

#include "backtrack/board.h"
#include "text/output.h"

enum { SVG_MAX_BOARDS = 1000 };

/* `solutions` holds n columns for each of `count` boards, at least one. */
void nqi_svg(Output *output, const nq_board *board, const uint32_t *solutions, uint32_t count);

#endif
