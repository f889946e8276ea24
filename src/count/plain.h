/* Counting by colour in its plainest form: the explanation of the kernels, and their oracle. */
#ifndef NQ_COUNT_PLAIN_H
#define NQ_COUNT_PLAIN_H

#include "base/message.h"
#include "count/units.h"

/* One table entry: the ways to put non-attacking queens on squares of one colour, one in each of
 * `rows` and of `columns`. */
nq_status nqi_plain_entry(const Masks *board, Colour colour, LineSet rows, LineSet columns,
                          Poll poll, uint64_t *ways);

/* The value of a unit. The values of all units add up to the number of solutions. */
nq_status nqi_plain_unit(const UnitRule *rule, Unit unit, Poll poll, uint64_t *value);

#endif
