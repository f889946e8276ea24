/* One unbiased estimate of a count, from a population of boards that fill up side by side. */
#ifndef NQ_SAMPLE_POPULATION_H
#define NQ_SAMPLE_POPULATION_H

#include "base/magnitude.h"
#include "base/poll.h"
#include "sample/shares.h"

typedef struct {
    Magnitude count;
    double sampling_cost; /* these two in nanoseconds, roughly, and the same every time */
    double tail_cost;
} Outcome;

nq_status nqi_run_population(const Shares *shares, uint32_t size, uint64_t seed, Poll poll,
                             Outcome *outcome);

#endif
