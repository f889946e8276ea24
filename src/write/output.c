#include "write/write.h"

#include <stdarg.h>
#include <stdio.h>

nq_status nqi_output_flush(Output *output) {
    if (output->size > 0 && !output->failed) {
        output->failed = !output->sink.write(output->sink.context, output->bytes, output->size);
    }
    output->size = 0;
    return output->failed ? NQ_IO_ERROR : NQ_OK;
}

void nqi_output_print(Output *output, const char *format, ...) {
    enum { ROOM = 1001 };
    char *const room = output_room(output, ROOM);
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(room, ROOM, format, arguments);
    va_end(arguments);
    if (length >= 0 && length < ROOM) {
        output_commit(output, room + length);
    } else {
        output->failed = true;
    }
}
