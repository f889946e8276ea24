/* Goes past what is no solution. It notes any total, and stops at text that may yet hold one. */
#include "read/solutions/solutions.h"

#include <inttypes.h>

enum { HEAD_LINES = 16 };

/* It matters only in a text that turns out to have no attempt. */
static bool starts_unlisted(const Reading *reading, const char *at, uint64_t line) {
    return reading->form_count == 0 && line <= HEAD_LINES &&
           nqi_find_unlisted(at, reading->sizes_given) != 0;
}

static void note_skipped(Reading *reading, uint64_t line) {
    Skipped *const skipped = &reading->skipped;
    const char *const at = reading->place.at;
    const char *const end = line_end(at);
    StatedTotal *const totals = skipped->totals->ends;
    StatedTotal total = {.line = line};
    const bool is_total = nqi_read_total(at, &total);
    if (is_total && total.is_sure >= totals[1].is_sure) {
        totals[0] = totals[0].line != 0 && totals[0].is_sure == total.is_sure ? totals[0] : total;
        totals[1] = total;
    }
    if (is_total && total.is_sure && skipped->totals->count < MOST_TOTALS) {
        skipped->totals->sure[skipped->totals->count++] = total;
    }
    if (skipped->data_line == 0 && reading->halves.judged == 0 &&
        (nqi_is_data(at) || starts_unlisted(reading, at, line))) {
        skipped->data_line = line;
        skipped->data = nqi_quote(at);
    }
    ++skipped->lines;
    reading->latest.words_follow =
        reading->latest.words_follow || nqi_line_contents(at, 0).words > 0;
    reading->latest.step_follows = strncmp(skip_blanks(at), "row ", 4) == 0 && end - at > 12 &&
                                   strncmp(end - 8, ": placed", 8) == 0;
}

nq_status nqi_refuse_text(const Reading *reading, uint64_t line, Quote text) {
    return nqi_say(reading->options, NQ_BAD_INPUT, in_file(reading->name, line),
                   "cannot read \"%s\" as a solution; the plainest forms are \"(1, 3, 0, 2)\" and "
                   "rows such as \". Q . .\"",
                   text.text);
}

nq_status nqi_skip_prose(Reading *reading, uint64_t line) {
    Latest *const latest = &reading->latest;
    const char *const at = reading->place.at;
    if (at[-1] == '\n') {
        note_skipped(reading, line);
        latest->barren = 0;
    }
    reading->place.at = nqi_next_start(at);
    const uint32_t n = size_so_far(reading);
    if (at[-1] == '\n' && n >= SMALLEST_SIZE && nqi_could_hold_solution(at, n)) {
        reading->suspect_line = line;
        reading->suspect = nqi_quote(at);
    }
    const bool ends_suspect = reading->suspect_line == line &&
                              (reading->place.at[-1] == '\n' || *reading->place.at == '\0');
    if (ends_suspect && latest->end_line < line) { /* and nothing in it was read after all */
        return nqi_refuse_text(reading, line, reading->suspect);
    }
    reading->is_in_prose = reading->place.at[-1] != '\n' && !follows_solution(reading, line);
    latest->barren += (size_t)(reading->place.at - at);
    return latest->barren < WINDOW_BYTES ? NQ_OK
                                         : nqi_say(reading->options, NQ_PAST_LIMIT,
                                                   in_file(reading->name, line), "%s", TOO_LONG);
}

nq_status nqi_report_skipped(const Reading *reading) {
    const Skipped *const skipped = &reading->skipped;
    const uint64_t attempts = reading->halves.judged;
    if (attempts == 0 && skipped->data_line != 0) {
        return nqi_refuse_text(reading, skipped->data_line, skipped->data);
    }
    const uint64_t lines = skipped->lines + reading->input->blanked_lines;
    if (lines > 0) {
        nqi_say(reading->options, NQ_OK, in_file(reading->name, 0),
                "skipped %" PRIu64 " %s no solution", lines,
                lines == 1 ? "line that holds" : "lines that hold");
    }
    return NQ_OK;
}
