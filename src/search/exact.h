/* The exact search. It always fills the most troublesome row or column next, so it finds a solution
 * or a proof quickly, but in no useful order. */
#ifndef NQ_SEARCH_EXACT_H
#define NQ_SEARCH_EXACT_H

#include "base/poll.h"
#include "base/random.h"
#include "search/endgame.h"

/* What a search has learnt: how often each line ran out of squares. */
typedef struct {
    uint32_t failures[MAX_LINES];
} Weights;

typedef struct {
    const Puzzle *puzzle;
    Poll poll;
    Endgame *endgame; /* if not NULL, it counts roomy endings, and `solution` may stay unset */
    Random random;
    Weights weights;
    uint64_t found;
    uint8_t solution[MAX_OPEN]; /* the choices of the last one found */
    uint64_t limit;
    uint64_t nodes_left;
    nq_status status;
} Solver;

/* Counts the solutions below `position` into `found`, and stops once that reaches `limit`. Returns
 * NQ_GAVE_UP if that takes more than `nodes`. */
nq_status nqi_exact_count(Solver *solver, const Position *position, uint64_t limit, uint64_t nodes);

/* Looks for one solution, and starts afresh now and then: an unlucky early choice can hide a vast
 * barren tree. Returns NQ_NO_SOLUTION with a proof, or NQ_GAVE_UP after about `nodes`. */
nq_status nqi_exact_find(Solver *solver, const Position *position, uint64_t nodes);

/* Whether few enough rows are left for the endgame, and enough squares to repay its set-up. */
bool nqi_suits_endgame(const Position *position);

/* The line that the search would fill next. */
Line nqi_choose_line(const Weights *weights, const Position *position);

#endif
