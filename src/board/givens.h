/* A board made ready for a search: its queens as a state, and the lines that they leave open.
 *
 * Whoever is handed a `const Givens *` can change nothing of it. A search fills a state of its own,
 * from nqi_givens_state(). */
#ifndef NQ_BOARD_GIVENS_H
#define NQ_BOARD_GIVENS_H

#include "board/board.h"

#include <string.h>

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

/* ---- forced.c and matching.c: what a person sees without searching, on a board of any size ----
 * Each returns NQ_NO_SOLUTION, with a note that names the lines to blame, if it finds that the
 * board has no solution. */

/* Puts a queen on each square that is the last of its row or column, until there is no such. */
nq_status nqi_settle_forced(Givens *givens, const nq_options *options);

/* Looks for rows or columns that have too few columns or diagonals between them. */
nq_status nqi_refute_by_matching(const Givens *givens, const nq_options *options);

/* Those lines and their partners, of which there is one fewer, by line_through(). */
typedef struct {
    Direction seekers;
    Direction partners;
    uint32_t count;
    uint32_t seeker[NQ_MAX_OPEN_ROWS];
    uint32_t partner[NQ_MAX_OPEN_ROWS];
} Crowd;

/* The same, and it stores them, on a board with at most NQ_MAX_OPEN_ROWS to fill. */
nq_status nqi_find_crowd(const Givens *givens, const nq_options *options, Crowd *crowd);

/* As nqi_givens_init(), and then the first two. Free the givens whatever this returns. */
nq_status nqi_deduce(Givens *givens, const nq_board *board, uint32_t most_open,
                     const nq_options *options);

/* Whether every line is sure to be more than half free, so that neither can find anything. */
static inline bool is_plainly_roomy(const Givens *givens) {
    const nq_board *const board = givens->board;
    const uint64_t closed =
        2 * (uint64_t)(board->n - givens->open) + (board->mark_count - board->queens.count);
    return 2 * closed + 2 < givens->open || givens_are_empty(givens);
}

/* The square where the i-th open row or column crosses the j-th of the other kind. */
static inline Square open_square(const Givens *givens, Direction direction, uint32_t i,
                                 uint32_t j) {
    return (Square){givens->open_rows[direction == ROW ? i : j],
                    givens->open_columns[direction == ROW ? j : i]};
}

/* ---- A board small enough to count, as a bit mask for each row ----
 * However it was spelled, its masks are the same: they are its identity in checkpoints and
 * records. */

/* With `closed` zeroed, it is the empty board. */
typedef struct {
    uint32_t n;
    uint32_t closed[NQ_MAX_COUNT_SIZE]; /* bit c: this row's queen cannot stand in column c */
} Masks;

/* Forced squares must have been settled: then a row has one square left only if it has a queen. */
static inline Masks masks_of(const Givens *givens) {
    Masks masks = {.n = givens->board->n};
    for (uint32_t row = 0; row < masks.n; ++row) {
        const uint32_t queen = givens->columns[row];
        for (uint32_t column = 0; column < masks.n; ++column) {
            const bool open =
                queen != NQ_NO_QUEEN ? column == queen : givens_allow(givens, row, column);
            masks.closed[row] |= (uint32_t)!open << column;
        }
    }
    return masks;
}

/* Stands for every board whose queens clash, or leave a line without a square. */
static inline Masks impossible_masks(uint32_t n) {
    Masks masks = {.n = n};
    for (uint32_t row = 0; row < n; ++row) {
        masks.closed[row] = (uint32_t)low_bits(n);
    }
    return masks;
}

static inline bool masks_are_equal(const Masks *a, const Masks *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static inline bool masks_are_empty(const Masks *masks) {
    return masks_are_equal(masks, &(Masks){.n = masks->n});
}

#endif
