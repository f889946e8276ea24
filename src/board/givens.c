#include "board/givens.h"

#include "base/message.h"

#include <inttypes.h>
#include <string.h>

static const Queen *queen_in_row(const nq_board *board, uint32_t row) {
    const Queen *queen = board->queens.data;
    while (queen->square.row != row) {
        ++queen;
    }
    return queen;
}

static nq_status say_clash(const nq_board *board, const Queen *a, const Queen *b,
                           const nq_options *options) {
    const char *const line = direction_name(shared_line(board->n, a->square, b->square));
    nqi_say(options, NQ_OK, NOWHERE, "the queens on %s and %s share a %s",
            nqi_square_name(board->n, *a, options->one_based).text,
            nqi_square_name(board->n, *b, options->one_based).text, line);
    return NQ_NO_SOLUTION;
}

static nq_status place_queens(Givens *givens, const nq_options *options) {
    const nq_board *const board = givens->board;
    memset(givens->columns, 0xFF, board->n * sizeof *givens->columns);
    for (size_t i = 0; i < board->queen_count; ++i) {
        const Queen *const queen = (const Queen *)board->queens.data + i;
        const Square square = queen->square;
        if (nqi_board_blocks(board, square.row, square.column)) {
            nqi_say(options, NQ_OK, NOWHERE, "the queen on %s stands on a blocked square",
                    nqi_square_name(board->n, *queen, options->one_based).text);
            return NQ_NO_SOLUTION;
        }
        if (givens->columns[square.row] != NQ_NO_QUEEN) {
            return say_clash(board, queen_in_row(board, square.row), queen, options);
        }
        givens->columns[square.row] = square.column;
    }
    uint32_t rows[2];
    if (nqi_find_clash(givens->columns, board->n, givens->taken, rows)) {
        return say_clash(board, queen_in_row(board, rows[0]), queen_in_row(board, rows[1]),
                         options);
    }
    return NQ_OK;
}

void nqi_givens_relist(Givens *givens) {
    givens->open = 0;
    for (uint32_t line = 0, columns = 0; line < givens->board->n; ++line) {
        if (givens->columns[line] == NQ_NO_QUEEN) {
            givens->open_rows[givens->open++] = line;
        }
        if (!has_bit(givens->taken, line)) {
            givens->open_columns[columns++] = line;
        }
    }
}

static nq_status list_open_lines(Givens *givens) {
    givens->open_rows = malloc((2 * (size_t)givens->open + 1) * sizeof *givens->open_rows);
    if (givens->open_rows == NULL) {
        return NQ_NO_MEMORY;
    }
    givens->open_columns = givens->open_rows + givens->open;
    nqi_givens_relist(givens);
    return NQ_OK;
}

nq_status nqi_givens_init(Givens *givens, const nq_board *board, uint32_t most_open,
                          const nq_options *options) {
    const uint32_t n = board->n;
    *givens = (Givens){.board = board};
    givens->open = board->queen_count < n ? n - (uint32_t)board->queen_count : 0;
    /* A clash settles a board of any size, but a refusal should not wait for gigabytes. */
    nq_status status = NQ_OK;
    if (givens->open <= most_open || n <= 1000000) {
        givens->columns = malloc(n * sizeof *givens->columns);
        givens->taken = malloc(taken_words(n) * sizeof *givens->taken);
        status = givens->columns != NULL && givens->taken != NULL ? place_queens(givens, options)
                                                                  : NQ_NO_MEMORY;
    }
    if (status == NQ_OK && givens->open > most_open) {
        status = NQ_PAST_LIMIT;
        nqi_say(options, status, NOWHERE,
                "%" PRIu32 " rows have no queen, and an exact search fills at most %" PRIu32,
                givens->open, most_open);
    }
    status = status == NQ_OK ? list_open_lines(givens) : status;
    if (status != NQ_OK) {
        nqi_givens_free(givens);
    }
    return status;
}

nq_status nqi_givens_extend(Givens *givens, const Givens *from, Square square) {
    const uint32_t n = from->board->n;
    *givens = (Givens){from->board,
                       malloc(n * sizeof *from->columns),
                       malloc(taken_words(n) * sizeof *from->taken),
                       from->open - 1,
                       NULL,
                       NULL};
    nq_status status = NQ_NO_MEMORY;
    if (givens->columns != NULL && givens->taken != NULL) {
        memcpy(givens->columns, from->columns, n * sizeof *from->columns);
        memcpy(givens->taken, from->taken, taken_words(n) * sizeof *from->taken);
        for (uint32_t i = 0; i < from->open; ++i) {
            givens->columns[from->open_rows[i]] = NQ_NO_QUEEN; /* a search may have been there */
        }
        givens_place(givens, square);
        status = list_open_lines(givens);
    }
    if (status != NQ_OK) {
        nqi_givens_free(givens);
    }
    return status;
}

void nqi_givens_free(Givens *givens) {
    free(givens->columns);
    free(givens->taken);
    free(givens->open_rows);
    *givens = (Givens){0};
}
