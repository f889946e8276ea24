#include "cli/screen.h"

#include <inttypes.h>
#include <stdarg.h>

static const char *current_advice = "";
static bool explained;
static RunKind run;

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

void describe_run(RunKind kind) { run = kind; }

void mark_explained(void) { explained = true; }

static const char *advice_on(const nq_message *failure) {
    if (run.checkpoint != NULL && failure->name == run.checkpoint) {
        return "fix that and run again, or give --checkpoint another file";
    }
    return failure->status == NQ_KERNEL_FAULT
               ? "choose another --engine from --version, and report this"
           : failure->status == NQ_INTERNAL_FAULT                   ? "please report this"
           : failure->status == NQ_BAD_ARGUMENT && run.names_engine ? "leave out --engine"
                                                                    : current_advice;
}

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
             failure ? advice_on(message) : "");
    explained |= failure;
}

bool report_failure(nq_status status) {
    if (explained || status == NQ_STOPPED || output_has_failed()) {
        return false; /* main() deals with a signal or a failed write */
    }
    switch (status) {
    case NQ_NO_MEMORY:
        return complain("out of memory; try %sa smaller board",
                        run.is_threaded ? "fewer --threads or " : "");
    case NQ_GAVE_UP:
        return complain(
            "the search gave up, though there may be a solution; it is exact only for at most "
            "128 rows without a queen, so place more, or try %s",
            run.is_random ? "another --seed" : "--random");
    case NQ_PAST_LIMIT:
        return complain(
            "an exact search fills at most 128 rows without a queen; --any gives one solution");
    case NQ_INTERNAL_FAULT:
        return complain("%s; please report this", nq_status_text(status));
    default:
        return complain("%s; %s", nq_status_text(status), current_advice);
    }
}

ExitStatus exit_status_of(nq_status status) {
    return status == NQ_OK || report_failure(status) ? EXIT_DONE : EXIT_TROUBLE;
}
