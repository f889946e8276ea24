/* Judges the solutions in a text, and compares them with all that a board has. */
#ifndef NQ_CHECK_CHECK_H
#define NQ_CHECK_CHECK_H

#include "board/givens.h"
#include "read/read.h"

/* A text, what its solutions are for, and what has been found. */
typedef struct {
    const nq_board *board; /* with its queens and blocked squares, or NULL */
    Sizes sizes;           /* both 0 if the first valid solution sets the size */
    bool all;              /* each solution must be there, once */
    nq_source source;
    const nq_options *options;
    nq_verdict verdict;
    StatedTotal total; /* if it is not the number of solutions in the text */
} Check;

/* ---- check.c: one of the two below, and then a note on the stated total ---- */

nq_status nqi_check(Check *check);

/* ---- judge.c: each solution by itself ---- */

/* Receives each valid solution, counted from 0. */
typedef struct {
    void (*collect)(void *context, const Attempt *attempt); /* or NULL */
    void *context;
} Collector;

nq_status nqi_judge_each(Check *check, Collector collector);

/* ---- compare.c: the same, and then all of them against those that the board has ---- */

nq_status nqi_compare_with_all(Check *check);

#endif
