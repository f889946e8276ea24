#include "cli/screen.h"

#include "platform/console.h"

#include <string.h>

enum { BAR_CELLS = 20, ECHO = 2 /* a terminal shows Ctrl-C as ^C */ };

typedef struct {
    double size;
    const char *name;
} Measure;

static int shown; /* the width of the line on the screen */

/* In the first of the units that it holds twice, or the last, which is 1. */
static Amount amount_of(double amount, const Measure *unit) {
    Amount words;
    while (unit->size > 1 && amount < 2 * unit->size) {
        ++unit;
    }
    amount /= unit->size;
    (void)snprintf(words.text, sizeof words.text, amount < 1e7 ? "%.*f%s" : "%.*e%s",
                   amount < 10 && *unit->name != '\0', amount, unit->name);
    return words;
}

Amount time_of(double seconds) {
    static const Measure TIMES[] = {
        {31557600, " years"}, {86400, " days"}, {3600, " h"}, {60, " min"}, {1, " s"}};
    return amount_of(seconds, TIMES);
}

Amount number_of(uint64_t number) {
    static const Measure NUMBERS[] = {{1e9, " billion"}, {1e6, " million"}, {1, ""}};
    return amount_of((double)number, NUMBERS);
}

void draw_bar(StatusLine status, double done) {
    char bar[BAR_CELLS + 1] = {0};
    char line[sizeof status.text + BAR_CELLS + 3];
    memset(bar, '-', BAR_CELLS);
    memset(bar, '#', done > 0 ? (size_t)(done * BAR_CELLS) : 0);
    const int columns = (int)console_size(stderr).columns;
    int width = done < 0 || (columns > 0 && columns < 80)
                    ? snprintf(line, sizeof line, "%s", status.text)
                    : snprintf(line, sizeof line, "[%s] %s", bar, status.text);
    width = width > shown ? width : shown;
    /* A wrapped line could not be wiped. */
    shown = columns > ECHO && width + ECHO >= columns ? columns - ECHO - 1 : width;
    console_wipe_on_signal((uint32_t)shown + ECHO);
    (void)fprintf(stderr, "\r%-*.*s", shown, shown, line);
    (void)fflush(stderr);
}

void clear_progress(void) {
    if (shown > 0) {
        (void)fprintf(stderr, "\r%*s\r", shown + ECHO, "");
        (void)fflush(stderr);
        console_wipe_on_signal(0);
        shown = 0;
    }
}
