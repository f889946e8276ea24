/* What the attempt that was just read says for the form that read it. Whether the queens attack
 * each other plays no part. */
#include "read/fen.h"
#include "read/solutions/form.h"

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

/* Whether the attempt is N numbers, N pairs or N rows of N cells, wherever its queens stand. */
static bool has_shape(const Form *form, const Attempt *attempt, uint32_t n) {
    uint32_t far = 0; /* off the board, as the figures of a log are */
    bool is_echo = form->kind == PAIRS &&
                   attempt->fault == TWO_QUEENS; /* one line of a log, again and again */
    for (uint32_t row = 0; row < attempt->n; ++row) {
        is_echo &= attempt->columns[row] == attempt->columns[0];
        far += attempt->columns[row] > n && attempt->columns[row] != NO_NUMBER;
    }
    const bool fits = far <= (form->list.period > 1) && attempt->fault != ROW_OFF_BOARD;
    const bool may_be_log = !fits || form->list.is_indexed || is_echo;
    return is_laid_out(attempt) && attempt->n == n && !may_be_log;
}

/* Other things that read as a solution: the headings of columns, a picture in which either mark
 * could be the queen, and a few rows of figures. */
static bool is_lookalike(const Form *form, const Reader *reader) {
    const bool could_be_headings =
        form->list.breaks[0] ||
        (form->kind <= DIGITS && (!reader->knows_headings || form->label.is_worded));
    const bool queen_is_a_guess = form->grid.rival != 0 && !reader->is_whole;
    const bool is_figures = form->kind == GRID && is_digit(form->grid.queen) &&
                            form->grid.splitting == BY_GLYPHS && 2 * reader->good_rows < form->n;
    return (could_be_headings && is_counting(&reader->attempt)) || queen_is_a_guess || is_figures;
}

/* A picture seldom comes by chance. It must be whole, or with the right width, nearly so; and only
 * one with an odd mark and another size needs a queen in each row and column. */
static bool is_sure_picture(const Form *form, const Reader *reader, uint32_t n) {
    const Attempt *const attempt = &reader->attempt;
    const bool is_in_range = attempt->n >= reader->sizes.least && attempt->n <= reader->sizes.most;
    if (form->kind == GRID && form->n == n) {
        const uint32_t rows_needed = is_one_of(form->grid.queen, "qx") ? 1 : n - 1;
        return (reader->is_whole && is_in_range) || reader->good_rows >= rows_needed;
    }
    return reader->is_whole && (is_in_range || n == 0 || form->grid.queen == 'q' || attempt->sound);
}

/* Any few numbers in prose are a list, and any text can be split by width. So these need a queen in
 * each row and column; and what is laid out as a log must not be digits or too short. */
static bool is_sure_list(const Form *form, const Reader *reader, uint32_t n) {
    const Attempt *const attempt = &reader->attempt;
    const bool is_like_log = is_list(form->kind) && (form->label.is_worded || form->list.breaks[1]);
    const bool is_short = attempt->n < n && reader->sizes.least == reader->sizes.most;
    const bool may_be_figures = is_like_log && n != 0 && (form->kind == DIGITS || is_short);
    return reader->is_whole && attempt->sound && !may_be_figures;
}

/* The shape of the expected size is enough. Any other must be too orderly to be chance. */
bool nqi_proves(const Form *form, const Reader *reader, uint32_t n) {
    const bool is_picture = !is_list(form->kind) && form->grid.splitting != BY_WIDTH;
    const bool is_orderly =
        is_picture ? is_sure_picture(form, reader, n) : is_sure_list(form, reader, n);
    return is_promising(reader) ||
           (!is_lookalike(form, reader) && (has_shape(form, &reader->attempt, n) || is_orderly));
}

static bool is_plausible_board(const Form *form, const char *at, const Reader *reader) {
    if (form->grid.splitting == BY_WIDTH) {
        return false;
    }
    const uint32_t rows_needed = nqi_line_contents(at, 0).words > 0 ? 2 : 1;
    return reader->attempt.fault != NOT_SQUARE ||
           (is_one_of(form->grid.queen, "qx1") && reader->good_rows >= rows_needed);
}

static bool is_plausible_list(const Form *form, const char *at, const Reader *reader) {
    const Attempt *const attempt = &reader->attempt;
    const Label *const label = &form->label;
    const uint32_t size = reader->sizes.most;
    const uint32_t lost = attempt->fault != NO_FAULT && size == 0 ? 3 : 0; /* queens, perhaps */
    const LineContents line = nqi_line_contents(at, (size != 0 ? size : attempt->n) + lost + 1);
    const char *end = NULL;
    const bool is_too_long = size != 0 && 2 * attempt->n > 3 * size; /* as bare pairs are */
    const bool is_model = 2 * line.negative > line.values && attempt->n != size &&
                          (size != 0 || !is_opener(label->opener)); /* of a SAT solver */
    if (!attempt->sound && (is_too_long || is_model)) {
        return false;
    }
    if (form->kind == DIGITS) {
        return line.words == 0 && (reader->is_whole || attempt->n == size);
    }
    if (form->list.breaks[form->list.period - 1]) {
        const bool lacks_some =
            attempt->fault == ROW_OFF_BOARD && attempt->n >= 3 &&
            (size != 0 ? attempt->n < size && line.fitting == line.values : line.words == 0);
        return form->list.period > 1 && (reader->is_whole || lacks_some);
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

bool nqi_is_plausible(const Form *form, const char *at, const Reader *reader) {
    return form->kind == FEN ||
           (form->kind == GRID ? is_plausible_board : is_plausible_list)(form, at, reader);
}

/* What an attempt adds to its form's score, for each value or cell that it accounts for. */
enum {
    BROKEN_SCORE = 1,   /* its layout is not the form's, so it is weak evidence */
    LAID_OUT_SCORE = 4, /* it has the shape, wherever its queens stand */
    SOUND_SCORE = 2,    /* it has a queen in each row and column, which chance seldom gives; */
    QUEEN_SCORE = 128,  /* so each of those outweighs any number of cells that are misread */
};

uint64_t nqi_score_of(const Form *form, const Reader *reader) {
    const Attempt *const attempt = &reader->attempt;
    const uint64_t cells =
        (uint64_t)attempt->n * (form->kind == GRID ? form->n : form->list.period + 1);
    if ((attempt->sound && reader->is_whole) || is_promising(reader)) {
        return QUEEN_SCORE * (uint64_t)attempt->n + SOUND_SCORE * cells;
    }
    return (is_laid_out(attempt) && attempt->n > 2) || attempt->fault == CUT_SHORT
               ? LAID_OUT_SCORE * cells
               : BROKEN_SCORE * (cells + 1);
}

void nqi_adopt(Form *form, const char *at, const Reader *reader) {
    form->n = form->kind == GRID                          ? form->n
              : is_promising(reader) && !reader->is_whole ? 0
                                                          : reader->attempt.n;
    form->base = reader->attempt.base;
    form->example = nqi_quote(at);
}
