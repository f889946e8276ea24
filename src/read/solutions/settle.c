/* Chooses among the proposed forms, by how much of the text each accounts for. */
#include "read/solutions/form.h"

enum { MOST_CANDIDATES = 12 };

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

bool nqi_settle_here(const char *at, uint32_t n, Reader *reader, Form *form, const char **reach) {
    Proposals proposals;
    bool is_found = false;
    propose_all(at, NULL, reader, n, &proposals);
    *reach = at;
    for (Form *next = proposals.forms; next < proposals.forms + proposals.count; ++next) {
        Place place = {at, 0};
        if (next->kind != DIGITS && nqi_read_form(next, &place, reader) &&
            nqi_proves(next, reader, n) && (reader->attempt.sound || !is_found)) {
            nqi_adopt(next, at, reader);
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

static void try_on_sample(Candidate *candidate, const char *text, const char *end, Reader *reader) {
    for (Place place = {text, 0}; place.at < end && *place.at != '\0' && reader->status == NQ_OK;) {
        const char *const start = place.at;
        if (!nqi_read_form(&candidate->form, &place, reader)) {
            place = (Place){nqi_next_start(start), 0};
            continue;
        }
        const Attempt *const attempt = &reader->attempt;
        candidate->score += nqi_score_of(&candidate->form, reader);
        candidate->sound += attempt->sound;
        candidate->unreadable += attempt->fault == UNREADABLE || attempt->fault == RAGGED;
        ++candidate->attempts;
    }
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
        const bool index_is_column = form->kind == NUMBERS && form->list.is_indexed &&
                                     reader->attempt.n + 1 == given_size(reader);
        if (!is_read || index_is_column ||
            !(candidates->wrong_too ? nqi_is_plausible(form, at, reader)
                                    : nqi_proves(form, reader, given_size(reader)))) {
            continue;
        }
        nqi_adopt(form, at, reader);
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
        if (at[-1] == '\n' && nqi_line_contents(at, 0).fields > (above != NULL)) {
            above = at;
        }
    }
    for (uint32_t i = 0; i < candidates->count; ++i) {
        try_on_sample(&candidates->all[i], text, candidates->end, reader);
    }
}

/* Any figure may look like a digit string. So that form yields to every other if its label is a
 * mere word or rule; otherwise to a board that comes more often, and to a list that comes as often.
 */
static bool yields(const Candidates *candidates, const Candidate *digits) {
    const Label *const label = &digits->form.label;
    const bool is_figure =
        (label->is_worded || is_one_of(label->opener, "-=*")) && !is_numbered(label);
    bool does = false;
    for (const Candidate *c = candidates->all; c != candidates->all + candidates->count; ++c) {
        does |= c->form.kind != DIGITS &&
                (is_figure || c->attempts >= digits->attempts + (c->form.kind == GRID));
    }
    return does;
}

/* The best form of a board, or of the other kinds; or NULL. */
static const Candidate *best_of(const Candidates *candidates, bool grid) {
    const Candidate *best = NULL;
    for (const Candidate *c = candidates->all; c != candidates->all + candidates->count; ++c) {
        /* If none of several can be read, the form is more likely wrong than the file. */
        const bool is_misread = c->attempts >= 3 && c->unreadable == c->attempts;
        if ((c->form.kind == GRID) == grid && !is_misread &&
            (c->form.kind != DIGITS || !yields(candidates, c)) &&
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
