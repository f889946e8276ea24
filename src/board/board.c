#include "board/board.h"

#include "base/random.h"

#include <inttypes.h>
#include <stdio.h>

typedef enum { QUEEN_MARK = 1, BLOCK_MARK, DIAGONAL_MARK } MarkKind;

/* A key, and one of its low eight bits. So neighbours share a slot, which keeps the set of a mostly
 * blocked board small enough for the cache. */
static uint64_t mark_of(MarkKind kind, uint32_t a, uint32_t b) {
    return (uint64_t)kind << 62 | (uint64_t)a << 35 | (uint64_t)(b / 8) << 8 | bit(b % 8);
}

_Static_assert(NQ_MAX_SIZE <= 1 << 27, "a row must fit its part of a mark");

/* The slot that holds the key of `mark`, or the free one where it belongs. */
static size_t slot_of(const uint64_t *marks, size_t slots, uint64_t mark) {
    size_t slot = (size_t)(mix(mark >> 8) & (slots - 1));
    while (marks[slot] != 0 && marks[slot] >> 8 != mark >> 8) {
        slot = (slot + 1) & (slots - 1);
    }
    return slot;
}

static bool has_mark(const nq_board *board, uint64_t mark) {
    return board->slots > 0 &&
           (board->marks[slot_of(board->marks, board->slots, mark)] & mark) == mark;
}

static bool grow(nq_board *board) {
    const size_t slots = board->slots == 0 ? 64 : 2 * board->slots;
    uint64_t *const marks = calloc(slots, sizeof *marks);
    if (marks == NULL) {
        return false;
    }
    for (size_t i = 0; i < board->slots; ++i) {
        if (board->marks[i] != 0) {
            marks[slot_of(marks, slots, board->marks[i])] = board->marks[i];
        }
    }
    free(board->marks);
    board->marks = marks;
    board->slots = slots;
    return true;
}

static nq_status add_mark(nq_board *board, uint64_t mark) {
    if (board->used_slots >= board->slots / 4 * 3 && !grow(board)) {
        return NQ_NO_MEMORY;
    }
    uint64_t *const slot = &board->marks[slot_of(board->marks, board->slots, mark)];
    board->used_slots += *slot == 0;
    board->mark_count += (*slot & mark) != mark;
    board->has_blocks |= mark >> 62 != QUEEN_MARK;
    board->has_diagonals |= mark >> 62 == DIAGONAL_MARK;
    *slot |= mark;
    return NQ_OK;
}

nq_status nq_board_new(uint32_t n, nq_board **board) {
    if (n == 0 || n > NQ_MAX_SIZE || board == NULL) {
        return n > NQ_MAX_SIZE ? NQ_PAST_LIMIT : NQ_BAD_ARGUMENT;
    }
    nq_board *const fresh = calloc(1, sizeof *fresh);
    if (fresh == NULL) {
        return NQ_NO_MEMORY;
    }
    fresh->n = n;
    *board = fresh;
    return NQ_OK;
}

void nq_board_free(nq_board *board) {
    if (board != NULL) {
        free(board->marks);
        free(board->queens.at);
        free(board);
    }
}

uint32_t nq_board_size(const nq_board *board) { return board->n; }

nq_status nq_board_add(nq_board *board, nq_content content, uint32_t row, uint32_t column,
                       nq_notation notation) {
    if (board == NULL || row >= board->n || column >= board->n ||
        (content != NQ_QUEEN && content != NQ_BLOCKED) || (uint32_t)notation > NQ_CHESS) {
        return NQ_BAD_ARGUMENT;
    }
    const uint64_t mark = mark_of(content == NQ_QUEEN ? QUEEN_MARK : BLOCK_MARK, row, column);
    board->notation = content == NQ_QUEEN || board->queens.count == 0 ? notation : board->notation;
    board->past_z |= content == NQ_QUEEN && column >= NQ_MAX_CHESS_SIZE;
    if (content == NQ_BLOCKED || has_mark(board, mark)) {
        return add_mark(board, mark);
    }
    if (!APPEND(board->queens, (Square){row, column})) {
        return NQ_NO_MEMORY;
    }
    const nq_status status = add_mark(board, mark);
    board->queens.count -= status != NQ_OK;
    return status;
}

nq_status nqi_board_block_diagonal(nq_board *board, Direction direction, uint32_t index) {
    return add_mark(board, mark_of(DIAGONAL_MARK, direction, index));
}

static bool blocks_diagonal(const nq_board *board, Square square, Direction direction) {
    return board->has_diagonals &&
           has_mark(board,
                    mark_of(DIAGONAL_MARK, direction, line_through(board->n, square, direction)));
}

bool nqi_board_blocks(const nq_board *board, uint32_t row, uint32_t column) {
    const Square square = {row, column};
    return board->has_blocks &&
           (has_mark(board, mark_of(BLOCK_MARK, row, column)) ||
            blocks_diagonal(board, square, RISING) || blocks_diagonal(board, square, FALLING));
}

nq_content nq_board_at(const nq_board *board, uint32_t row, uint32_t column) {
    if (row >= board->n || column >= board->n || nqi_board_blocks(board, row, column)) {
        return NQ_BLOCKED;
    }
    return has_mark(board, mark_of(QUEEN_MARK, row, column)) ? NQ_QUEEN : NQ_FREE;
}

nq_notation nqi_notation_of(const nq_board *board, const nq_options *options) {
    if (board->notation == NQ_CHESS && !board->past_z) {
        return NQ_CHESS;
    }
    return options->one_based || board->notation == NQ_FROM_1 ? NQ_FROM_1 : NQ_FROM_0;
}

Name nqi_line_name(uint32_t n, Direction direction, uint32_t line, nq_notation notation) {
    Name name = {{(char)('a' + line % NQ_MAX_CHESS_SIZE)}};
    if (notation != NQ_CHESS || direction == ROW || line >= NQ_MAX_CHESS_SIZE) {
        (void)snprintf(name.text, sizeof name.text, "%" PRIu32,
                       notation == NQ_CHESS && direction == ROW ? n - line
                                                                : line + (notation != NQ_FROM_0));
    }
    return name;
}

Name nqi_square_name(uint32_t n, Square square, nq_notation notation) {
    const Name row = nqi_line_name(n, ROW, square.row, notation);
    const Name column = nqi_line_name(n, COLUMN, square.column, notation);
    Name name;
    if (notation == NQ_CHESS) {
        (void)snprintf(name.text, sizeof name.text, "%.10s%.10s", column.text, row.text);
    } else {
        (void)snprintf(name.text, sizeof name.text, "%.10s,%.10s", row.text, column.text);
    }
    return name;
}

const char *nqi_line_kind(Direction direction, nq_notation notation) {
    if (direction > COLUMN) {
        return "diagonal";
    }
    if (notation == NQ_CHESS) {
        return direction == ROW ? "rank" : "file";
    }
    return direction == ROW ? "row" : "column";
}
