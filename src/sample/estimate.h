/* An estimate of a count, with an error that is measured between independent populations. */
#ifndef NQ_SAMPLE_ESTIMATE_H
#define NQ_SAMPLE_ESTIMATE_H

#include "board/givens.h"

/* Returns NQ_GAVE_UP as soon as it foresees a cost above `budget` nanoseconds, or if solutions are
 * too rare to sample. */
nq_status nqi_estimate(const Givens *givens, const nq_options *options, double within,
                       double budget, nq_approximation *result);

#endif
