/* A puzzle as a square grid. Its width is the one that most lines of cell symbols have. A line of
 * that width is a row; any other must be a rule, a number or words. */
#include "base/scan.h"
#include "read/cells.h"
#include "read/puzzle.h"

#include <inttypes.h>

enum { WIDEST = 10000 };

static const char ALPHABET[] = ".-_0q1#*x";

typedef struct {
    PuzzleText *puzzle;
    bool sheet; /* as nqi_split_cells() takes it */
    char *cells;
    uint32_t width;
    const char *first; /* the first row */
    const char *fault_line;
    const char *fault;
    bool seen[128]; /* the symbols of the rows */
} GridText;

static const char *next_line(const GridText *grid, const char *line) {
    line += strlen(line) + 1;
    return line < grid->puzzle->text + grid->puzzle->length ? line : NULL;
}

static size_t split(const GridText *grid, const char *line) {
    return nqi_split_cells(line, ALPHABET, grid->sheet, grid->cells);
}

/* Whether the line is "8" or "n = 8". */
static bool states_size(const char *line, uint64_t *n) {
    if (scan_literal(&line, "n") && !scan_literal(&line, "=") && !scan_literal(&line, ":")) {
        return false;
    }
    return scan_number(&line, n) && *skip_separators(line) == '\0';
}

static uint32_t commonest_width(const GridText *grid) {
    uint32_t lines[WIDEST + 2] = {0};
    uint32_t rules[WIDEST + 2] = {0};
    for (const char *line = grid->puzzle->text; line != NULL; line = next_line(grid, line)) {
        const size_t width = split(grid, line);
        ++lines[width <= WIDEST ? width : WIDEST + 1];
        rules[width <= WIDEST ? width : WIDEST + 1] += width > 0 && nqi_is_rule(grid->cells);
    }
    uint32_t best = 0;
    uint64_t best_score = 0;
    for (uint32_t width = 1; width <= WIDEST + 1; ++width) {
        /* Rules between the rows outnumber them, so they count only where they make a square. */
        const uint64_t score =
            2 * (uint64_t)(lines[width] == width && width > 1 ? width
                                                              : lines[width] - rules[width]) +
            (lines[width] > 0);
        if (score > 0 && score >= best_score) {
            best = width;
            best_score = score;
        }
    }
    return best;
}

static bool fault(GridText *grid, const char *line, const char *text) {
    grid->fault_line = line;
    grid->fault = text;
    return false;
}

/* Whether a line with a stray character is otherwise a row. */
static bool is_garbled_row(const GridText *grid, const char *line) {
    size_t marks = 0;
    size_t symbols = 0;
    for (; *line != '\0'; ++line) {
        marks += !is_separator(*line);
        symbols += is_one_of(*line, ALPHABET);
    }
    return marks == grid->width && 3 * symbols >= 2 * marks;
}

/* A line that is not as wide as the grid. */
static bool survey_other(GridText *grid, const char *line, size_t width, uint32_t rows) {
    uint64_t n = 0;
    if (states_size(line, &n) && (rows == 0 || rows == grid->width)) {
        return rows > 0 || n == grid->width ||
               fault(grid, line, "this N is not the size of the grid");
    }
    if (width == 0) {
        return !is_garbled_row(grid, line) ||
               fault(grid, line, "this row has a symbol other than . - _ 0 Q 1 # * x");
    }
    const bool blank = *skip_spaces(line) == '\0';
    return (blank && grid->width > 1) || nqi_is_rule(grid->cells) ||
           fault(grid, line, "the grid is not square: this row differs in length");
}

/* Returns whether the lines make a square grid. */
static bool survey(GridText *grid) {
    uint32_t rows = 0;
    grid->width = commonest_width(grid);
    grid->first = NULL;
    memset(grid->seen, 0, sizeof grid->seen);
    for (const char *line = grid->puzzle->text; line != NULL; line = next_line(grid, line)) {
        const size_t width = split(grid, line);
        if (width != grid->width || width == 0) {
            if (grid->width > 0 && !survey_other(grid, line, width, rows)) {
                return false;
            }
            continue;
        }
        if (width == 1 && rows == 1 && grid->seen['1']) { /* that was a line with N */
            grid->seen['1'] = false;
            rows = 0;
        }
        grid->first = rows++ == 0 ? line : grid->first;
        for (size_t i = 0; i < width; ++i) {
            grid->seen[(uint8_t)grid->cells[i]] = true;
        }
    }
    /* One symbol among tabs is what is left of a spreadsheet, and one # or - is a comment or a
     * rule. */
    if (grid->width == 1 && rows > 0 &&
        (strchr(grid->first, '\t') != NULL ||
         (nqi_is_rule(skip_spaces(grid->first)) && grid->puzzle->length > 8))) {
        rows = 0;
    }
    return (rows == grid->width && rows > 0) ||
           fault(grid, grid->first,
                 rows < grid->width ? "the grid is not square: it has too few rows"
                                    : "the grid is not square: it has too many rows");
}

/* What x means, or NQ_FREE if the grid does not tell. */
static nq_content meaning_of_x(const GridText *grid) {
    const bool *const seen = grid->seen;
    if (seen['q']) {
        return NQ_BLOCKED;
    }
    const bool other_free = seen['.'] || seen['_'] || seen['0'] || seen[EMPTY_CELL];
    return !other_free && !seen['1'] && (seen['-'] || grid->width == 1) ? NQ_QUEEN : NQ_FREE;
}

static nq_status fill_board(const GridText *grid) {
    PuzzleText *const puzzle = grid->puzzle;
    const nq_content x = meaning_of_x(grid);
    nq_status status = nqi_start_board(puzzle, grid->width, grid->first);
    uint32_t row = 0;
    for (const char *line = grid->first; status == NQ_OK && row < grid->width;
         line = next_line(grid, line)) {
        if (split(grid, line) != grid->width) {
            continue;
        }
        for (uint32_t column = 0; status == NQ_OK && column < grid->width; ++column) {
            const char cell = grid->cells[column];
            const nq_content content = cell == 'x'                  ? x
                                       : cell == 'q' || cell == '1' ? NQ_QUEEN
                                       : cell == '#' || cell == '*' ? NQ_BLOCKED
                                                                    : NQ_FREE;
            if (content != NQ_FREE) {
                status = nq_board_add(puzzle->board, content, row, column, NQ_FROM_0);
            } else if (cell == 'x') {
                status = nqi_say(puzzle->options, NQ_BAD_INPUT, nqi_where_in(puzzle, line),
                                 "x could be a queen (write Q) or a blocked square (write #)");
            }
        }
        ++row;
    }
    if (status == NQ_OK && grid->seen['*']) {
        nqi_say(puzzle->options, NQ_OK, (Where){puzzle->name, 0},
                "read * as a blocked square; write Q for a queen");
    }
    return status;
}

nq_status nqi_read_grid(PuzzleText *puzzle) {
    GridText grid = {.puzzle = puzzle, .cells = malloc(puzzle->length + 2)};
    if (grid.cells == NULL) {
        return NQ_NO_MEMORY;
    }
    for (char *c = puzzle->text; *c != '\0'; ++c) {
        *c = (char)(*c == '\n' ? '\0' : is_one_of(*c, "\"'[]") ? ' ' : *c);
    }
    /* A spreadsheet's tabs and trailing commas are cells; anyone else's are not. */
    grid.sheet = true;
    bool square = survey(&grid);
    if (!square) {
        grid.sheet = false;
        square = survey(&grid);
    }
    nq_status status = NQ_NO_SOLUTION;
    if (grid.width > WIDEST) {
        status = nqi_say(puzzle->options, NQ_PAST_LIMIT, (Where){puzzle->name, 0},
                         "a grid has at most 10,000 columns, but a CSPLib file can have more");
    } else if (square) {
        status = fill_board(&grid);
    } else if (grid.width > 0) {
        status = nqi_say(puzzle->options, NQ_BAD_INPUT, nqi_where_in(puzzle, grid.fault_line), "%s",
                         grid.fault);
    }
    free(grid.cells);
    return status;
}
