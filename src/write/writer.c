#include "write/write.h"

#include <stdarg.h>
#include <stdio.h>

nq_status nqi_format_check(nq_format format, uint32_t n, const nq_options *options) {
    if ((uint32_t)format > NQ_FORMAT_GRID) {
        return NQ_BAD_ARGUMENT;
    }
    if (format == NQ_FORMAT_CHESS && n > NQ_MAX_CHESS_SIZE) {
        return nqi_say(options, NQ_PAST_LIMIT, NOWHERE, "chess names go up to N = 26");
    }
    if ((format == NQ_FORMAT_BOARD || format >= NQ_FORMAT_UNICODE) && n > NQ_MAX_PICTURE_SIZE) {
        return nqi_say(options, NQ_PAST_LIMIT, NOWHERE,
                       "a picture of a board goes up to N = 10,000");
    }
    return NQ_OK;
}

Writer *nqi_writer_new(const nq_board *board, nq_format format, const nq_options *options,
                       nq_sink sink) {
    Writer *const writer = calloc(1, sizeof *writer);
    if (writer != NULL) {
        writer->board = board;
        writer->format = format;
        writer->options = options;
        writer->sink = sink;
    }
    return writer;
}

nq_status nqi_flush(void *context) {
    Writer *const writer = context;
    if (writer->size > 0 && !writer->failed) {
        writer->failed = !writer->sink.write(writer->sink.context, writer->bytes, writer->size);
    }
    writer->size = 0;
    return writer->failed ? NQ_IO_ERROR : NQ_OK;
}

nq_status nqi_writer_close(Writer *writer, nq_status status) {
    const nq_status flushed = nqi_flush(writer);
    free(writer->kept.data);
    free(writer);
    return flushed != NQ_OK ? flushed : status;
}

void nqi_print(Writer *writer, const char *format, ...) {
    enum { ROOM = 1001 };
    char *const room = room_for(writer, ROOM);
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(room, ROOM, format, arguments);
    va_end(arguments);
    if (length >= 0 && length < ROOM) {
        commit_bytes(writer, room + length);
    } else {
        writer->failed = true;
    }
}
