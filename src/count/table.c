#include "count/table.h"

#include "count/moments.h"

#include <string.h>

void nqi_table_maker_init(TableMaker *maker, uint32_t n, const Kernel *kernel, Poll poll) {
    maker->n = n;
    maker->kernel = kernel;
    maker->poll = poll;
    /* Enough for the lists that neighbouring units share. With the gaps in the heap, a thread takes
     * over twice as much, and two must stay under 256 MB up to n = 22. */
    maker->cache.budget = (size_t)(n <= 22 ? 40 : 88) << 20;
    nqi_column_sets_init(&maker->sets[EVEN], half_width(n, EVEN));
    nqi_column_sets_init(&maker->sets[ODD], half_width(n, ODD));
}

void nqi_table_maker_free(TableMaker *maker) {
    nqi_cache_free(&maker->cache);
    nqi_memos_free(&maker->memos);
    free(maker->scratch.data);
}

/* Gives a side its list. Only the shape of the rows matters, so their first becomes row 0. */
static nq_status set_down(TableMaker *maker, Colour colour, Parity columns, LineSet rows) {
    Side *const side = &maker->sides[columns];
    const Parity parity = (columns == ODD) != (colour == LIGHT) ? ODD : EVEN;
    const HalfSet half = half_of(rows, parity);
    const uint32_t first = half == 0 ? 0 : lowest_bit(half);
    side->row = 2 * first + parity;
    side->column = columns;
    return nqi_cache_get(&maker->cache, &maker->sets[columns], half >> first, maker->poll,
                         &side->list);
}

/* Gives a side the live choices that a piece of the plan needs. */
static void select_cells(TableMaker *maker, const Plan *plan, Parity parity, uint32_t piece,
                         const bool *live) {
    const Choices *const choices = &plan->choices[parity];
    const uint32_t stride = parity == EVEN ? plan->choices[ODD].count : 1;
    Side *const side = &maker->sides[parity];
    uint32_t count = 0;
    for (uint32_t i = 0; i < choices->count; ++i) {
        side->cell[count] = maker->sets[parity].cell[choices->set[i]];
        side->offset[count] = i * stride;
        count += (plan->pieces[parity][i] >> piece) & live[i];
    }
    side->count = count;
}

static nq_status join_sides(TableMaker *maker, Colour colour, Entry *table) {
    const Side *const sides = maker->sides;
    Join join = {&sides[EVEN], &sides[ODD], NULL, &maker->scratch, NULL, maker->poll};
    join.table = table;
    if (!is_sparse(maker->n, sides[EVEN].list->queens + sides[ODD].list->queens)) {
        return maker->kernel->dense(&join);
    }
    /* The even rows make the lanes: from unit to unit, they go round the same few shapes. */
    if (colour == LIGHT) {
        join.lanes = &sides[ODD];
        join.queries = &sides[EVEN];
    }
    join.memo = nqi_memo_for(&maker->memos, join.lanes);
    return maker->kernel->sparse(&join);
}

nq_status nqi_table_fill(TableMaker *maker, Colour colour, LineSet rows, const Plan *plan,
                         Entry *table) {
    bool live[2][MAX_CELLS];
    memset(table, 0, (size_t)plan->choices[EVEN].count * plan->choices[ODD].count * sizeof *table);
    if (!nqi_find_live(maker->n, colour, rows, plan->choices, live)) {
        return NQ_OK;
    }
    nq_status status = set_down(maker, colour, EVEN, rows);
    status = status == NQ_OK ? set_down(maker, colour, ODD, rows) : status;
    for (uint32_t piece = 0; status == NQ_OK && piece < plan->piece_count; ++piece) {
        select_cells(maker, plan, EVEN, piece, live[EVEN]);
        select_cells(maker, plan, ODD, piece, live[ODD]);
        if (maker->sides[EVEN].count > 0 && maker->sides[ODD].count > 0) {
            status = join_sides(maker, colour, table);
        }
    }
    const Copy *const copies = plan->copies.data;
    for (size_t i = 0; i < plan->copy_count; ++i) {
        table[copies[i].to] = table[copies[i].from];
    }
    return status;
}
