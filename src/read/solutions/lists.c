/* Reads solutions that are values with the same delimiters between them: numbers, pairs or names.
 */
#include "read/solutions/form.h"

enum { NEAR = 1024 }; /* more than a delimiter and a value */

/* The values that keep to the form. */
typedef struct {
    const char *start; /* of the label; it is lost if the window moves */
    uint64_t moves;
    uint32_t depth; /* the brackets that are open at a queen's last value */
    uint32_t first; /* value */
    uint32_t values;
    uint32_t fitting; /* of them: on the board, or nearly */
    const char *end;
    Value next; /* the first that does not keep to it */
} Run;

static bool is_field(const Value *value) {
    return value->kind != NO_VALUE && value->kind != FIGURE;
}

static uint32_t depth_of(const char *at, const char *end) {
    uint32_t depth = 0;
    for (; at < end; ++at) {
        depth += is_opener(*at);
        depth -= is_closer(*at) && depth > 0;
    }
    return depth;
}

/* The label ends at the first value. Only an open bracket lets that stand in a later line. */
static bool follows_label(const Form *form, const char *at, const Value *first, Attempt *attempt) {
    const char *last = last_before(at, first->text);
    if (last >= at && is_separator(*last) && is_opener(form->label.opener)) { /* "[, 3, 0, 2]" */
        last = last_before(at, last);
        blame(attempt, UNREADABLE, 0);
    }
    const char opener = (char)(last >= at ? *last : 0);
    const bool is_near = first->delimiter.line_ends == 0 ||
                         (is_opener(opener) && memchr(at, '\n', (size_t)(last + 1 - at)) == NULL);
    const bool has_opener =
        opener == form->label.opener || (form->label.opener == 0 && is_separator(opener));
    return is_field(first) && !first->delimiter.has_letter && has_opener && is_near;
}

/* Inside brackets a list may go on in the next line. Outside, it needs a separator and a known N,
 * and must not run into the label of the next solution, as in "2)". */
static bool may_wrap(const Form *form, const Run *run, const Reader *reader) {
    if ((int64_t)run->depth + run->next.delimiter.depth > 0) {
        return true;
    }
    const char *const after_label = nqi_skip_label(&form->label, next_line(run->end));
    const bool meets_label = *form->label.words != '\0' && after_label != NULL &&
                             *skip_blanks(after_label) == form->label.mark;
    const uint32_t count = reader->columns.count;
    return is_separator(*skip_blanks(run->end)) && reader->sizes.least == reader->sizes.most &&
           count < reader->sizes.least && !meets_label &&
           (count + 1 < reader->sizes.least ||
            nqi_line_contents(next_line(run->end), 0).values < count);
}

/* The least and the greatest coordinate so far. The least is 0 or 1. */
typedef struct {
    uint32_t least;
    uint32_t most;
} Extent;

static Extent widened(Extent extent, uint32_t number) {
    return (Extent){number == 0 ? 0 : extent.least, number > extent.most ? number : extent.most};
}

/* A queen to a line: nothing but the numbers and blank lines tell where a solution ends. */
typedef struct {
    uint32_t count; /* of its queens so far */
    bool is_full;   /* they reach as far as they are many */
    bool is_short;  /* of the form's size */
    bool after_gap; /* a blank line follows them */
    uint32_t most;  /* of its coordinates */
} Ending;

/* Whether the value has no others after it, as a queen's first would. */
static bool is_stray(const Form *form, const Value *value) {
    Value second;
    nqi_next_value(value->end, form->kind == NAMES, &second);
    return second.kind == NO_VALUE || second.delimiter.hash != form->list.delimiters[0] ||
           (second.delimiter.line_ends > 0) != form->list.breaks[0];
}

static bool ends_numbers(const Form *form, Ending ending, const Value *next) {
    if (form->list.delimiters[0] != 0 && is_stray(form, next)) {
        return ending.after_gap;
    }
    return ending.is_full ? next->number <= ending.most || ending.after_gap
                          : form->n != 0 && ending.count >= form->n;
}

static bool ends_pairs(const Form *form, Ending ending, Value next, const uint32_t *rows) {
    const ListShape *const list = &form->list;
    const bool may_end = !ending.is_short || ending.after_gap;
    const bool is_wider = (ending.is_full || ending.count == form->n) &&
                          nqi_line_contents(next.text, 0).values > list->period;
    if (is_wider || (ending.is_full && is_stray(form, &next))) {
        return true;
    }
    for (uint32_t field = 0; field < list->period - 2 + list->column_first; ++field) {
        nqi_next_value(next.end, false, &next);
    }
    const uint32_t row = next.number;
    const uint32_t last_row = rows[ending.count - 1];
    if (row == last_row && !ending.after_gap) {
        return false; /* a second queen in that row */
    }
    const bool rows_start_again = ending.count >= 3 && row == rows[0] && last_row != rows[0];
    const bool is_beyond = ending.count == form->n && ending.after_gap && row > ending.most + 1;
    const bool row_is_taken = (ending.is_full && row <= ending.most) || rows_start_again;
    return (may_end && row_is_taken) || is_beyond;
}

static bool starts_another(const Form *form, const Run *run, const Reader *reader, Extent extent) {
    const ListShape *const list = &form->list;
    const uint32_t count = reader->columns.count;
    const Ending ending = {count, count >= SMALLEST_SIZE && extent.most - extent.least < count,
                           count < form->n && reader->sizes.least == reader->sizes.most,
                           run->next.delimiter.line_ends > 1, extent.most};
    return list->period == 1 ? ends_numbers(form, ending, &run->next)
                             : ends_pairs(form, ending, run->next, reader->rows.at);
}

/* The usual list, with less to test: short whole numbers after a comma, a space or both. */
static void read_short_numbers(Run *run, Reader *reader, uint32_t most) {
    const char *at = run->end;
    const char gap = *at;
    const size_t width = gap == ',' && at[1] == ' ' ? 2 : 1;
    uint32_t *const columns = reader->columns.at;
    const uint32_t first = reader->columns.count;
    const size_t room = reader->columns.buffer.capacity / sizeof *columns;
    uint32_t count = first;
    for (; count < room && count - first < NEAR / 8 && at[0] == gap &&
           (width == 1 || at[1] == ' ') && is_digit(at[width]);
         ++count) {
        /* No branch could predict whether there is a second digit. */
        const uint32_t tens = (uint32_t)(at[width] - '0');
        const uint32_t units = (uint32_t)(at[width + 1] - '0');
        const uint32_t two = units < 10;
        const char *const end = at + width + 1 + two;
        if (*end != gap && !is_one_of(*end, ")]\n")) {
            break;
        }
        columns[count] = tens + two * (9 * tens + units);
        run->fitting += columns[count] <= most;
        at = end;
    }
    run->values += count - first;
    reader->columns.count = count;
    run->end = at;
}

/* Whether the form's delimiter stands between this field and the next value. */
static bool goes_on(const Form *form, uint32_t field, const Run *run, const Reader *reader) {
    const Delimiter delimiter = run->next.delimiter;
    if (!is_field(&run->next) || delimiter.hash != form->list.delimiters[field]) {
        return false;
    }
    return form->list.breaks[field] ? delimiter.line_ends > 0
                                    : delimiter.line_ends == 0 || may_wrap(form, run, reader);
}

/* run := value (delimiter value)*, with the form's delimiters in turn */
static void read_run(const Form *form, Run *run, Reader *reader) {
    const ListShape *const list = &form->list;
    const uint32_t size = size_for(form, reader->sizes);
    const uint32_t most = size != 0 ? size + 1 : NQ_MAX_SIZE;
    const uint32_t column_field = list->period - 1 - list->column_first;
    const bool is_usual = list->period == 1 && !list->breaks[0] &&
                          (list->delimiters[0] == ',' || list->delimiters[0] == 0);
    Extent extent = {1, 0};
    for (uint32_t field = 0;; field = field + 1 < list->period ? field + 1 : 0) {
        const Value *const value = &run->next;
        const bool is_letter_due = form->kind == NAMES && field == column_field;
        const uint32_t number =
            (value->kind == LETTER) != is_letter_due ? NO_NUMBER : value->number + is_letter_due;
        if (list->period < LONGEST_PERIOD || field > 0) {
            if (!add_number(reader, field == column_field ? &reader->columns : &reader->rows,
                            number)) {
                return;
            }
            extent = widened(extent, number);
        }
        ++run->values;
        run->fitting += number <= most || number > TOO_LARGE;
        run->end = keep_in_view(reader->input, value->end, NEAR);
        if (is_usual && *run->end == (list->delimiters[0] == ',' ? ',' : ' ')) {
            read_short_numbers(run, reader, most);
        }
        nqi_next_value(run->end, form->kind == NAMES, &run->next);
        const bool ends_queen_line = field + 1 == list->period && list->breaks[field];
        if (!goes_on(form, field, run, reader) ||
            (ends_queen_line && starts_another(form, run, reader, extent))) {
            return;
        }
    }
}

/* Whether the values that keep to the form are enough to call the text a solution. */
static bool is_meant(const Form *form, const Run *run, const Reader *reader) {
    const uint32_t queens = run->values / form->list.period;
    if (queens >= 3 || moves_of(reader) != run->moves) {
        return form->label.is_worded || 2 * run->fitting > run->values ||
               queens == size_for(form, reader->sizes);
    }
    const LineContents line = nqi_line_contents(run->start, 0);
    if (form->label.is_worded) { /* but "Solutions: 92" is a count */
        const uint32_t in_label = nqi_line_contents(form->label.words, 0).values;
        return line.values > in_label + 1 || run->depth > 0 || run->first > TOO_LARGE;
    }
    const bool lacks_field = run->depth > 0 && run->next.kind != NO_VALUE &&
                             run->end + strspn(run->end, " \t\n,;") == run->next.text;
    const bool is_prose = line.words > 0 && line.values <= 2 * line.words + 3;
    return (run->values > 1 || lacks_field) && run->fitting == run->values && !is_prose;
}

/* Whether the list ends as one should: its bracket closes, and no further value clings to it. */
static Fault fault_of_end(const Form *form, const Run *run) {
    const char *at = run->end;
    bool parted = false; /* from the next value, by more than a list would have */
    bool after_comma = false;
    for (; at < run->next.text && !is_closer(*at) && (run->depth == 0 || *at != ';'); ++at) {
        if (run->depth > 0 && after_comma && is_letter(*at) && form->list.period == 1) {
            return UNREADABLE;
        }
        after_comma |= *at == ',';
        parted |= !is_one_of(*at, " \t,.-\"'") && (uint8_t)*at != form->list.delimiters[0];
    }
    if (at < run->next.text) {
        return NO_FAULT;
    }
    if (run->depth > 0) {
        return run->next.kind == NO_VALUE || run->next.delimiter.line_ends > 0 ? CUT_SHORT
                                                                               : UNREADABLE;
    }
    return parted || !is_field(&run->next) ? NO_FAULT : UNREADABLE;
}

/* Counts a closer, and says whether it was the last of a list of columns. */
static bool closes_list(const Form *form, char c, uint32_t *depth) {
    return is_closer(c) && *depth > 0 && --*depth == 0 && form->list.period == 1;
}

/* The place after the rest of a damaged solution: its bracket, its line, or its lines. */
static const char *skip_rest(const Form *form, const Run *run, uint32_t missing) {
    const char *at = run->end;
    if (form->list.breaks[form->list.period - 1]) {
        for (at = line_end(at);
             missing > 0 && *at != '\0' && nqi_skip_label(&form->label, at + 1) != NULL &&
             nqi_line_contents(at + 1, 0).values > 0;
             --missing) {
            at = line_end(at + 1);
        }
        return at;
    }
    for (uint32_t depth = run->depth; *at != '\0'; ++at) {
        if (*at == '\n') {
            const char *const next = skip_spaces(at);
            const bool is_continued =
                is_separator(*last_before(run->end, at)) || is_separator(*next) || is_closer(*next);
            if (depth == 0 || !is_continued) {
                break;
            }
            at = next - 1;
        }
        depth += is_opener(*at);
        if (closes_list(form, *at, &depth)) {
            return at + 1;
        }
    }
    return at;
}

/* A run that is too short was broken off, if values follow where the solution's should be. */
static bool is_broken_off(const Form *form, const Run *run, uint32_t missing) {
    if (run->next.kind == NO_VALUE || missing == 0) {
        return false;
    }
    if (run->next.delimiter.line_ends > 0) {
        const uint32_t last = form->list.period - 1;
        const bool is_next_line = form->list.breaks[last] && run->next.delimiter.line_ends == 1;
        const bool has_label =
            form->label.is_worded && nqi_skip_label(&form->label, next_line(run->end)) != NULL;
        return is_next_line && has_label && run->next.delimiter.hash != form->list.delimiters[last];
    }
    uint32_t depth = run->depth;
    for (const char *at = run->end; at < run->next.text; ++at) {
        if (*at == ';' || closes_list(form, *at, &depth)) {
            return false;
        }
    }
    return depth > 0 || run->depth == 0;
}

/* Puts the columns in the order of their rows. */
static void sort_by_row(const Form *form, Reader *reader) {
    Attempt *const attempt = &reader->attempt;
    const uint32_t n = reader->columns.count;
    uint32_t *const rows = reader->rows.at;
    uint32_t *const columns = reader->columns.at;
    uint32_t base = 1;
    bool in_order = true;
    for (uint32_t i = 0; i < n; ++i) {
        base &= rows[i] != 0;
        in_order &= rows[i] == rows[0] + i;
    }
    for (uint32_t i = 0; i < n; ++i) {
        base &= in_order || form->kind == NAMES || columns[i] != 0;
    }
    for (uint32_t i = 0; i < n && attempt->fault == NO_FAULT; ++i) {
        rows[i] -= base;
        if (rows[i] >= n) {
            blame(attempt, ROW_OFF_BOARD, rows[i]);
        }
        rows[i] = form->kind == NAMES ? n - 1 - rows[i] : rows[i];
    }
    for (uint32_t i = 0; i < n && attempt->fault == NO_FAULT; ++i) {
        while (rows[i] != i && attempt->fault == NO_FAULT) {
            const uint32_t row = rows[i];
            const uint32_t column = columns[i];
            blame(attempt, rows[row] == row ? TWO_QUEENS : NO_FAULT, row);
            rows[i] = rows[row];
            columns[i] = columns[row];
            rows[row] = row;
            columns[row] = column;
        }
    }
    attempt->has_rows = true;
    attempt->notation = form->kind == NAMES ? NQ_CHESS : base == 1 ? NQ_FROM_1 : NQ_FROM_0;
}

/* digits := one number, whose digits are the columns */
static bool read_digits(const Form *form, const Run *run, Place *place, Reader *reader) {
    const Value *const value = &run->next;
    const uint32_t n = size_for(form, reader->sizes);
    const char *const end = skip_digits(value->text);
    const uint32_t length = (uint32_t)(end - value->text);
    const bool is_grouped = is_one_of(*end, ",-") && is_digit(end[1]) && length < n; /* 15,720 */
    const bool is_alone = end == value->end && !is_alphanumeric(*end) && *end != '?' && !is_grouped;
    const bool in_range =
        length >= reader->sizes.least && length <= reader->sizes.most && length >= SMALLEST_SIZE;
    const bool is_near = n == 0 || (length + 1 >= n && length <= n + 1);
    const bool has_unit = is_letter(*skip_blanks(end)) && length != n; /* 15720 nodes */
    const bool suits = form->label.is_worded ? length >= 3 || !is_alone
                                             : is_alone && !has_unit && (is_near || in_range);
    if (!suits || length > LONGEST_DIGITS + 1) {
        return false;
    }
    for (const char *digit = value->text; digit < end; ++digit) {
        add_number(reader, &reader->columns, (uint32_t)(*digit - '0'));
    }
    blame(&reader->attempt, is_alone ? NO_FAULT : UNREADABLE, 0);
    place->at = is_alone ? end : line_end(end);
    return true;
}

/* Three letters or more, which are no hole. It only saves the lexer from reading on through prose.
 */
static bool starts_word(const char *at) {
    if (skip_letters(at) < at + 3) {
        return false;
    }
    Value value;
    nqi_lex_field(at, &value);
    return value.kind == NO_VALUE;
}

/* This too only saves time, on the boards between tuples. */
static bool lacks_bracket(const Label *label, const char *at) {
    return is_opener(label->opener) && *at != label->opener &&
           memchr(at, label->opener, (size_t)(near_line_end(at) - at)) == NULL;
}

/* A separator may end a line. But it stands before an empty cell if the columns need one more. */
static bool lacks_last(const Form *form, const Run *run, const Reader *reader) {
    if (form->list.period > 1 || run->depth > 0 || *run->end != ',' || !ends_line(run->end[1])) {
        return false;
    }
    Extent extent = {1, 0};
    for (uint32_t i = 0; i < reader->columns.count; ++i) {
        extent = widened(extent, reader->columns.at[i]);
    }
    return extent.most - extent.least == reader->columns.count;
}

/* list := label opener? (digits | run) closer? */
bool nqi_read_list(const Form *form, Place *place, Reader *reader) {
    Attempt *const attempt = &reader->attempt;
    const char *const after_label = nqi_skip_label(&form->label, place->at);
    if (after_label == NULL || starts_word(skip_blanks(after_label)) ||
        lacks_bracket(&form->label, after_label)) {
        return false;
    }
    Run run = {.start = place->at, .moves = moves_of(reader)};
    nqi_next_value(after_label, form->kind == NAMES, &run.next);
    if (!follows_label(form, after_label, &run.next, attempt)) {
        return false;
    }
    attempt->numbered = form->kind != NAMES;
    if (form->kind == DIGITS) {
        return read_digits(form, &run, place, reader);
    }
    const int64_t depth = (int64_t)depth_of(run.start, run.next.text) + form->list.inner_depth;
    run.first = run.next.number;
    run.depth = depth > 0 ? (uint32_t)depth : 0;
    read_run(form, &run, reader);
    if (reader->status != NQ_OK || !is_meant(form, &run, reader)) {
        return false;
    }
    if (lacks_last(form, &run, reader)) {
        run.values += add_number(reader, &reader->columns, NO_NUMBER);
    }
    const uint32_t queens = run.values / form->list.period;
    const uint32_t n =
        reader->sizes.least == reader->sizes.most ? size_for(form, reader->sizes) : 0;
    const uint32_t missing = n > queens ? n - queens : 0;
    reader->is_open_ended = run.next.kind == NO_VALUE && *run.next.text == '\0';
    reader->columns.count = queens;
    const bool lacks_first = form->label.opener == 0 && queens < form->n &&
                             form->list.period == 1 && moves_of(reader) == run.moves &&
                             (uint8_t)*skip_blanks(after_label) == form->list.delimiters[0];
    blame(attempt, lacks_first ? UNREADABLE : fault_of_end(form, &run), 0);
    if (run.values % form->list.period != 0 || is_broken_off(form, &run, missing)) {
        blame(attempt,
              reader->is_open_ended && run.next.delimiter.line_ends == 0 ? CUT_SHORT : UNREADABLE,
              0);
    }
    place->at = attempt->fault == UNREADABLE ? skip_rest(form, &run, missing) : run.end;
    if (form->list.period > 1 && queens > 0) {
        sort_by_row(form, reader);
    }
    return true;
}
