/* What the public calls share. */
#ifndef NQ_API_API_H
#define NQ_API_API_H

#include "base/message.h"
#include "board/givens.h"
#include "search/search.h"

#include <string.h>

/* ---- options.c: the caller's options, checked ---- */

/* Copies and checks what the caller gave, with defaults for whatever that lacks. */
nq_status nqi_copy_options(const nq_options *given, nq_options *options);

/* The same, and refuses a call that is not `complete`, since another of its pointers is NULL. */
static inline nq_status read_options(bool complete, const nq_options *given, nq_options *options) {
    const nq_status status = nqi_copy_options(given, options);
    return complete ? status : NQ_BAD_ARGUMENT;
}

/* Whether the options leave out no solution, and keep nothing. */
static inline bool asks_about_all(const nq_options *options) {
    return options->pick == NQ_ALL && options->limit == 0 && options->skip == 0 &&
           options->checkpoint == NULL;
}

/* ---- count.c: the calls that count ---- */

/* As nq_count(), with options that have been read and name no checkpoint. It prepares the board in
 * `givens`, which the caller has zeroed, and frees after any use of its own. */
nq_status nqi_count(const nq_board *board, const nq_options *options, Givens *givens,
                    uint64_t *count);

/* ---- solve.c: chooses how to find the solutions that the options pick ---- */

/* As nq_solve(), with options that have been read. */
nq_status nqi_solve(const nq_board *board, const nq_options *options, Taker taker);

#endif
