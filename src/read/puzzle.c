/* Loads a puzzle, tells which form it has, and reads FEN. */
#include "read/puzzle.h"

#include "base/scan.h"
#include "read/cells.h"
#include "read/input.h"

#include <inttypes.h>

enum { LONGEST_FILE = 128 << 20 };

Where nqi_where_in(const PuzzleText *puzzle, const char *at) {
    Where where = {puzzle->name, 1};
    for (const char *c = puzzle->text; c < at; ++c) {
        where.line += *c == '\n' || *c == '\0';
    }
    return where;
}

nq_status nqi_start_board(PuzzleText *puzzle, uint64_t n, const char *at) {
    if (n == 0 || n > NQ_MAX_SIZE) {
        return nqi_say(puzzle->options, n == 0 ? NQ_BAD_INPUT : NQ_PAST_LIMIT,
                       nqi_where_in(puzzle, at), "N must be from 1 to 100,000,000");
    }
    return nq_board_new((uint32_t)n, &puzzle->board);
}

static nq_status load(PuzzleText *puzzle, nq_source source) {
    Input *const input = malloc(sizeof *input);
    if (input == NULL) {
        return NQ_NO_MEMORY;
    }
    nqi_input_init(input, source, puzzle->options);
    Buffer text = {0};
    nq_status status = NQ_OK;
    for (bool more = true; more && status == NQ_OK;) {
        more = nqi_input_refill(input);
        if (puzzle->length + input->end > LONGEST_FILE) {
            status = NQ_PAST_LIMIT;
            nqi_say(puzzle->options, status, (Where){source.name, 0},
                    "a puzzle has at most 128 MB");
        } else if (!buffer_reserve(&text, puzzle->length + input->end + 2, 1)) {
            status = NQ_NO_MEMORY;
        } else {
            memcpy((char *)text.data + puzzle->length, input->text, input->end);
            puzzle->length += input->end;
            memcpy((char *)text.data + puzzle->length, "\n", 2);
            status = input->status;
        }
    }
    ++puzzle->length;
    puzzle->text = text.data;
    free(input);
    return status;
}

/* The next word from `at` on that looks like FEN, outside comments; or NULL. */
static const char *find_fen(const char *at) {
    while (*at != '\0') {
        if (nqi_looks_like_fen(at)) {
            return at;
        }
        at += strcspn(at, is_one_of(*at, "#%$") ? "\n" : " \t\n,;:=\"'");
        at += strspn(at, " \t\n,;:=\"'");
    }
    return NULL;
}

static bool skip_queen(void *context, uint32_t row, uint32_t column) {
    (void)context;
    (void)row;
    (void)column;
    return true;
}

static bool add_queen(void *board, uint32_t row, uint32_t column) {
    return nq_board_add(board, NQ_QUEEN, row, column, NQ_CHESS) == NQ_OK;
}

static nq_status read_fen(PuzzleText *puzzle, const char *start) {
    const char *const second = find_fen(end_of_word(start));
    if (second != NULL) {
        return nqi_say(puzzle->options, NQ_BAD_INPUT, nqi_where_in(puzzle, second),
                       "the file holds a second position");
    }
    puzzle->text[start - puzzle->text + (ptrdiff_t)strcspn(start, " \t\n,;\"'")] = ' ';
    Fen shape = {.queen = skip_queen};
    nqi_read_fen(&shape, start);
    if (shape.garbled || shape.ragged || shape.rows != shape.width) {
        return nqi_say(puzzle->options, NQ_BAD_INPUT, nqi_where_in(puzzle, start), "%s",
                       shape.garbled ? "the position holds something other than queens"
                                     : "the position is not square");
    }
    const nq_status status = nqi_start_board(puzzle, shape.rows, start);
    Fen fen = {.queen = add_queen, .context = puzzle->board};
    return status != NQ_OK ? status : nqi_read_fen(&fen, start) ? NQ_OK : NQ_NO_MEMORY;
}

static nq_status read_any_form(PuzzleText *puzzle) {
    if (nqi_is_csplib(puzzle)) {
        return nqi_read_csplib(puzzle);
    }
    const char *const fen = find_fen(puzzle->text);
    if (fen != NULL) {
        return read_fen(puzzle, fen);
    }
    const nq_status status = nqi_read_grid(puzzle);
    if (status != NQ_NO_SOLUTION) {
        return status;
    }
    return nqi_say(puzzle->options, NQ_BAD_INPUT, (Where){puzzle->name, 0},
                   "found no grid, FEN position or CSPLib parameters");
}

nq_status nqi_read_puzzle(nq_source source, const nq_options *options, nq_board **board) {
    PuzzleText puzzle = {.options = options, .name = source.name};
    nq_status status = load(&puzzle, source);
    status = status == NQ_OK ? read_any_form(&puzzle) : status;
    free(puzzle.text);
    if (status == NQ_OK) {
        *board = puzzle.board;
    } else {
        nq_board_free(puzzle.board);
    }
    return status;
}
