#include "cli/screen.h"

#include "platform/console.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static bool failed;
static int first_error;

static bool note_write(bool ok) {
    if (!failed && (!ok || ferror(stdout) != 0)) {
        failed = true;
        first_error = errno;
    }
    return !failed;
}

bool print(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const bool ok = vprintf(format, arguments) >= 0;
    va_end(arguments);
    return note_write(ok);
}

bool flush_output(void) { return note_write(fflush(stdout) == 0); }

bool write_output(const char *bytes, size_t size) {
    return note_write(fwrite(bytes, 1, size, stdout) == size) && flush_output();
}

bool output_has_failed(void) { return failed; }

int output_error(void) { return first_error; }

bool terminal_is_dumb(void) {
    const char *const terminal = getenv("TERM");
    return terminal != NULL && strcmp(terminal, "dumb") == 0;
}

bool output_takes_colour(void) {
    const char *const no_colour = getenv("NO_COLOR");
    return console_is_terminal(stdout) && (no_colour == NULL || *no_colour == '\0') &&
           !terminal_is_dumb();
}
