/* The readers of the three forms of a puzzle. */
#ifndef NQ_READ_PUZZLE_H
#define NQ_READ_PUZZLE_H

#include "base/message.h"
#include "board/board.h"

/* A whole file in memory, as read/input.h spells it. */
typedef struct {
    const nq_options *options;
    const char *name;
    char *text; /* ends in a newline and a zero byte; a reader may change it */
    size_t length;
    nq_board *board; /* what has been read; the caller frees it even after a failure */
} PuzzleText;

nq_status nqi_read_puzzle(nq_source source, const nq_options *options, nq_board **board);

/* The line of the file that `at` points into. */
Where nqi_where_in(const PuzzleText *puzzle, const char *at);

/* Makes the board, or says why n is no size. */
nq_status nqi_start_board(PuzzleText *puzzle, uint64_t n, const char *at);

/* Whether the text sets one of the lists of a CSPLib parameter file. */
bool nqi_is_csplib(const PuzzleText *puzzle);

nq_status nqi_read_csplib(PuzzleText *puzzle);

/* Returns NQ_NO_SOLUTION, and says nothing, if no line could be a row. It leaves the text with a
 * zero byte in place of each newline. */
nq_status nqi_read_grid(PuzzleText *puzzle);

#endif
