#include "api/options.h"

#include <string.h>

nq_status nqi_options_read(bool complete, const nq_options *given, nq_options *options) {
    *options = (nq_options)NQ_OPTIONS_INIT;
    if (given == NULL || !complete) {
        return complete ? NQ_OK : NQ_BAD_ARGUMENT;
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
