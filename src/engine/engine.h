/* Exact answers about a board, by colour or by a search: whichever is foreseen to be quicker. */
#ifndef NQ_ENGINE_ENGINE_H
#define NQ_ENGINE_ENGINE_H

#include "count/count.h"

typedef enum { BY_RECURSION, BY_SEARCH, BY_COLOUR } Method;

typedef struct {
    Method method;
    const Kernel *kernel;
} Engine;

/* What a choice rests on. A cost is in nanoseconds of one core, and NO_WAY if it cannot be paid. */
typedef struct {
    double solutions;
    double search_cost;
    double colour_cost;
} Outlook;

static const double NO_WAY = 1e300;

/* ---- engine.c ---- */

/* Stores the kernel that the options name, the fastest for "auto", or NULL for "backtrack". False
 * if they name none of those. */
bool nqi_find_kernel(const nq_options *options, const Kernel **kernel);

/* Without a limit, refuses an empty board that is too large to count. */
nq_status nqi_check_size(const nq_board *board, const nq_options *options);

/* That, and then nqi_deduce(). */
nq_status nqi_prepare(Givens *givens, const nq_board *board, const nq_options *options);

/* For prepared givens. The search's cost is that of reaching the limit, unless that is 0. */
nq_status nqi_look_ahead(const Givens *givens, uint64_t limit, Outlook *outlook);

/* For prepared givens, and a job that costs `colour_factor` counts by colour or one search. The
 * choice is the same on every machine. */
nq_status nqi_choose_engine(const Givens *givens, const nq_options *options, double colour_factor,
                            Engine *engine);

/* As nqi_foresee(), for such a job. It may also prove that there is no solution. */
nq_status nqi_foresee_engine(Engine engine, const Givens *givens, const nq_options *options,
                             double colour_factor);

/* Foresees a count by colour or by search, and makes it the job's sum; or returns NQ_NO_SOLUTION.
 */
nq_status nqi_run_job(Engine engine, const Givens *givens, Job *job);

/* Counts all solutions by any engine, up to the options' limit, or somewhat past it. */
nq_status nqi_run_engine(Engine engine, const Givens *givens, const nq_options *options,
                         uint64_t *count);

static inline Count whole_count(const Givens *givens, Engine engine) {
    return (Count){masks_of(givens), engine.kernel};
}

/* Chooses an engine, and counts what the options pick. It may return NQ_NO_SOLUTION for 0. */
nq_status nqi_count_givens(const Givens *givens, const nq_options *options, uint64_t *count);

/* Prepares the board first. This is nq_count() without a checkpoint. */
nq_status nqi_count(const nq_board *board, const nq_options *options, uint64_t *count);

/* ---- kept.c: a job with a checkpoint, or one shard of a job ---- */

typedef struct {
    Givens givens;
    Record record; /* a search that finds nothing has the sum 0 */
} JobResult;

/* `shard` is NULL if no record is to be written. `result` starts zeroed; free it whatever this
 * returns.
 */
nq_status nqi_run_kept(const nq_board *board, Goal goal, const Shard *shard,
                       const nq_options *options, JobResult *result);

static inline void free_job_result(JobResult *result) {
    nqi_givens_free(&result->givens);
    free(result->record.solution);
}

/* ---- frequencies.c ---- */

/* Adds the solutions through each square to n rows of n numbers. */
nq_status nqi_frequencies(const nq_board *board, const nq_options *options, uint64_t *table);

/* ---- skip.c: a listing that leaves out its first solutions by counting them ---- */

/* The solutions that `skip` and `limit` pick, or NQ_NO_SOLUTION. It stores how many it left out. */
nq_status nqi_list_from(const Givens *givens, const nq_options *options, Receiver receiver,
                        uint64_t *skipped);

#endif
