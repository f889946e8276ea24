/* The few loops that take nearly all of a count's time, once for each instruction set. */
#ifndef NQ_COUNT_KERNEL_H
#define NQ_COUNT_KERNEL_H

#include "base/buffer.h"
#include "base/message.h"
#include "count/side.h"

/* Pairs of disjoint placements from two cells. */
typedef uint32_t Entry;

enum { SPARE_ENTRIES = 16 }; /* past the end of a table: a kernel may read them, or add 0 */

/* Part of a table. */
typedef struct {
    size_t rows;
    size_t columns;
    size_t stride; /* from row to row */
} Rectangle;

/* The placements of a side that use none of some diagonals. */
typedef struct {
    const Side *side;
    Diagonals avoid; /* 0 takes them all */
} Sifted;

/* One row of the queries. */
typedef struct {
    uint32_t row;
    HalfSet open;                  /* the squares that its queen may stand on */
    uint8_t diagonal[MAX_HALF][2]; /* of its squares, as bits of the lanes */
} QueryRow;

/* Adds the pairs of a lane and a query that share no diagonal to their entries. */
typedef struct {
    Sifted lanes;                  /* bit-sliced: one placement to a bit */
    Sifted queries;                /* tested one by one against a whole vector of lanes */
    const Cell *tagged;            /* for the sparse join: the lanes' cells, by tag */
    QueryRow rows[MAX_QUERY_ROWS]; /* ascending */
    uint32_t row_count;
    uint32_t width;
    Entry *table;
    Buffer *scratch;
    Poll poll;
} Join;

/* One more row for the placements of a list. */
typedef struct {
    const uint16_t *cell_of; /* each set of columns */
    uint32_t row;
    HalfSet open;
    Query weight;
} Extension;

/* What a kernel keeps of an octet of placements. */
typedef struct {
    Diagonals avoid;
    Diagonals more_diagonals; /* for each placement that is kept, as is the next */
    Query more_query;
    bool diagonals; /* which arrays to store: constants, so that the tests compile away */
    bool queries;
    bool offsets;
} Packing;

typedef struct {
    const char *name;
    uint32_t lanes; /* in a vector */
    /* Stores the cell for `columns` from cell->first on, and its size. This and `sift` may write an
     * octet past what they store. */
    void (*extend)(const Side *to, Cell *cell, const Side *from, const Extension *extension,
                   HalfSet columns);
    /* Stores the diagonals, and the cells that are not empty. */
    void (*sift)(Side *to, Sifted from);
    /* For many matches. It must not take an entry past 32 bits. */
    nq_status (*dense)(const Join *join);
    /* For few. If an entry passes 32 bits, it returns NQ_PAST_LIMIT. */
    nq_status (*sparse)(const Join *join);
    /* The sum of the products of two tables' entries. */
    uint64_t (*dot)(const Entry *a, const Entry *b, Rectangle area);
} Kernel;

/* The kernels that this processor can run, fastest first; NULL past the last. */
const Kernel *nqi_kernel(size_t index);

/* Each is defined by one file in kernels/, if the build targets its instruction set. */
const Kernel *nqi_kernel_portable(void);
const Kernel *nqi_kernel_avx2(void);
const Kernel *nqi_kernel_avx512(void);
const Kernel *nqi_kernel_neon(void);

#endif
