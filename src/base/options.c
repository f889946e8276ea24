#include "base/options.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

nq_status nqi_options_read(const nq_options *given, nq_options *options) {
    *options = (nq_options)NQ_OPTIONS_INIT;
    if (given == NULL) {
        return NQ_OK;
    }
    /* `context` is the last field of the first release. A newer program's fields cannot be
     * honoured, so its larger struct is refused. */
    if (given->size < offsetof(nq_options, context) + sizeof given->context ||
        given->size > sizeof *options) {
        return NQ_BAD_ARGUMENT;
    }
    memcpy(options, given, given->size);
    options->size = sizeof *options;
    return (uint32_t)options->pick <= NQ_RANDOM && options->threads <= NQ_MAX_THREADS
               ? NQ_OK
               : NQ_BAD_ARGUMENT;
}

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
