/* The calls that write text. */
#include "api/api.h"

#include "prove/prove.h"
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

/* For a board whose solution is known. */
static nq_status print_answer(const nq_board *board, const uint32_t *columns,
                              const nq_options *options, nq_format format, nq_sink sink) {
    Writer *const writer = nqi_writer_new(board, format, options, sink);
    if (writer == NULL) {
        return NQ_NO_MEMORY;
    }
    const nq_status status = nqi_write_solution(writer, columns);
    if (status == NQ_OK && format == NQ_FORMAT_SVG) {
        nqi_write_svg(writer);
    }
    return nqi_writer_close(writer, status);
}

nq_status nq_prove(const nq_board *board, const nq_options *options, nq_sink proof,
                   nq_format format, nq_sink answer) {
    nq_options settings;
    if (board == NULL || proof.write == NULL || !nqi_read_options(options, &settings) ||
        (settings.pick != NQ_ANY && !asks_for_first(&settings))) {
        return NQ_BAD_ARGUMENT;
    }
    if (board->n > NQ_MAX_OPEN_ROWS + board->queens.count) {
        return nqi_say(&settings, NQ_PAST_LIMIT, NOWHERE,
                       "a proof is for at most %d rows without a queen", NQ_MAX_OPEN_ROWS);
    }
    nq_status status = answer.write != NULL ? nqi_format_check(format, board->n, &settings) : NQ_OK;
    Columns found = {malloc(board->n * sizeof(uint32_t)), board->n};
    status = status != NQ_OK ? status
             : found.columns == NULL
                 ? NQ_NO_MEMORY
                 : nqi_solve(board, &settings, (Receiver){copy_solution, NULL, &found});
    if (status == NQ_OK && answer.write != NULL) {
        status = print_answer(board, found.columns, &settings, format, answer);
    }
    if (status == NQ_OK || status == NQ_NO_SOLUTION) {
        if (settings.details != NULL) {
            *settings.details = (nq_progress){0};
        }
        if (settings.settled != NULL) {
            *settings.settled = 0;
        }
        const nq_status proved =
            nqi_prove(board, status == NQ_OK ? found.columns : NULL, &settings, proof);
        status = proved != NQ_OK ? proved : status;
    }
    free(found.columns);
    return status;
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
