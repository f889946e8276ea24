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

void nqi_write_grid(Output *output, const nq_board *board, const uint32_t *columns,
                    nq_format format) {
    const Glyphs *const glyphs = format == NQ_FORMAT_UNICODE          ? &CHEQUERED
                                 : format == NQ_FORMAT_UNICODE_COLOUR ? &COLOURED
                                                                      : &PLAIN;
    for (uint32_t row = 0; row < board->n && !output->failed; ++row) {
        for (uint32_t column = 0; column < board->n; ++column) {
            const uint32_t dark = (row + column) % 2;
            const bool queen = columns != NULL ? columns[row] == column
                                               : nq_board_at(board, row, column) == NQ_QUEEN;
            char *at = put_text(output_room(output, 40), glyphs->shade[dark]);
            at = put_text(at, queen                                  ? glyphs->queen
                              : nqi_board_blocks(board, row, column) ? glyphs->blocked
                                                                     : glyphs->free[dark]);
            output_commit(output, put_text(at, column + 1 < board->n ? " " : glyphs->row_end));
        }
    }
}

void nqi_write_fen(Output *output, const nq_board *board) {
    for (uint32_t row = 0; row < board->n; ++row) {
        uint32_t gap = 0;
        for (uint32_t column = 0; column <= board->n; ++column) {
            if (column < board->n && nq_board_at(board, row, column) != NQ_QUEEN) {
                ++gap;
                continue;
            }
            /* With this precision, a gap of 0 prints nothing. */
            nqi_output_print(output, "%.0" PRIu32 "%s", gap,
                             column < board->n    ? "Q"
                             : row + 1 < board->n ? "/"
                                                  : "\n");
            gap = 0;
        }
    }
}
