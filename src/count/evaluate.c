#include "count/evaluate.h"

Evaluator *nqi_evaluator_new(const UnitRule *rule, const Kernel *kernel, SharedLists *shared,
                             Poll poll) {
    Evaluator *const evaluator = calloc(1, sizeof *evaluator);
    if (evaluator != NULL) {
        evaluator->rule = rule;
        evaluator->chosen_for = UINT32_MAX;
        nqi_table_maker_init(&evaluator->maker, &rule->board, kernel, poll);
        evaluator->maker.joiner.cache.shared =
            rule->symmetric && rule->n <= LARGEST_SHARED_SIZE ? shared : NULL;
    }
    return evaluator;
}

void nqi_evaluator_free(Evaluator *evaluator) {
    if (evaluator != NULL) {
        nqi_table_maker_free(&evaluator->maker);
        for (Colour colour = DARK; colour <= LIGHT; ++colour) {
            free(evaluator->tables[colour].data);
            free(evaluator->plans[colour].copies.at);
        }
        free(evaluator->spare.data);
        free(evaluator);
    }
}

static void choose_columns(Evaluator *evaluator, Unit unit, Parity parity) {
    const ColumnSets *const sets = &evaluator->maker.sets[parity];
    const uint32_t size = bit_count(half_of(unit.rows, parity));
    const HalfSet open = half_of(evaluator->rule->open_columns, parity);
    Choices *const dark = &evaluator->plans[DARK].choices[parity];
    Choices *const light = &evaluator->plans[LIGHT].choices[parity];
    dark->count = light->count = 0;
    for (uint32_t weight = 4; weight > 0; --weight) {
        /* Those with the first column come apart from the others, as they do in a plan's pieces. */
        for (HalfSet first = 0; first < 2; ++first) {
            for (uint32_t i = sets->first[size]; i < sets->first[size + 1]; ++i) {
                const HalfSet set = sets->set[i];
                if (set % 2 == first &&
                    nqi_column_weight(evaluator->rule, unit, parity, set) == weight) {
                    add_choice(dark, set, parity);
                    add_choice(light, set ^ open, parity);
                }
            }
        }
        evaluator->at_least[parity][weight] = dark->count;
    }
}

uint64_t nqi_weighted_sum(const Evaluator *evaluator, const Entry *a, const Entry *b) {
    const uint32_t *const evens = evaluator->at_least[EVEN];
    const uint32_t *const odds = evaluator->at_least[ODD];
    const size_t width = odds[1];
    const Kernel *const kernel = evaluator->maker.kernel;
    uint64_t sum = 0;
    for (uint32_t even = 4; even > 0; --even) {
        /* The columns that weigh at least as much as these rows go together. */
        for (uint32_t odd = 1; odd <= even; ++odd) {
            const size_t left = odd < even ? odds[odd + 1] : 0;
            const size_t first = evens[even + 1] * width + left;
            const Rectangle area = {evens[even] - evens[even + 1], odds[odd] - left, width};
            sum += area.rows * area.columns > 0 ? odd * kernel->dot(a + first, b + first, area) : 0;
        }
    }
    return sum;
}

/* Settles the columns of both tables. Neighbouring units can mostly keep them. */
static nq_status prepare(Evaluator *evaluator, Unit unit) {
    const UnitRule *const rule = evaluator->rule;
    const HalfSet even_rows = half_of(unit.rows, EVEN);
    const uint32_t key = bit_count(even_rows) << 16 | (rule->symmetric ? rule->rank[even_rows] : 0);
    if (key == evaluator->chosen_for) {
        return NQ_OK;
    }
    evaluator->chosen_for = UINT32_MAX;
    choose_columns(evaluator, unit, EVEN);
    choose_columns(evaluator, unit, ODD);
    for (Colour colour = DARK; colour <= LIGHT; ++colour) {
        if (!buffer_reserve(&evaluator->tables[colour], entry_count(evaluator) + SPARE_ENTRIES,
                            sizeof(Entry))) {
            return NQ_NO_MEMORY;
        }
        const nq_status status = nqi_plan(&evaluator->plans[colour], rule->n, rule->symmetric);
        if (status != NQ_OK) {
            return status;
        }
    }
    evaluator->chosen_for = key;
    return NQ_OK;
}

static void revive(TableSpec spec) {
    memset(spec.live->of[EVEN], true, spec.plan->choices[EVEN].count);
    memset(spec.live->of[ODD], true, spec.plan->choices[ODD].count);
}

static bool passes_moment_bound(const UnitRule *rule, TableSpec spec) {
    return nqi_apply_moment_bound(rule->n, spec.colour, spec.rows | rule->placed_rows[spec.colour],
                                  rule->placed_columns[spec.colour], spec.plan->choices, spec.live);
}

/* What a colour's table holds. */
typedef struct {
    LineSet shape;
    enum { NO_SHAPE, ALL_ZERO, UNFILLED, FILLED } state;
} TableState;

/* Notes which tables a step needs anew, and returns false if it can have no solution.
 *
 * On an empty board, a step moves the top row to the bottom, and the other colour's rows only
 * slide: its table still holds. On any other, the tables serve one step alone. They share what is
 * live, since they need no entry that the other colour multiplies by zero. */
static bool may_have_solutions(const UnitRule *rule, const Step *step, TableState held[2]) {
    for (Colour colour = DARK; colour <= LIGHT; ++colour) {
        const TableSpec spec = step->specs[colour];
        if (held[colour].state != NO_SHAPE && held[colour].shape == shape_of(spec.rows)) {
            continue;
        }
        if (rule->symmetric || colour == DARK) {
            revive(spec);
        } else if (held[DARK].state == ALL_ZERO) {
            return false;
        }
        held[colour] = (TableState){shape_of(spec.rows),
                                    passes_moment_bound(rule, spec) ? UNFILLED : ALL_ZERO};
    }
    return held[DARK].state != ALL_ZERO && held[LIGHT].state != ALL_ZERO;
}

static nq_status fill_tables(Evaluator *evaluator, const Step *step, TableState held[2]) {
    for (Colour colour = DARK; colour <= LIGHT; ++colour) {
        if (held[colour].state == FILLED) {
            continue;
        }
        Entry *const table = evaluator->tables[colour].data;
        memset(table, 0, entry_count(evaluator) * sizeof *table);
        const nq_status status = nqi_table_fill(&evaluator->maker, step->specs[colour], table);
        if (status != NQ_OK) {
            return status;
        }
        held[colour].state = FILLED;
    }
    return NQ_OK;
}

nq_status nqi_visit_steps(Evaluator *evaluator, Unit unit, StepVisitor visitor, void *context) {
    const UnitRule *const rule = evaluator->rule;
    nq_status status = prepare(evaluator, unit);
    TableState held[2] = {{0, NO_SHAPE}, {0, NO_SHAPE}};
    LineSet rows = unit.rows;
    for (uint32_t i = 0; status == NQ_OK && i < unit.steps;
         ++i, rows = nqi_unit_step(rule->n, rows)) {
        /* An even board slides by one, which would swap the colours, so every other step is set
         * down one row lower. That mirrors both tables and keeps their sum. */
        const uint32_t lower = rule->n % 2 == 0 ? i % 2 : 0;
        const Step step = {{{DARK, rows << lower, &evaluator->plans[DARK], &evaluator->live[DARK]},
                            {LIGHT, (rows ^ rule->open_rows) << lower, &evaluator->plans[LIGHT],
                             &evaluator->live[rule->symmetric ? LIGHT : DARK]}},
                           lower,
                           unit.weight};
        if (!may_have_solutions(rule, &step, held)) {
            continue;
        }
        status = fill_tables(evaluator, &step, held);
        if (status == NQ_OK) {
            status = visitor(context, evaluator, &step);
        }
    }
    return status;
}

static nq_status add_step(void *value, Evaluator *evaluator, const Step *step) {
    *(uint64_t *)value += step_value(evaluator, step);
    return NQ_OK;
}

nq_status nqi_evaluate_unit(Evaluator *evaluator, Unit unit, uint64_t *value) {
    *value = 0;
    return nqi_visit_steps(evaluator, unit, add_step, value);
}
