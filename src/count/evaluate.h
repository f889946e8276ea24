/* The value of a unit, from the tables of its steps. */
#ifndef NQ_COUNT_EVALUATE_H
#define NQ_COUNT_EVALUATE_H

#include "count/cache.h"
#include "count/join.h"
#include "count/units.h"

/* One thread's memory for evaluating units. */
typedef struct Evaluator Evaluator;

/* NULL if there is no memory. `symmetry` and `shared`, which may be NULL, must outlive the result.
 */
Evaluator *nqi_evaluator_new(const UnitRule *rule, const Kernel *kernel, SharedLists *shared,
                             Poll poll);
void nqi_evaluator_free(Evaluator *evaluator);

/* The same value as nqi_plain_unit(). */
nq_status nqi_evaluate_unit(Evaluator *evaluator, Unit unit, uint64_t *value);

#endif
