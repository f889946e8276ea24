#include "count/tally.h"

#include "count/table.h"

struct Tally {
    const Symmetry *symmetry;
    Workshop workshop;
    Plan plans[2];           /* by colour, with the heaviest choices of columns first */
    uint32_t at_least[2][6]; /* how many of the choices have at least each weight */
    uint32_t chosen_for;     /* the size and rank of even rows that the choices suit */
    Buffer tables[2];
};

Tally *nqi_tally_new(const Symmetry *symmetry, const Kernel *kernel, SharedLists *shared,
                     Poll poll) {
    Tally *const tally = calloc(1, sizeof *tally);
    if (tally != NULL) {
        tally->symmetry = symmetry;
        tally->chosen_for = UINT32_MAX;
        nqi_workshop_init(&tally->workshop, symmetry->n, kernel, poll);
        tally->workshop.cache.shared = symmetry->n <= LARGEST_SHARED_SIZE ? shared : NULL;
    }
    return tally;
}

void nqi_tally_free(Tally *tally) {
    if (tally != NULL) {
        nqi_workshop_free(&tally->workshop);
        for (Colour colour = DARK; colour <= LIGHT; ++colour) {
            free(tally->tables[colour].data);
            free(tally->plans[colour].copies.data);
        }
        free(tally);
    }
}

static void choose_columns(Tally *tally, Unit unit, Parity parity) {
    const ColumnSets *const sets = &tally->workshop.sets[parity];
    const uint32_t size = bit_count(half_of(unit.rows, parity));
    Choices *const dark = &tally->plans[DARK].choices[parity];
    Choices *const light = &tally->plans[LIGHT].choices[parity];
    uint32_t count = 0;
    for (uint32_t weight = 4; weight > 0; --weight) {
        for (uint32_t i = sets->first[size]; i < sets->first[size + 1]; ++i) {
            if (nqi_column_weight(tally->symmetry, unit, parity, sets->set[i]) == weight) {
                dark->set[count] = sets->set[i];
                light->set[count++] = (uint16_t)complement(sets->set[i], sets->width);
            }
        }
        tally->at_least[parity][weight] = count;
    }
    dark->count = count;
    light->count = count;
}

/* The sum of weight * dark * light over all choices of columns. */
static uint64_t weighted_sum(const Tally *tally) {
    const Entry *dark = tally->tables[DARK].data;
    const Entry *light = tally->tables[LIGHT].data;
    const uint32_t *const evens = tally->at_least[EVEN];
    const uint32_t *const odds = tally->at_least[ODD];
    uint64_t sum = 0;
    for (uint32_t even = 4; even > 0; --even) {
        for (uint32_t e = evens[even + 1]; e < evens[even]; ++e) {
            for (uint32_t odd = 4; odd > 0; --odd) {
                const uint32_t first = odds[odd + 1];
                if (first != odds[odd]) {
                    sum +=
                        pair_weight(even, odd) *
                        tally->workshop.kernel->dot(dark + first, light + first, odds[odd] - first);
                }
            }
            dark += odds[1];
            light += odds[1];
        }
    }
    return sum;
}

/* Settles the columns of both tables. Neighbouring units can mostly keep them. */
static nq_status prepare(Tally *tally, Unit unit) {
    const uint32_t n = tally->symmetry->n;
    const HalfSet even_rows = half_of(unit.rows, EVEN);
    const uint32_t key = bit_count(even_rows) << 16 | tally->symmetry->rank[even_rows];
    if (key == tally->chosen_for) {
        return NQ_OK;
    }
    tally->chosen_for = UINT32_MAX;
    choose_columns(tally, unit, EVEN);
    choose_columns(tally, unit, ODD);
    const size_t entries = (size_t)tally->at_least[EVEN][1] * tally->at_least[ODD][1];
    for (Colour colour = DARK; colour <= LIGHT; ++colour) {
        if (!buffer_reserve(&tally->tables[colour], entries, sizeof(Entry))) {
            return NQ_NO_MEMORY;
        }
        const nq_status status = nqi_plan(&tally->plans[colour], n, tally->workshop.poll);
        if (status != NQ_OK) {
            return status;
        }
    }
    tally->chosen_for = key;
    return NQ_OK;
}

nq_status nqi_tally_unit(Tally *tally, Unit unit, uint64_t *value) {
    const uint32_t n = tally->symmetry->n;
    nq_status status = prepare(tally, unit);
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
            status = nqi_table_fill(&tally->workshop, colour, shape, &tally->plans[colour],
                                    tally->tables[colour].data);
            if (status != NQ_OK) {
                return status;
            }
            filled[colour] = shape;
        }
        *value += unit.weight * weighted_sum(tally);
    }
    return NQ_OK;
}
