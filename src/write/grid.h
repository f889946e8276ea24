/* Boards as text, square by square: solved, or as they were given. */
#ifndef NQ_WRITE_GRID_H
#define NQ_WRITE_GRID_H

#include "board/board.h"
#include "write/output.h"

/* NQ_FORMAT_PLAIN, UNICODE or UNICODE_COLOUR. With `columns` NULL, it shows the board's own queens.
 */
void nqi_write_grid(Output *output, const nq_board *board, const uint32_t *columns,
                    nq_format format);

/* The board's own queens. */
void nqi_write_fen(Output *output, const nq_board *board);

#endif
