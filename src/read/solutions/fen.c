/* fen := rank ("/" rank)*, where a rank is queens and the numbers of empty squares between them */
#include "read/solutions/form.h"

enum { NEAR = 256 };

static bool is_in_position(char c) { return is_alphanumeric(c) || c == '/' || c == '?'; }

/* Dates, fractions and paths have slashes too. */
static bool is_position(const char *at, const char **end) {
    size_t slashes = 0;
    size_t queens = 0;
    size_t digits = 0;
    for (*end = at; is_in_position(**end) && *end - at < NEAR; ++*end) {
        slashes += **end == '/';
        queens += lower_case(**end) == 'q';
        digits += is_digit(**end);
    }
    const size_t length = (size_t)(*end - at);
    return *at != '/' && digits > 0 && slashes >= (queens > 0 ? 1 : 3) &&
           3 * (slashes + queens + digits) >= 2 * length;
}

const char *nqi_find_fen(const char *at, const char **end) {
    for (const char *const start = at; !ends_line(*at) && at - start < NEAR;) {
        if (is_position(at, end)) {
            return at;
        }
        at = *end > at ? *end : at + 1;
    }
    return NULL;
}

void nqi_propose_fen(const char *at, Proposals *proposals) {
    const char *end = NULL;
    const char *const position = nqi_find_fen(at, &end);
    Form form = {.kind = FEN};
    if (position != NULL && nqi_make_label(at, position, &form.label)) {
        propose(proposals, &form);
    }
}

/* Adds the column of the rank's queen, and returns the rank's width. */
static uint32_t read_rank(const char **place, Reader *reader) {
    const uint32_t row = reader->columns.count;
    const char *at = *place;
    uint32_t width = 0;
    uint32_t queens = 0;
    uint32_t column = 0;
    for (uint32_t gap = 0;; ++at) {
        if (is_digit(*at)) {
            gap = gap <= NQ_MAX_SIZE ? 10 * gap + (uint32_t)(*at - '0') : gap;
            continue;
        }
        width = width <= NQ_MAX_SIZE ? width + gap : width;
        gap = 0;
        if (lower_case(*at) == 'q') {
            ++queens;
            column = width++;
        } else if (*at != '/' && is_in_position(*at)) {
            blame(&reader->attempt, UNREADABLE, row);
        } else {
            break;
        }
    }
    blame(&reader->attempt, queens == 1 ? NO_FAULT : queens == 0 ? NO_QUEEN : TWO_QUEENS, row);
    add_number(reader, &reader->columns, column);
    *place = at;
    return width;
}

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
    const bool is_usual =
        at[strspn(at, "0123456789")] == 'Q' && at[strspn(at, "0123456789Q")] == '/';
    if (!is_usual && !is_position(at, &end)) {
        return false;
    }
    const uint32_t width = read_rank(&at, reader);
    while (*at == '/' && reader->status == NQ_OK) {
        at = keep_in_view(reader->input, at + 1, NEAR);
        const uint32_t row = reader->columns.count;
        if (read_rank(&at, reader) != width && attempt->fault != UNREADABLE &&
            attempt->fault != RAGGED) {
            attempt->fault = *at == '\0' ? CUT_SHORT : RAGGED;
            attempt->fault_row = row;
        }
    }
    if (reader->columns.count != width &&
        (attempt->fault == NO_FAULT || attempt->fault > NOT_SQUARE)) {
        attempt->fault = NOT_SQUARE;
        attempt->fault_row = width;
    }
    attempt->notation = NQ_CHESS;
    reader->is_open_ended = *at == '\0';
    place->at = at;
    return true;
}
