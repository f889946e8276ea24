/* The calls that write text. */
#include "api/api.h"

#include "write/write.h"

nq_status nq_print(const nq_board *board, const nq_options *options, nq_format format,
                   nq_sink sink) {
    nq_options settings;
    if (board == NULL || sink.write == NULL || !nqi_read_options(options, &settings)) {
        return NQ_BAD_ARGUMENT;
    }
    nq_status status = nqi_format_check(format, board->n, &settings);
    if (status != NQ_OK) {
        return status;
    }
    Writer *const writer = nqi_writer_new(board, format, &settings, sink);
    if (writer == NULL) {
        return NQ_NO_MEMORY;
    }
    if (settings.pick == NQ_ANY && board_is_empty(board) && board->n > NQ_MAX_PICTURE_SIZE &&
        settings.checkpoint == NULL && settings.skip == 0) {
        nqi_stream_construction(writer);
    } else {
        status = nqi_solve(board, &settings, (Receiver){nqi_write_solution, nqi_flush, writer});
    }
    if (status == NQ_OK && format == NQ_FORMAT_SVG) {
        nqi_write_svg(writer);
    }
    return nqi_writer_close(writer, status);
}

nq_status nq_print_board(const nq_board *board, const nq_options *options, nq_format format,
                         nq_sink sink) {
    const bool suits =
        format == NQ_FORMAT_PLAIN || (format >= NQ_FORMAT_FEN && format <= NQ_FORMAT_GRID);
    nq_options settings;
    if (board == NULL || sink.write == NULL || !suits || !nqi_read_options(options, &settings)) {
        return NQ_BAD_ARGUMENT;
    }
    Writer *const writer = nqi_writer_new(board, format, &settings, sink);
    return writer != NULL ? nqi_writer_close(writer, nqi_write_board(writer)) : NQ_NO_MEMORY;
}
