#include "base/message.h"

#include <stdarg.h>
#include <stdio.h>

nq_status nqi_say(const nq_options *options, nq_status status, Where where, const char *format,
                  ...) {
    if (options->message != NULL) {
        char text[256];
        va_list arguments;
        va_start(arguments, format);
        const int length = vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
        const nq_message message = {status, where.name, where.line, length < 0 ? format : text};
        options->message(options->context, &message);
    }
    return status;
}

nq_status nqi_report(const nq_options *options, double done) {
    return options->progress == NULL || options->progress(options->context, done) ? NQ_OK
                                                                                  : NQ_STOPPED;
}
