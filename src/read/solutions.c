/* Settles the form of a text, and reads all of it by that form. */
#include "read/solutions.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_DESCRIBED = 4, LONG_BOARD = 256 };

static const char TOO_LONG[] = "this line is too long for anything but a solution";

static Subject here(Reading *reading) {
    return in_file(reading->name, nqi_input_line(reading->input, reading->place.at));
}

/* Takes the reader's attempt. */
static nq_status take(Reading *reading, bool is_board, uint64_t line) {
    Attempt *const attempt = &reading->reader.attempt;
    const bool is_step = reading->latest.step_follows && is_board;
    attempt->line = line;
    reading->latest =
        (Latest){.end_line = here(reading).line, .is_faulty = attempt->fault != NO_FAULT};
    return is_step ? NQ_OK : nqi_take_half(&reading->halves, &reading->reader, is_board);
}

/* Takes the rest of the line as an attempt with a fault. */
static nq_status take_fault(Reading *reading, Fault fault) {
    const uint64_t line = here(reading).line;
    reading->reader.attempt = (Attempt){.fault = fault, .quote = nqi_quote(reading->place.at)};
    reading->place.at = line_end(reading->place.at);
    return take(reading, reading->halves.board_first, line);
}

/* ---- Forms ---- */

static void describe(Reading *reading, const Form *form, uint64_t line) {
    static const char *const NAMES_OF_KINDS[] = {"lists of columns", "strings of digits", "pairs",
                                                 "chess names", "FEN positions"};
    const uint8_t queen = (uint8_t)form->grid.queen;
    char symbol[16] = {(char)(queen == CROSS || queen == 'x' ? 'x' : queen == 'q' ? 'Q' : queen)};
    if (queen >= FIRST_FOREIGN_LETTER) {
        (void)snprintf(symbol, sizeof symbol, "U+%04" PRIX32,
                       reading->input->decoder.foreign[queen - FIRST_FOREIGN_LETTER]);
    }
    const Subject where = in_file(reading->name, line);
    if (reading->described++ >= MOST_DESCRIBED) {
        return;
    }
    if (form->kind == GRID) {
        nqi_say(reading->options, NQ_OK, where,
                "read as %" PRIu32 " x %" PRIu32 " boards%s, queen %s", form->n, form->n,
                form->grid.is_across ? " side by side" : "", symbol);
    } else {
        nqi_say(reading->options, NQ_OK, where, "read as %s%s%s, such as \"%s\"",
                NAMES_OF_KINDS[form->kind],
                form->kind != PAIRS       ? ""
                : form->list.column_first ? " of column and row"
                                          : " of row and column",
                form->kind > PAIRS || form->n == 0 ? ""
                : form->base == 0                  ? " from 0"
                                                   : " from 1",
                form->example.text);
    }
}

static nq_status add_form(Reading *reading, const Form *form, uint64_t line) {
    if (form->grid.rival != 0) {
        return nqi_say(reading->options, NQ_BAD_INPUT, in_file(reading->name, line),
                       "either of two symbols in the boards could be the queen, so write Q for it");
    }
    if (reading->form_count == MOST_FORMS) {
        Form *const oldest = reading->forms + reading->settled;
        memmove(oldest, oldest + 1, (--reading->form_count - reading->settled) * sizeof *oldest);
    }
    reading->forms[reading->form_count++] = *form;
    describe(reading, form, line);
    return NQ_OK;
}

/* The reader, for trials that stay within the text in view. */
static Reader *trial_reader(Reading *reading) {
    reading->reader.input = NULL;
    reading->reader.is_cut_off = !input_is_all_in_view(reading->input);
    return &reading->reader;
}

static nq_status settle(Reading *reading) {
    const char *prompt_end = NULL;
    const char *const prompt = nqi_find_prompt(reading->place.at, &prompt_end);
    nqi_input_blank(reading->input, prompt, prompt_end);
    const Settlement settlement = nqi_settle(reading->place.at, trial_reader(reading));
    nq_status status = reading->reader.status;
    if (settlement.count == 0) {
        const char *const at = reading->place.at;
        reading->quiet =
            reading->input->end - at > WINDOW_BYTES ? at + WINDOW_BYTES : reading->input->end;
    }
    reading->settled = settlement.count;
    reading->halves.board_first = settlement.board_first;
    for (uint32_t i = 0; status == NQ_OK && i < settlement.count; ++i) {
        status = add_form(reading, &settlement.forms[i], 0);
    }
    return status;
}

/* Numbers that count stand above a board or a table, or under a board. */
static bool is_heading(const Reading *reading, const char *at, const Form *claimant) {
    if (at[-1] != '\n' || (claimant != NULL && claimant->kind == PAIRS)) {
        return false;
    }
    bool is_expected = false;
    for (const Form *form = reading->forms; form != reading->forms + reading->form_count; ++form) {
        is_expected |= form->kind == GRID || strchr(form->label.words, '9') != NULL;
    }
    const Census line = nqi_census(at, 0);
    is_expected |= line.letters >= line.values; /* q1,q2,q3,q4 */
    const bool is_labelled =
        claimant != NULL && (claimant->label.is_worded ||
                             (claimant->label.opener != 0 && *claimant->label.words == '\0'));
    const bool has_names =
        claimant != NULL && claimant->kind == NAMES && line.letters + line.words > 0;
    return is_expected && !is_labelled && !has_names && line.counts;
}

/* Reads by one form, and moves on if the text is in its shape. */
static bool read_by(Reading *reading, const Form *form) {
    reading->reader.input = reading->input;
    Place place = reading->place;
    const bool found = nqi_read_form(form, &place, &reading->reader);
    reading->place = place;
    return found;
}

static nq_status take_as(Reading *reading, const Form *form, const char *start, uint64_t moves,
                         uint64_t line) {
    Attempt *const attempt = &reading->reader.attempt;
    if (attempt->fault == UNREADABLE) {
        attempt->quote = reading->input->moves == moves ? nqi_quote(start) : (Quote){"..."};
    }
    return take(reading, form->kind == GRID, line);
}

/* ---- Lines that no form reads ---- */

static nq_status take_lone_queen(Reading *reading, uint64_t line) {
    Reader *const reader = &reading->reader;
    Attempt *const attempt = &reader->attempt;
    const bool is_board = !attempt->numbered && nqi_census(reading->place.at, 0).values == 0;
    const bool is_second = reading->has_lone_queen && reading->sizes_given.least == 0 &&
                           !(is_board && reading->halves.is_waiting);
    reader->columns.count = 0;
    if (!add_number(reader, &reader->columns, attempt->base)) {
        return reader->status;
    }
    *attempt = (Attempt){line,
                         reader->columns.at,
                         1,
                         1,
                         is_second ? NOT_ALONE : NO_FAULT,
                         .numbered = attempt->numbered,
                         .base = attempt->base,
                         .sound = !is_second};
    reading->has_lone_queen = true;
    reading->place.at = line_end(reading->place.at);
    return take(reading, is_board, line);
}

static void skip_line(Reading *reading, uint64_t line) {
    const char *const at = reading->place.at;
    const char *const end = line_end(at);
    StatedTotal total = {line, 0};
    if (nqi_read_total(at, &total.count)) {
        reading->skipped.totals[0] =
            reading->skipped.totals[0].line != 0 ? reading->skipped.totals[0] : total;
        reading->skipped.totals[1] = total;
    }
    if (reading->skipped.data_line == 0 && reading->halves.judged == 0 && nqi_is_data(at)) {
        reading->skipped.data_line = line;
        reading->skipped.data = nqi_quote(at);
    }
    bool has_text = false;
    for (const char *c = at; c < end && !has_text; ++c) {
        has_text = is_alphanumeric(*c);
    }
    reading->skipped.lines += has_text;
    reading->latest.words_follow |= has_text && nqi_census(at, 0).words > 0;
    reading->latest.step_follows = strncmp(skip_blanks(at), "row ", 4) == 0 && end - at > 12 &&
                                   strncmp(end - 8, ": placed", 8) == 0;
}

/* Why the rest of a line must not be skipped, or NO_FAULT. */
static Fault fault_of_other(const Reading *reading, uint64_t line) {
    const char *const at = reading->place.at;
    const uint32_t n = size_so_far(reading);
    if (at[-1] != '\n') { /* "1 3 0 2 NaN" */
        Value value;
        nqi_next_value(at, false, &value);
        if (value.kind == HOLE && value.joint.line_ends == 0 && !value.joint.has_letter) {
            return UNREADABLE;
        }
    }
    const bool may_be_cut = at[-1] == '\n' && *line_end(at) == '\0' &&
                            reading->halves.judged + reading->halves.is_waiting > 0 &&
                            !(reading->latest.is_faulty && line <= reading->latest.end_line + 1);
    for (const Form *form = reading->forms; form != reading->forms + reading->form_count; ++form) {
        if (nqi_is_damaged(form, n, at) && !is_heading(reading, at, NULL)) {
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
    const uint64_t so_far = reading->halves.judged + reading->halves.is_waiting;
    uint64_t total = 0;
    return at[-1] == '\n' && nqi_read_total(at, &total) &&
           ((so_far > 0 && total == so_far) || nqi_census(at, 0).words > 0);
}

/* Reads it into the attempt. In a range, a number after it is a count. */
static bool is_lone_queen(Reading *reading) {
    const char *const at = reading->place.at;
    const Sizes sizes = reading->sizes_given;
    const bool is_expected =
        sizes.least == 1 || (reading->halves.is_waiting && reading->halves.first.n == 1);
    const bool is_allowed = sizes.least == 1 || (sizes.least == 0 && reading->form_count == 0);
    const bool is_count = sizes.most > 1 && reading->has_lone_queen && is_digit(*skip_blanks(at));
    return at[-1] == '\n' && is_allowed && !is_count &&
           nqi_read_lone_queen(reading->has_lone_queen ? skip_blanks(at) : at, is_expected,
                               &reading->reader.attempt);
}

static nq_status take_other(Reading *reading, uint64_t line) {
    const char *const at = reading->place.at;
    const bool starts_line = at[-1] == '\n';
    const bool follows_solution = line == reading->latest.end_line && !reading->is_in_prose;
    const bool may_be_solution = starts_line || (follows_solution && reading->form_count > 0);
    const Fault fault = may_be_solution ? fault_of_other(reading, line) : NO_FAULT;
    if (fault != NO_FAULT && !is_total(reading)) {
        return take_fault(reading, fault);
    }
    if (is_lone_queen(reading) && !is_total(reading)) {
        return take_lone_queen(reading, line);
    }
    if (starts_line) {
        skip_line(reading, line);
    }
    reading->place.at = nqi_next_start(at);
    reading->is_in_prose = reading->place.at[-1] != '\n' && !follows_solution;
    reading->latest.barren =
        (starts_line ? 0 : reading->latest.barren) + (size_t)(reading->place.at - at);
    return reading->latest.barren < WINDOW_BYTES
               ? NQ_OK
               : nqi_say(reading->options, NQ_PAST_LIMIT, in_file(reading->name, line), "%s",
                         TOO_LONG);
}

/* ---- One step ---- */

/* Whether an attempt in a new form is a better reading than a damaged one in a known form. With the
 * same joints, it would only be a part of that one, or take in its label. */
static bool outranks(const Form *form, const Attempt *attempt, const Form *known) {
    return form->kind != known->kind ||
           (attempt->sound && (!is_list(form->kind) || memcmp(form->list.joints, known->list.joints,
                                                              sizeof form->list.joints) != 0));
}

/* A form that reads a sound solution wins. Failing that, a whole solution of another form starts
 * another output. Only then is the text a damaged solution, or prose. */
static nq_status step(Reading *reading) {
    const Place start = reading->place;
    const uint64_t moves = reading->input->moves;
    const uint64_t line = here(reading).line;
    const Form *claimant = NULL;
    uint32_t claimed = 0; /* queens */
    for (const Form *form = reading->forms; form != reading->forms + reading->form_count; ++form) {
        if ((start.board > 0 && !form->grid.is_across) || !read_by(reading, form)) {
            continue;
        }
        const Attempt *const attempt = &reading->reader.attempt;
        const bool is_good =
            attempt->sound && reading->reader.is_whole &&
            !are_counting(attempt->columns[0], attempt->columns[1], attempt->columns[2]);
        if (is_good || start.board > 0 || reading->input->moves != moves) {
            return take_as(reading, form, start.at, moves, line);
        }
        if (claimant == NULL || (form->kind == GRID && reading->reader.is_whole)) {
            claimant = form;
            claimed = attempt->n;
        }
        reading->place = start;
    }
    if (reading->reader.status != NQ_OK) {
        return reading->reader.status;
    }
    if (is_heading(reading, start.at, claimant)) {
        reading->place.at = next_line(start.at);
        return NQ_OK;
    }
    Form other;
    const char *reach = NULL;
    if (reading->form_count > 0 && start.at >= reading->quiet &&
        nqi_settle_here(start.at, size_so_far(reading), trial_reader(reading), &other, &reach) &&
        (claimant == NULL || claimed < 2 || outranks(&other, &reading->reader.attempt, claimant))) {
        const nq_status status = add_form(reading, &other, line);
        return status == NQ_OK && read_by(reading, &other)
                   ? take_as(reading, &other, start.at, moves, line)
                   : status;
    }
    reading->quiet = reach != NULL && reach - start.at > LONG_TRIAL ? reach : reading->quiet;
    /* Within prose a short list means nothing, but in a list of lists. */
    if (claimant != NULL &&
        (!reading->is_in_prose || is_opener(start.at[-1]) || claimed >= size_so_far(reading)) &&
        read_by(reading, claimant)) {
        return take_as(reading, claimant, start.at, moves, line);
    }
    return reading->reader.status != NQ_OK ? reading->reader.status : take_other(reading, line);
}

/* Brings the text ahead into view. */
static nq_status look_ahead(Reading *reading) {
    Input *const input = reading->input;
    const uint64_t moves = input->moves;
    reading->place.at = keep_in_view(input, reading->place.at, input->ahead);
    /* A board whose rows are run together is split as a whole. */
    const bool needs_line = reading->form_count > 0 ? reading->forms->grid.rows > LONG_BOARD
                                                    : reading->place.at < reading->quiet &&
                                                          reading->place.at[-1] == '\n';
    while (needs_line && !input_is_all_in_view(input) && *line_end(reading->place.at) == '\0') {
        reading->place.at = nqi_input_widen(input, reading->place.at, TOO_LONG);
    }
    reading->quiet =
        input->moves != moves || reading->quiet == NULL ? reading->place.at : reading->quiet;
    if (reading->cells_size < input->window.capacity) {
        free(reading->reader.cells);
        reading->cells_size = input->window.capacity;
        reading->reader.cells = malloc(2 * reading->cells_size);
    }
    reading->reader.sizes = *reading->halves.judge.sizes;
    return reading->reader.cells == NULL ? NQ_NO_MEMORY : input->decoder.status;
}

static nq_status read_all(Reading *reading) {
    for (;;) {
        nq_status status = look_ahead(reading);
        const char *const at = reading->place.at;
        if (status != NQ_OK || *at == '\0') {
            return status;
        }
        /* What ends a solution's line needs no reading, and nor does a blank one. */
        const char *rest = at;
        while (*rest == ' ' || (at[-1] != '\n' && (is_closer(*rest) || *rest == ','))) {
            ++rest;
        }
        if (*rest == '\n' || (*rest == '\0' && input_is_all_in_view(reading->input))) {
            reading->place.at = rest + (*rest == '\n');
            reading->is_in_prose = false;
        } else if (reading->form_count == 0 && at >= reading->quiet) {
            status = settle(reading);
        } else {
            status = step(reading);
        }
        if (status != NQ_OK) {
            return status;
        }
    }
}

static nq_status finish(Reading *reading, StatedTotal *total) {
    const bool is_open = reading->input->open_brackets > 0 && reading->latest.end_line != 0 &&
                         !reading->latest.is_faulty && !reading->latest.words_follow;
    nq_status status = is_open ? take_fault(reading, CUT_SHORT) : NQ_OK;
    if (status == NQ_OK) {
        status = nqi_release_half(&reading->halves);
    }
    if (status != NQ_OK) {
        return status;
    }
    if (reading->halves.judged == 0 && reading->skipped.data_line != 0) {
        return nqi_say(reading->options, NQ_BAD_INPUT,
                       in_file(reading->name, reading->skipped.data_line),
                       "cannot read \"%s\" as a solution, as it could \"(1, 3, 0, 2)\" or rows "
                       "such as \". Q . .\"",
                       reading->skipped.data.text);
    }
    if (reading->skipped.lines > 0) {
        nqi_say(reading->options, NQ_OK, in_file(reading->name, 0),
                "skipped %" PRIu64 " %s no solution", reading->skipped.lines,
                reading->skipped.lines == 1 ? "line that holds" : "lines that hold");
    }
    const bool agrees = reading->skipped.totals[0].count == reading->halves.judged ||
                        reading->skipped.totals[1].count == reading->halves.judged;
    *total =
        agrees && reading->halves.judged > 0 ? (StatedTotal){0, 0} : reading->skipped.totals[1];
    return NQ_OK;
}

nq_status nqi_read_solutions(nq_source source, const nq_options *options, Judge judge,
                             StatedTotal *total) {
    Reading reading = {.options = options,
                       .name = source.name,
                       .sizes_given = *judge.sizes,
                       .halves = {options, source.name, judge}};
    reading.input = nqi_input_new(source, options, &reading.place.at);
    nq_status status = reading.input != NULL ? read_all(&reading) : NQ_NO_MEMORY;
    if (status == NQ_OK) {
        status = finish(&reading, total);
    } else if (reading.input != NULL && reading.reader.status == NQ_PAST_LIMIT) {
        nqi_say(options, status, in_file(source.name, reading.input->line),
                "a solution has at most 100,000,000 queens");
    }
    nqi_input_free(reading.input);
    free(reading.reader.cells);
    nqi_reader_free(&reading.reader);
    free(reading.halves.columns.at);
    return status;
}
