/* Solutions as FEN positions. */
#include "read/fen.h"
#include "read/solutions/form.h"

void nqi_propose_fen(const char *at, Proposals *proposals) {
    const char *end = NULL;
    const char *const position = nqi_find_fen(at, &end);
    Form form = {.kind = FEN};
    if (position != NULL && nqi_make_label(at, position, &form.label)) {
        propose(proposals, &form);
    }
}

/* Adds the column of the rank's queen, and returns the rank's width. */
static uint32_t read_rank(const char **at, Reader *reader) {
    const uint32_t row = reader->columns.count;
    uint32_t width = 0;
    uint32_t queens = 0;
    uint32_t column = 0;
    for (const char *next = *at;; ++next) {
        for (; next_fen_queen(&next, &width); ++queens) {
            column = width - 1;
        }
        if (*next == '/' || !is_in_position(*next)) {
            *at = next;
            break;
        }
        blame(&reader->attempt, UNREADABLE, row);
    }
    blame(&reader->attempt, queens == 1 ? NO_FAULT : queens == 0 ? NO_QUEEN : TWO_QUEENS, row);
    add_number(reader, &reader->columns, column);
    return width;
}

/* solution := label position, whose first rank gives the width */
bool nqi_read_fen(const Form *form, Place *place, Reader *reader) {
    Attempt *const attempt = &reader->attempt;
    const char *at = nqi_skip_label(&form->label, place->at);
    if (at == NULL || (*form->label.words != '\0' && is_in_position(*at))) {
        return false;
    }
    while (!is_alphanumeric(*at) && !ends_line(*at)) {
        ++at;
    }
    const char *end = at;
    const bool is_usual = *skip_digits(at) == 'Q' && *skip_digits(skip_digits(at) + 1) == '/';
    if (!is_usual && !nqi_is_position(at, &end)) {
        return false;
    }
    const uint32_t width = read_rank(&at, reader);
    while (*at == '/' && reader->status == NQ_OK) {
        at = keep_in_view(reader->input, at + 1, NEAR_FEN);
        const uint32_t row = reader->columns.count;
        if (read_rank(&at, reader) != width && attempt->fault != UNREADABLE &&
            attempt->fault != RAGGED) {
            attempt->fault = *at == '\0' ? CUT_SHORT : RAGGED;
            attempt->fault_row = row;
        }
    }
    if (reader->columns.count != width && is_laid_out(attempt)) {
        attempt->fault = NOT_SQUARE;
        attempt->fault_row = width;
    }
    attempt->notation = NQ_CHESS;
    reader->is_open_ended = *at == '\0';
    place->at = at;
    return true;
}
