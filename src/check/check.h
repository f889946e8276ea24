/* Judges the solutions in a text. */
#ifndef NQ_CHECK_CHECK_H
#define NQ_CHECK_CHECK_H

#include "read/solutions.h"

/* Receives each valid solution. */
typedef struct {
    void (*collect)(void *context, const Attempt *attempt); /* or NULL */
    void *context;
} Collector;

/* As nq_check(), with options that have been read. */
nq_status nqi_check(const nq_board *board, nq_source source, const nq_options *options,
                    Collector collector, nq_verdict *verdict);

#endif
