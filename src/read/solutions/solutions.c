/* Settles the form of a text, and reads all of it by that form. */
#include "read/solutions/solutions.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_DESCRIBED = 4, LONG_BOARD = 256 };

static Subject here(Reading *reading) {
    return in_file(reading->name, nqi_input_line(reading->input, reading->place.at));
}

/* Where a step began. The place is lost if the window moves, and so its text is put in the
 * attempt at once. */
typedef struct {
    const char *at;
    uint64_t moves;
    uint64_t line;
    uint32_t board; /* among those side by side */
} Start;

static Start start_here(Reading *reading) {
    const Place place = reading->place;
    Excerpt *const excerpt = &reading->reader.attempt.excerpt;
    const size_t left = (size_t)(reading->input->end - place.at);
    excerpt->length = left < EXCERPT_BYTES ? (uint32_t)left : EXCERPT_BYTES;
    memcpy(excerpt->text, place.at, EXCERPT_BYTES);
    return (Start){place.at, reading->input->moves, here(reading).line, place.board};
}

static void describe(const Reading *reading, const Form *form, uint64_t line) {
    static const char *const NAMES_OF_KINDS[] = {"lists of columns", "strings of digits", "pairs",
                                                 "chess names", "FEN positions"};
    const uint8_t queen = (uint8_t)form->grid.queen;
    char symbol[16] = {(char)(queen == CROSS || queen == 'x' ? 'x' : queen == 'q' ? 'Q' : queen)};
    if (queen >= FIRST_FOREIGN_LETTER) {
        (void)snprintf(symbol, sizeof symbol, "U+%04" PRIX32,
                       reading->input->decoder.foreign[queen - FIRST_FOREIGN_LETTER]);
    }
    if (queen == '2') {
        memcpy(symbol, "above 1", sizeof "above 1");
    }
    const Subject where = in_file(reading->name, line);
    if (form->serial > MOST_DESCRIBED) {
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

/* Whether the text's first attempt is only a wrong reading of a valid solution. If it has most of
 * that solution's rows, it is the right reading of a damaged one. */
static bool is_misread(Reading *reading, Origin origin, const Start *start) {
    const Attempt *const attempt = &reading->reader.attempt;
    const char *line = start->at;
    if (reading->input->moves != start->moves || attempt->n > LONGEST_PROSE) {
        return false;
    }
    bool is_valid = attempt->sound && attempt->n >= SMALLEST_SIZE &&
                    (reading->sizes_given.most == 0 || attempt->n <= reading->sizes_given.most);
    for (uint32_t i = 0; is_valid && i < attempt->n * attempt->n; ++i) {
        const uint32_t a = i / attempt->n;
        const uint32_t b = i % attempt->n;
        is_valid = a >= b || (attempt->columns[a] + a != attempt->columns[b] + b &&
                              attempt->columns[a] + b != attempt->columns[b] + a);
    }
    while (line[-1] != '\n') {
        --line;
    }
    const uint32_t n = is_valid || (attempt->n == 1 && reading->sizes_given.least == 1)
                           ? 0
                           : nqi_find_unlisted(line, reading->sizes_given);
    uint32_t far = 0; /* columns that are no truth values */
    for (uint32_t row = 0; origin.kind == PAIRS && row < attempt->n; ++row) {
        far += attempt->columns[row] > 1;
    }
    const bool has_most =
        origin.kind == GRID ? attempt->usual_n == n && 2 * reading->reader.good_rows > n : far > 0;
    return n != 0 && !has_most;
}

/* Takes the reader's attempt, which ends at the place. */
static inline nq_status take(Reading *reading, Origin origin, const Start *start) {
    Attempt *const attempt = &reading->reader.attempt;
    const bool is_step = reading->latest.step_follows && origin.kind == GRID;
    const char *end = reading->place.at;
    if (RARELY(reading->latest.end_line == 0)) {
        if (is_misread(reading, origin, start)) {
            return nqi_refuse_text(reading, start->line, nqi_quote(start->at));
        }
        for (uint32_t i = 0; i < reading->form_count; ++i) {
            describe(reading, &reading->forms[i], i < reading->settled ? 0 : start->line);
        }
    }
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
    attempt->excerpt.goes_on = !is_in_view || end - start->at > EXCERPT_BYTES;
    attempt->excerpt.length =
        attempt->excerpt.goes_on ? attempt->excerpt.length : (uint32_t)(end - start->at);
    reading->latest = (Latest){.end_line = here(reading).line,
                               .in_line = in_line,
                               .is_faulty = attempt->fault != NO_FAULT,
                               .is_board = origin.kind == GRID};
    return is_step ? NQ_OK : nqi_take_half(&reading->halves, &reading->reader, origin);
}

/* Takes the rest of the line as an attempt. */
static nq_status take_leftover(Reading *reading, const Leftover *leftover, const Start *start) {
    Reader *const reader = &reading->reader;
    reader->columns.count = 0;
    if (!add_number(reader, &reader->columns, leftover->attempt.base)) {
        return reader->status;
    }
    const Excerpt excerpt = reader->attempt.excerpt;
    reader->attempt = leftover->attempt;
    reader->attempt.excerpt = excerpt;
    reader->attempt.columns = reader->columns.at;
    if (leftover->attempt.n == 1) {
        reading->halves.forms = reading->lone != BARE_ONE ? reading->halves.forms : 0;
        reading->lone = leftover->is_bare_one ? BARE_ONE : PLAIN_LONE_QUEEN;
    }
    reading->place.at = line_end(reading->place.at);
    return take(reading, leftover->origin, start);
}

/* ---- Forms ---- */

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
    reading->forms[reading->form_count++].serial = ++reading->forms_met;
    if (reading->latest.end_line != 0) { /* or the first attempt may yet show it to be wrong */
        describe(reading, &reading->forms[reading->form_count - 1], line);
    }
    return NQ_OK;
}

/* The reader, for trials that stay within the text in view. */
static Reader *trial_reader(Reading *reading) {
    reading->reader.input = NULL;
    reading->reader.knows_headings = reading->form_count > 0;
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

/* ---- One step ---- */

/* A known form that reads the text at the place. */
typedef struct {
    const Form *form; /* or NULL */
    uint32_t queens;
    uint32_t good_rows; /* of a board */
    bool is_final;      /* no other reading is tried, and the place has moved on */
} Claim;

/* Reads by one form, and moves on if the text is in its shape. */
static bool read_by(Reading *reading, const Form *form) {
    reading->reader.input = reading->input;
    return nqi_read_form(form, &reading->place, &reading->reader);
}

/* Takes what the form has just read. */
static nq_status take_read(Reading *reading, const Form *form, const Start *start) {
    const uint32_t *const delimiters = form->list.delimiters;
    const uint32_t layout =
        1 + form->base + 2 * (form->kind + 8 * (delimiters[0] + 131 * delimiters[1]));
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
            (form->kind == GRID ||
             !are_counting(attempt->columns[0], attempt->columns[1], attempt->columns[2]));
        if (is_good || start.board > 0 || reading->input->moves != moves) {
            return (Claim){form, attempt->n, reader->good_rows, true};
        }
        if (claim.form == NULL || (form->kind == GRID && reader->is_whole)) {
            claim = (Claim){form, attempt->n, reader->good_rows, false};
        }
        reading->place = start;
    }
    return claim;
}

/* Whether an attempt in a new form is a better reading than a damaged one in a known form. */
static bool outranks(const Form *form, const char *at, Reader *reader, Claim claim) {
    const Attempt *const attempt = &reader->attempt;
    const Form *const known = claim.form;
    if (known == NULL) {
        return true;
    }
    if (form->kind == GRID && known->kind == GRID && !attempt->sound && claim.queens >= 2) {
        return nqi_read_form(form, &(Place){at, 0}, reader) && reader->good_rows > claim.good_rows;
    }
    const bool is_whole_list =
        form->kind == GRID && known->kind == NUMBERS && claim.queens == form->n;
    if (is_whole_list &&
        is_letter(known->label.words[0])) { /* the q of "q = [1, 3, 0, 2]" is no queen */
        return false;
    }
    if ((is_whole_list && is_digit(form->grid.queen)) ||
        (claim.good_rows > 0 && form->kind <= DIGITS)) { /* a row of 0 and 1 is a wrong list too */
        return attempt->sound;
    }
    /* With the same delimiters, it would only be a part of that one, or take in its label. */
    const bool is_alike =
        is_list(form->kind) &&
        memcmp(form->list.delimiters, known->list.delimiters, sizeof form->list.delimiters) == 0;
    return claim.queens < 2 || form->kind != known->kind || (attempt->sound && !is_alike);
}

/* Whether another program's output starts at the place, and in which form. */
static bool find_new_form(Reading *reading, Claim claim, Form *form) {
    const char *const at = reading->place.at;
    const char *reach = at;
    if (reading->form_count == 0 || at < reading->quiet) {
        return false;
    }
    if (nqi_settle_here(at, size_so_far(reading), trial_reader(reading), form, &reach) &&
        outranks(form, at, &reading->reader, claim)) {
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
    if (nqi_is_heading(reading, claim.form, start.line, trial_reader(reading))) {
        ++reading->skipped.lines;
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
               : nqi_skip_prose(reading, start.line);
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
    const bool ends_with_solution =
        latest.end_line != 0 && !latest.is_faulty && !latest.words_follow;
    if (reading->input->open_brackets > 0 && ends_with_solution) {
        const Leftover rest = faulty_leftover(CUT_SHORT);
        const Start start = start_here(reading);
        const nq_status status = take_leftover(reading, &rest, &start);
        if (status != NQ_OK) {
            return status;
        }
    }
    return nqi_release_half(&reading->halves);
}

static nq_status read_all(Reading *reading) {
    for (;;) {
        nq_status status = look_ahead(reading);
        const char *const at = reading->place.at;
        if (status != NQ_OK || *at == '\0') {
            return status == NQ_OK ? take_last(reading) : status;
        }
        if (at[-1] == '\n' && reading->sizes_given.least < reading->sizes_given.most) {
            nqi_cut_table_sizes(reading->input, at, &reading->table);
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

nq_status nqi_read_solutions(nq_source source, const nq_options *options, Judge judge,
                             Totals *totals) {
    Reading reading = {.options = options,
                       .skipped.totals = totals,
                       .name = source.name,
                       .sizes_given = *judge.sizes,
                       .table = *judge.sizes,
                       .halves = {options, source.name, .judge = judge}};
    reading.input = nqi_input_new(source, options, &reading.place.at);
    nq_status status = reading.input != NULL ? read_all(&reading) : NQ_NO_MEMORY;
    if (status == NQ_OK) {
        status = nqi_report_skipped(&reading);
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
