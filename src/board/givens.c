#include "board/givens.h"

#include "base/message.h"

#include <inttypes.h>
#include <string.h>

struct GivensMemory {
    uint32_t *columns;
    uint32_t *open_rows;
    uint32_t *open_columns;
    uint64_t taken[]; /* and then those three */
};

static nq_status say_clash(const nq_board *board, Square a, Square b, const nq_options *options) {
    const nq_notation notation = nqi_notation_of(board, options);
    nqi_say(options, NQ_OK, NOWHERE, "the queens on %s and %s share a %s",
            nqi_square_name(board->n, a, notation).text,
            nqi_square_name(board->n, b, notation).text,
            nqi_line_kind(shared_line(board->n, a, b), NQ_FROM_0));
    return NQ_NO_SOLUTION;
}

static nq_status place_queens(Givens *givens, const nq_options *options) {
    const nq_board *const board = givens->board;
    uint32_t *const columns = memset(givens->memory->columns, 0xFF, board->n * sizeof *columns);
    for (size_t i = 0; i < board->queens.count; ++i) {
        const Square queen = board->queens.at[i];
        if (nqi_board_blocks(board, queen.row, queen.column)) {
            nqi_say(options, NQ_OK, NOWHERE, "the queen on %s stands on a blocked square",
                    nqi_square_name(board->n, queen, nqi_notation_of(board, options)).text);
            return NQ_NO_SOLUTION;
        }
        if (columns[queen.row] != NQ_NO_QUEEN) {
            return say_clash(board, (Square){queen.row, columns[queen.row]}, queen, options);
        }
        columns[queen.row] = queen.column;
    }
    uint32_t rows[2];
    if (nqi_find_clash(columns, board->n, givens->memory->taken, rows)) {
        return say_clash(board, (Square){rows[0], columns[rows[0]]},
                         (Square){rows[1], columns[rows[1]]}, options);
    }
    return NQ_OK;
}

void nqi_givens_place(Givens *givens, Square square) {
    givens->memory->columns[square.row] = square.column;
    take_lines(givens->memory->taken, givens->board->n, square);
}

void nqi_givens_relist(Givens *givens) {
    givens->open = 0;
    for (uint32_t line = 0, columns = 0; line < givens->board->n; ++line) {
        if (givens->columns[line] == NQ_NO_QUEEN) {
            givens->memory->open_rows[givens->open++] = line;
        }
        if (!has_bit(givens->taken, line)) {
            givens->memory->open_columns[columns++] = line;
        }
    }
}

/* For as many open lines as `givens` say. On an empty board one list serves rows and columns. */
static bool allocate(Givens *givens) {
    const uint32_t n = givens->board->n;
    const size_t apart = givens_are_empty(givens) ? 0 : givens->open;
    const size_t numbers = n + apart + givens->open + 1;
    struct GivensMemory *const memory = givens->memory =
        malloc(sizeof *memory + taken_words(n) * sizeof(uint64_t) + numbers * sizeof(uint32_t));
    if (memory == NULL) {
        return false;
    }
    givens->taken = memory->taken;
    givens->columns = memory->columns = (uint32_t *)(memory->taken + taken_words(n));
    givens->open_rows = memory->open_rows = memory->columns + n;
    givens->open_columns = memory->open_columns = memory->open_rows + apart;
    return true;
}

nq_status nqi_givens_init(Givens *givens, const nq_board *board, uint32_t most_open,
                          const nq_options *options) {
    const uint32_t open = board->queens.count < board->n ? board->n - board->queens.count : 0;
    *givens = (Givens){.board = board, .open = open};
    /* A clash settles a board of any size, but a refusal should not wait for gigabytes. */
    if (open <= most_open || board->n <= 1000000) {
        const nq_status status = allocate(givens) ? place_queens(givens, options) : NQ_NO_MEMORY;
        if (status != NQ_OK) {
            return status;
        }
    }
    if (open > most_open) {
        return nqi_say(options, NQ_PAST_LIMIT, NOWHERE,
                       "%" PRIu32 " rows have no queen, and an exact search fills at most %" PRIu32,
                       open, most_open);
    }
    nqi_givens_relist(givens);
    return NQ_OK;
}

nq_status nqi_givens_extend(Givens *givens, const Givens *from, Square square) {
    const uint32_t n = from->board->n;
    *givens = (Givens){.board = from->board, .open = from->open - 1};
    if (!allocate(givens)) {
        return NQ_NO_MEMORY;
    }
    memcpy(givens->memory->columns, from->columns, n * sizeof *from->columns);
    memcpy(givens->memory->taken, from->taken, taken_words(n) * sizeof *from->taken);
    nqi_givens_place(givens, square);
    nqi_givens_relist(givens);
    return NQ_OK;
}

uint32_t *nqi_givens_state(const Givens *givens) {
    const size_t bytes = givens->board->n * sizeof *givens->columns;
    uint32_t *const state = malloc(bytes);
    return state != NULL ? memcpy(state, givens->columns, bytes) : NULL;
}

void nqi_givens_free(Givens *givens) {
    free(givens->memory);
    *givens = (Givens){0};
}
