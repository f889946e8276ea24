/* What a line is that no form reads, in the light of the lines before it. damage.c has the tests
 * that look at the line alone. */
#include "read/solutions/solutions.h"

static uint64_t attempts_so_far(const Reading *reading) {
    return reading->halves.judged + (reading->halves.forms > 0);
}

/* Whether a board starts in the next line that is no rule. */
static bool is_above_board(const Reading *reading, Reader *reader) {
    const char *at = reading->place.at;
    for (uint32_t tries = 0; tries < 2; ++tries) {
        Form other;
        const char *reach = NULL;
        at = next_line(at);
        at = skip_spaces(at) - (skip_blanks(at) == skip_spaces(at) ? skip_blanks(at) - at : 0);
        for (const Form *form = reading->forms; form != reading->forms + reading->form_count;
             ++form) {
            if (form->kind == GRID && nqi_read_form(form, &(Place){at, 0}, reader)) {
                return true;
            }
        }
        if (nqi_settle_here(at, size_so_far(reading), reader, &other, &reach)) {
            return other.kind == GRID;
        }
        if (nqi_line_contents(at, 0).values + nqi_line_contents(at, 0).words > 0) {
            break;
        }
    }
    return false;
}

/* heading := four or more numbers that count, such as "1 2 3 4" or "q1,q2,q3,q4" */
bool nqi_is_heading(const Reading *reading, const Form *claimant, uint64_t line_number,
                    Reader *reader) {
    const char *const at = reading->place.at;
    const LineContents line = at[-1] == '\n' ? nqi_line_contents(at, 0) : (LineContents){0};
    const bool is_lettered = line.letters >= line.values;
    const bool has_names = is_lettered && line.letters_differ; /* a4 b3 c2 d1 */
    if (!line.counts || line.values < SMALLEST_SIZE || has_names) {
        return false;
    }
    if (claimant != NULL) { /* a wrong solution may count too */
        const Label *const label = &claimant->label;
        const bool is_labelled =
            label->is_worded || (label->opener != 0 && !claimant->list.is_indexed);
        const bool is_names = claimant->kind == NAMES && line.letters + line.words > 0;
        if (is_labelled || is_names || claimant->kind == PAIRS) {
            return false;
        }
    }
    const Latest *const latest = &reading->latest;
    bool is_of_table = is_lettered;
    for (const Form *form = reading->forms; form != reading->forms + reading->form_count; ++form) {
        is_of_table |= is_numbered(&form->label) && !form->label.is_worded &&
                       (latest->end_line == 0 || latest->end_line + 1 < line_number);
    }
    const bool is_below_board =
        latest->is_board && !latest->words_follow && line_number <= latest->end_line + 3;
    return is_of_table || is_below_board || is_above_board(reading, reader);
}

/* "1 3 0 2 NaN", from after the 2. */
static bool is_hole(const char *at) {
    Value value;
    nqi_next_value(at, false, &value);
    return value.kind == HOLE && value.delimiter.line_ends == 0 && !value.delimiter.has_letter;
}

/* Why the rest of a line must not be skipped, or NO_FAULT. */
static Fault fault_of(const Reading *reading, uint64_t line) {
    const char *const at = reading->place.at;
    const bool starts_line = at[-1] == '\n';
    if (!starts_line && (reading->form_count == 0 || !follows_solution(reading, line))) {
        return NO_FAULT;
    }
    if (!starts_line && is_hole(at)) {
        return UNREADABLE;
    }
    const uint32_t n = size_so_far(reading);
    const bool is_part_of_fault = reading->latest.is_faulty && line <= reading->latest.end_line + 1;
    const bool may_be_cut =
        starts_line && *line_end(at) == '\0' && attempts_so_far(reading) > 0 && !is_part_of_fault;
    for (const Form *form = reading->forms; form != reading->forms + reading->form_count; ++form) {
        if (nqi_is_damaged(form, n, at)) {
            return UNREADABLE;
        }
        if (may_be_cut && nqi_is_start_of(form, n, at)) {
            return CUT_SHORT;
        }
    }
    return NO_FAULT;
}

static bool is_total(const Reading *reading) {
    const char *const at = reading->place.at;
    StatedTotal total = {0};
    if (at[-1] != '\n' || !nqi_read_total(at, &total)) {
        return false;
    }
    const bool is_right = total.count > 0 && total.count == attempts_so_far(reading);
    return is_right || nqi_line_contents(at, 0).words > 0;
}

bool nqi_find_leftover(const Reading *reading, uint64_t line, Leftover *leftover) {
    const Fault fault = fault_of(reading, line);
    if (fault != NO_FAULT) {
        *leftover = faulty_leftover(fault);
    }
    return (fault != NO_FAULT || nqi_find_lone_queen(reading, leftover)) && !is_total(reading);
}
