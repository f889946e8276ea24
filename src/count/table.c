#include "count/table.h"

#include "count/moments.h"

#include <string.h>

void nqi_workshop_init(Workshop *workshop, uint32_t n, const Kernel *kernel, Poll poll) {
    workshop->n = n;
    workshop->kernel = kernel;
    workshop->poll = poll;
    /* Enough for the lists that neighbouring units share. With the gaps in the heap, a thread takes
     * over twice as much, and two must stay under 256 MB up to n = 22. */
    workshop->cache.budget = (size_t)(n <= 22 ? 40 : 88) << 20;
    nqi_column_sets_init(&workshop->sets[EVEN], half_width(n, EVEN));
    nqi_column_sets_init(&workshop->sets[ODD], half_width(n, ODD));
}

void nqi_workshop_free(Workshop *workshop) {
    nqi_cache_free(&workshop->cache);
    nqi_memos_free(&workshop->memos);
    free(workshop->scratch.data);
}

/* Gives a side its list. Only the shape of the rows matters, so their first becomes row 0. */
static nq_status set_down(Workshop *workshop, Colour colour, Parity columns, LineSet rows) {
    Side *const side = &workshop->sides[columns];
    const Parity parity = (columns == ODD) != (colour == LIGHT) ? ODD : EVEN;
    const HalfSet half = half_of(rows, parity);
    const uint32_t first = half == 0 ? 0 : lowest_bit(half);
    side->row = 2 * first + parity;
    side->column = columns;
    return nqi_cache_get(&workshop->cache, &workshop->sets[columns], half >> first, workshop->poll,
                         &side->list);
}

/* Gives a side the live choices that a piece of the plan needs. */
static void select_cells(Workshop *workshop, const Plan *plan, Parity parity, uint32_t piece,
                         const bool *live) {
    const Choices *const choices = &plan->choices[parity];
    const uint32_t stride = parity == EVEN ? plan->choices[ODD].count : 1;
    Side *const side = &workshop->sides[parity];
    uint32_t count = 0;
    for (uint32_t i = 0; i < choices->count; ++i) {
        side->cell[count] = workshop->sets[parity].cell[choices->set[i]];
        side->offset[count] = i * stride;
        count += (plan->pieces[parity][i] >> piece) & live[i];
    }
    side->count = count;
}

static nq_status join_sides(Workshop *workshop, Colour colour, Entry *table) {
    const Side *const sides = workshop->sides;
    Join join = {&sides[EVEN], &sides[ODD], NULL, &workshop->scratch, NULL, workshop->poll};
    join.table = table;
    if (!is_sparse(workshop->n, sides[EVEN].list->queens + sides[ODD].list->queens)) {
        return workshop->kernel->dense(&join);
    }
    /* The even rows make the lanes: from unit to unit, they go round the same few shapes. */
    if (colour == LIGHT) {
        join.lanes = &sides[ODD];
        join.queries = &sides[EVEN];
    }
    join.memo = nqi_memo_for(&workshop->memos, join.lanes);
    return workshop->kernel->sparse(&join);
}

nq_status nqi_table_fill(Workshop *workshop, Colour colour, LineSet rows, const Plan *plan,
                         Entry *table) {
    bool live[2][MAX_CELLS];
    memset(table, 0, (size_t)plan->choices[EVEN].count * plan->choices[ODD].count * sizeof *table);
    if (!nqi_find_live(workshop->n, colour, rows, plan->choices, live)) {
        return NQ_OK;
    }
    nq_status status = set_down(workshop, colour, EVEN, rows);
    status = status == NQ_OK ? set_down(workshop, colour, ODD, rows) : status;
    for (uint32_t piece = 0; status == NQ_OK && piece < plan->piece_count; ++piece) {
        select_cells(workshop, plan, EVEN, piece, live[EVEN]);
        select_cells(workshop, plan, ODD, piece, live[ODD]);
        if (workshop->sides[EVEN].count > 0 && workshop->sides[ODD].count > 0) {
            status = join_sides(workshop, colour, table);
        }
    }
    const Copy *const copies = plan->copies.data;
    for (size_t i = 0; i < plan->copy_count; ++i) {
        table[copies[i].to] = table[copies[i].from];
    }
    return status;
}
