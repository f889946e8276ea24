/* Chooses how to find the solutions that the options pick. */
#ifndef NQ_API_SOLVE_H
#define NQ_API_SOLVE_H

#include "search/taker.h"

/* As nq_solve(), with options that have been read. */
nq_status nqi_solve(const nq_board *board, const nq_options *options, Taker taker);

#endif
