#include "cli/command.h"

#include "cli/pace.h"
#include "platform/console.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

static const double QUIET_SECONDS = 1;
static const double BAR_SECONDS = 0.2;
static const double LONGEST_SILENCE = 60; /* between plain lines */

typedef struct {
    char text[8192]; /* empty if there is none, or it is too long to be of use */
} Start;

static struct {
    const Command *command;
    enum { NOTHING, BAR, LINES } style;
    bool shares_screen; /* with the results */
    bool started;
    bool is_stopping;
    bool reader_gone;
    double start;
    double next;
    Pace pace;
    uint32_t long_settled;
    uint64_t work;
    uint32_t settled;
    nq_progress details;
    Start shown;
    uint64_t bytes;
} progress;

static void add(StatusLine *line, const char *format, ...) {
    const size_t length = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line->text + length, sizeof line->text - length, format, arguments);
    va_end(arguments);
}

/* The start that is being tried, as the options that give it. */
static Start start_in_hand(void) {
    const uint32_t *const columns = progress.details.start;
    const char *const option = progress.command->options.one_based ? "-1 --from " : "--from ";
    Start start = {""};
    for (size_t row = 0, length = 0;
         columns != NULL && progress.settled < sizeof start.text / 10 && row <= progress.settled;
         ++row) {
        length += (size_t)snprintf(start.text + length, sizeof start.text - length, "%s%" PRIu32,
                                   row > 0 ? "," : option,
                                   columns[row] + progress.command->options.one_based);
    }
    return start;
}

static bool finds_first(const Command *command) {
    return command->mode == MODE_LIST && command->options.limit == 1 &&
           command->options.skip == 0 && command->options.pick == NQ_ALL;
}

/* Such a search can end at any moment, and its forecast can be out by many powers of ten. */
static bool is_unforeseeable(void) {
    return progress.details.may_be_lucky || finds_first(progress.command);
}

static void show(double done, double elapsed, TimeLeft left) {
    const nq_progress *const details = &progress.details;
    const bool is_share =
        done >= LEAST_SHARE || (done >= 0 && progress.work + progress.settled == 0);
    const Start start = start_in_hand();
    StatusLine line = {""};
    if (is_share) {
        add(&line, "%5.1f%%", 100 * done);
    } else {
        const uint64_t amount = done < 0               ? progress.bytes
                                : progress.settled > 0 ? progress.settled
                                                       : progress.work;
        add(&line, "%s, %s %s", time_of(elapsed).text, number_of(amount).text,
            done < 0               ? "bytes read"
            : progress.settled > 0 ? "rows settled"
                                   : "queens placed");
    }
    if (details->units > 0) {
        add(&line, ", %" PRIu64 " of %" PRIu64 " units", details->units_done, details->units);
    }
    if (details->error > 0) {
        add(&line, ", error %.2g%% so far", 100 * details->error);
    }
    if (left.is_sure) {
        add(&line, ", %s left", time_of(left.seconds).text);
    }
    if (*start.text != '\0' && strcmp(start.text, progress.shown.text) != 0) {
        complain("trying %s", start.text);
        progress.shown = start;
    }
    if (progress.style == BAR) {
        draw_bar(line, is_share ? done : -1);
    } else {
        complain("%s", line.text + strspn(line.text, " "));
    }
}

/* Only what goes with the other options. */
static const char *remedy_for(const Command *command) {
    const char *const *const given = command->given;
    const bool counts = command->mode == MODE_COUNT && given[OPT_LIMIT] == NULL;
    const bool searches =
        (command->mode == MODE_ANY || finds_first(command)) && given[OPT_ENGINE] == NULL;
    if (command->mode == MODE_ESTIMATE) {
        return "; a larger --within ends sooner";
    }
    if (given[OPT_CHECKPOINT] != NULL || command->last != 0 || !(counts || searches)) {
        return "";
    }
    if (given[OPT_UNIQUE] != NULL) {
        return "; without --unique, --checkpoint FILE lets a count resume";
    }
    return given[OPT_FORMAT] != NULL || given[OPT_SHARD] != NULL || !counts
               ? "; --checkpoint FILE lets it resume"
               : "; --checkpoint FILE lets it resume, --shard I/K spreads it over machines, and "
                 "--any gives one solution at once";
}

/* On the way to a first solution, roomy starts have vast trees, but are settled at once. So each
 * must look long by itself. */
static void warn_if_long(double elapsed, TimeLeft left) {
    if (progress.details.start != NULL && progress.settled != progress.long_settled) {
        progress.pace.long_since = elapsed;
    }
    progress.long_settled = progress.settled;
    const Warning warning = warning_due(&progress.pace, elapsed, left);
    if (warning == FIGURE_WAS_WRONG) {
        complain("that forecast was wrong: the time left is %s%s",
                 left.is_sure ? "about " : "unknown",
                 left.is_sure ? time_of(left.seconds).text : "");
    } else if (warning == LOOKS_LONG && left.is_sure) {
        complain("this will take about %s%s", time_of(left.seconds).text,
                 remedy_for(progress.command));
    } else if (warning == LOOKS_LONG) {
        complain("this may be long%s", remedy_for(progress.command));
    }
}

/* With a checkpoint, the library says what it has saved. */
static void say_where_stopped(void) {
    const Start start = start_in_hand();
    if (*start.text != '\0' && progress.command->options.checkpoint == NULL) {
        complain("stopped with %s rows settled, while trying %s; --checkpoint FILE would have "
                 "kept the work",
                 decimal(progress.settled).text, start.text);
    }
}

static bool on_progress(void *context, double done) {
    const double now = console_clock();
    (void)context;
    if (!progress.started) {
        progress.started = true;
        progress.start = now;
        progress.pace = pace_from(done > 0 ? done : 0);
        progress.next = now + QUIET_SECONDS;
    } else if (console_reader_gone()) {
        progress.reader_gone = true;
    }
    const double elapsed = now - progress.start;
    TimeLeft left =
        done >= 0 ? time_left(&progress.pace, (Moment){elapsed, done}, progress.details.seconds)
                  : (TimeLeft){0};
    left.is_sure &= !is_unforeseeable();
    if (done >= 0 && progress.command->given[OPT_NO_PROGRESS] == NULL) {
        warn_if_long(elapsed, left);
    }
    if (now >= progress.next && progress.style != NOTHING) {
        const double pause = elapsed / 4 < 1                 ? 1
                             : elapsed / 4 < LONGEST_SILENCE ? elapsed / 4
                                                             : LONGEST_SILENCE;
        progress.next = now + (progress.style == BAR ? BAR_SECONDS : pause);
        show(done, elapsed, left);
    }
    if (console_signal() != 0 && !progress.is_stopping) {
        progress.is_stopping = true;
        say_where_stopped();
    }
    return !progress.is_stopping && !progress.reader_gone;
}

void start_progress(Command *command) {
    const char *const *const given = command->given;
    command->options.progress = on_progress;
    command->options.work = &progress.work;
    command->options.settled = &progress.settled;
    command->options.details = &progress.details;
    progress.command = command;
    progress.settled = 0;
    progress.details = (nq_progress){0};
    progress.started = false;
    if (given[OPT_CHECKPOINT] != NULL || finds_first(command)) {
        console_catch_signals(false);
    }
    progress.style = given[OPT_NO_PROGRESS] != NULL ? NOTHING
                     : console_is_terminal(stderr)  ? BAR
                     : given[OPT_PROGRESS] != NULL  ? LINES
                                                    : NOTHING;
    progress.shares_screen = progress.style == BAR && console_is_terminal(stdout);
}

void note_bytes_read(size_t bytes) {
    progress.bytes += bytes;
    if (progress.style != NOTHING) {
        on_progress(NULL, -1);
    }
}

bool has_lost_reader(void) {
    const bool is_gone = progress.reader_gone;
    progress.reader_gone = false;
    return is_gone;
}

void end_progress(void) {
    clear_progress();
    if (console_signal() != 0 || progress.reader_gone) {
        console_die(console_signal());
    }
}

static bool write_result(void *context, const char *bytes, size_t size) {
    (void)context;
    if (progress.shares_screen) {
        clear_progress();
        progress.next = console_clock() + QUIET_SECONDS;
    }
    return console_signal() == 0 && write_output(bytes, size);
}

nq_sink result_sink(void) { return (nq_sink){write_result, NULL}; }
