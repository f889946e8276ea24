/* Reads solutions that are drawn as boards, in memory for one line. */
#include "read/solutions/form.h"

static const char RULES[] = "-_=#*+~";

/* What a group of cells is to the form. */
typedef struct {
    uint32_t rows; /* 0 for a label, a rule, a coordinate or the like */
    bool is_ragged;
    bool has_queen;
} Rows;

/* Among zeros, all numbers from 1 are one queen. */
static bool is_queen(const GridShape *grid, char cell) {
    return cell == grid->queen || (cell == '2' && grid->queen == '1' && !has_bit(grid->free, '2'));
}

static uint32_t stride_of(const Form *form) { return form->n + form->grid.between; }

/* What a group has, without its margins. */
typedef struct {
    uint32_t cells;
    uint32_t queens;
    uint32_t free;
    uint32_t strange; /* letters and digits that are neither */
} GroupCounts;

static GroupCounts counts_of(const GridShape *grid, const Group *group) {
    const uint32_t margins = grid->margins[0] + grid->margins[1];
    GroupCounts counts = {.cells = group->count > margins ? group->count - margins : 0};
    for (uint32_t i = 0; i < counts.cells; ++i) {
        const char cell = group->cells[grid->margins[0] + i];
        if (has_bit(grid->free, (uint8_t)cell)) {
            ++counts.free;
        } else if (is_queen(grid, cell)) {
            ++counts.queens;
        } else {
            counts.strange += is_alphanumeric(cell);
        }
    }
    return counts;
}

/* row := N of the form's symbols, or nearly, wherever the queens are
 * A damaged row must still be told from a rule, a figure or a word, whose characters may be cells.
 */
static bool are_rows(const Form *form, GroupCounts counts, Rows rows, const char *line,
                     bool is_first) {
    const uint32_t known = counts.free + counts.queens;
    const bool is_all_known = !rows.is_ragged && known == counts.cells;
    const bool has_its_queens =
        !rows.is_ragged && counts.queens == rows.rows && counts.strange == 0;
    if (is_all_known && has_its_queens) {
        return true;
    }
    const bool is_unmixed = counts.queens == 0 || counts.queens == counts.cells;
    if (2 * counts.cells < form->n || (rows.is_ragged && is_unmixed)) {
        return false;
    }
    const bool has_words = nqi_line_contents(line, 0).words > 0;
    const bool may_be_prose = has_words || counts.strange > counts.queens;
    if (is_first && form->grid.rows == 1 && may_be_prose) {
        return has_its_queens && form->grid.queen != '1';
    }
    const bool is_mostly_free = 2 * counts.free >= counts.cells && counts.cells + 2 >= form->n;
    const bool is_mostly_known = is_all_known || (2 * known > counts.cells && !has_words);
    const bool could_be_rule =
        counts.free == 0 && (has_words || is_one_of(form->grid.queen, RULES));
    return has_its_queens || is_mostly_free || (is_mostly_known && !could_be_rule);
}

/* Reads the next group of a line. */
static Rows next_rows(const Form *form, const char *line, bool is_first, const char **at,
                      Group *group) {
    const GridShape *const grid = &form->grid;
    *at = nqi_split(*at, grid->splitting, grid->cell_width, group);
    if (group->count == 0 || (grid->splitting == BY_WIDTH && group->framed != grid->is_framed)) {
        return (Rows){0};
    }
    const bool may_be_trimmed =
        grid->splitting == BY_WIDTH && !grid->is_framed && has_bit(grid->free, BLANK_CELL);
    if (may_be_trimmed && group->count < form->n &&
        memchr(group->cells, 'q', group->count) != NULL) {
        memset(group->cells + group->count, BLANK_CELL, form->n - group->count);
        group->count = form->n;
    }
    const GroupCounts counts = counts_of(grid, group);
    const uint32_t stride = stride_of(form);
    Rows rows = {grid->is_across ? 1 : grid->rows, .has_queen = counts.queens > 0};
    if (grid->is_across && counts.cells > stride) {
        rows.rows = (counts.cells + grid->between + stride / 2) / stride;
    }
    rows.is_ragged = counts.cells + grid->between != rows.rows * stride;
    return are_rows(form, counts, rows, line, is_first) ? rows : (Rows){0};
}

/* The rows from this line on, up to a blank line or prose, or until there are `enough`. Those of
 * boards side by side count once. */
static uint32_t rows_ahead(const Form *form, const char *at, char *cells, uint32_t enough,
                           uint32_t *with_queens) {
    Group group = group_in(cells);
    uint32_t count = 0;
    for (uint32_t others = 0; count < enough && others < 2 && !ends_line(*skip_blanks(at));
         at = next_line(at)) {
        const char *const line = at;
        const uint32_t before = count;
        while (!ends_line(*at) && count < enough && !(form->grid.is_across && count > before)) {
            const Rows rows = next_rows(form, line, false, &at, &group);
            count += rows.rows > 0;
            *with_queens += rows.has_queen;
        }
        others = count > before ? 0 : others + 1 + (nqi_line_contents(line, 0).words > 0);
    }
    return count;
}

/* Where free squares are dashes, "----" is a row only if a board lacks it. */
static bool is_rule(const Form *form, const Group *group, const char *at, char *cells) {
    const char *const first = group->cells + form->grid.margins[0];
    const bool is_in_list = form->grid.rows > 1 || is_closer(*skip_blanks(at)) || *at == '"';
    if (is_in_list || !is_one_of(*first, RULES) || !is_uniform(first, form->n)) {
        return false;
    }
    uint32_t with_queens = 0;
    const uint32_t rows =
        rows_ahead(form, skip_spaces(next_line(at)), cells, form->n, &with_queens);
    return rows + 1 < form->n ? with_queens < 2 : with_queens == form->n;
}

static void take_row(const Form *form, const char *cells, bool is_ragged, Reader *reader) {
    const GridShape *const grid = &form->grid;
    const uint32_t row = reader->columns.count;
    uint32_t queens = 0;
    uint32_t column = 0;
    bool has_hole = false;
    for (uint32_t i = 0; i < form->n && !is_ragged; ++i) {
        const bool queen = is_queen(grid, cells[i]) || cells[i] == 'q';
        queens += queen;
        column = is_queen(grid, cells[i]) ? i : column;
        has_hole |= cells[i] == HOLE_CELL;
    }
    const Fault fault = is_ragged                                       ? RAGGED
                        : has_hole && !has_bit(grid->free, HOLE_CELL)   ? EMPTY_CELL
                        : queens > 1                                    ? TWO_QUEENS
                        : queens == 0 || !is_queen(grid, cells[column]) ? NO_QUEEN
                                                                        : NO_FAULT;
    blame(&reader->attempt, fault, row);
    reader->good_rows += fault == NO_FAULT;
    add_number(reader, &reader->columns,
               fault == NO_FAULT   ? column
               : fault == NO_QUEEN ? NO_NUMBER
                                   : form->n);
}

/* By the number beside the first row. */
static void name_rows(const Form *form, uint32_t number, Attempt *attempt) {
    attempt->has_rows = number <= 1 || number == form->n;
    attempt->notation = number == 1 ? NQ_FROM_1 : number == form->n ? NQ_CHESS : NQ_FROM_0;
}

/* One board, as it is being read. */
typedef struct {
    const Form *form;
    Reader *reader;
    uint32_t number;     /* among those side by side */
    uint32_t across;     /* the most rows that a line had */
    uint32_t closers[2]; /* the brackets that closed after its first row, and after its latest */
    const char *end;     /* of its latest row */
    bool is_closed;
} BoardSoFar;

/* More brackets close after the last row of a list than after the first. */
static bool closes_before(BoardSoFar *board, const char *end) {
    const uint32_t rows = board->reader->columns.count;
    for (const char *at = board->end; rows > 0 && at < end && !is_alphanumeric(*at); ++at) {
        board->closers[rows > 1] += is_closer(*at);
    }
    const bool closes =
        rows > 1 && board->closers[1] > board->closers[0] && !board->form->grid.is_across;
    board->closers[1] = 0;
    return closes;
}

/* Takes the board's rows from the rest of a line, and returns how many rows the line has. */
static uint32_t read_line(BoardSoFar *board, const char **at) {
    const Form *const form = board->form;
    Reader *const reader = board->reader;
    const char *line = *at;
    Group group = group_in(reader->cells);
    uint32_t seen = 0;
    while (!ends_line(**at) && (form->grid.is_across || reader->columns.count < form->n)) {
        const char *const start = *at;
        const bool is_first = reader->columns.count == 0;
        const bool is_in_label = is_first && seen == 0;
        const Rows rows = next_rows(form, line, is_in_label, at, &group);
        if (rows.rows == 0 && is_in_label && *at - line > LONGEST_LABEL) {
            break;
        }
        const bool may_be_rule = is_first && !rows.has_queen;
        if (rows.rows == 0 ||
            (may_be_rule && is_rule(form, &group, *at, reader->cells + group.count))) {
            continue;
        }
        if (closes_before(board, start + strspn(start, " ,\"')]}"))) {
            board->is_closed = true;
            return seen;
        }
        if (is_first && (form->grid.margins[0] | form->grid.margins[1]) != 0) {
            name_rows(form, group.edges[!form->grid.margins[0]], &reader->attempt);
        }
        for (uint32_t i = 0; i < rows.rows; ++i, ++seen) {
            if (!form->grid.is_across || seen == board->number) {
                take_row(form,
                         group.cells + form->grid.margins[0] +
                             (rows.is_ragged ? 0 : (size_t)i * stride_of(form)),
                         rows.is_ragged, reader);
            }
        }
        board->end =
            form->grid.is_across ? *at : keep_in_view(reader->input, *at, WINDOW_BYTES / 2);
        line = board->end == *at ? line : board->end;
        *at = board->end;
    }
    return seen;
}

/* A blank line within a board means nothing, unless whole boards follow it. */
static bool ends_board(const Form *form, const char *line, char *cells) {
    if (!ends_line(*skip_blanks(line))) {
        return nqi_line_contents(line, 0).words > 0;
    }
    uint32_t with_queens = 0;
    const uint32_t rows = rows_ahead(form, next_line(line), cells, 16 * form->n, &with_queens);
    return *line == '\0' || (rows > 0 && rows % form->n == 0);
}

/* "Time: 0.001" has the cells of a row. */
static bool is_figure(const Form *form, const char *line, const Reader *reader) {
    const bool is_digits = form->grid.queen == '1' && form->grid.splitting == BY_GLYPHS;
    return reader->columns.count == 1 && (reader->good_rows == 0 || is_digits) &&
           nqi_line_contents(line, 0).words > 0;
}

/* board := N rows, on one line or several, with any rules and coordinates between them
 * It is short if its list closes first, or at prose, or at a blank line before whole boards. */
bool nqi_read_grid(const Form *form, Place *place, Reader *reader) {
    BoardSoFar board = {.form = form, .reader = reader, .number = place->board, .end = place->at};
    const char *at = place->at;
    const uint64_t moves = moves_of(reader);
    while (reader->columns.count < form->n && reader->status == NQ_OK) {
        const char *const line = at;
        const uint32_t before = reader->columns.count;
        const uint32_t rows = read_line(&board, &at);
        board.across = rows > board.across ? rows : board.across;
        if (form->grid.is_across && rows > 0 && reader->columns.count == before) {
            take_row(form, reader->cells, true, reader); /* the line stops short of this board */
        }
        if (reader->columns.count == 0) {
            return false;
        }
        const bool ends_list = rows > 1 && !form->grid.is_across &&
                               ends_line(*skip_blanks(board.end + (*board.end == '"')));
        const bool is_complete = reader->columns.count >= form->n || board.is_closed || ends_list;
        if (is_complete || *at == '\0' || (rows == 0 && ends_board(form, line, reader->cells))) {
            reader->is_open_ended = *at == '\0';
            break;
        }
        ++at;
    }
    if (moves == moves_of(reader) && is_figure(form, place->at, reader)) {
        return false;
    }
    if (reader->columns.count < form->n && reader->attempt.fault != RAGGED) {
        reader->attempt.fault = NOT_SQUARE;
        reader->attempt.fault_row = form->n;
    }
    const bool more = form->grid.is_across && board.number + 1 < board.across;
    *place = more ? (Place){place->at, board.number + 1} : (Place){board.end, 0};
    return true;
}
