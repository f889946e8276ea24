#include "count/table.h"

#include <string.h>

enum { WHOLE_TABLE = 8 }; /* in place of a piece */

static Parity row_parity(Colour colour, Parity columns) {
    return (columns == ODD) != (colour == LIGHT) ? ODD : EVEN;
}

static void cut_out(TableMaker *maker, const Masks *board, Colour colour, Parity columns) {
    SubBoard *const part = &maker->sub_boards[colour][columns];
    part->sets = &maker->sets[columns];
    part->plain = masks_are_empty(board);
    part->id = part->plain ? part->sets->width % 2 : 2 * colour + columns;
    for (uint32_t row = row_parity(colour, columns); row < board->n; row += 2) {
        part->closed[row / 2] = half_of(board->closed[row], columns);
    }
}

void nqi_table_maker_init(TableMaker *maker, const Masks *board, const Kernel *kernel, Poll poll) {
    const uint32_t n = board->n;
    maker->n = n;
    maker->kernel = kernel;
    maker->poll = poll;
    /* Enough for the lists that neighbouring units share. With the gaps in the heap, a thread takes
     * over twice as much, and two must stay under 256 MB up to n = 22. */
    maker->cache.budget = (size_t)(n <= 22 && masks_are_empty(board) ? 40 : 88) << 20;
    for (Parity columns = EVEN; columns <= ODD; ++columns) {
        nqi_column_sets_init(&maker->sets[columns], half_width(n, columns));
        cut_out(maker, board, DARK, columns);
        cut_out(maker, board, LIGHT, columns);
    }
}

void nqi_table_maker_free(TableMaker *maker) {
    nqi_cache_free(&maker->cache);
    nqi_memos_free(&maker->memos);
    nqi_pinned_free(&maker->pinned);
    free(maker->scratch.data);
}

/* Gives a side its list. Where only the shape of the rows matters, their first becomes row 0. */
static nq_status set_down(TableMaker *maker, Order order, Parity columns) {
    const SubBoard *const part = &maker->sub_boards[order.colour][columns];
    Side *const side = &maker->sides[columns];
    const Parity parity = row_parity(order.colour, columns);
    const HalfSet half = half_of(order.rows, parity);
    const uint32_t first = half != 0 && part->plain ? lowest_bit(half) : 0;
    side->row = 2 * first + parity;
    side->column = columns;
    return nqi_cache_get(&maker->cache, part, half >> first, maker->poll, &side->list);
}

nq_status nqi_drop_empty_cells(TableMaker *maker, Order order) {
    for (Parity parity = EVEN; parity <= ODD; ++parity) {
        const Choices *const choices = &order.plan->choices[parity];
        const nq_status status = set_down(maker, order, parity);
        if (status != NQ_OK) {
            return status;
        }
        for (uint32_t i = 0; i < choices->count; ++i) {
            const uint32_t cell = maker->sets[parity].cell[choices->set[i]];
            order.live->of[parity][i] &= cell_size(maker->sides[parity].list, cell) > 0;
        }
    }
    return NQ_OK;
}

/* Gives a side the live choices that a piece of the plan needs, or all the live ones. */
static void select_cells(TableMaker *maker, Order order, Parity parity, uint32_t piece) {
    const Plan *const plan = order.plan;
    const bool *const live = order.live->of[parity];
    const Choices *const choices = &plan->choices[parity];
    const uint32_t stride = parity == EVEN ? plan->choices[ODD].count : 1;
    Side *const side = &maker->sides[parity];
    uint32_t count = 0;
    for (uint32_t i = 0; i < choices->count; ++i) {
        side->cell[count] = maker->sets[parity].cell[choices->set[i]];
        side->offset[count] = i * stride;
        count += ((plan->pieces[parity][i] | 1U << WHOLE_TABLE) >> piece) & live[i];
    }
    side->count = count;
    side->span = parity == ODD ? choices->count : 0;
}

static bool can_join_densely(const Side *lanes, const Side *queries) {
    return lanes->list->lanes != NULL && queries->list->queries != NULL;
}

static nq_status join_sides(TableMaker *maker, Order order, uint32_t piece, Entry *table) {
    const Side *const sides = maker->sides;
    select_cells(maker, order, EVEN, piece);
    select_cells(maker, order, ODD, piece);
    if (sides[EVEN].count == 0 || sides[ODD].count == 0) {
        return NQ_OK;
    }
    const uint32_t queens[] = {sides[EVEN].list->queens, sides[ODD].list->queens};
    Parity lanes = can_join_densely(&sides[EVEN], &sides[ODD]) ? EVEN : ODD;
    const bool dense = !is_sparse(maker->n, queens[EVEN] + queens[ODD]) &&
                       can_join_densely(&sides[lanes], &sides[!lanes]);
    if (!dense) {
        /* The even rows make the lanes: from unit to unit, they go round the same few shapes. But a
         * query needs a queen. */
        lanes = row_parity(order.colour, EVEN);
        lanes = queens[!lanes] > 0 ? lanes : !lanes;
    }
    Join join = {&sides[lanes], &sides[!lanes], NULL, &maker->scratch, NULL, maker->poll};
    join.table = table;
    /* An empty board's dense lanes seldom come again, and take little of its time to prepare. */
    if (!dense || (!maker->sub_boards[order.colour][lanes].plain &&
                   sides[lanes].list->sub_board != NO_SUB_BOARD)) {
        join.memo = nqi_memo_for(&maker->memos, join.lanes, dense);
    }
    return dense ? maker->kernel->dense(&join) : maker->kernel->sparse(&join);
}

nq_status nqi_table_fill(TableMaker *maker, Order order, Entry *table) {
    const Plan *const plan = order.plan;
    nq_status status = set_down(maker, order, EVEN);
    status = status == NQ_OK ? set_down(maker, order, ODD) : status;
    for (uint32_t piece = 0; status == NQ_OK && piece < plan->piece_count; ++piece) {
        status = join_sides(maker, order, piece, table);
    }
    const Copy *const copies = plan->copies.data;
    for (size_t i = 0; i < plan->copy_count; ++i) {
        table[copies[i].to] = table[copies[i].from];
    }
    return status;
}

nq_status nqi_table_fill_pinned(TableMaker *maker, Order order, Square square, Entry *table) {
    const Parity parity = square.column % 2 == 0 ? EVEN : ODD;
    Side *const side = &maker->sides[parity];
    nq_status status = set_down(maker, order, EVEN);
    status = status == NQ_OK ? set_down(maker, order, ODD) : status;
    if (status != NQ_OK) {
        return status;
    }
    if (!nqi_pin(&maker->pinned, side->list, &maker->sets[parity], (square.row - side->row) / 2,
                 square.column / 2)) {
        return NQ_NO_MEMORY;
    }
    side->list = &maker->pinned.list;
    return join_sides(maker, order, WHOLE_TABLE, table);
}
