/* What every long count or search has in common: its forecast, its threads, its progress, its
 * checkpoint, and for a search, its shards. docs/long-counts.md shows them as a user meets them. */
#ifndef NQ_JOB_JOB_H
#define NQ_JOB_JOB_H

#include "base/random.h"
#include "base/workers.h"
#include "store/checkpoint.h"

/* ---- job.c ---- */

/* Tells a shard's own solutions, given as choices among the open columns, from the others'. */
typedef struct {
    bool (*is_own)(const void *context, const uint8_t *choices);
    const void *context;
} Ownership;

typedef struct {
    const nq_options *options;
    JobState state; /* under the lock of the workers that run it, as is the next */
    bool has_news;  /* since the last save */
    Checkpoint checkpoint;
    double next_save;
    /* The progress of the stage in hand runs from and to these shares of the whole. */
    double from;
    double to;
    double began;          /* this run of a search, */
    uint64_t nodes_before; /* and its nodes at that time */
    /* NULL, or a count by search goes through the whole tree with this. */
    const Ownership *ownership;
} Job;

/* The part of its search's branches that is dealt to a job. */
static inline Shard branches_of(const Job *job) {
    return job->ownership != NULL ? (Shard){1, 1} : job->state.job.shard;
}

/* `givens` have their forced queens. They are NULL where that has refuted the board. */
Identity nqi_identify(Goal goal, uint32_t n, const Givens *givens, Shard shard);

/* Takes up the options' checkpoint, if they have one. Close the job whatever this returns. */
nq_status nqi_job_open(Job *job, const nq_options *options, Identity identity);

/* For a whole board, and options that have no checkpoint. It needs closing too. */
static inline Job passing_job(const nq_options *options, Goal goal) {
    return (Job){options, .state.job = {goal, .shard = {1, 1}}};
}

/* As nqi_run_workers(), with the job's progress and saves. A task on one thread may run another. */
nq_status nqi_job_run(Job *job, Task task, uint32_t threads);

/* Goes on to a later stage, which has no units yet. An earlier one changes nothing. */
void nqi_job_advance(Job *job, uint64_t stage);

void nqi_job_finish(Job *job, uint64_t sum);

/* Saves what is new. Returns the status that ended the job, or else the failure of that. The sum,
 * the nodes and the solution stay. */
nq_status nqi_job_close(Job *job, nq_status status);

/* ---- branches.c: a search as a list of open branches, which the threads take in turn ---- */

/* A step of a branch is its kind and a value. docs/formats.md gives their meanings. */
typedef enum {
    QUEEN_STEP,
    EMPTY_STEP,
    SIDE_STEP,
    CUT_STEP,
    BEYOND_STEP,
    FULL_STEP,
    ROOTS_STEP
} StepKind;
enum { STEP_VALUES = 1 << 29 };

static inline uint32_t step_of(StepKind kind, uint32_t value) {
    return (uint32_t)kind * STEP_VALUES + value;
}

static inline StepKind kind_of(uint32_t step) { return (StepKind)(step / STEP_VALUES); }

/* For the i-th open row and the j-th open column. */
static inline uint32_t queen_step(uint32_t i, uint32_t j) { return i * NQ_MAX_OPEN_ROWS + j; }

typedef enum {
    SPLIT,  /* into its children */
    HUNT,   /* for a solution, with a set number of nodes */
    EXHAUST /* search it to the end; or for well under a minute, and leave the rest as successors */
} Action;

/* One action on one branch. What comes of it must depend on nothing else. */
typedef struct {
    const Branch *branch; /* NULL for the visit that makes the first ones */
    Action action;
    double hunt;     /* its nodes */
    uint32_t shards; /* that all make this visit */
    uint64_t limit;  /* of the solutions that are still wanted */
    Random random;

    bool stays; /* the branch is still open, as it is */
    Branches successors;
    uint64_t found; /* by a count */
    uint64_t nodes;
} Visit;

/* Adds a successor, some steps below the visit's branch. Where all have size 0, they share that of
 * the branch. NULL if there is no memory. */
Branch *nqi_add_branch(Visit *visit, const uint32_t *steps, uint32_t count, double size);

/* Makes a solution, as choices among the open columns, the only one. False without memory. */
bool nqi_add_solution(Visit *visit, const uint8_t *choices, uint32_t rows);

void nqi_free_visit(Visit *visit);

/* A kind of search, and how it spends its effort. Sizes and hunts are in nodes. */
typedef struct {
    /* NQ_BAD_INPUT if the steps of a branch make no sense. */
    nq_status (*carry_out)(void *context, Worker *worker, Visit *visit);
    void *context;
    uint64_t limit; /* of solutions: 1 for a search, and more for a count */
    Shard shard;
    uint32_t threads;
    double smallest;   /* a branch of this size is not worth splitting for the threads */
    double first_hunt; /* of all branches together; 0 if there are no hunts */
    double growth;     /* of the hunts, from round to round */
    double last_hunt;  /* a branch's hunts end at this times its size, */
    double longest;    /* or else at this length */
    /* A branch is split before a hunt if it passes all three. */
    double split_hunt;
    double split_share;
    double split_size;
} Searcher;

/* Searches the branches that the job has open, or if none, the successors of `first`, which it
 * frees. Then the state has the sum, and `choices` any solution. Both are the same on any number of
 * threads, and however often the job was stopped. */
nq_status nqi_search_branches(Job *job, const Searcher *searcher, Visit *first, uint8_t *choices);

/* ---- forecast.c ---- */

typedef struct {
    double nanoseconds; /* of one core, for all shards */
    double share;       /* of that, for this one */
    uint32_t threads;   /* that it could use */
    uint64_t limit;     /* of solutions, or 0 */
} Cost;

static const double MOST_COST = 3.6e18; /* a million core-hours */

/* Takes note of the work ahead. It refuses what could never end, unless the limit may end it. */
nq_status nqi_foresee(const nq_options *options, Cost cost);

#endif
