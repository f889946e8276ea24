#include "count/evaluate.h"

#include "count/table.h"

struct Evaluator {
    const UnitRule *rule;
    TableMaker maker;
    Plan plans[2];           /* by colour, with the heaviest choices of columns first */
    uint32_t at_least[2][6]; /* how many of the choices have at least each weight */
    uint32_t chosen_for;     /* the size and rank of even rows that the choices suit */
    Buffer tables[2];
};

Evaluator *nqi_evaluator_new(const UnitRule *rule, const Kernel *kernel, SharedLists *shared,
                             Poll poll) {
    Evaluator *const evaluator = calloc(1, sizeof *evaluator);
    if (evaluator != NULL) {
        evaluator->rule = rule;
        evaluator->chosen_for = UINT32_MAX;
        nqi_table_maker_init(&evaluator->maker, rule->n, kernel, poll);
        evaluator->maker.cache.shared = rule->n <= LARGEST_SHARED_SIZE ? shared : NULL;
    }
    return evaluator;
}

void nqi_evaluator_free(Evaluator *evaluator) {
    if (evaluator != NULL) {
        nqi_table_maker_free(&evaluator->maker);
        for (Colour colour = DARK; colour <= LIGHT; ++colour) {
            free(evaluator->tables[colour].data);
            free(evaluator->plans[colour].copies.data);
        }
        free(evaluator);
    }
}

static void choose_columns(Evaluator *evaluator, Unit unit, Parity parity) {
    const ColumnSets *const sets = &evaluator->maker.sets[parity];
    const uint32_t size = bit_count(half_of(unit.rows, parity));
    Choices *const dark = &evaluator->plans[DARK].choices[parity];
    Choices *const light = &evaluator->plans[LIGHT].choices[parity];
    uint32_t count = 0;
    for (uint32_t weight = 4; weight > 0; --weight) {
        for (uint32_t i = sets->first[size]; i < sets->first[size + 1]; ++i) {
            if (nqi_column_weight(evaluator->rule, unit, parity, sets->set[i]) == weight) {
                dark->set[count] = sets->set[i];
                light->set[count++] = (uint16_t)complement(sets->set[i], sets->width);
            }
        }
        evaluator->at_least[parity][weight] = count;
    }
    dark->count = count;
    light->count = count;
}

/* The sum of weight * dark * light over all choices of columns. */
static uint64_t weighted_sum(const Evaluator *evaluator) {
    const Entry *dark = evaluator->tables[DARK].data;
    const Entry *light = evaluator->tables[LIGHT].data;
    const uint32_t *const evens = evaluator->at_least[EVEN];
    const uint32_t *const odds = evaluator->at_least[ODD];
    uint64_t sum = 0;
    for (uint32_t even = 4; even > 0; --even) {
        for (uint32_t e = evens[even + 1]; e < evens[even]; ++e) {
            for (uint32_t odd = 4; odd > 0; --odd) {
                const uint32_t first = odds[odd + 1];
                if (first != odds[odd]) {
                    sum += pair_weight(even, odd) * evaluator->maker.kernel->dot(dark + first,
                                                                                 light + first,
                                                                                 odds[odd] - first);
                }
            }
            dark += odds[1];
            light += odds[1];
        }
    }
    return sum;
}

/* Settles the columns of both tables. Neighbouring units can mostly keep them. */
static nq_status prepare(Evaluator *evaluator, Unit unit) {
    const uint32_t n = evaluator->rule->n;
    const HalfSet even_rows = half_of(unit.rows, EVEN);
    const uint32_t key = bit_count(even_rows) << 16 | evaluator->rule->rank[even_rows];
    if (key == evaluator->chosen_for) {
        return NQ_OK;
    }
    evaluator->chosen_for = UINT32_MAX;
    choose_columns(evaluator, unit, EVEN);
    choose_columns(evaluator, unit, ODD);
    const size_t entries = (size_t)evaluator->at_least[EVEN][1] * evaluator->at_least[ODD][1];
    for (Colour colour = DARK; colour <= LIGHT; ++colour) {
        if (!buffer_reserve(&evaluator->tables[colour], entries, sizeof(Entry))) {
            return NQ_NO_MEMORY;
        }
        const nq_status status = nqi_plan(&evaluator->plans[colour], n, evaluator->maker.poll);
        if (status != NQ_OK) {
            return status;
        }
    }
    evaluator->chosen_for = key;
    return NQ_OK;
}

nq_status nqi_evaluate_unit(Evaluator *evaluator, Unit unit, uint64_t *value) {
    const uint32_t n = evaluator->rule->n;
    nq_status status = prepare(evaluator, unit);
    if (status != NQ_OK) {
        return status;
    }
    LineSet filled[2] = {UINT32_MAX, UINT32_MAX}; /* the shape that each table holds */
    LineSet rows = unit.rows;
    *value = 0;
    for (uint32_t step = 0; step < unit.steps; ++step, rows = nqi_unit_step(n, rows)) {
        /* A step moves the top row to the bottom, and the other colour's rows only slide: its
         * table still holds. An even board slides by one, which would swap the colours, so every
         * other step is set down one row lower. That mirrors both tables and keeps their sum. */
        const uint32_t lower = n % 2 == 0 ? step % 2 : 0;
        for (Colour colour = DARK; colour <= LIGHT; ++colour) {
            const LineSet shape = shape_of((colour == DARK ? rows : complement(rows, n)) << lower);
            if (shape == filled[colour]) {
                continue;
            }
            status = nqi_table_fill(&evaluator->maker, colour, shape, &evaluator->plans[colour],
                                    evaluator->tables[colour].data);
            if (status != NQ_OK) {
                return status;
            }
            filled[colour] = shape;
        }
        *value += unit.weight * weighted_sum(evaluator);
    }
    return NQ_OK;
}
