/* Boards square by square: solved, or as they were given. */
#include "write/write.h"

#include <inttypes.h>

typedef struct {
    const char *shade[2]; /* before a light and a dark square */
    const char *free[2];
    const char *queen;
    const char *blocked;
    const char *row_end;
} Glyphs;

#define QUEEN "\xE2\x99\x9B"
#define CROSS "\xC3\x97"

static const Glyphs PLAIN = {{"", ""}, {".", "."}, "Q", "#", "\n"};
static const Glyphs CHEQUERED = {{"", ""}, {"\xE2\x96\xA1", "\xE2\x96\xA0"}, QUEEN, CROSS, "\n"};
static const Glyphs COLOURED = {
    {"\033[38;5;16;48;5;223m ", "\033[38;5;16;48;5;137m "}, {" ", " "}, QUEEN, CROSS, " \033[0m\n"};

void nqi_write_grid(Writer *writer, const uint32_t *columns) {
    const nq_board *const board = writer->board;
    const Glyphs *const glyphs = writer->format == NQ_FORMAT_UNICODE          ? &CHEQUERED
                                 : writer->format == NQ_FORMAT_UNICODE_COLOUR ? &COLOURED
                                                                              : &PLAIN;
    for (uint32_t row = 0; row < board->n && !writer->failed; ++row) {
        for (uint32_t column = 0; column < board->n; ++column) {
            const uint32_t dark = (row + column) % 2;
            const bool queen = columns != NULL ? columns[row] == column
                                               : nq_board_at(board, row, column) == NQ_QUEEN;
            char *at = put_text(room_for(writer, 40), glyphs->shade[dark]);
            at = put_text(at, queen                                  ? glyphs->queen
                              : nqi_board_blocks(board, row, column) ? glyphs->blocked
                                                                     : glyphs->free[dark]);
            commit_bytes(writer, put_text(at, column + 1 < board->n ? " " : glyphs->row_end));
        }
    }
}

static void write_fen(Writer *writer, const nq_board *board) {
    for (uint32_t row = 0; row < board->n; ++row) {
        uint32_t gap = 0;
        for (uint32_t column = 0; column <= board->n; ++column) {
            if (column < board->n && nq_board_at(board, row, column) != NQ_QUEEN) {
                ++gap;
                continue;
            }
            /* With this precision, a gap of 0 prints nothing. */
            nqi_print(writer, "%.0" PRIu32 "%s", gap,
                      column < board->n    ? "Q"
                      : row + 1 < board->n ? "/"
                                           : "\n");
            gap = 0;
        }
    }
}

nq_status nqi_write_board(Writer *writer) {
    const nq_board *const board = writer->board;
    const nq_options *const options = writer->options;
    if (writer->format == NQ_FORMAT_FEN && board->has_blocks) {
        return nqi_say(options, NQ_BAD_ARGUMENT, NOWHERE, "FEN cannot show blocked squares");
    }
    for (size_t i = 0; writer->format != NQ_FORMAT_SVG && i < board->queens.count; ++i) {
        const Square queen = board->queens.at[i];
        if (nqi_board_blocks(board, queen.row, queen.column)) {
            return nqi_say(options, NQ_BAD_ARGUMENT, NOWHERE,
                           "a grid cannot show both the queen and the block on %s",
                           nqi_square_name(board->n, queen, nqi_notation_of(board, options)).text);
        }
    }
    const nq_status status = nqi_format_check(NQ_FORMAT_GRID, board->n, options); /* FEN too */
    if (status != NQ_OK) {
        return status;
    }
    if (writer->format == NQ_FORMAT_SVG) {
        nqi_write_svg(writer);
    } else if (writer->format == NQ_FORMAT_FEN) {
        write_fen(writer, board);
    } else {
        nqi_write_grid(writer, NULL);
    }
    return NQ_OK;
}
