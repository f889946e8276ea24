/* What a person sees without searching, on a board of any size. Each returns NQ_NO_SOLUTION, with
 * a note that names the lines to blame, if it finds that there is none. */
#ifndef NQ_BOARD_DEDUCE_H
#define NQ_BOARD_DEDUCE_H

#include "board/givens.h"

/* Puts a queen on each square that is the last of its row or column, until there is no such. */
nq_status nqi_settle_forced(Givens *givens, const nq_options *options);

/* Looks for rows or columns that have too few columns or diagonals between them. */
nq_status nqi_refute_by_matching(const Givens *givens, const nq_options *options);

/* As nqi_givens_init(), and then both of those. Free the givens whatever this returns. */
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

#endif
