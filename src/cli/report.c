#include "cli/report.h"

#include "cli/progress.h"
#include "cli/streams.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

static const char *current_advice = "";
static bool explained;

/* The length of the printable UTF-8 character at `text`, or 0. */
static size_t printable_length(const unsigned char *text) {
    if (text[0] < 0x80) {
        return text[0] >= ' ' && text[0] != 0x7F;
    }
    const size_t length = text[0] > 0xF4    ? 0
                          : text[0] >= 0xF0 ? 4
                          : text[0] >= 0xE0 ? 3
                          : text[0] >= 0xC2 ? 2
                                            : 0;
    for (size_t i = 1; i < length; ++i) {
        if (text[i] >> 6 != 2) {
            return 0;
        }
    }
    return (text[0] == 0xC2 || text[0] == 0xE0) && text[1] < 0xA0 ? 0 : length; /* a C1 control */
}

/* A failed write stays on the stream, where finish_output() finds it. */
void print_escaped(FILE *stream, const char *text) {
    while (*text != '\0') {
        const size_t length = printable_length((const unsigned char *)text);
        if (length > 0) {
            (void)fwrite(text, 1, length, stream);
        } else {
            (void)fprintf(stream, "\\x%02x", (unsigned)(unsigned char)*text);
        }
        text += length > 0 ? length : 1;
    }
}

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    clear_progress();
    (void)fflush(stdout); /* so that both streams keep their order on one terminal */
    (void)fputs("nqueens: ", stderr);
    for (; *format != '\0'; ++format) {
        if (format[0] == '%' && format[1] == 's') {
            print_escaped(stderr, va_arg(arguments, const char *));
            ++format;
        } else {
            (void)fputc(*format, stderr);
        }
    }
    (void)fputc('\n', stderr);
    (void)fflush(stderr);
    va_end(arguments);
    return false;
}

Decimal decimal(uint64_t number) {
    Decimal result;
    (void)snprintf(result.text, sizeof result.text, "%" PRIu64, number);
    return result;
}

void advise(const char *advice) {
    current_advice = advice;
    explained = false;
}

void mark_explained(void) { explained = true; }

void print_message(void *context, const nq_message *message) {
    (void)context;
    if (message->status == NQ_NO_SOLUTION) {
        clear_progress();
        print_escaped(stdout, message->name);
        print(":%" PRIu64 ": %s\n", message->line, message->text);
        return;
    }
    const bool failure = message->status != NQ_OK;
    complain("%s%s%s%s%s%s%s", message->name != NULL ? message->name : "",
             message->line != 0 ? ":" : "", message->line != 0 ? decimal(message->line).text : "",
             message->name != NULL ? ": " : "", message->text, failure ? "; " : "",
             failure ? current_advice : "");
    explained |= failure;
}

bool report_failure(nq_status status) {
    if (explained || status == NQ_STOPPED || output_has_failed()) {
        return false; /* main() deals with a signal or a failed write */
    }
    switch (status) {
    case NQ_NO_MEMORY:
        return complain("out of memory; try fewer --threads or a smaller board");
    case NQ_GAVE_UP:
        return complain(
            "the search gave up, though there may be a solution; it is exact only for at most "
            "64 rows without a queen, so place more, or try --random");
    case NQ_PAST_LIMIT:
        return complain(
            "an exact search fills at most 64 rows without a queen; --any gives one solution");
    default:
        return complain("%s; %s", nq_status_text(status), current_advice);
    }
}
