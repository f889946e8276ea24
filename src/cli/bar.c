#include "cli/bar.h"

#include "platform/console.h"

#include <string.h>

enum { BAR_CELLS = 30, ECHO = 2 /* a terminal shows Ctrl-C as ^C */ };

typedef struct {
    double size;
    const char *name;
} Unit;

static int shown; /* the width of the line on the screen */

/* In the first of the units that it holds twice, or the last, which is 1. */
static Phrase amount_of(double amount, const Unit *unit) {
    Phrase phrase;
    while (unit->size > 1 && amount < 2 * unit->size) {
        ++unit;
    }
    amount /= unit->size;
    (void)snprintf(phrase.text, sizeof phrase.text, amount < 1e7 ? "%.*f%s" : "%.*e%s",
                   amount < 10 && *unit->name != '\0', amount, unit->name);
    return phrase;
}

static const Unit TIMES[] = {
    {31557600, " years"}, {86400, " days"}, {3600, " h"}, {60, " min"}, {1, " s"}};
static const Unit NUMBERS[] = {{1e9, " billion"}, {1e6, " million"}, {1, ""}};

Phrase share_phrase(double done, double left) {
    Phrase phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "%5.1f%%, %.20s left", 100 * done,
                   left < 0 ? "estimating the time" : amount_of(left, TIMES).text);
    return phrase;
}

Phrase work_phrase(double elapsed, uint64_t work, const char *what) {
    Phrase phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "%.20s, %.20s %.20s",
                   amount_of(elapsed, TIMES).text, amount_of((double)work, NUMBERS).text, what);
    return phrase;
}

void draw_bar(Phrase phrase, double done) {
    char bar[BAR_CELLS + 1] = {0};
    char line[128];
    memset(bar, '-', BAR_CELLS);
    memset(bar, '#', done > 0 ? (size_t)(done * BAR_CELLS) : 0);
    const int columns = (int)console_size(stderr).columns;
    int width = done < 0 || (columns > 0 && columns < 70)
                    ? snprintf(line, sizeof line, "%s", phrase.text)
                    : snprintf(line, sizeof line, "[%s] %s", bar, phrase.text);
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
