/* The exact search. It always fills the most troublesome row or column next, so it finds a solution
 * or a proof quickly, but in no useful order. */
#ifndef NQ_SEARCH_EXACT_H
#define NQ_SEARCH_EXACT_H

#include "job/job.h"
#include "search/endgame.h"
#include "search/search.h"

/* What a search has learnt: how often each line ran out of squares. */
typedef struct {
    uint32_t of[MAX_LINES];
} Failures;

typedef struct {
    const Geometry *geometry;
    Poll poll;
    Endgame *endgame; /* if not NULL, it counts roomy endings, and `solution` may stay unset */
    const Ownership *ownership; /* if not NULL, only its own solutions are found */
    bool looks_ahead;           /* which goes by floats, and so is not for draws */
    bool are_rare; /* its solutions, so a count asks for one before it enters a branch */
    Random random;
    Failures failures;
    uint64_t found;
    uint8_t solution[MAX_OPEN]; /* the choices of the last one found */
    uint64_t limit;
    uint64_t nodes_left;
    nq_status status;
    Visit *visit; /* if not NULL, what lies past the nodes becomes its successors */
    const Position *root;
} Solver;

/* Counts the solutions below `position` into `found`, and stops once that reaches `limit`. Returns
 * NQ_GAVE_UP if that takes more than `nodes`. */
nq_status nqi_exact_count(Solver *solver, const Position *position, uint64_t limit, uint64_t nodes);

static inline void start_search(Solver *solver, uint64_t limit, uint64_t nodes) {
    solver->found = 0;
    solver->limit = limit;
    solver->nodes_left = nodes;
    solver->status = NQ_OK;
}

/* Looks for one solution, and starts afresh now and then: an unlucky early choice can hide a vast
 * barren tree. Returns whether it came to an end, or to a failure, within about `nodes`. */
bool nqi_exact_find(Solver *solver, const Position *position, uint64_t nodes);

static inline nq_status outcome_of(const Solver *solver) {
    return solver->status == NQ_OK && solver->found == 0 ? NQ_NO_SOLUTION : solver->status;
}

/* Whether few enough rows are left for the endgame, and enough squares to repay its set-up. */
bool nqi_suits_endgame(const Position *position);

/* The line that the search would fill next. */
Line nqi_choose_line(const Failures *failures, const Position *position);

/* ---- lookahead.c ---- */

/* Chooses a line by what its queens would close, which takes as long as a node but leaves under
 * half as many. Stores its squares with the likeliest last, and returns their number. */
uint32_t nqi_rank_squares(const Geometry *geometry, const Position *position, Random *random,
                          uint16_t squares[MAX_OPEN]);

/* ---- dive.c ----
 * A guess at one solution, for sparse boards, where the plain search has little to go by. */

enum { DIVE_SHARE = 8 }; /* a dive gets that many times fewer nodes than the search beside it */

/* Fills half of the rows with the likeliest queens, and gives the plain search `nodes` for the
 * rest. It proves nothing: it returns whether the solver has a solution, or a failure. */
bool nqi_dive(Solver *solver, const Position *position, uint64_t nodes);

/* ---- decide.c: the search with all means ---- */

/* Looks for one solution to the end, as the job's stage in hand, and leaves it in the solver. It is
 * the same on any kernel and any number of threads. */
nq_status nqi_decide(Solver *solver, const Position *position, Job *job);

/* What a count must know first: NQ_NO_SOLUTION if the quicker means prove that there is none, or
 * NQ_PAST_LIMIT if it could never end. Otherwise it stores the forecast, in nodes. */
nq_status nqi_prepare_count(Solver *solver, const Position *position, Job *job, uint64_t limit,
                            double *nodes);

/* ---- rare.c: a count with the help of weights ---- */

/* By the forecast of the plain count. */
nq_status nqi_are_rare(const Solver *solver, const Position *position, Forecast forecast,
                       bool *are_rare);

/* As nqi_decide(), on this thread alone, and with only the geometry and the poll of `caller`. */
nq_status nqi_ask_for_one(const Solver *caller, const Position *position,
                          const nq_options *options);

/* Stores a low guess at the nanoseconds of such a count. It stops once that passes `enough`. */
nq_status nqi_forecast_rare(const Solver *solver, Position here, const nq_options *options,
                            double enough, double *cost);

/* ---- plain.c: the plain search on all threads ---- */

/* To the end, for a tree of about that many nodes. A search for one solution first hunts with
 * `hunt` nodes in each of some hundreds of branches. */
void nqi_search_plainly(Solver *solver, const Position *position, Job *job, uint64_t limit,
                        double nodes, double hunt);

/* ---- forecast.c ---- */

/* As nqi_forecast_search(), with at most that many paths. */
Forecast nqi_forecast_from(const Geometry *geometry, const Position *start, uint64_t limit,
                           uint32_t most_paths);

/* ---- first.c ---- */

/* Leaves the first solution in lexicographic order in the solver. `state` is for showing the start
 * that is being tried. */
nq_status nqi_find_first(Solver *solver, const Position *position, Job *job, uint32_t *state);

/* ---- walk.c: the positions below one, in lexicographic order, with a pause at each ---- */

typedef struct {
    Position position;
    uint16_t squares[MAX_OPEN]; /* of its first open row */
    uint32_t count;
    uint32_t next;
} Frame;

/* Zero it and set up the first two, then call nqi_walk_start(). */
typedef struct {
    Solver solver; /* for looking ahead, */
    Job *job;      /* as is this */
    uint32_t depth;
    bool repeats; /* the next position is the last one again */
    bool has_witness;
    Frame frames[MAX_OPEN + 1];
} Walk;

void nqi_walk_start(Walk *walk, const Position *root);

/* Finds the next position with at most `rows` open rows, and passes over what lies below the last
 * one. The position lasts until the next call. After the last, it is NULL. A walk that was stopped
 * may go on. */
nq_status nqi_walk_next(Walk *walk, uint32_t rows, const Position **position);

/* Makes the walk go into the last position after all. It must have an open row. */
void nqi_walk_enter(Walk *walk);

/* Roughly the share of the walk that is behind it. */
double nqi_walk_share(const Walk *walk);

#endif
