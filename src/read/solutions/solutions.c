/* Settles the form of a text, and reads all of it by that form. */
#include "read/solutions/solutions.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_DESCRIBED = 4, LONG_BOARD = 256 };

static const char TOO_LONG[] = "this line is too long for anything but a solution";

static Subject here(Reading *reading) {
    return in_file(reading->name, nqi_input_line(reading->input, reading->place.at));
}

/* Where a step began. The place is lost if the window moves, and so its text is kept. */
typedef struct {
    const char *at;
    uint64_t moves;
    uint64_t line;
    uint32_t board; /* among those side by side */
    Excerpt excerpt;
} Start;

static Start start_here(Reading *reading) {
    const Place place = reading->place;
    const size_t left = (size_t)(reading->input->end - place.at);
    Start start = {place.at, reading->input->moves, here(reading).line, place.board, {0}};
    start.excerpt.length = left < EXCERPT_BYTES ? (uint32_t)left : EXCERPT_BYTES;
    memcpy(start.excerpt.text, place.at, start.excerpt.length);
    return start;
}

/* Takes the reader's attempt, which ends at the place. */
static nq_status take(Reading *reading, Origin origin, const Start *start) {
    Attempt *const attempt = &reading->reader.attempt;
    const bool is_step = reading->latest.step_follows && origin.kind == GRID;
    const char *end = reading->place.at;
    while (is_closer(*end) || *end == '"') {
        ++end;
    }
    const bool is_in_view = reading->input->moves == start->moves && reading->place.board == 0;
    const uint32_t in_line =
        start->board + 1 +
        (start->line == reading->latest.end_line && start->board == 0 ? reading->latest.in_line
                                                                      : 0);
    const bool is_alone =
        in_line == 1 && reading->place.board == 0 && !is_opener(*skip_blanks(end + (*end == ',')));
    attempt->line = start->line;
    attempt->in_line = is_alone ? 0 : in_line;
    attempt->excerpt = start->excerpt;
    attempt->excerpt.goes_on = !is_in_view || end - start->at > EXCERPT_BYTES;
    attempt->excerpt.length =
        attempt->excerpt.goes_on ? attempt->excerpt.length : (uint32_t)(end - start->at);
    reading->latest = (Latest){.end_line = here(reading).line,
                               .in_line = in_line,
                               .is_faulty = attempt->fault != NO_FAULT};
    return is_step ? NQ_OK : nqi_take_half(&reading->halves, &reading->reader, origin);
}

/* Takes the rest of the line as an attempt. */
static nq_status take_leftover(Reading *reading, const Leftover *leftover, const Start *start) {
    Reader *const reader = &reading->reader;
    reader->columns.count = 0;
    if (!add_number(reader, &reader->columns, leftover->attempt.base)) {
        return reader->status;
    }
    reader->attempt = leftover->attempt;
    reader->attempt.columns = reader->columns.at;
    if (leftover->attempt.n == 1) {
        reading->halves.is_waiting &= reading->lone != BARE_ONE;
        reading->lone = leftover->is_bare_one ? BARE_ONE : PLAIN_LONE_QUEEN;
    }
    reading->place.at = line_end(reading->place.at);
    return take(reading, leftover->origin, start);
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
    reading->forms[reading->form_count] = *form;
    reading->forms[reading->form_count++].serial = reading->described + 1;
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
    nqi_cut_prompt(reading->input, reading->place.at);
    const Settlement settlement = nqi_settle(reading->place.at, trial_reader(reading));
    nq_status status = reading->reader.status;
    if (settlement.count == 0) {
        const char *const at = reading->place.at;
        reading->quiet =
            reading->input->end - at > WINDOW_BYTES ? at + WINDOW_BYTES : reading->input->end;
    }
    reading->settled = settlement.count;
    for (uint32_t i = 0; status == NQ_OK && i < settlement.count; ++i) {
        status = add_form(reading, &settlement.forms[i], 0);
    }
    return status;
}

/* ---- Prose ---- */

static void note_skipped(Reading *reading, uint64_t line) {
    Skipped *const skipped = &reading->skipped;
    const char *const at = reading->place.at;
    const char *const end = line_end(at);
    StatedTotal *const totals = skipped->totals;
    StatedTotal total = {.line = line};
    if (nqi_read_total(at, &total) && total.is_sure >= totals[1].is_sure) {
        totals[0] = totals[0].line != 0 && totals[0].is_sure == total.is_sure ? totals[0] : total;
        totals[1] = total;
    }
    if (skipped->data_line == 0 && reading->halves.judged == 0 && nqi_is_data(at)) {
        skipped->data_line = line;
        skipped->data = nqi_quote(at);
    }
    bool has_text = false;
    for (const char *c = at; c < end && !has_text; ++c) {
        has_text = is_alphanumeric(*c);
    }
    skipped->lines += has_text;
    reading->latest.words_follow |= has_text && nqi_census(at, 0).words > 0;
    reading->latest.step_follows = strncmp(skip_blanks(at), "row ", 4) == 0 && end - at > 12 &&
                                   strncmp(end - 8, ": placed", 8) == 0;
}

static nq_status refuse_text(const Reading *reading, uint64_t line, Quote text) {
    return nqi_say(reading->options, NQ_BAD_INPUT, in_file(reading->name, line),
                   "cannot read \"%s\" as a solution, as it could \"(1, 3, 0, 2)\" or rows such as "
                   "\". Q . .\"",
                   text.text);
}

/* Moves on to the next place where a solution could start. */
static nq_status skip_prose(Reading *reading, uint64_t line) {
    Latest *const latest = &reading->latest;
    const char *const at = reading->place.at;
    if (at[-1] == '\n') {
        note_skipped(reading, line);
        latest->barren = 0;
    }
    reading->place.at = nqi_next_start(at);
    if (reading->suspect_line != line && at[-1] == '\n' && size_so_far(reading) >= SMALLEST_SIZE &&
        nqi_could_hold_solution(at, size_so_far(reading))) {
        reading->suspect_line = line;
        reading->suspect = nqi_quote(at);
    }
    const bool ends_suspect = reading->suspect_line == line &&
                              (reading->place.at[-1] == '\n' || *reading->place.at == '\0');
    if (ends_suspect && latest->end_line < line) { /* and nothing in it was read after all */
        return refuse_text(reading, line, reading->suspect);
    }
    reading->is_in_prose = reading->place.at[-1] != '\n' && !follows_solution(reading, line);
    latest->barren += (size_t)(reading->place.at - at);
    return latest->barren < WINDOW_BYTES ? NQ_OK
                                         : nqi_say(reading->options, NQ_PAST_LIMIT,
                                                   in_file(reading->name, line), "%s", TOO_LONG);
}

/* ---- One step ---- */

/* A known form that reads the text at the place. */
typedef struct {
    const Form *form; /* or NULL */
    uint32_t queens;
    bool is_final; /* no other reading is tried, and the place has moved on */
} Claim;

/* Reads by one form, and moves on if the text is in its shape. */
static bool read_by(Reading *reading, const Form *form) {
    reading->reader.input = reading->input;
    return nqi_read_form(form, &reading->place, &reading->reader);
}

/* Takes what the form has just read. */
static nq_status take_read(Reading *reading, const Form *form, const Start *start) {
    const uint32_t *const joints = form->list.joints;
    const uint32_t layout = 1 + form->base + 2 * (form->kind + 8 * (joints[0] + 131 * joints[1]));
    return take(reading, (Origin){form->kind, form->kind == GRID ? form->serial : layout}, start);
}

/* A claim is final if it reads a sound solution, or if there is no way back: among boards side by
 * side, and once the window has moved. */
static Claim try_known_forms(Reading *reading) {
    const Reader *const reader = &reading->reader;
    const Attempt *const attempt = &reader->attempt;
    const Place start = reading->place;
    const uint64_t moves = reading->input->moves;
    Claim claim = {0};
    for (const Form *form = reading->forms; form != reading->forms + reading->form_count; ++form) {
        if ((start.board > 0 && !form->grid.is_across) || !read_by(reading, form)) {
            continue;
        }
        const bool is_good =
            attempt->sound && reader->is_whole &&
            !are_counting(attempt->columns[0], attempt->columns[1], attempt->columns[2]);
        if (is_good || start.board > 0 || reading->input->moves != moves) {
            return (Claim){form, attempt->n, true};
        }
        if (claim.form == NULL || (form->kind == GRID && reader->is_whole)) {
            claim = (Claim){form, attempt->n, false};
        }
        reading->place = start;
    }
    return claim;
}

/* Whether an attempt in a new form is a better reading than a damaged one in a known form. With the
 * same joints, it would only be a part of that one, or take in its label. */
static bool outranks(const Form *form, const Attempt *attempt, Claim claim) {
    return claim.form == NULL || claim.queens < 2 || form->kind != claim.form->kind ||
           (attempt->sound &&
            (!is_list(form->kind) ||
             memcmp(form->list.joints, claim.form->list.joints, sizeof form->list.joints) != 0));
}

/* Whether another program's output starts at the place, and in which form. */
static bool find_new_form(Reading *reading, Claim claim, Form *form) {
    const char *const at = reading->place.at;
    const char *reach = at;
    if (reading->form_count == 0 || at < reading->quiet) {
        return false;
    }
    if (nqi_settle_here(at, size_so_far(reading), trial_reader(reading), form, &reach) &&
        outranks(form, &reading->reader.attempt, claim)) {
        return true;
    }
    reading->quiet = reach - at > LONG_TRIAL ? reach : reading->quiet;
    return false;
}

/* Within prose a short list means nothing, but in a list of lists. */
static bool is_credible(const Reading *reading, Claim claim) {
    return claim.form != NULL && (!reading->is_in_prose || is_opener(reading->place.at[-1]) ||
                                  claim.queens >= size_so_far(reading));
}

/* The text at the place is the first of these that fits: a sound solution in a known form, a
 * heading, a whole solution in a new form, a damaged one in a known form, a leftover, or prose. */
static nq_status step(Reading *reading) {
    const Start start = start_here(reading);
    const Claim claim = try_known_forms(reading);
    if (claim.is_final) {
        return take_read(reading, claim.form, &start);
    }
    if (reading->reader.status != NQ_OK) {
        return reading->reader.status;
    }
    if (start.board > 0) { /* the lines hold a part of one more board */
        const Leftover rest = faulty_leftover(UNREADABLE);
        reading->place.board = 0;
        return take_leftover(reading, &rest, &start);
    }
    if (nqi_is_heading(reading, claim.form)) {
        reading->place.at = next_line(start.at);
        return NQ_OK;
    }
    Form form;
    if (find_new_form(reading, claim, &form)) {
        const nq_status status = add_form(reading, &form, start.line);
        const Form *const added = &reading->forms[reading->form_count - 1];
        if (status != NQ_OK || read_by(reading, added)) {
            return status == NQ_OK ? take_read(reading, added, &start) : status;
        }
    }
    if (is_credible(reading, claim) && read_by(reading, claim.form)) {
        return take_read(reading, claim.form, &start);
    }
    if (reading->reader.status != NQ_OK) {
        return reading->reader.status;
    }
    Leftover leftover;
    return nqi_find_leftover(reading, start.line, &leftover)
               ? take_leftover(reading, &leftover, &start)
               : skip_prose(reading, start.line);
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

/* A file that stops within a list of lists has lost its end. */
static nq_status take_last(Reading *reading) {
    const Latest latest = reading->latest;
    if (reading->input->open_brackets > 0 && latest.end_line != 0 && !latest.is_faulty &&
        !latest.words_follow) {
        const Leftover rest = faulty_leftover(CUT_SHORT);
        const Start start = start_here(reading);
        const nq_status status = take_leftover(reading, &rest, &start);
        if (status != NQ_OK) {
            return status;
        }
    }
    return nqi_release_half(&reading->halves);
}

/* table line := size ("\t" | ",") (solution | "none")?  |  "{\"n\":" size ",\"solution\":"
 * (solution | "null") "}" A range prints these, with its sizes in turn. If the line is the next of
 * them, this blanks all but its solution. */
static bool blank_table_size(Reading *reading, const char *line) {
    const Sizes sizes = reading->sizes_given;
    const char *at = line + (strncmp(line, "{\"n\":", 5) == 0 ? 5 : 0);
    const uint64_t n = scan_digits(&at);
    if (n != sizes.least + reading->table_rows || n > sizes.most || !is_one_of(*at, "\t,")) {
        return false;
    }
    const uint32_t values = nqi_census(at, 0).values;
    const bool is_csv = *at == ',' && *line != '{';
    const bool is_long = near_line_end(at) - at == LONGEST_PROSE;
    if (is_csv ? values != n && values != 0 && !is_long : at[1 + strcspn(at + 1, "\t\n")] == '\t') {
        return false;
    }
    const bool has_solution = !ends_line(at[strcspn(at, "0123456789Q\n")]);
    nqi_input_blank(reading->input, line, has_solution ? at + 1 : line_end(at));
    ++reading->table_rows;
    return true;
}

static nq_status read_all(Reading *reading) {
    for (;;) {
        nq_status status = look_ahead(reading);
        const char *const at = reading->place.at;
        if (status != NQ_OK || *at == '\0') {
            return status == NQ_OK ? take_last(reading) : status;
        }
        const bool is_range = reading->sizes_given.least < reading->sizes_given.most;
        for (const char *line = at;
             is_range && at[-1] == '\n' && blank_table_size(reading, line);) {
            line = next_line(line);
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

static nq_status report_skipped(const Reading *reading) {
    const Skipped *const skipped = &reading->skipped;
    const uint64_t attempts = reading->halves.judged;
    if (attempts == 0 && skipped->data_line != 0) {
        return refuse_text(reading, skipped->data_line, skipped->data);
    }
    if (skipped->lines > 0) {
        nqi_say(reading->options, NQ_OK, in_file(reading->name, 0),
                "skipped %" PRIu64 " %s no solution", skipped->lines,
                skipped->lines == 1 ? "line that holds" : "lines that hold");
    }
    return NQ_OK;
}

nq_status nqi_read_solutions(nq_source source, const nq_options *options, Judge judge,
                             StatedTotal totals[2]) {
    Reading reading = {.options = options,
                       .skipped.totals = totals,
                       .name = source.name,
                       .sizes_given = *judge.sizes,
                       .halves = {options, source.name, .judge = judge}};
    reading.input = nqi_input_new(source, options, &reading.place.at);
    nq_status status = reading.input != NULL ? read_all(&reading) : NQ_NO_MEMORY;
    if (status == NQ_OK) {
        status = report_skipped(&reading);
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
