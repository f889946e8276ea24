/* A walk through the positions below one, in lexicographic order, that can pause at any of them. */
#ifndef NQ_SEARCH_WALK_H
#define NQ_SEARCH_WALK_H

#include "search/exact.h"

#include <stdatomic.h>

typedef struct {
    Position position;
    uint16_t squares[MAX_OPEN]; /* of its first open row */
    uint32_t count;
    uint32_t next;
} Frame;

/* Zero it and set up the first two, then call nqi_walk_start(). */
typedef struct {
    Solver solver;    /* for looking ahead */
    uint32_t threads; /* that may share a hard look ahead */
    uint32_t depth;
    _Atomic uint32_t settled; /* rows of the board, above those that it is trying */
    bool at_root;
    bool has_witness;
    Frame frames[MAX_OPEN + 1];
} Walk;

void nqi_walk_start(Walk *walk, const Position *root);

/* Finds the next position with at most `rows` open rows, and passes over what lies below the last
 * one. The position lasts until the next call. After the last, it is NULL. */
nq_status nqi_walk_next(Walk *walk, uint32_t rows, const Position **position);

/* Makes the walk go into the last position after all. It must have an open row. */
void nqi_walk_enter(Walk *walk);

/* Roughly the share of the walk that is behind it. */
double nqi_walk_share(const Walk *walk);

#endif
