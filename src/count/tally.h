/* The value of a unit, from the tables of its steps. */
#ifndef NQ_COUNT_TALLY_H
#define NQ_COUNT_TALLY_H

#include "count/cache.h"
#include "count/join.h"
#include "count/units.h"

/* One thread's memory for evaluating units. */
typedef struct Tally Tally;

/* NULL if there is no memory. `symmetry` and `shared`, which may be NULL, must outlive the result.
 */
Tally *nqi_tally_new(const Symmetry *symmetry, const Kernel *kernel, SharedLists *shared,
                     Poll poll);
void nqi_tally_free(Tally *tally);

/* The same value as nqi_plain_unit(). */
nq_status nqi_tally_unit(Tally *tally, Unit unit, uint64_t *value);

#endif
