#include "board/givens.h"

#include "base/message.h"

/* The first two free squares of a line, as steps along it. A square never becomes free again, so
 * they only move on, and all passes together look at each square once. */
typedef struct {
    uint32_t step[2];
} FirstFree;

/* Each line starts at its own place, so that lines do not all wait on the same squares. */
static Square square_at(const Givens *givens, Direction direction, uint32_t line, uint32_t step) {
    const uint32_t place = line + step;
    return open_square(givens, direction, line,
                       place < givens->open ? place : place - givens->open);
}

static uint32_t next_free(const Givens *givens, Direction direction, uint32_t line, uint32_t step) {
    for (; step < givens->open; ++step) {
        const Square square = square_at(givens, direction, line, step);
        if (givens->columns[square.row] == NQ_NO_QUEEN &&
            givens_allow(givens, square.row, square.column)) {
            break;
        }
    }
    return step;
}

static nq_status settle_line(Givens *givens, Direction direction, uint32_t line, FirstFree *first,
                             bool *changed, const nq_options *options) {
    const Square start = square_at(givens, direction, line, 0);
    if (direction == ROW ? givens->columns[start.row] != NQ_NO_QUEEN
                         : has_bit(givens->taken, start.column)) {
        return NQ_OK;
    }
    first->step[0] = next_free(givens, direction, line, first->step[0]);
    if (first->step[0] == givens->open) {
        const uint32_t n = givens->board->n;
        const nq_notation notation = nqi_notation_of(givens->board, options);
        nqi_say(options, NQ_OK, NOWHERE, "%s %s has no square left for a queen",
                nqi_line_kind(direction, notation),
                nqi_line_name(n, direction, line_through(n, start, direction), notation).text);
        return NQ_NO_SOLUTION;
    }
    first->step[1] =
        next_free(givens, direction, line,
                  first->step[1] > first->step[0] ? first->step[1] : first->step[0] + 1);
    if (first->step[1] == givens->open) {
        nqi_givens_place(givens, square_at(givens, direction, line, first->step[0]));
        *changed = true;
    }
    return NQ_OK;
}

nq_status nqi_settle_forced(Givens *givens, const nq_options *options) {
    if (is_plainly_roomy(givens)) {
        return NQ_OK;
    }
    const size_t lines = 2 * (size_t)givens->open;
    FirstFree *const firsts = calloc(lines + 1, sizeof *firsts);
    nq_status status = firsts != NULL ? NQ_OK : NQ_NO_MEMORY;
    for (bool changed = true; changed && status == NQ_OK;) {
        changed = false;
        for (size_t i = 0; i < lines && status == NQ_OK; ++i) {
            status = settle_line(givens, i % 2 == 0 ? ROW : COLUMN, (uint32_t)(i / 2), &firsts[i],
                                 &changed, options);
        }
    }
    free(firsts);
    nqi_givens_relist(givens);
    return status;
}

nq_status nqi_deduce(Givens *givens, const nq_board *board, uint32_t most_open,
                     const nq_options *options) {
    nq_status status = nqi_givens_init(givens, board, most_open, options);
    if (status == NQ_OK) {
        status = nqi_settle_forced(givens, options);
    }
    return status == NQ_OK ? nqi_refute_by_matching(givens, options) : status;
}
