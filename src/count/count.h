/* What the rest of the library asks of counting by colour. docs/counting.md explains the terms. */
#ifndef NQ_COUNT_COUNT_H
#define NQ_COUNT_COUNT_H

#include "count/evaluate.h"
#include "job/job.h"
#include "search/search.h"

/* ---- count_job.c: work on all the units of a board, or of a shard ---- */

/* What is to be counted, and how. With no kernel, the plain join does it. */
typedef struct {
    Masks board;
    const Kernel *kernel;
} Count;

/* What units add to a JobState. */
typedef struct {
    uint64_t sum;
    uint64_t eighths;
} Subtotal;

/* What to do with a unit in place of nqi_evaluate_unit(), on any thread. It needs a kernel. */
typedef struct {
    nq_status (*visit)(void *context, Worker *worker, Evaluator *evaluator, Unit unit,
                       uint32_t number, Subtotal *subtotal);
    void *context;
} UnitVisitor;

/* As the job's stage in hand: adds the units of its shard that are not done. `visitor` may be NULL.
 */
nq_status nqi_add_units(const Count *count, const UnitVisitor *visitor, Job *job);

/* The same for a whole board, as a job of its own. */
nq_status nqi_count_job(const Count *count, const UnitVisitor *visitor, const nq_options *options,
                        uint64_t *sum);

/* ---- few_blocks.c: a quicker way for a whole board, with a kernel ---- */

bool nqi_has_few_blocks(const Masks *board);
nq_status nqi_count_around_blocks(const Count *count, Job *job);

/* ---- classes.c ---- */

/* The search for solutions that survive a turn comes in this many independent parts, for 2 <= n <=
 * NQ_MAX_COUNT_SIZE. */
static inline uint32_t rotation_parts(uint32_t n) { return n / 2 * n; }

/* One part's share of H + 2T, which classes.c defines. */
nq_status nqi_count_rotations(uint32_t n, uint32_t part, Poll poll, uint64_t *share);

/* The number of classes that `solutions` solutions of an empty board fall into. */
nq_status nqi_count_classes(uint32_t n, uint64_t solutions, const nq_options *options,
                            uint64_t *classes);

/* ---- cost.c: what counting by colour would cost, roughly, from the sizes of a few lists ---- */

/* In nanoseconds of one core with the AVX2 kernel. It is the same every time. */
nq_status nqi_colour_cost(const Masks *board, double *total);

/* ---- self_check.c ----
 * A long count tries its kernel first: a compiler or a processor that gets it wrong would otherwise
 * spoil hours of work unseen. */

/* One small unit by each kind of join, against the plain join. NQ_KERNEL_FAULT if they differ. */
nq_status nqi_check_kernel(const Kernel *kernel, const nq_options *options);

/* ---- tally.c: the solutions through each square, by colour ---- */

/* Adds those of each open square to n rows of n numbers. */
nq_status nqi_tally_by_colour(const Count *count, const nq_options *options, uint64_t *frequencies,
                              uint64_t *total);

/* For a UnitVisitor whose context is a Losses: the eighths are that many for each solution through
 * each square. */
typedef struct {
    uint8_t at[NQ_MAX_COUNT_SIZE][NQ_MAX_COUNT_SIZE];
    LineSet columns[NQ_MAX_COUNT_SIZE]; /* of each row, where that is not 0 */
} Losses;

nq_status nqi_tally_losses(void *losses, Worker *worker, Evaluator *evaluator, Unit unit,
                           uint32_t number, Subtotal *subtotal);

/* ---- ranks.c ----
 * Solutions by rank, through counting by colour. They are in the order of units, then steps, then
 * table entries. On an empty board a solution has as many ranks as its weight, and stands for its
 * images. */

/* Where each unit's ranks end. */
typedef ARRAY_OF(uint64_t) Ranks;

nq_status nqi_rank_units(const Count *count, Ranks *ranks, const nq_options *options,
                         uint64_t *total);

nq_status nqi_sample_by_colour(const Count *count, const Ranks *ranks, const Sample *sample,
                               const nq_options *options);

#endif
