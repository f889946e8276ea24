/* Sorts the lines of a file into its three forms: settings, a grid, or a FEN position. Prose may
 * stand only above them. */
#include "read/puzzles/puzzle.h"

#include "read/fen.h"

#include <inttypes.h>

typedef struct {
    PuzzleParts parts;
    const char *position; /* in FEN */
    const char *caption;  /* the tuple above a board, as --boards prints it */
    const char *stray;    /* prose that is a title only if a grid or a position follows */
    bool size_is_bare;
} PuzzleReader;

static nq_status refuse_line(PuzzleParts *parts, const char *at) {
    return SAY_BAD(parts, nqi_input_line(parts->input, at),
                   "\"%s\" is unreadable as part of a puzzle", nqi_quote(at).text);
}

/* border := "+---+" | "=====" | "|---|---|", as Markdown has it
 * Dashes alone may be a row. */
static bool is_border(const char *at) {
    const char *const end = line_end(at);
    const bool is_ruled = at + strcspn(at, "+=~\n") < end;
    const bool is_markdown = at + strcspn(at, "|\n") < end && at[strspn(at, " |:") + 1] == '-' &&
                             nqi_line_contents(at, 0).fields > 1;
    return at + strspn(at, " \t-+=:|~") >= end && (is_ruled || is_markdown);
}

/* heading := letters that count up | numbers that count */
static bool is_heading(const char *at, char *cells) {
    const LineContents line = nqi_line_contents(at, TOO_LARGE);
    Group group = group_in(cells);
    nqi_split(at + strspn(at, " \t,;|"), BY_FIELDS, 0, &group);
    bool are_letters = group.count >= 2 && is_letter(*cells);
    for (uint32_t i = 1; i < group.count; ++i) {
        are_letters &= cells[i] == cells[0] + (char)i;
    }
    const uint32_t coordinates = are_letters ? group.count : line.counts ? line.values : 0;
    return line.words == 0 && coordinates > 0 && line.fields == coordinates;
}

/* Without a queen, a small position is one only alone or after "FEN": "Puzzle 2/2" is a title. */
static const char *find_position(const char *at) {
    const char *end = NULL;
    const char *const position = nqi_find_fen(at, &end);
    if (position != NULL) {
        return position;
    }
    at += strspn(at, " \t[");
    at = nqi_is_word(at, skip_letters(at), "fen ") ? at + 3 + strspn(at + 3, " :\"") : at;
    const bool is_small = strncmp(at, "2/2", 3) == 0 || strncmp(at, "3/3/3", 5) == 0;
    const char after = at[strspn(at, "23/")];
    return is_small && (ends_line(after) || is_one_of(after, " \"")) ? at : NULL;
}

static nq_status take_position(PuzzleReader *reader, const char *position, const char **at) {
    PuzzleParts *const parts = &reader->parts;
    if (reader->position != NULL) {
        return SAY_BAD(parts, nqi_input_line(parts->input, position),
                       "the file holds a second position");
    }
    reader->position = position;
    reader->stray = NULL;
    *at = line_end(position);
    return NQ_OK;
}

/* A tuple may stand above its grid. */
static bool is_caption(const PuzzleReader *reader, const char *at) {
    const LineContents line = nqi_line_contents(at, 1);
    const char *const text = skip_blanks(at);
    const bool comes_first = reader->parts.rows.count == 0 && reader->caption == NULL;
    const bool is_list = line.words == 0 && is_opener(*text);
    const bool is_single = *text == '(' && line.values == 1 && is_digit(text[1]);
    const bool is_no_row = line.fitting < line.values || is_single; /* of 0 and 1 */
    return comes_first && is_list && is_no_row;
}

/* So may N, unless it looks like a row: 0100. */
static bool is_bare_size(const PuzzleParts *parts, const char *at) {
    const char *const text = skip_blanks(at);
    const char *const end = skip_digits(text);
    const bool could_be_cells =
        text + strspn(text, "01") >= end && (end > text + 1 || *end == '\t' || *at == '\t');
    const bool is_number = end > text && ends_line(*skip_blanks(end)) && !could_be_cells;
    return parts->rows.count == 0 && parts->lines[SIZE] == 0 && is_number;
}

static nq_status take_bare_size(PuzzleReader *reader, const char **at) {
    PuzzleParts *const parts = &reader->parts;
    Value value;
    nqi_next_value(skip_blanks(*at), false, &value);
    parts->lines[SIZE] = nqi_input_line(parts->input, *at);
    reader->size_is_bare = true;
    *at = line_end(*at);
    return APPEND(parts->values[SIZE], value.number) ? NQ_OK : NQ_NO_MEMORY;
}

/* "10x10" is a title, though all its characters are cells. */
static bool is_dimensions(const char *at) {
    const char *const cross = skip_blanks(skip_digits(at));
    return *at == '1' && (lower_case(*cross) == 'x' || *cross == CROSS) &&
           *skip_blanks(cross + 1) == '1' && cross - at > 1;
}

static bool has_board(const PuzzleReader *reader) {
    const PuzzleRow *const rows = reader->parts.rows.at;
    return reader->position != NULL ||
           (reader->parts.rows.count > 0 && !rows[reader->parts.rows.count - 1].may_be_rule) ||
           reader->parts.rows.count > 2;
}

/* Prose may stand above the board, but not within it or below. */
static nq_status take_prose(PuzzleReader *reader, const char **at) {
    PuzzleParts *const parts = &reader->parts;
    const char *const line = *at;
    *at = line_end(line);
    const LineContents contents = nqi_line_contents(line, TOO_LARGE);
    if (line + strspn(line, " \t[](){},;\"") >= *at) { /* what closes a list of rows */
        return NQ_OK;
    }
    if (has_board(reader) || nqi_is_data(line) || (contents.words == 0 && contents.values > 2)) {
        return refuse_line(parts, line);
    }
    for (size_t i = 0; i < SETTINGS && reader->stray == NULL; ++i) {
        reader->stray = parts->lines[i] != 0 ? line : NULL;
    }
    return NQ_OK;
}

/* "sep=" separator, which spreadsheets put above a grid */
static bool names_separator(const char *at) {
    const char *const text = at + strspn(at, " \t\"");
    return nqi_is_word(text, skip_letters(text), "sep ") && text[3] == '=';
}

/* The line is the first of these that fits. */
static nq_status take_line(PuzzleReader *reader, const char **at) {
    PuzzleParts *const parts = &reader->parts;
    const char *const line = *at;
    if (names_separator(line)) {
        *at = line_end(line);
        return NQ_OK;
    }
    nq_status status = nqi_take_setting(parts, at);
    if (status != NQ_OK || *at != line) {
        return status;
    }
    const char *const position = find_position(line);
    if (position != NULL) {
        return take_position(reader, position, at);
    }
    if (ends_line(line[strspn(line, " ")]) || is_border(line) ||
        is_heading(line, parts->cells + parts->cell_count)) {
        *at = line_end(line);
        return NQ_OK;
    }
    if (is_caption(reader, line)) {
        reader->caption = skip_blanks(line);
        *at = line_end(line);
        return NQ_OK;
    }
    if (is_bare_size(parts, line)) {
        return take_bare_size(reader, at);
    }
    status = is_dimensions(skip_blanks(line)) ? NQ_OK : nqi_take_rows(parts, at);
    return status != NQ_OK || *at != line ? status : take_prose(reader, at);
}

static nq_status start_board(PuzzleParts *parts, uint64_t n, uint64_t line) {
    if (n == 0 || n > NQ_MAX_SIZE) {
        return nqi_say(parts->options, n == 0 ? NQ_BAD_INPUT : NQ_PAST_LIMIT,
                       in_file(parts->input->decoder.source.name, line),
                       "N must be from 1 to 100,000,000");
    }
    return nq_board_new((uint32_t)n, &parts->board);
}

static bool ends_position(char c) { return ends_line(c) || is_one_of(c, " \t\"]);,"); }

/* Moves past a rank, and stores its width. */
static nq_status apply_rank(PuzzleParts *parts, uint32_t row, const char **at, uint32_t *width) {
    nq_status status = NQ_OK;
    while (status == NQ_OK && next_fen_queen(at, width)) {
        status = *width <= parts->board->n
                     ? nq_board_add(parts->board, NQ_QUEEN, row, *width - 1, NQ_CHESS)
                     : NQ_OK;
    }
    return status != NQ_OK || ends_position(**at) || **at == '/'
               ? status
               : SAY_BAD(parts, nqi_input_line(parts->input, *at),
                         "the position holds something other than queens");
}

static nq_status apply_position(PuzzleParts *parts, const char *at) {
    const uint64_t line = nqi_input_line(parts->input, at);
    if (parts->board != NULL) {
        return SAY_BAD(parts, line, "the file holds a position as well as a grid");
    }
    uint64_t n = 1;
    for (const char *c = at; !ends_position(*c); ++c) {
        n += *c == '/';
    }
    nq_status status = start_board(parts, n, line);
    for (uint32_t row = 0; status == NQ_OK && row < n; ++row, ++at) {
        uint32_t width = 0;
        status = apply_rank(parts, row, &at, &width);
        if (status == NQ_OK && width != n) {
            return SAY_BAD(parts, line,
                           "the position is not square: it has %" PRIu64
                           " ranks, and one of another width",
                           n);
        }
    }
    return status;
}

static bool caption_is_on_board(const PuzzleReader *reader) {
    bool found[2] = {true, true}; /* by base */
    Value value = {.end = reader->caption};
    for (uint32_t row = 0, count = nqi_line_contents(reader->caption, 0).values; row < count;
         ++row) {
        nqi_next_value(value.end, false, &value);
        for (uint32_t base = 0; base < 2; ++base) {
            found[base] &= nq_board_at(reader->parts.board, row, value.number - base) == NQ_QUEEN;
        }
    }
    return found[0] || found[1];
}

/* Settings alone make a board, unless what follows them is the start of a grid. */
static nq_status start_from_size(PuzzleReader *reader) {
    PuzzleParts *const parts = &reader->parts;
    const uint32_t size = parts->lines[SIZE] != 0 ? parts->values[SIZE].at[0] : 0;
    const PuzzleRow *const last =
        parts->rows.count > 0 ? parts->rows.at + parts->rows.count - 1 : NULL;
    if (reader->stray != NULL) {
        return refuse_line(parts, reader->stray);
    }
    const bool starts_grid = last != NULL && last->line > parts->lines[SIZE] && last->width <= size;
    if (parts->lines[SIZE] == 0 || (reader->size_is_bare && size != 1) || starts_grid) {
        return SAY_BAD(parts, 0, "found no grid, FEN position, or CSPLib parameters that set n");
    }
    return start_board(parts, size, parts->lines[SIZE]);
}

/* Beside a grid, "2/2" is no position. */
static bool is_page_number(const char *position) {
    const size_t length = strspn(position, "23/");
    return length < sizeof "3/3/3" && ends_line(position[length]);
}

static nq_status finish(PuzzleReader *reader) {
    PuzzleParts *const parts = &reader->parts;
    nq_status status = nqi_apply_grid(parts);
    const char *const position = reader->position;
    if (status == NQ_OK && position != NULL &&
        !(parts->board != NULL && is_page_number(position))) {
        status = apply_position(parts, position);
    }
    if (status == NQ_OK && parts->board == NULL) {
        status = start_from_size(reader);
    }
    if (status != NQ_OK) {
        return status;
    }
    if (reader->caption != NULL && !caption_is_on_board(reader)) {
        return refuse_line(parts, reader->caption);
    }
    if (parts->lines[SIZE] != 0 && parts->values[SIZE].at[0] != parts->board->n) {
        return SAY_BAD(parts, parts->lines[SIZE],
                       "N is %" PRIu32 " here, but the board has %" PRIu32 " rows",
                       parts->values[SIZE].at[0], parts->board->n);
    }
    return nqi_apply_settings(parts);
}

static nq_status read_text(PuzzleReader *reader, const char *at) {
    PuzzleParts *const parts = &reader->parts;
    while (!input_is_all_in_view(parts->input)) {
        at = nqi_input_widen(parts->input, at, "this file has more than 128 MB");
    }
    if (parts->input->decoder.status != NQ_OK) {
        return parts->input->decoder.status;
    }
    parts->cells = malloc(2 * (size_t)(parts->input->end - at) + 2);
    nq_status status = parts->cells != NULL ? NQ_OK : NQ_NO_MEMORY;
    for (; status == NQ_OK && *at != '\0'; at += *at == '\n') {
        status = take_line(reader, &at);
    }
    return status == NQ_OK ? finish(reader) : status;
}

nq_status nqi_read_puzzle(nq_source source, const nq_options *options, nq_board **board) {
    const char *at = NULL;
    PuzzleReader reader = {
        .parts = {.options = options, .input = nqi_input_new(source, options, &at)}};
    PuzzleParts *const parts = &reader.parts;
    const nq_status status = parts->input != NULL ? read_text(&reader, at) : NQ_NO_MEMORY;
    if (status == NQ_OK) {
        *board = parts->board;
    } else {
        nq_board_free(parts->board);
    }
    for (size_t i = 0; i < SETTINGS; ++i) {
        free(parts->values[i].at);
    }
    free(parts->cells);
    free(parts->rows.at);
    nqi_input_free(parts->input);
    return status;
}
