/* What all the SVG pictures are made of. A board is drawn from (0, 0), in squares of SQUARE units.
 */
#ifndef NQ_WRITE_SVG_PARTS_H
#define NQ_WRITE_SVG_PARTS_H

#include "board/board.h"
#include "write/write.h"

enum { SQUARE = 20, MARGIN = 10 };

/* Opens the picture, and defines the shape "queen". The title is the caller's own plain text. */
void nqi_svg_open(Output *output, uint32_t width, uint32_t height, const char *title);

/* How far the coordinates reach to the left of a board and above it. */
uint32_t nqi_svg_label_room(uint32_t n);

/* Draws the coordinates, the blocked squares, and the board's own queens. */
void nqi_svg_marks(Output *output, const nq_board *board, bool one_based);

void nqi_svg_queen(Output *output, Square square);

#endif
