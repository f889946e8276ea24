/* A join of two lists, and the kernels that carry it out. */
#ifndef NQ_COUNT_JOIN_H
#define NQ_COUNT_JOIN_H

#include "count/list.h"

/* Pairs of disjoint placements from two cells. The dense join cannot pass 7! * 6! = 3,628,800, and
 * the sparse join checks each increment. */
typedef uint32_t Entry;

enum { SPARE_ENTRIES = 7 };

/* A list set down on the board, and the cells of it that take part. */
typedef struct {
    const List *list;
    uint32_t row;    /* the board row of the list's row 0 */
    uint32_t column; /* the board column of its column 0 */
    uint32_t count;
    uint32_t
        span; /* if not 0, the offsets lie below it: the side runs along the rows of the table */
    uint16_t cell[MAX_CELLS];
    uint32_t offset[MAX_CELLS]; /* a pair's entry is at the sum of its two offsets */
} Side;

/* What a join makes of its lanes, kept for the next join with the same list and cells. */
typedef struct {
    Buffer bytes;
    bool filled;
} Memo;

typedef struct {
    const Side *lanes;   /* bit-sliced: one placement to a bit */
    const Side *queries; /* tested one by one against a whole vector of lanes */
    Entry *table;        /* the join adds to it, and may add 0 to SPARE_ENTRIES past its end */
    Buffer *scratch;
    Memo *memo; /* the dense join can do without */
    Poll poll;
} Join;

typedef struct {
    const char *name;
    nq_status (*dense)(const Join *join); /* unless is_sparse() */
    nq_status (*sparse)(const Join *join);
    /* The sum of a[i] * b[i]. */
    uint64_t (*dot)(const Entry *a, const Entry *b, size_t count);
} Kernel;

/* The kernels that this processor can run, fastest first; NULL past the last. */
const Kernel *nqi_kernel(size_t index);

/* Each is defined by one file in kernels/, if the build targets its instruction set. */
const Kernel *nqi_kernel_portable(void);
const Kernel *nqi_kernel_avx2(void);
const Kernel *nqi_kernel_neon(void);

#endif
