/* The tables of a unit, step by step, and its value. */
#ifndef NQ_COUNT_EVALUATE_H
#define NQ_COUNT_EVALUATE_H

#include "count/table.h"
#include "count/units.h"

/* One thread's memory for evaluating units. */
typedef struct {
    const UnitRule *rule;
    TableMaker maker;
    Plan plans[2];           /* by colour, with the heaviest choices of columns first */
    uint32_t at_least[2][6]; /* by parity: how many of the choices have at least each weight */
    uint32_t chosen_for;     /* the size and rank of even rows that the choices suit */
    Live live[2];
    Buffer tables[2];
    Buffer spare; /* for a visitor */
} Evaluator;

/* A step of a unit. The evaluator holds its two tables. */
typedef struct {
    TableSpec specs[2];
    uint32_t lower; /* how many rows below their place on the board the specs' rows are */
    uint32_t weight;
} Step;

typedef nq_status (*StepVisitor)(void *context, Evaluator *evaluator, const Step *step);

/* NULL if there is no memory. `rule` and `shared`, which may be NULL, must outlive the result. */
Evaluator *nqi_evaluator_new(const UnitRule *rule, const Kernel *kernel, SharedLists *shared,
                             Poll poll);
void nqi_evaluator_free(Evaluator *evaluator);

/* Visits the steps, but may leave out some that have no solution. */
nq_status nqi_visit_steps(Evaluator *evaluator, Unit unit, StepVisitor visitor, void *context);

/* The sum of weight * a * b over all choices of columns, for two tables laid out by the plans. */
uint64_t nqi_weighted_sum(const Evaluator *evaluator, const Entry *a, const Entry *b);

/* The same value as nqi_plain_unit(). */
nq_status nqi_evaluate_unit(Evaluator *evaluator, Unit unit, uint64_t *value);

static inline uint64_t step_value(const Evaluator *evaluator, const Step *step) {
    return step->weight *
           nqi_weighted_sum(evaluator, evaluator->tables[DARK].data, evaluator->tables[LIGHT].data);
}

static inline uint32_t choice_weight(const Evaluator *evaluator, Parity parity, uint32_t choice) {
    uint32_t weight = 4;
    while (choice >= evaluator->at_least[parity][weight]) {
        --weight;
    }
    return weight;
}

static inline size_t entry_count(const Evaluator *evaluator) {
    return (size_t)evaluator->at_least[EVEN][1] * evaluator->at_least[ODD][1];
}

#endif
