/* Chooses how deep a join sieves, and how it adds up the matches, by a model of their cost. */
#ifndef NQ_COUNT_TACTIC_H
#define NQ_COUNT_TACTIC_H

#include "count/join.h"

/* The one nearest to `tactic` that suits the operands. */
Tactic nqi_nearest_tactic(Tactic tactic, const Operand operands[2]);

Tactic nqi_quickest_tactic(const Kernel *kernel, const Operand operands[2]);

#endif
