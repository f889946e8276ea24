#include "count/table.h"

#include <string.h>

enum { WHOLE_TABLE = 8 }; /* in place of a piece */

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
    maker->kernel = kernel;
    maker->poll = poll;
    maker->joiner.cache.builder.kernel = kernel;
    maker->joiner.cache.builder.poll = poll;
    /* Enough for the lists that neighbouring units share. With the gaps in the heap, a thread takes
     * over twice as much, and two must stay under 256 MB up to n = 22. */
    maker->joiner.cache.budget = THRESHOLD(
        (size_t)(n <= 22 && masks_are_empty(board) ? 40 : 88) << 20, n % 2 == 0 ? 0 : SIZE_MAX);
    for (Parity columns = EVEN; columns <= ODD; ++columns) {
        nqi_column_sets_init(&maker->sets[columns], half_width(n, columns));
        cut_out(maker, board, DARK, columns);
        cut_out(maker, board, LIGHT, columns);
    }
}

void nqi_table_maker_free(TableMaker *maker) { nqi_joiner_free(&maker->joiner); }

static void set_down(TableMaker *maker, TableSpec spec) {
    for (Parity columns = EVEN; columns <= ODD; ++columns) {
        Operand *const operand = &maker->operands[columns];
        operand->board = &maker->sub_boards[spec.colour][columns];
        operand->row_parity = row_parity(spec.colour, columns);
        operand->column_parity = columns;
        operand->rows = half_of(spec.rows, operand->row_parity);
        operand->pinned_row = NO_PIN;
    }
}

/* Gives an operand the live choices that a piece of the plan needs, or all the live ones. */
static void want_piece(Operand *operand, TableSpec spec, uint32_t piece) {
    const Plan *const plan = spec.plan;
    const Parity parity = operand->column_parity;
    const bool *const live = spec.live->of[parity];
    const Choices *const choices = &plan->choices[parity];
    const uint8_t *const pieces = plan->pieces[parity];
    const uint32_t stride = parity == EVEN ? plan->choices[ODD].count : 1;
    const size_t all = choices->count;
    uint32_t count = 0;
    for (size_t i = 0, offset = 0; i < all; ++i, offset += stride) {
        const uint32_t is_wanted = ((pieces[i] | 1U << WHOLE_TABLE) >> piece) & live[i];
        operand->wanted[count] = (Wanted){choices->set[i], (uint32_t)offset};
        count += is_wanted;
    }
    operand->count = count;
}

/* The odd columns run along the rows of the table, which suits the queries. */
static nq_status join_piece(TableMaker *maker, TableSpec spec, uint32_t piece, Entry *table) {
    _Static_assert((int)ODD == AS_QUERIES, "the operands go by parity, and by role");
    Operand *const operands = maker->operands;
    want_piece(&operands[EVEN], spec, piece);
    want_piece(&operands[ODD], spec, piece);
    return operands[EVEN].count > 0 && operands[ODD].count > 0
               ? nqi_join(&maker->joiner, operands, table)
               : NQ_OK;
}

nq_status nqi_table_fill(TableMaker *maker, TableSpec spec, Entry *table) {
    const Plan *const plan = spec.plan;
    set_down(maker, spec);
    nq_status status = NQ_OK;
    for (uint32_t piece = 0; status == NQ_OK && piece < plan->piece_count; ++piece) {
        status = join_piece(maker, spec, piece, table);
    }
    const Copy *const copies = plan->copies.at;
    for (size_t i = 0, count = plan->copies.count; i < count; ++i) {
        table[copies[i].to] = table[copies[i].from];
    }
    return status;
}

nq_status nqi_table_fill_pinned(TableMaker *maker, TableSpec spec, Square square, Entry *table) {
    const Parity parity = square.column % 2 == 0 ? EVEN : ODD;
    set_down(maker, spec);
    maker->operands[parity].pinned_row = square.row / 2;
    maker->operands[parity].pinned_column = square.column / 2;
    return join_piece(maker, spec, WHOLE_TABLE, table);
}
