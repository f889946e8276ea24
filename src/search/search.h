/* What the rest of the library asks of a search. */
#ifndef NQ_SEARCH_SEARCH_H
#define NQ_SEARCH_SEARCH_H

#include "job/job.h"

static inline bool engine_is(const nq_options *options, const char *name) {
    return strcmp(options->engine != NULL ? options->engine : "auto", name) == 0;
}

/* ---- Whoever takes the solutions that a search finds ---- */

/* Both run on the calling thread, and end the search with any status but NQ_OK. */
typedef struct {
    nq_status (*take)(void *context, const uint32_t *columns);
    nq_status (*pause)(void *context); /* NULL, or a chance to pass on what it holds */
    void *context;
} Receiver;

static inline nq_status receiver_pause(Receiver receiver) {
    return receiver.pause != NULL ? receiver.pause(receiver.context) : NQ_OK;
}

/* A Receiver that keeps the last solution. */
typedef struct {
    uint32_t *columns;
    uint32_t n;
} Columns;

static inline nq_status copy_solution(void *context, const uint32_t *columns) {
    const Columns *const copy = context;
    memcpy(copy->columns, columns, copy->n * sizeof *columns);
    return NQ_OK;
}

/* ---- listing.c: solutions in lexicographic order ---- */

/* Every solution, whatever `pick` and `limit` say. */
nq_status nqi_list(const Givens *givens, const nq_options *options, Receiver receiver);

/* Roughly what that costs, in counts by search. The order is dearer, the more rows it binds; but a
 * large board that can be counted at all has few choices in each. */
static inline double listing_factor(const Givens *givens) {
    return givens->open < 19 ? 1 : givens->open < 37 ? (givens->open - 16) / 3.0 : 7;
}

/* ---- pick.c: the solutions that NQ_ALL or NQ_UNIQUE, `skip` and `limit` pick ---- */

typedef struct {
    const nq_options *options;
    Receiver receiver;
    uint32_t n;
    uint64_t skip; /* still to be skipped */
    uint64_t taken;
    double shown; /* its progress, which never falls */
    double from;  /* the part of the board in hand starts at this share of the whole listing, */
    double width; /* and is about this much of it */
    bool is_full; /* so it was the selection that stopped the listing */
} Selection;

static inline Selection selection_of(const Givens *givens, const nq_options *options,
                                     Receiver receiver) {
    return (Selection){.options = options,
                       .receiver = receiver,
                       .n = givens->board->n,
                       .skip = options->skip,
                       .width = 1};
}

/* Offers a selection the solutions of its board, or of a part of that. */
nq_status nqi_list_into(Selection *selection, const Givens *givens);

/* From the status of the last such listing. An empty selection is NQ_NO_SOLUTION. */
static inline nq_status selection_outcome(const Selection *selection, nq_status status) {
    if (selection->is_full) {
        return NQ_OK;
    }
    return status == NQ_OK && selection->taken == 0 ? NQ_NO_SOLUTION : status;
}

/* All three in one. */
nq_status nqi_list_picked(const Givens *givens, const nq_options *options, Receiver receiver);

/* ---- pick.c, for a sample ---- */

/* Solutions wanted by rank: by their place in some fixed order of all the solutions. */

typedef struct {
    uint64_t rank;
    uint32_t place; /* in the sample */
} Draw;

typedef struct {
    const Givens *givens;
    const Draw *draws; /* by ascending rank */
    uint32_t count;
    uint32_t *columns; /* for each place, those of the open rows */
} Sample;

static inline void sample_store(const Sample *sample, Draw draw, const uint32_t *columns) {
    const Givens *const givens = sample->givens;
    for (uint32_t i = 0; i < givens->open; ++i) {
        sample->columns[(size_t)draw.place * givens->open + i] = columns[givens->open_rows[i]];
    }
}

/* Fills the sample from the lexicographic listing. */
nq_status nqi_sample_by_listing(const Sample *sample, const nq_options *options);

/* ---- question.c: whole answers. Each returns NQ_NO_SOLUTION if there is none ---- */

/* Counts up to `limit` unless that is 0, with at most NQ_MAX_OPEN_ROWS to fill. The sum is then in
 * the job's state. */
nq_status nqi_count_by_search(const Givens *givens, Job *job, uint64_t limit);

/* Forecasts a listing that is to visit as many solutions as that count. */
nq_status nqi_foresee_search(const Givens *givens, const nq_options *options, uint64_t limit);

/* Any solution or the first, as the job's goal says; the same one on any number of threads. */
nq_status nqi_find_one(const Givens *givens, Job *job, Receiver receiver);

/* Gives `receiver` that many independent solutions, quickly but not uniformly: by the exact search,
 * by local search past NQ_MAX_OPEN_ROWS, and from 65 open rows up to there by both in turn. */
nq_status nqi_draw(const Givens *givens, const nq_options *options, uint64_t seed, uint64_t wanted,
                   Receiver receiver);

/* ---- recursion.c: the recursive search itself ---- */

/* Up to the options' limit. `efforts` is NULL, or zeroed for each row, and gets that row's work. */
nq_status nqi_count_by_recursion(const Givens *givens, const nq_options *options,
                                 nq_effort *efforts, uint64_t *count);

/* As nqi_list(). */
nq_status nqi_list_by_recursion(const Givens *givens, const nq_options *options, Receiver receiver);

/* Whether a count or a listing goes that way: on request, or where it takes a few milliseconds. The
 * search tries every column of a row, so the size of the board matters too. */
static inline bool goes_by_recursion(const Givens *givens, const nq_options *options) {
    enum { MOST_ROWS = THRESHOLD(9, 0), LARGEST_SIZE = 128 };
    return engine_is(options, "auto")
               ? givens->open <= MOST_ROWS && givens->board->n <= LARGEST_SIZE
               : engine_is(options, "backtrack");
}

/* ---- forecast.c ----
 * What the exact search would find and cost, roughly, from a few random paths down its tree. */

typedef struct {
    double solutions;
    double cost; /* in nanoseconds of one core */
    double nodes;
} Forecast;

enum { MOST_PATHS = 1000 };

/* For at most NQ_MAX_OPEN_ROWS, and a search that stops at `limit` unless that is 0. It is the same
 * every time. */
nq_status nqi_forecast_search(const Givens *givens, uint64_t limit, Forecast *forecast);

/* For at most NQ_MAX_OPEN_ROWS: whether the search counts in some tens of milliseconds. It goes by
 * nodes and not by the clock, and a plain no takes far less. */
nq_status nqi_is_quick_to_count(const Givens *givens, bool *is_quick);

/* As nqi_foresee(), for the recursive search to the end or to the options' limit. */
nq_status nqi_foresee_recursion(const Givens *givens, const nq_options *options);

/* ---- local.c: local search, which is quick on a roomy board, but can prove nothing ---- */

/* Fills the open rows of a state. Returns NQ_GAVE_UP once it has considered about `effort` swaps,
 * of which a second holds some tens of millions. */
nq_status nqi_local_search(const Givens *givens, uint32_t *state, Random *random, int64_t effort,
                           Poll poll);

#endif
