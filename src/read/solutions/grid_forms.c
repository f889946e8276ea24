/* Finds the forms of boards. For each way to split a line, its first few rows tell the coordinates,
 * the queen's symbol, and how many rows a line has. */
#include "read/solutions/form.h"

enum { SAMPLE_ROWS = 4, MOST_SYMBOLS = 6, MOST_BETWEEN = 3, WIDEST_CELL = 9, MOST_MEASURED = 200 };

static const char FILLERS[] = ".-_0#"; /* the queen only if nothing else can be */

/* A few groups of cells that are alike. */
typedef struct {
    uint32_t count;
    uint32_t width;
    const char *cells[SAMPLE_ROWS];
    uint32_t edges[SAMPLE_ROWS][2];
} FirstRows;

/* A row has few different symbols, and is no word, no figure with its unit, and no border. */
static bool could_be_row(const Group *group, Splitting splitting) {
    const char *const cells = group->cells;
    const uint32_t count = group->count;
    uint64_t seen[4] = {0};
    uint32_t symbols = 0;
    uint32_t letters = 0; /* but for Q */
    uint32_t digits = 0;
    for (uint32_t i = 0; i < count && symbols <= MOST_SYMBOLS; ++i) {
        if (!has_bit(seen, (uint8_t)cells[i])) {
            set_bit(seen, (uint8_t)cells[i]);
            ++symbols;
            letters += is_letter(cells[i]) && cells[i] != 'q';
            digits += is_digit(cells[i]);
        }
    }
    if (count < SMALLEST_SIZE || symbols > MOST_SYMBOLS) {
        return false;
    }
    const bool is_word = splitting == BY_GLYPHS && (letters > 2 || (letters > 0 && digits > 1));
    const bool is_figure =
        splitting == BY_GLYPHS && has_bit(seen, '0') && (has_bit(seen, '.') || has_bit(seen, '%'));
    const bool is_border = cells[0] == '+' && is_one_of(cells[1], "-=") && cells[count - 1] == '+';
    return symbols < count && !is_word && !is_figure && !is_border;
}

/* One symbol over and over tells nothing of a board's symbols, and may be no row at all. */
static bool could_be_rule(const Group *group, Splitting splitting, bool is_first) {
    const bool is_spelled_out = splitting != BY_GLYPHS && !is_one_of(*group->cells, "-=");
    const bool is_row = *group->cells == 'q' || (is_first && is_one_of(*group->cells, " .0"));
    return is_uniform(group->cells, group->count) && !is_spelled_out && !is_row;
}

/* Passes over a rule or a blank line between the rows. */
static FirstRows take_sample(const char *at, const GridShape *grid, char *cells) {
    FirstRows sample = {0};
    Group group = group_in(cells);
    for (uint32_t barren = 0; sample.count < SAMPLE_ROWS && barren < 4 && *at != '\0';
         at += *at == '\n') {
        ++barren;
        for (const char *last = at;
             !ends_line(*at) && sample.count < SAMPLE_ROWS && at - last < LONGEST_LABEL;) {
            at = nqi_split(at, grid->splitting, grid->cell_width, &group);
            const bool suits = sample.width == 0 ? could_be_row(&group, grid->splitting)
                                                 : group.count == sample.width;
            sample.width = suits ? group.count : sample.width;
            if (!suits || could_be_rule(&group, grid->splitting, sample.count == 0)) {
                continue;
            }
            sample.cells[sample.count] = group.cells;
            memcpy(sample.edges[sample.count++], group.edges, sizeof group.edges);
            group.cells += group.count;
            barren = 0;
            last = at;
        }
        at = sample.width > 0 && sample.count < SAMPLE_ROWS ? line_end(at) : at;
        barren += sample.width == 0 ? 4 : 0;
    }
    return sample;
}

/* How often each symbol stands in the first rows. All numbers from 2 are one symbol, and
 * among zeros, all from 1. */
typedef struct {
    uint32_t totals[256];
    uint32_t rows_with[256];
    uint32_t cells;
    bool has_numbers; /* past 1 */
} Symbols;

static void count_symbols(const FirstRows *sample, const GridShape *grid, Symbols *symbols) {
    bool has_only_numbers = true; /* from 1 */
    for (uint32_t row = 0; row < sample->count; ++row) {
        uint32_t ones = 0;
        for (uint32_t i = grid->margins[0]; i + grid->margins[1] < sample->width; ++i) {
            has_only_numbers &= is_one_of(sample->cells[row][i], "12");
            ones += sample->cells[row][i] == '1';
        }
        has_only_numbers &= ones > 1;
    }
    for (uint32_t row = 0; row < sample->count; ++row) {
        uint64_t seen[4] = {0};
        for (uint32_t i = grid->margins[0]; i + grid->margins[1] < sample->width; ++i) {
            const uint8_t cell = (uint8_t)sample->cells[row][i];
            const uint8_t symbol = cell == '2' && !has_only_numbers ? '1' : cell;
            ++symbols->cells;
            ++symbols->totals[symbol];
            symbols->rows_with[symbol] += !has_bit(seen, symbol);
            symbols->has_numbers |= cell != symbol;
            set_bit(seen, symbol);
        }
    }
}

/* What speaks against a symbol as the queen. A perfect one costs USE_COST for each row. */
enum {
    FILLER_COST = 1,  /* it only breaks a tie */
    USE_COST = 2,     /* for each cell that has it, since the queen is the rarest */
    ABSENCE_COST = 4, /* for each row without it: more than the use that it saves */
};

/* The rarest symbol that most rows have, in a third of the cells at most; or else Q. Two perfect
 * ones are rivals. */
static uint8_t guess_queen(const Symbols *symbols, uint32_t rows, GridShape *grid) {
    uint32_t least = UINT32_MAX;
    uint8_t queen = 'q';
    for (uint32_t symbol = BLANK_CELL + 1; symbol < 256; ++symbol) {
        const uint32_t uses = symbols->totals[symbol];
        const uint32_t absences = rows - symbols->rows_with[symbol];
        const uint32_t cost = USE_COST * uses + ABSENCE_COST * absences +
                              FILLER_COST * is_one_of((int)symbol, FILLERS);
        const bool is_rare = 3 * uses <= symbols->cells + 1;
        if (2 * absences < rows && is_rare && symbol != HOLE_CELL && cost <= least) {
            grid->rival = (char)(cost == least && cost == USE_COST * rows && rows > 2 ? queen : 0);
            queen = (uint8_t)symbol;
            least = cost;
        }
    }
    return queen;
}

/* The queen is Q where there is one, else any number among zeros, else a guess. A symbol in several
 * rows is free. Returns how many queens a group has, or 0 if these are no rows. */
static uint32_t find_symbols(const FirstRows *sample, GridShape *grid) {
    Symbols symbols = {0};
    count_symbols(sample, grid, &symbols);
    const bool are_numbered = symbols.has_numbers && (symbols.rows_with['1'] > 1 ||
                                                      symbols.totals['0'] > 0 || sample->count < 3);
    const uint8_t queen = symbols.totals['q'] > 0 ? 'q'
                          : are_numbered          ? '1'
                                                  : guess_queen(&symbols, sample->count, grid);
    for (uint32_t symbol = 1; symbol < 256; ++symbol) {
        const bool is_stray_hole =
            symbol == HOLE_CELL && 2 * symbols.totals[symbol] <= symbols.cells;
        if (symbols.rows_with[symbol] > (sample->count > 2) && symbol != queen && !is_stray_hole) {
            set_bit(grid->free, symbol);
        }
    }
    grid->queen = (char)queen;
    const uint32_t uses = symbols.totals[queen];
    if (2 * uses > symbols.cells || (uses == 0 && !is_uniform(sample->cells[0], sample->width))) {
        return 0;
    }
    const uint32_t queens = (uses + sample->count / 2) / sample->count;
    return queens > 1 ? queens : 1;
}

/* Several rows in a line are boards side by side, unless they are a list, or add up to whole boards
 * and are no further apart than their cells. */
static bool is_across(const Form *form, const char *at, char *cells) {
    const char *const end = line_end(at);
    const size_t length = (size_t)(end - at);
    if (memchr(at, ',', length) != NULL && at + strcspn(at, "[({\"'\n") < end) {
        return false;
    }
    Group group = group_in(cells);
    uint32_t rows = 0;
    for (const char *next = at; next < end;) {
        next = nqi_split(next, form->grid.splitting, form->grid.cell_width, &group);
        rows +=
            group.count >= form->n && !is_uniform(group.cells, group.count) ? form->grid.rows : 0;
    }
    size_t gaps[2] = {form->grid.splitting == BY_GLYPHS ? 1 : SIZE_MAX,
                      0}; /* the narrowest and the widest */
    for (const char *c = skip_blanks(at); c < end; ++c) {
        const size_t gap = (size_t)(skip_blanks(c) - c) + (*c == '\t' ? 8 : 0);
        c = skip_blanks(c);
        gaps[0] = gap > 0 && gap < gaps[0] && c < end ? gap : gaps[0];
        gaps[1] = gap > gaps[1] && c < end ? gap : gaps[1];
    }
    const bool are_apart =
        gaps[1] > gaps[0] || form->grid.between > 0 || memchr(at, '|', length) != NULL;
    const bool has_more_rows = *skip_spaces(end) != '\0' && nqi_line_contents(at, 0).words == 0;
    return rows > 1 && (rows % form->n != 0 || (are_apart && has_more_rows));
}

static void propose_rows(Form form, uint32_t width, uint32_t rows, const char *at, char *cells,
                         Proposals *proposals) {
    GridShape *const grid = &form.grid;
    for (uint32_t between = 0; between <= (rows > 1 ? MOST_BETWEEN : 0); ++between) {
        if ((width + between) % rows == 0 && (width + between) / rows >= SMALLEST_SIZE + between) {
            form.n = (width + between) / rows - between;
            grid->between = between;
            grid->rows = rows;
            grid->is_across = is_across(&form, at, cells);
            if (grid->is_across) {
                propose(proposals, &form);
            }
            const bool is_row_or_board = between == 0 && (rows == 1 || rows == form.n);
            if (is_row_or_board) {
                grid->is_across = false;
                propose(proposals, &form);
            }
        }
    }
}

static void propose_split(const char *at, Form form, char *cells, Proposals *proposals) {
    GridShape *const grid = &form.grid;
    const FirstRows sample = take_sample(at, grid, cells);
    for (uint32_t side = 0; side < 2 && sample.count >= 3; ++side) {
        grid->margins[side] =
            are_counting(sample.edges[0][side], sample.edges[1][side], sample.edges[2][side]);
    }
    const uint32_t queens = sample.count > 0 ? find_symbols(&sample, grid) : 0;
    const bool is_for_blanks = grid->splitting == BY_SLOTS || grid->splitting == BY_TABS;
    if (queens == 0 || (is_for_blanks && !has_bit(grid->free, BLANK_CELL))) {
        return;
    }
    const uint32_t width = sample.width - grid->margins[0] - grid->margins[1];
    uint32_t side = SMALLEST_SIZE;
    while ((uint64_t)side * side < width) {
        ++side;
    }
    if (queens > 1) {
        propose_rows(form, width, queens, at, cells, proposals);
    }
    if (queens > side / 2 && queens != side && side * side == width) {
        propose_rows(form, width, side, at, cells, proposals);
    }
    propose_rows(form, width, 1, at, cells, proposals);
}

/* Finds the first group of the line that has a Q. */
static bool find_row(const char *line, uint32_t cell_width, Group *group) {
    if (!ends_line(*near_line_end(line))) {
        return false;
    }
    for (const char *at = line; !ends_line(*at) && at - line < LONGEST_LABEL;) {
        at = nqi_split(at, BY_WIDTH, cell_width, group);
        if (memchr(group->cells, 'q', group->count) != NULL) {
            return true;
        }
    }
    return false;
}

/* Measures the lines that have a Q, up to a blank line or prose, and returns their number. */
static uint32_t measure_rows(const char *at, char *cells, GridShape *grid, uint32_t *width) {
    Group group = group_in(cells);
    uint32_t rows = 0;
    memset(grid->free, 0, sizeof grid->free);
    for (; !ends_line(*skip_blanks(at)) && rows < MOST_MEASURED; at = next_line(at)) {
        const bool found = find_row(at, grid->cell_width, &group);
        if (found ? nqi_line_contents(at, 0).words > 0
                  : rows == 0 || !is_one_of(*skip_blanks(at), "+-|")) {
            break;
        }
        for (uint32_t i = 0; found && i < group.count; ++i) {
            if (cells[i] != 'q' && cells[i] != HOLE_CELL) {
                set_bit(grid->free, (uint8_t)cells[i]);
            }
        }
        grid->is_framed = found ? group.framed : grid->is_framed;
        *width = found && group.count > *width ? group.count : *width;
        rows += found;
    }
    return rows;
}

/* Whether wide cells would only lump together those of a form that has been proposed, as if four
 * rows of 8 were a board of 4. Shading shows as two symbols, and a cell that is full of one. */
static bool lumps_cells(const Form *form, const char *at, const Proposals *proposals) {
    uint32_t symbols = 0;
    for (size_t i = 0; i < sizeof form->grid.free / sizeof *form->grid.free; ++i) {
        symbols += bit_count(form->grid.free[i]);
    }
    const uint32_t width = form->grid.cell_width;
    for (const char *const end = line_end(at); symbols > 1 && at + width <= end; ++at) {
        if (is_uniform(at, width)) {
            return false;
        }
    }
    bool lumps = false;
    for (uint32_t i = 0; i < proposals->count; ++i) {
        lumps |= width > 1 && proposals->forms[i].n > form->n;
    }
    return lumps;
}

/* Cells that are told apart by their places alone. N is the number of lines that have a Q. */
static void propose_by_width(const char *at, char *cells, Proposals *proposals) {
    Form form = {.kind = GRID, .grid = {BY_WIDTH, .cell_width = 1, .rows = 1, .queen = 'q'}};
    GridShape *const grid = &form.grid;
    uint32_t width = 0;
    const uint32_t rows = measure_rows(at, cells, grid, &width);
    for (form.n = rows; form.n >= SMALLEST_SIZE; --form.n) {
        grid->cell_width = (width + form.n - 1) / form.n;
        const bool are_boards =
            grid->is_framed ? rows % form.n == 0 && width % form.n == 0 : rows == form.n;
        if (are_boards && width >= form.n && grid->cell_width <= WIDEST_CELL) {
            measure_rows(at, cells, grid, &width);
            grid->is_across = is_across(&form, at, cells);
            if (!lumps_cells(&form, at, proposals)) {
                propose(proposals, &form);
            }
            return;
        }
    }
}

/* Most prose lacks what a splitting needs, and that is quick to see. */
void nqi_propose_grids(const char *at, char *cells, Proposals *proposals) {
    bool suits[BY_WIDTH + 1] = {[BY_GLYPHS] = true};
    uint32_t gaps = 0;
    for (const char *c = at, *const end = near_line_end(at); c < end; ++c) {
        gaps += !is_alphanumeric(*c) && *c != '.';
        suits[BY_SLOTS] |= is_separator(*c);
        suits[BY_TABS] |= *c == '\t';
        suits[BY_WIDTH] |= lower_case(*c) == 'q';
    }
    suits[BY_FIELDS] = gaps + 1 >= SMALLEST_SIZE;
    for (Splitting splitting = BY_FIELDS; splitting < BY_WIDTH; ++splitting) {
        const Form form = {.kind = GRID, .grid = {.splitting = splitting}};
        if (suits[splitting]) {
            propose_split(at, form, cells, proposals);
        }
    }
    if (suits[BY_WIDTH]) {
        propose_by_width(at, cells, proposals);
    }
}
