/* Stage 4 for --check: items to attempts at a solution. docs/input.md has the rules. */
#ifndef NQ_READ_SOLUTIONS_H
#define NQ_READ_SOLUTIONS_H

#include "base/message.h"

/* Something that was meant as a solution. */
typedef struct {
    uint64_t line;
    const char *fault; /* NULL if it has one queen in each row, on the board */
    const uint32_t *columns;
    uint32_t n;
    nq_notation notation;
    bool numbered; /* written as numbers, whose base `notation` gives */
} Attempt;

typedef struct {
    nq_status (*judge)(void *context, const Attempt *attempt);
    void *context;
    const uint32_t *size; /* that solutions must have, or 0 until the judge knows */
} Judge;

nq_status nqi_read_solutions(nq_source source, const nq_options *options, Judge judge);

#endif
