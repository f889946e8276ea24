/* A guess at one solution, for sparse boards, where the plain search has little to go by. */
#ifndef NQ_SEARCH_DIVE_H
#define NQ_SEARCH_DIVE_H

#include "search/exact.h"

enum { DIVE_SHARE = 8 }; /* a dive gets that many times fewer nodes than the search beside it */

/* Fills half of the rows with the likeliest queens, and gives the plain search `nodes` for the
 * rest. It proves nothing: without a solution in the solver, it returns NQ_GAVE_UP. */
nq_status nqi_dive(Solver *solver, const Position *position, uint64_t nodes);

#endif
