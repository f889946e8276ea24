/* What the public calls share. */
#ifndef NQ_API_API_H
#define NQ_API_API_H

#include "engine/engine.h"

#include <string.h>

/* Copies what the caller gave, or for NULL, the defaults. False if it is out of range. */
bool nqi_read_options(const nq_options *given, nq_options *options);

/* Whether the options leave out no solution, and keep nothing. */
static inline bool asks_about_all(const nq_options *options) {
    return options->pick == NQ_ALL && options->limit == 0 && options->skip == 0 &&
           options->checkpoint == NULL;
}

static inline bool asks_for_first(const nq_options *options) {
    return options->pick == NQ_ALL && options->limit == 1 && options->skip == 0;
}

/* Whether they pick solutions in order. Only an empty board has classes. */
static inline bool can_pick_from(const nq_board *board, const nq_options *options) {
    return options->pick == NQ_ALL || (options->pick == NQ_UNIQUE && board_is_empty(board));
}

/* Whether a count of the board can follow the options. */
static inline bool suits_count(const nq_board *board, const nq_options *options) {
    const Kernel *kernel = NULL;
    return nqi_find_kernel(options, &kernel) && options->skip == 0 && can_pick_from(board, options);
}

/* As nq_solve(), with options that have been read. */
nq_status nqi_solve(const nq_board *board, const nq_options *options, Receiver receiver);

#endif
