/* A board made ready for a search: its queens as a state, and the lines that they leave open.
 *
 * Whoever is handed a `const Givens *` can change nothing of it. A search fills a state of its own,
 * from nqi_givens_state(). */
#ifndef NQ_BOARD_GIVENS_H
#define NQ_BOARD_GIVENS_H

#include "board/board.h"
#include "board/clash.h"

typedef struct {
    const nq_board *board;
    const uint32_t *columns; /* NQ_NO_QUEEN in the open rows */
    const uint64_t *taken;   /* by the queens that are given, or forced */
    uint32_t open;
    const uint32_t *open_rows;    /* ascending */
    const uint32_t *open_columns; /* ascending */
    struct GivensMemory *memory;  /* behind those four; givens.c alone can write to it */
} Givens;

/* Returns NQ_NO_SOLUTION, with a note that names the squares, if the board's own queens cannot
 * stand; or NQ_PAST_LIMIT if more than `most_open` rows are open. Free them whatever it returns. */
nq_status nqi_givens_init(Givens *givens, const nq_board *board, uint32_t most_open,
                          const nq_options *options);
void nqi_givens_free(Givens *givens);

/* New givens, with one more queen on a free square. */
nq_status nqi_givens_extend(Givens *givens, const Givens *from, Square square);

/* Adds a queen on a free square of a board that is not empty. nqi_givens_relist() must follow,
 * before the open lines are used. */
void nqi_givens_place(Givens *givens, Square square);
void nqi_givens_relist(Givens *givens);

/* A copy of `columns` that the caller frees, or NULL. */
uint32_t *nqi_givens_state(const Givens *givens);

static inline bool givens_are_empty(const Givens *givens) {
    return givens->open == givens->board->n && !givens->board->has_blocks;
}

/* Whether the board lets a queen stand on this square of an open row. */
static inline bool givens_allow(const Givens *givens, uint32_t row, uint32_t column) {
    return !is_attacked(givens->taken, givens->board->n, (Square){row, column}) &&
           !nqi_board_blocks(givens->board, row, column);
}

#endif
