/* Chooses among the proposed forms, by how much of the text each accounts for. Whether the queens
 * attack each other plays no part. */
#include "read/fen.h"
#include "read/solutions/form.h"

enum { SAMPLE_BYTES = 1 << 16, MOST_CANDIDATES = 12 };

static bool is_counting(const Attempt *attempt) {
    bool counts = attempt->n >= 3;
    for (uint32_t i = 2; counts && i < attempt->n; ++i) {
        counts =
            are_counting(attempt->columns[i - 2], attempt->columns[i - 1], attempt->columns[i]);
    }
    return counts;
}

/* A solution that is longer than the text in view shows its form if it has no column twice. */
static bool is_promising(const Reader *reader) {
    enum { FIRST = 32 };
    const Attempt *const attempt = &reader->attempt;
    const uint32_t count = attempt->n < FIRST ? attempt->n : FIRST;
    bool promising = reader->is_open_ended && count >= 2 && reader->is_cut_off;
    for (uint32_t i = 0; promising && i < count * count; ++i) {
        promising =
            i / count == i % count || attempt->columns[i / count] != attempt->columns[i % count];
    }
    return promising;
}

static bool is_laid_out(const Attempt *attempt) {
    return attempt->fault == NO_FAULT || attempt->fault > NOT_SQUARE;
}

/* Whether the attempt is N numbers, N pairs or N rows of N cells, wherever its queens stand. */
static bool has_shape(const Form *form, const Attempt *attempt, uint32_t n) {
    uint32_t far = 0; /* off the board, as the figures of a log are */
    bool is_echo = form->kind == PAIRS &&
                   attempt->fault == TWO_QUEENS; /* one line of a log, again and again */
    for (uint32_t row = 0; row < attempt->n; ++row) {
        is_echo &= attempt->columns[row] == attempt->columns[0];
        far += attempt->columns[row] > n && attempt->columns[row] != NO_NUMBER;
    }
    return is_laid_out(attempt) && attempt->n == n && far <= (form->list.period > 1) &&
           attempt->fault != ROW_OFF_BOARD && !form->list.is_indexed && !is_echo;
}

/* Whether the attempt that was just read proves its form. `n` is the size so far, or 0. With one,
 * the shape is enough. But any few numbers in prose are a list, so another size needs a queen in
 * each row and column; and numbers that count prove nothing. */
static bool proves(const Form *form, const Reader *reader, uint32_t n) {
    const Attempt *const attempt = &reader->attempt;
    const bool is_picture = form->kind == GRID || form->kind == FEN;
    if (is_promising(reader)) {
        return true;
    }
    const bool could_be_headings = form->kind <= DIGITS || form->list.breaks[0];
    if ((could_be_headings && is_counting(attempt)) ||
        (form->grid.rival != 0 && !reader->is_whole)) {
        return false;
    }
    if (has_shape(form, attempt, n)) { /* but for "Nodes: 2143" */
        const bool may_be_figure = form->label.is_worded && !is_numbered(&form->label);
        return form->kind != DIGITS || attempt->sound || !may_be_figure;
    }
    if (form->kind == GRID && form->n == n && form->grid.splitting != BY_WIDTH) { /* or nearly */
        return reader->good_rows >= (is_one_of(form->grid.queen, "qx") ? 1 : n - 1);
    }
    if (is_picture && (n == 0 || form->grid.queen == 'q') && form->grid.splitting != BY_WIDTH) {
        return reader->is_whole;
    }
    const bool is_like_log = is_list(form->kind) && (form->label.is_worded || form->list.breaks[1]);
    const bool is_short = attempt->n < n && reader->sizes.least == reader->sizes.most;
    const bool may_be_figures = is_like_log && n != 0 && (form->kind == DIGITS || is_short);
    return reader->is_whole && attempt->sound && !may_be_figures;
}

/* Pairs may stand one to a line, so they need the size, if there is one, to tell where they end. */
static void propose_all(const char *at, const char *above, const Reader *reader, uint32_t n,
                        Proposals *proposals) {
    proposals->count = 0;
    if (!ends_line(*skip_blanks(at))) {
        nqi_propose_grids(at, reader->cells, proposals);
        nqi_propose_fen(at, proposals);
        nqi_propose_lists(at, above, proposals);
    }
    for (Form *form = proposals->forms; form < proposals->forms + proposals->count; ++form) {
        form->n = form->kind == PAIRS ? n : form->n;
    }
}

/* Gives the form the size and the base of the attempt that was just read at `at`. */
static void adopt(Form *form, const char *at, const Reader *reader) {
    form->n = form->kind == GRID                          ? form->n
              : is_promising(reader) && !reader->is_whole ? 0
                                                          : reader->attempt.n;
    form->base = reader->attempt.base;
    form->example = nqi_quote(at);
}

bool nqi_settle_here(const char *at, uint32_t n, Reader *reader, Form *form, const char **reach) {
    Proposals proposals;
    bool is_found = false;
    propose_all(at, NULL, reader, n, &proposals);
    *reach = at;
    for (Form *next = proposals.forms; next < proposals.forms + proposals.count; ++next) {
        Place place = {at, 0};
        if (nqi_read_form(next, &place, reader) && proves(next, reader, n) &&
            (reader->attempt.sound || !is_found)) {
            adopt(next, at, reader);
            *form = *next;
            is_found = true;
            if (reader->attempt.sound) {
                return true;
            }
        }
        *reach = place.at > *reach ? place.at : *reach;
    }
    reader->attempt.sound = false;
    return is_found;
}

/* A form, and what it makes of the sample. */
typedef struct {
    Form form;
    uint64_t score;
    uint32_t attempts;
    uint32_t sound;
    uint32_t unreadable;
} Candidate;

/* What an attempt adds to its form's score, for each value or cell that it accounts for. */
enum {
    BROKEN_SCORE = 1,   /* its layout is not the form's, so it is weak evidence */
    LAID_OUT_SCORE = 4, /* it has the shape, wherever its queens stand */
    SOUND_SCORE = 2,    /* it has a queen in each row and column, which chance seldom gives; */
    QUEEN_SCORE = 128,  /* so each of those outweighs any number of cells that are misread */
};

static uint64_t score_of(const Form *form, const Reader *reader) {
    const Attempt *const attempt = &reader->attempt;
    const uint64_t cells =
        (uint64_t)attempt->n * (form->kind == GRID ? form->n : form->list.period + 1);
    if ((attempt->sound && reader->is_whole) || is_promising(reader)) {
        return QUEEN_SCORE * (uint64_t)attempt->n + SOUND_SCORE * cells;
    }
    return is_laid_out(attempt) || attempt->fault == CUT_SHORT ? LAID_OUT_SCORE * cells
                                                               : BROKEN_SCORE * (cells + 1);
}

static void try_on_sample(Candidate *candidate, const char *text, const char *end, Reader *reader) {
    for (Place place = {text, 0}; place.at < end && *place.at != '\0' && reader->status == NQ_OK;) {
        const char *const start = place.at;
        if (!nqi_read_form(&candidate->form, &place, reader)) {
            place = (Place){nqi_next_start(start), 0};
            continue;
        }
        const Attempt *const attempt = &reader->attempt;
        candidate->score += score_of(&candidate->form, reader);
        candidate->sound += attempt->sound;
        candidate->unreadable += attempt->fault == UNREADABLE || attempt->fault == RAGGED;
        ++candidate->attempts;
    }
}

/* Without a whole solution to go by, a form needs a damaged one that is plainly meant as one. */

static bool is_plausible_board(const Form *form, const char *at, const Reader *reader) {
    if (form->grid.splitting == BY_WIDTH) {
        return false;
    }
    const uint32_t rows_needed = nqi_census(at, 0).words > 0 ? 2 : 1;
    return reader->attempt.fault != NOT_SQUARE ||
           (is_one_of(form->grid.queen, "qx1") && reader->good_rows >= rows_needed);
}

static bool is_plausible_list(const Form *form, const char *at, const Reader *reader) {
    const Attempt *const attempt = &reader->attempt;
    const Label *const label = &form->label;
    const uint32_t size = reader->sizes.most;
    const uint32_t lost = attempt->fault != NO_FAULT && size == 0 ? 3 : 0; /* queens, perhaps */
    const Census line = nqi_census(at, (size != 0 ? size : attempt->n) + lost + 1);
    const char *end = NULL;
    if (!attempt->sound &&
        ((size != 0 && 2 * attempt->n > 3 * size) || 2 * line.negative > line.values)) {
        return false; /* such as a SAT solver's model, or pairs with nothing between them */
    }
    if (form->kind == DIGITS) {
        return line.words == 0 && (reader->is_whole || attempt->n == size);
    }
    if (form->list.breaks[form->list.period - 1]) {
        return form->list.period > 1 && reader->is_whole;
    }
    const bool is_title = line.counts && label->is_worded && !is_opener(label->opener) &&
                          !is_one_of(label->mark, ":="); /* "Week 1 2 3 4" */
    const bool is_off_board = line.values > 0 && 2 * line.fitting <= line.values;
    if (is_title || is_off_board || nqi_find_fen(at, &end) != NULL) {
        return false;
    }
    if (line.words == 0 && (is_opener(label->opener) || line.values > 3)) {
        return attempt->n >= 2;
    }
    return attempt->n >= (label->is_worded && form->list.period == 1 ? SMALLEST_SIZE : 3);
}

static bool is_plausible(const Form *form, const char *at, const Reader *reader) {
    return form->kind == FEN ||
           (form->kind == GRID ? is_plausible_board : is_plausible_list)(form, at, reader);
}

typedef struct {
    const char *text;
    const char *end;   /* of the sample, which starts with the first candidate's solution */
    const char *quiet; /* until here, a long list has been tried in vain */
    bool wrong_too;    /* a damaged solution is enough to make a candidate */
    uint32_t count;
    Candidate all[MOST_CANDIDATES];
} Candidates;

static bool is_explained(const Candidates *candidates, Place *place, Reader *reader) {
    for (uint32_t i = 0; i < candidates->count; ++i) {
        Place next = *place;
        if (nqi_read_form(&candidates->all[i].form, &next, reader) &&
            (candidates->wrong_too || (reader->attempt.sound && reader->is_whole))) {
            *place = next;
            return true;
        }
    }
    return false;
}

static uint32_t given_size(const Reader *reader) {
    return reader->sizes.least == reader->sizes.most ? reader->sizes.most : 0;
}

/* Adds the forms of a solution that starts just here, and returns where to look next. */
static Place collect_at(const char *at, const char *above, Candidates *candidates, Reader *reader) {
    Place farthest = {nqi_next_start(at), 0};
    Proposals proposals;
    proposals.count = 0;
    if (at >= candidates->quiet) {
        propose_all(at, above, reader, given_size(reader), &proposals);
    }
    for (uint32_t i = 0; i < proposals.count && candidates->count < MOST_CANDIDATES; ++i) {
        Form *const form = &proposals.forms[i];
        Place next = {at, 0};
        const bool is_read = nqi_read_form(form, &next, reader);
        if (next.at - at > LONG_TRIAL && next.at > candidates->quiet) {
            candidates->quiet = next.at;
        }
        if (!is_read || !(candidates->wrong_too ? is_plausible(form, at, reader)
                                                : proves(form, reader, given_size(reader)))) {
            continue;
        }
        adopt(form, at, reader);
        if (candidates->count == 0) {
            const char *const end = memchr(at, '\0', SAMPLE_BYTES);
            candidates->end = end != NULL ? end : at + SAMPLE_BYTES;
        }
        candidates->all[candidates->count++] =
            (Candidate){.form = *form, .sound = reader->attempt.sound};
        /* A label with two numbers in a row may have swallowed the start of a better solution. */
        if ((reader->attempt.sound || is_list(form->kind)) && next.at > farthest.at &&
            strstr(form->label.words, "99") == NULL) {
            farthest = next;
        }
    }
    return farthest;
}

static bool wants_more(const Candidates *candidates, const char *at) {
    return *at != '\0' && candidates->count < MOST_CANDIDATES &&
           (candidates->count == 0 ? at - candidates->text < WINDOW_BYTES : at < candidates->end);
}

/* Collects the forms of the text's solutions, and tries each on the whole sample. */
static void rank(const char *text, bool wrong_too, Candidates *candidates, Reader *reader) {
    *candidates = (Candidates){.text = text, .quiet = text, .wrong_too = wrong_too};
    const char *above = NULL;
    for (Place place = {text, 0}; wants_more(candidates, place.at) && reader->status == NQ_OK;) {
        const char *const at = place.at;
        if (is_explained(candidates, &place, reader)) {
            continue;
        }
        place = collect_at(at, above, candidates, reader);
        if (at[-1] == '\n' && nqi_census(at, 0).fields > (above != NULL)) {
            above = at;
        }
    }
    for (uint32_t i = 0; i < candidates->count; ++i) {
        try_on_sample(&candidates->all[i], text, candidates->end, reader);
    }
}

/* The best form of a board, or of the other kinds; or NULL. */
static const Candidate *best_of(const Candidates *candidates, bool grid) {
    const Candidate *best = NULL;
    for (const Candidate *c = candidates->all; c != candidates->all + candidates->count; ++c) {
        /* If none of several can be read, the form is more likely wrong than the file. */
        const bool is_misread = c->attempts >= 3 && c->unreadable == c->attempts;
        if ((c->form.kind == GRID) == grid && !is_misread &&
            (best == NULL || c->score > best->score)) {
            best = c;
        }
    }
    return best;
}

Settlement nqi_settle(const char *text, Reader *reader) {
    Settlement settlement = {0};
    Candidates whole;
    Candidates damaged;
    rank(text, false, &whole, reader);
    const Candidate *line = best_of(&whole, false);
    const Candidate *grid = best_of(&whole, true);
    if (grid == NULL && line == NULL) {
        rank(text, true, &damaged, reader);
        line = best_of(&damaged, false);
        grid = best_of(&damaged, true);
    }
    /* Unless both read sound solutions, they may be two readings of one text, and only the better
     * counts. Any board of numbers is some lists too, so those must win by half. */
    if (line != NULL && grid != NULL && (line->sound == 0 || grid->sound == 0)) {
        const bool lists_win = line->score > grid->score + grid->score / 2;
        line = lists_win ? line : NULL;
        grid = lists_win ? NULL : grid;
    }
    if (line != NULL) {
        settlement.forms[settlement.count++] = line->form;
    }
    if (grid != NULL) {
        settlement.forms[settlement.count++] = grid->form;
    }
    return settlement;
}
