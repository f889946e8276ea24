/* A puzzle as a square grid, from all the rows of its file. */
#include "read/puzzles/puzzle.h"

#include <inttypes.h>

enum { WIDEST_GRID = 10000, SMALLEST_WORDED_ROW = 4, LONGEST_CELL = 5 };

static bool is_cell(char cell) {
    return is_one_of(cell, " .-_0#*qx1") || cell == CROSS || (uint8_t)cell >= FIRST_FOREIGN_SYMBOL;
}

static uint32_t cells_in(const Group *group) {
    uint32_t cells = 0;
    for (uint32_t i = 0; i < group->count; ++i) {
        cells += is_cell(group->cells[i]);
    }
    return cells;
}

static bool is_mostly_cells(const Group *group) { return 2 * cells_in(group) > group->count; }

/* The cells of a line run together if it has one long field between its coordinates, or a whole
 * board of them. *width is then that of a row, and otherwise 0. */
static Splitting splitting_of(const char *line, char *cells, uint32_t *width) {
    Group group = group_in(cells);
    uint32_t longest = 0;
    uint32_t fields = 0;
    *width = 0;
    for (const char *at = line; !ends_line(*at);) {
        at = nqi_split(at, BY_GLYPHS, 0, &group);
        if (is_mostly_cells(&group)) {
            longest = group.count > *width ? 1 : longest + (group.count == *width);
            *width = group.count > *width ? group.count : *width;
            ++fields;
        }
    }
    const bool is_row_or_board = longest == 1 || longest == *width || *width > LONGEST_CELL;
    if (*width > 1 && fields - longest <= 2 && is_row_or_board) {
        return BY_GLYPHS;
    }
    *width = 0;
    return line[strcspn(line, "\t\n")] == '\t' && ends_line(line[strcspn(line, ",;|\n")])
               ? BY_TABS
               : BY_SLOTS;
}

static nq_status add_row(PuzzleParts *parts, const Group *group, const char *line) {
    if (group->count > WIDEST_GRID + 2 || parts->rows.count > 3 * WIDEST_GRID) {
        return nqi_say(
            parts->options, NQ_PAST_LIMIT,
            in_file(parts->input->decoder.source.name, nqi_input_line(parts->input, line)),
            "a grid has at most 10,000 rows and columns, but a CSPLib file can have more");
    }
    const char *after = skip_blanks(line);
    const uint64_t number = *after == '1' ? scan_digits(&after) : 0;
    const bool is_size = number <= WIDEST_GRID && ends_line(*skip_blanks(after));
    const bool could_draw_rule =
        !is_one_of(*group->cells, " .0qx1") || ends_line(*skip_blanks(line));
    const PuzzleRow row = {.cells = group->cells,
                           .width = group->count,
                           .edges = {group->edges[0], group->edges[1]},
                           .line = nqi_input_line(parts->input, line),
                           .may_be_rule = could_draw_rule && is_uniform(group->cells, group->count),
                           .size = is_size ? (uint32_t)number : 0};
    parts->cell_count += group->count;
    return APPEND(parts->rows, row) ? NQ_OK : NQ_NO_MEMORY;
}

/* line := (label ":")? row+, where a row is mostly cells
 * Beside words, fewer than four would be a title's punctuation. */
nq_status nqi_take_rows(PuzzleParts *parts, const char **at) {
    const char *const line = *at;
    const uint32_t before = parts->rows.count;
    uint32_t width = 0;
    const Splitting splitting = splitting_of(line, parts->cells + parts->cell_count, &width);
    const char *const colon = line + strcspn(line, ":\n");
    const char *next = *colon == ':' ? colon + 1 : line;
    const bool has_words = /* "QQ." is none */
        nqi_line_contents(next, 0).words > 0 &&
        !ends_line(next[strspn(next, " .-_01#*qQxX\"',|[]")]);
    nq_status status = NQ_OK;
    while (status == NQ_OK && !ends_line(*next)) {
        Group group = group_in(parts->cells + parts->cell_count);
        next = nqi_split(next, splitting, 0, &group);
        const uint32_t least = has_words ? SMALLEST_WORDED_ROW : *colon == ':' ? 3 : 1;
        const bool is_title = /* "Solving....", "version 5.4.1" */
            has_words && splitting == BY_GLYPHS && parts->rows.count == 0 &&
            (is_uniform(group.cells, group.count) || cells_in(&group) < group.count);
        if (group.count >= least && group.count >= width && is_mostly_cells(&group) && !is_title) {
            status = add_row(parts, &group, line);
        }
    }
    *at = parts->rows.count > before ? next : line;
    return status;
}

static uint32_t used_width(const PuzzleRow *row) {
    uint32_t width = row->width;
    while (width > 0 && row->cells[width - 1] == BLANK_CELL) {
        --width;
    }
    return width;
}

/* A rule need not keep to the grid's columns. */
static bool is_drawn_rule(const PuzzleRow *row) {
    return row->may_be_rule && used_width(row) == row->width;
}

/* Where free cells have a symbol, wholly empty rows and edge columns are not part of the grid. */
static void trim_blanks(PuzzleParts *parts) {
    PuzzleRow *const rows = parts->rows.at;
    uint32_t left = UINT32_MAX;
    uint32_t right = 0;
    bool has_free_symbol = false;
    for (const PuzzleRow *row = rows; row != rows + parts->rows.count; ++row) {
        for (uint32_t i = 0, end = is_drawn_rule(row) ? 0 : row->width; i < end; ++i) {
            const char cell = row->cells[i];
            has_free_symbol |= is_one_of(cell, ".-_0") && row->size == 0;
            left = cell != BLANK_CELL && i < left ? i : left;
            right = cell != BLANK_CELL && i >= right ? i + 1 : right;
        }
    }
    for (PuzzleRow *row = rows; has_free_symbol && row != rows + parts->rows.count; ++row) {
        if (used_width(row) == 0) {
            row->width = 0;
        } else if (!is_drawn_rule(row)) {
            row->width = (row->width < right ? row->width : right) - left;
            row->cells += left;
        }
    }
}

/* The width of most rows that cannot be rules; if there are none, the one that makes a square. */
static uint32_t find_width(const PuzzleParts *parts) {
    enum { SURE_VOTE = 3 * WIDEST_GRID + 2 }; /* one outweighs the most rows that there can be */
    const PuzzleRow *const rows = parts->rows.at;
    const uint32_t count = parts->rows.count;
    const uint32_t smallest = count == 1 && parts->lines[SIZE] == 0 ? 1 : 2;
    uint32_t best = 0;
    uint32_t most_votes = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t width = rows[i].width;
        uint32_t all = 0;
        uint32_t sure = 0;
        for (uint32_t j = 0; j < count && width != best && width > 0; ++j) {
            all += rows[j].width == width;
            sure += rows[j].width == width && !rows[j].may_be_rule && rows[j].size == 0;
        }
        const uint32_t votes = SURE_VOTE * sure + (all == width && all >= smallest ? all : 0);
        if (votes > most_votes) {
            best = width;
            most_votes = votes;
        }
    }
    return best;
}

/* Keeps the rows of that width. The others must be rules, or say N. */
static nq_status keep_rows(PuzzleParts *parts, uint32_t width) {
    PuzzleRow *const rows = parts->rows.at;
    uint32_t kept = 0;
    for (const PuzzleRow *row = rows; row != rows + parts->rows.count; ++row) {
        const bool says_size = row->size == width && kept == 0;
        if (row->width == width) {
            rows[kept++] = *row;
        } else if (row->width > 0 && !row->may_be_rule && !says_size) {
            return SAY_BAD(parts, row->line,
                           "the grid is not square: this row has %" PRIu32
                           " columns, and others have %" PRIu32,
                           row->width, width);
        }
    }
    parts->rows.count = kept;
    return NQ_OK;
}

/* Whether the numbers or letters down the left edge, side 0, or the right one count. Of two rows,
 * only 1 and 2 do, since 0 and 1 are cells. */
static bool has_coordinates(const PuzzleRow *rows, uint32_t count, uint32_t side) {
    bool counts = count == 2 ? rows[0].edges[side] * rows[1].edges[side] == 2 : count > 2;
    for (uint32_t i = 2; counts && i < count; ++i) {
        counts =
            are_counting(rows[i - 2].edges[side], rows[i - 1].edges[side], rows[i].edges[side]);
    }
    return counts;
}

/* Returns the width that is left. */
static uint32_t trim_coordinates(PuzzleRow *rows, uint32_t count, uint32_t width) {
    if (width > count && has_coordinates(rows, count, 0)) {
        for (uint32_t i = 0; i < count; ++i) {
            ++rows[i].cells;
        }
        --width;
    }
    return width - (width > count && has_coordinates(rows, count, 1));
}

/* As --format unicode draws a board: a symbol for each colour, and crosses for blocked squares.
 * Elsewhere a cross is an x. */
static void clear_chequers(const PuzzleRow *rows, uint32_t n) {
    char colours[2] = {0, 0};
    bool is_chequered = true;
    for (size_t square = 0; square < (size_t)n * n; ++square) {
        const char cell = rows[square / n].cells[square % n];
        char *const colour = &colours[(square / n + square % n) % 2];
        if (cell != 'q' && cell != CROSS) {
            is_chequered &=
                (uint8_t)cell >= FIRST_FOREIGN_SYMBOL && (*colour == 0 || *colour == cell);
            *colour = cell;
        }
    }
    for (size_t square = 0; square < (size_t)n * n; ++square) {
        char *const cell = &rows[square / n].cells[square % n];
        *cell = (char)(*cell == CROSS                 ? (is_chequered ? '#' : 'x')
                       : is_chequered && *cell != 'q' ? '.'
                                                      : *cell);
    }
}

/* Judges of programs give these symbols different meanings, so no answer may rest on a guess. */
static nq_status refuse_ambiguity(PuzzleParts *parts, const size_t *seen, uint32_t n) {
    if (seen['*'] > 0) {
        return SAY_BAD(parts, 0,
                       "* could be a blocked square (tr '*' '#'), a free one (tr '*.' '.#') or a "
                       "queen (tr '*' Q)");
    }
    return seen['1'] <= n
               ? NQ_OK
               : SAY_BAD(parts, 0,
                         "there are more ones than N queens, so 1 could be a free square "
                         "(tr 10 '.#') or a blocked one (tr 10 '#.')");
}

static nq_status fill_board(PuzzleParts *parts, uint32_t n) {
    const PuzzleRow *const rows = parts->rows.at;
    size_t seen[256] = {0};
    clear_chequers(rows, n);
    for (size_t square = 0; square < (size_t)n * n; ++square) {
        ++seen[(uint8_t)rows[square / n].cells[square % n]];
    }
    /* Beside a Q an x is blocked, and among nothing but - it is a queen, as --boards prints it. */
    const bool only_dashes = seen['.'] + seen['_'] + seen['0'] + seen[BLANK_CELL] + seen['1'] == 0;
    const char *const queens =
        seen['q'] == 0 && only_dashes && (seen['-'] > 0 || n == 1) ? "q1x" : "q1";
    nq_status status = refuse_ambiguity(parts, seen, n);
    status = status == NQ_OK ? nq_board_new(n, &parts->board) : status;
    for (uint32_t row = 0; row < n; ++row) {
        for (uint32_t column = 0; status == NQ_OK && column < n; ++column) {
            const char cell = rows[row].cells[column];
            if (is_one_of(cell, queens) || is_one_of(cell, seen['q'] > 0 ? "#x" : "#")) {
                status = nq_board_add(parts->board, is_one_of(cell, queens) ? NQ_QUEEN : NQ_BLOCKED,
                                      row, column, NQ_FROM_0);
            } else if (!is_one_of(cell, " .-_0")) {
                status = SAY_BAD(parts, rows[row].line,
                                 cell == 'x'
                                     ? "x could be a queen (write Q) or a blocked square (write #)"
                                     : "this row has a symbol other than . - _ 0 Q 1 # x");
            }
        }
    }
    return status;
}

nq_status nqi_apply_grid(PuzzleParts *parts) {
    if (parts->rows.count == 0) {
        return NQ_OK;
    }
    trim_blanks(parts);
    uint32_t width = find_width(parts);
    const nq_status status = width > 0 ? keep_rows(parts, width) : NQ_OK;
    if (status != NQ_OK || width == 0) {
        return status;
    }
    width = trim_coordinates(parts->rows.at, parts->rows.count, width);
    if (width != parts->rows.count) {
        return SAY_BAD(parts, parts->rows.at->line,
                       "the grid is not square: it has %" PRIu32 " row%s and %" PRIu32 " column%s",
                       parts->rows.count, parts->rows.count == 1 ? "" : "s", width,
                       width == 1 ? "" : "s");
    }
    return fill_board(parts, width);
}
