/* Draws boards as one SVG picture, with shapes alone so that it needs no font. */
#ifndef NQ_WRITE_SVG_H
#define NQ_WRITE_SVG_H

#include "board/board.h"
#include "write/output.h"

enum { SVG_MAX_BOARDS = 1000 };

/* `solutions` holds n columns for each of `count` boards, at least one. */
void nqi_svg(Output *output, const nq_board *board, const uint32_t *solutions, uint32_t count);

#endif
