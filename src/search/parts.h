/* A hard search is split into parts, which the threads take in turn. Each starts from what was
 * learnt before the split, so its outcome does not depend on the thread or the time.
 *
 * One barren part must not hide the solutions of the others. So the search goes in rounds: each
 * part gets a number of nodes, and those that need more are split for the next round. */
#ifndef NQ_SEARCH_PARTS_H
#define NQ_SEARCH_PARTS_H

#include "search/weighed.h"

enum { PARTS = THRESHOLD(256, 8) };

typedef struct {
    uint64_t limit;   /* of solutions */
    uint32_t threads; /* as in nq_options */
    bool guesses;     /* a part that is not finished is followed by a dive and by local search */
    double *done;     /* NULL, or the share of a round's parts that is finished */
} Request;

static inline bool is_count(Request request) { return request.limit > 1; }

typedef struct {
    Request request;
    Solver *caller; /* with the geometry, the poll, what was learnt, the limit and the result */
    Scales *scales; /* for splitting; NULL for a plain search, which needs no weights */
    uint64_t nodes; /* for each part, in the next round */
    uint32_t part_count;
    Part parts[PARTS + MAX_OPEN];
    Part whole; /* room for a part that is being split */

    /* Under the lock. */
    bool is_finished[PARTS + MAX_OPEN];
    uint32_t wanted; /* only the parts before this one still matter */
} Job;

/* Searches each part as it is, and keeps those that are not finished. */
nq_status nqi_run_round(Job *job, uint32_t threads);

/* Splits and searches until the caller's limit is reached, or no part is left. */
nq_status nqi_run_rounds(Job *job);

/* ---- decide.c ---- */

/* Searches to the end with all means, and leaves the count or the solution in the solver. Either is
 * the same for any number of threads. */
nq_status nqi_decide(Solver *solver, const Position *position, Request request);

#endif
