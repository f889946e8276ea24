/* What counting by colour would cost, roughly, from the sizes of a few lists. */
#ifndef NQ_COUNT_COST_H
#define NQ_COUNT_COST_H

#include "board/masks.h"

/* In nanoseconds of one core with the AVX2 kernel. It is the same every time. */
double nqi_colour_cost(const Masks *board);

#endif
