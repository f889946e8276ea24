/* Compares the solutions in a text with all that a board has. */
#ifndef NQ_CHECK_CHECK_ALL_H
#define NQ_CHECK_CHECK_ALL_H

#include "board/givens.h"

enum {
    MOST_SOLUTIONS = 100000000,
    /* The largest empty boards within that limit, which spares a long count before a refusal. */
    LARGEST_FOR_ALL = 17,
    LARGEST_FOR_UNIQUE = 18,
};

/* As nq_check_all(), for a board with `expected` solutions. If that is 0, `givens` may be zeroed.
 */
nq_status nqi_check_all(const nq_board *board, const Givens *givens, uint64_t expected,
                        nq_source source, const nq_options *options, nq_verdict *verdict);

#endif
