#include "cli/progress.h"

#include "cli/report.h"
#include "cli/streams.h"
#include "platform/console.h"

#include <string.h>

enum { BAR_CELLS = 30, FIRST_LONG_SIZE = 23 };

static const double QUIET_SECONDS = 1;
static const double BAR_SECONDS = 0.2;
static const double LONGEST_SILENCE = 60; /* between plain lines */

static struct {
    enum { NOTHING, BAR, LINES } style;
    bool catches;     /* Ctrl-C waits for the callback, so that it can wipe the bar */
    uint32_t warn_of; /* the size of a long count that the user has not prepared for, or 0 */
    bool started;
    bool reader_gone;
    double start;
    double done_at_start; /* a resumed count does not start from nothing */
    double next;
    int shown; /* the width of the bar on the screen */
} progress;

void clear_progress(void) {
    if (progress.shown > 0) {
        (void)fprintf(stderr, "\r%*s\r", progress.shown, "");
        (void)fflush(stderr);
        progress.shown = 0;
    }
}

static void describe(char *text, size_t size, double done, double elapsed) {
    static const struct {
        double seconds;
        const char *name;
    } UNITS[] = {{31557600, "years"}, {86400, "days"}, {3600, "h"}, {60, "min"}, {1, "s"}};
    if (done <= progress.done_at_start) {
        (void)snprintf(text, size, "%5.1f%%, estimating the time left", 100 * done);
        return;
    }
    const double left = elapsed * (1 - done) / (done - progress.done_at_start);
    size_t unit = 0;
    while (UNITS[unit].seconds > 1 && left < 2 * UNITS[unit].seconds) {
        ++unit;
    }
    const double amount = left / UNITS[unit].seconds;
    (void)snprintf(text, size, amount < 1e6 ? "%5.1f%%, %.*f %s left" : "%5.1f%%, %.*e %s left",
                   100 * done, amount < 10, amount, UNITS[unit].name);
}

static void draw_bar(const char *text, double done) {
    char bar[BAR_CELLS + 1] = {0};
    char line[128];
    memset(bar, '-', BAR_CELLS);
    memset(bar, '#', (size_t)(done * BAR_CELLS));
    const int columns = (int)console_size(stderr).columns;
    int width = columns > 0 && columns < 70 ? snprintf(line, sizeof line, "%s", text)
                                            : snprintf(line, sizeof line, "[%s] %s", bar, text);
    width = width > progress.shown ? width : progress.shown;
    progress.shown = columns > 0 && width >= columns
                         ? columns - 1
                         : width; /* a wrapped line could not be wiped */
    (void)fprintf(stderr, "\r%-*.*s", progress.shown, progress.shown, line);
    (void)fflush(stderr);
}

static void show(double done, double elapsed) {
    char text[64];
    describe(text, sizeof text, done, elapsed);
    if (progress.warn_of != 0) {
        complain(
            "N = %s is a long count, and each further row takes about seven times longer; "
            "--checkpoint FILE lets it "
            "resume, --shard I/K spreads it over machines, and --any gives one solution at once",
            decimal(progress.warn_of).text);
        progress.warn_of = 0;
    }
    if (progress.style == BAR) {
        if (progress.catches) {
            console_catch_signals(false);
        }
        draw_bar(text, done);
    } else if (progress.style == LINES) {
        complain("%s", text + strspn(text, " "));
    }
}

static bool on_progress(void *context, double done) {
    const double now = console_clock();
    (void)context;
    if (!progress.started) {
        progress.started = true;
        progress.start = now;
        progress.done_at_start = done;
        progress.next = now + QUIET_SECONDS;
    } else if (console_reader_gone()) {
        progress.reader_gone = true;
    }
    if (now >= progress.next) {
        const double elapsed = now - progress.start;
        const double pause = elapsed / 4 < 1                 ? 1
                             : elapsed / 4 < LONGEST_SILENCE ? elapsed / 4
                                                             : LONGEST_SILENCE;
        progress.next = now + (progress.style == BAR ? BAR_SECONDS : pause);
        show(done, elapsed);
    }
    return console_signal() == 0 && !progress.reader_gone;
}

void start_progress(Command *command) {
    const char *const *const given = command->given;
    const bool lists = (command->mode & (MODE_LIST | MODE_ANY | MODE_RANDOM | MODE_UNIFORM)) != 0;
    const bool wanted = given[OPT_PROGRESS] != NULL;
    const bool terminal = console_is_terminal(stderr) && !(lists && console_is_terminal(stdout));
    const bool full_count = command->mode == MODE_COUNT && command->mark_count == 0 &&
                            given[OPT_FROM] == NULL && given[OPT_PUZZLE] == NULL &&
                            given[OPT_LIMIT] == NULL;
    command->options.progress = on_progress;
    progress.started = false;
    if (given[OPT_CHECKPOINT] != NULL) {
        console_catch_signals(false);
    }
    if (given[OPT_NO_PROGRESS] != NULL) {
        return;
    }
    progress.style = terminal ? BAR : wanted ? LINES : NOTHING;
    progress.catches =
        command->mode == MODE_COUNT; /* the other modes can block in a read or a write */
    if (full_count && command->n >= FIRST_LONG_SIZE && given[OPT_CHECKPOINT] == NULL &&
        given[OPT_SHARD] == NULL) {
        progress.warn_of = command->n;
    }
}

void end_progress(void) {
    clear_progress();
    if (console_signal() != 0 || progress.reader_gone) {
        console_die(console_signal());
    }
}

static bool write_result(void *context, const char *bytes, size_t size) {
    end_progress();
    return output_sink().write(context, bytes, size);
}

nq_sink final_sink(void) { return (nq_sink){write_result, NULL}; }
