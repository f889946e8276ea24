/* Judges the solutions in a text, and compares them with all that a board has. */
#ifndef NQ_CHECK_CHECK_H
#define NQ_CHECK_CHECK_H

#include "read/read.h"

/* Attempts of one size, one after another. */
typedef struct {
    uint32_t n;
    uint64_t line; /* of the first */
    uint64_t attempts;
} SizeRun;

/* A text, what its solutions are for, and what has been found. */
typedef struct {
    const nq_board *board; /* with its queens and blocked squares, or NULL */
    Sizes sizes;           /* if both are 0, the first valid solution sets them */
    bool all;              /* each solution must be there, once */
    nq_source source;
    const nq_options *options;
    nq_verdict verdict;
    Totals totals;
    uint32_t run_count; /* for a range: the first runs, and one for all the rest */
    SizeRun runs[MOST_TOTALS];
} Check;

/* ---- check.c: one of the two below, and then the stated total ---- */

nq_status nqi_check(Check *check);

/* ---- judge.c: each solution by itself ---- */

/* Receives each valid solution, counted from 0. */
typedef struct {
    void (*collect)(void *context, const Attempt *attempt); /* or NULL */
    void *context;
} Collector;

nq_status nqi_judge_each(Check *check, Collector collector);

/* ---- compare.c: the same, and then all of them against those that the board has ---- */

nq_status nqi_compare_with_all(Check *check);

/* ---- seen.c: the solutions seen so far, as a hash set of their choices, packed tight ----
 * It never grows, since only valid solutions enter it and their number is known. */

enum { MAX_KEY_BYTES = NQ_MAX_OPEN_ROWS * 7 / 8 + 1 };

/* A solution, and where the search for it starts. */
typedef struct {
    union {
        uint8_t key[MAX_KEY_BYTES];
        uint64_t words[MAX_KEY_BYTES / 8 + 1];
    };
    size_t slot;
} Lookup;

typedef struct {
    Givens givens;
    uint8_t *choice_of; /* for each open column of the board, its place among those */
    uint32_t choice_bits;
    size_t key_bytes;
    size_t slot_count;
    uint8_t *slots; /* each a key and a mark; a key's first bit is 1, so 0 starts a free one */
} Seen;

/* Free it whatever this returns. */
nq_status nqi_seen_init(Seen *seen, const Givens *givens, uint64_t solutions);
void nqi_seen_free(Seen *seen);

/* Also asks for the slot's memory, so that the cache misses of several can overlap. */
void nqi_seen_look_up(const Seen *seen, const uint32_t *columns, Lookup *lookup);

/* The mark that the solution has, or 0. If it has none, it gets `mark`, unless that is 0. */
uint32_t nqi_seen_mark(Seen *seen, const Lookup *lookup, uint32_t mark);

#endif
