/* Writes a board as it was given. */
#include "api/api.h"
#include "write/write.h"

static nq_status check_board(const nq_board *board, nq_format format, const nq_options *options) {
    if (format == NQ_FORMAT_FEN && board->has_blocks) {
        return nqi_say(options, NQ_BAD_ARGUMENT, NOWHERE, "FEN cannot show blocked squares");
    }
    for (size_t i = 0; format != NQ_FORMAT_SVG && i < board->queens.count; ++i) {
        const Square queen = board->queens.at[i];
        if (nqi_board_blocks(board, queen.row, queen.column)) {
            return nqi_say(options, NQ_BAD_ARGUMENT, NOWHERE,
                           "a grid cannot show both the queen and the block on %s",
                           nqi_square_name(board->n, queen, nqi_notation_of(board, options)).text);
        }
    }
    return nqi_format_check(NQ_FORMAT_UNICODE, board->n, options);
}

nq_status nq_print_board(const nq_board *board, const nq_options *options, nq_format format,
                         nq_sink sink) {
    const bool suits =
        format == NQ_FORMAT_PLAIN || (format >= NQ_FORMAT_FEN && format <= NQ_FORMAT_GRID);
    nq_options settings;
    if (read_options(board != NULL && sink.write != NULL && suits, options, &settings) != NQ_OK) {
        return NQ_BAD_ARGUMENT;
    }
    nq_status status = check_board(board, format, &settings);
    if (status != NQ_OK) {
        return status;
    }
    Output *const output = calloc(1, sizeof *output);
    if (output == NULL) {
        return NQ_NO_MEMORY;
    }
    output->sink = sink;
    if (format == NQ_FORMAT_SVG) {
        nqi_svg(output, board, NULL, 0, settings.one_based);
    } else if (format == NQ_FORMAT_FEN) {
        nqi_write_fen(output, board);
    } else {
        nqi_write_grid(output, board, NULL, format);
    }
    status = nqi_output_flush(output);
    free(output);
    return status;
}
