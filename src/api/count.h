/* The calls that count. */
#ifndef NQ_API_COUNT_H
#define NQ_API_COUNT_H

#include "board/givens.h"

/* As nq_count(), with options that have been read and name no checkpoint. It prepares the board in
 * `givens`, which the caller has zeroed, and frees after any use of its own. */
nq_status nqi_count(const nq_board *board, const nq_options *options, Givens *givens,
                    uint64_t *count);

#endif
