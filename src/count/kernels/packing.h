/* What to keep of an octet of placements, for the kernels that pack them in vectors. */
#ifndef NQ_COUNT_KERNELS_PACKING_H
#define NQ_COUNT_KERNELS_PACKING_H

#include "count/kernel.h"

typedef struct {
    Diagonals avoid;
    Diagonals more_diagonals; /* for each placement that is kept, as is the next */
    Query more_query;
    bool diagonals; /* which arrays to store: constants, so that the tests compile away */
    bool queries;
    bool offsets;
} Packing;

#endif
