/* Solutions drawn as a grid, in memory for a few rows. */
#include "read/assembly.h"

static const char FILLERS[] = " .-_0#?"; /* the queen only if nothing else can be */

/* All numbers but 0 are one symbol. */
static uint8_t symbol_of(char cell) { return (uint8_t)(cell == '2' ? '1' : cell); }

static uint32_t count_of(const char *cells, uint32_t width, char symbol) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < width; ++i) {
        count += symbol_of(cells[i]) == symbol_of(symbol);
    }
    return count;
}

static const char *cells_of(const Assembly *assembly, const Row *row) {
    return (const char *)assembly->cells.data + row->start + assembly->grid.margin[0];
}

static uint32_t width_of(const Grid *grid, const Row *row) {
    const uint32_t margins = grid->margin[0] + grid->margin[1];
    return row->width > margins ? row->width - margins : 0;
}

/* Q where there is one; else any number among zeros; else what stands once in each row. */
static char choose_queen(Assembly *assembly) {
    const Grid *const grid = &assembly->grid;
    uint32_t totals[256] = {0};
    uint32_t scores[256] = {0};
    for (const Row *row = grid->rows; row != grid->rows + grid->waiting; ++row) {
        uint32_t counts[256] = {0};
        for (uint32_t i = 0; i < width_of(grid, row); ++i) {
            ++counts[symbol_of(cells_of(assembly, row)[i])];
        }
        for (uint32_t i = 0; i < width_of(grid, row); ++i) {
            const uint8_t symbol = symbol_of(cells_of(assembly, row)[i]);
            ++totals[symbol];
            scores[symbol] += counts[symbol] != 1 ? 0 : is_one_of(symbol, FILLERS) ? 2 : 3;
        }
    }
    if (totals['q'] > 0 || (totals['1'] > 0 && totals['0'] > totals['1'])) {
        return totals['q'] > 0 ? 'q' : '1';
    }
    size_t best = 'q';
    for (size_t symbol = 1; symbol < 256; ++symbol) {
        if (scores[symbol] == 3 * SETTLING_ROWS && scores[best] == scores[symbol] &&
            assembly->status == NQ_OK) {
            assembly->status =
                nqi_say(assembly->options, NQ_BAD_INPUT, (Where){assembly->name, grid->line},
                        "either of two symbols in this grid could be the queen, so write Q for it");
        }
        best = scores[symbol] > scores[best] && symbol != HOLE_CELL ? symbol : best;
    }
    return (char)best;
}

static void blame(Assembly *assembly, const char *fault) {
    Grid *const grid = &assembly->grid;
    if (grid->fault == NULL && fault != NULL) {
        grid->fault = fault;
        grid->fault_row = assembly->columns.count;
    }
}

static void read_row(Assembly *assembly, const Row *row) {
    Grid *const grid = &assembly->grid;
    const char *const cells = cells_of(assembly, row);
    const uint32_t width = width_of(grid, row);
    const uint32_t queens = count_of(cells, width, grid->queen);
    const uint32_t holes = count_of(cells, width, HOLE_CELL);
    uint32_t column = 0;
    while (queens == 1 && count_of(cells + column, 1, grid->queen) == 0) {
        ++column;
    }
    grid->has_holes |= holes > 0;
    grid->has_free |= holes + queens < width;
    for (size_t side = 0; side < 2; ++side) {
        const uint32_t step = grid->rows[1].edges[side] - grid->rows[0].edges[side];
        const bool counts =
            row->edges[side] == grid->rows[0].edges[side] + step * assembly->columns.count;
        blame(assembly,
              grid->margin[side] > 0 && !counts ? "the numbers of the rows do not count" : NULL);
    }
    blame(assembly, row->width == 0                     ? "a row of the board cannot be read"
                    : grid->has_holes && grid->has_free ? "a cell of the board has no value"
                    : width != grid->width              ? "the rows of the board differ in length"
                    : queens > 1                        ? "two queens share a row"
                    : queens == 0                       ? "a row of the board has no queen"
                    : grid->queen != 'q' && count_of(cells, width, 'q') > 0
                        ? "the board has two symbols for a queen"
                        : NULL);
    nqi_add_numbers(assembly, &assembly->columns, &column, 1);
}

static void settle(Assembly *assembly) {
    Grid *const grid = &assembly->grid;
    const Row *const rows = grid->rows;
    for (size_t side = 0; side < 2 && grid->waiting == SETTLING_ROWS; ++side) {
        grid->margin[side] = is_counting(
            (uint32_t[]){rows[0].edges[side], rows[1].edges[side], rows[2].edges[side]}, 3);
    }
    const bool outvoted = grid->waiting == SETTLING_ROWS && rows[1].width == rows[2].width;
    grid->width = width_of(grid, &rows[outvoted]);
    grid->queen = choose_queen(assembly);
    blame(assembly, grid->heading != 0 && grid->heading != grid->width
                        ? "the numbers above the board are not its columns"
                        : NULL);
    for (uint32_t i = 0; i < grid->waiting; ++i) {
        read_row(assembly, &rows[i]);
    }
    grid->waiting = 0;
}

/* Hands over the first `rows` rows, together with their tuple if there is one. */
static void hand_over_rows(Assembly *assembly, uint32_t rows) {
    Grid *const grid = &assembly->grid;
    uint32_t *const columns = values_of(&assembly->columns);
    const bool unreadable = grid->fault != NULL && rows > 1 && grid->fault_row < rows;
    const char *const fault =
        rows < grid->width && !unreadable ? "the board is cut short" : grid->fault;
    if (rows == 1 && fault != NULL && count_of(assembly->cells.data, grid->rows->width, '0') > 0) {
        nqi_end_tuple(assembly, NULL); /* one row of zeros is more likely another tuple */
    }
    nqi_end_tuple(assembly, &(Attempt){grid->line, fault, columns, rows, NQ_FROM_0, false});
    assembly->footer =
        grid->margin[0] + grid->heading > 0 || !assembly->seen_tuple ? grid->width : 0;
    assembly->columns.count -= assembly->status == NQ_OK ? rows : assembly->columns.count;
    grid->count = assembly->columns.count;
    if (grid->count > 0) {
        memmove(columns, columns + rows, grid->count * sizeof *columns);
    }
    grid->line = grid->line_after_gap;
    grid->fault = NULL;
    grid->gap = 0;
}

void nqi_end_grid(Assembly *assembly) {
    if (assembly->grid.waiting > 0) {
        settle(assembly);
    }
    if (assembly->grid.count > 0) {
        hand_over_rows(assembly, assembly->grid.count);
    }
}

/* The row's cells are the last in the assembly's buffer. */
static void add_row(Assembly *assembly, Row row, uint32_t level) {
    Grid *const grid = &assembly->grid;
    if (grid->count == 0) {
        nqi_end_squares(assembly);
        *grid =
            (Grid){.line = row.line, .level = level, .heading = assembly->heading.numbers.count};
        assembly->heading.numbers.count = assembly->columns.count = 0;
    }
    if (grid->count > 0 && assembly->after_blank) {
        grid->gap = grid->gap == 0 ? grid->count : UINT32_MAX;
        grid->line_after_gap = row.line;
    }
    assembly->after_blank = false;
    if (++grid->count > SETTLING_ROWS || grid->queen != 0) {
        read_row(assembly, &row);
    } else {
        grid->rows[grid->waiting++] = row;
        if (grid->waiting == SETTLING_ROWS ||
            (row.width > 0 && grid->waiting >= row.width && row.width == grid->rows->width)) {
            settle(assembly);
        }
    }
    grid->filled = grid->waiting > 0 ? row.start + row.width : 0;
    if (grid->waiting == 0 && grid->count >= grid->width && assembly->status == NQ_OK) {
        /* One blank line within a sound board means nothing. Within a bad one, it is likely where
         * a board that was cut short ends and the next begins. */
        const bool split =
            grid->gap - 1 < grid->count &&
            (grid->fault != NULL ? grid->fault_row < grid->gap
                                 : has_attack(values_of(&assembly->columns), grid->count));
        hand_over_rows(assembly, split ? grid->gap : grid->count);
    }
}

static bool store(Assembly *assembly, size_t start, const char *cells, uint32_t count) {
    if (start + count > NQ_MAX_SIZE || !buffer_reserve(&assembly->cells, start + count, 1)) {
        assembly->status =
            start + count <= NQ_MAX_SIZE
                ? NQ_NO_MEMORY
                : nqi_say(assembly->options, NQ_PAST_LIMIT, (Where){assembly->name, 0},
                          "a line has at most 100,000,000 cells");
        return false;
    }
    memmove((char *)assembly->cells.data + start, cells, count);
    return true;
}

void nqi_take_bad_row(Assembly *assembly, uint64_t line) {
    add_row(assembly, (Row){assembly->grid.filled, 0, {NO_COORDINATE, NO_COORDINATE}, line}, 0);
}

/* The side of the board, if these cells are all of one; or 0. */
static uint32_t side_of(const Assembly *assembly, const char *cells, uint32_t count) {
    uint32_t side = SMALLEST_SIZE;
    while ((uint64_t)side * side < count) {
        ++side;
    }
    if (side * side != count || count == size_of(assembly)) {
        return 0;
    }
    bool queens = side == size_of(assembly); /* else some symbol stands once in each row */
    for (uint32_t i = 0; !queens && i < side; ++i) {
        queens = count_of(cells, side, cells[i]) == 1 && count_of(cells, count, cells[i]) >= side;
        queens = queens && count_of(cells, count, cells[i]) <= side + 1 && cells[i] != '#';
    }
    return queens ? side : 0;
}

/* Whether the cells are a rule or an ornament, and no row. */
static bool is_ornament(Assembly *assembly, const Phrase *phrase, const Item *item) {
    const Grid *const grid = &assembly->grid;
    const uint32_t count = item->count;
    const bool has_queen =
        count_of(item->cells, count, 'q') + count_of(item->cells, count, 'x') > 0;
    if (count == 1 && has_queen && grid->count == 0) {
        const bool labelled = item->label.count > 0 || assembly->sketch.label > 2 * phrase->depth;
        const Token *const token = item->data.tokens;
        const bool padded =
            token->boxed == 0 && token->separators == 0 &&
            (phrase->bytes > sizeof " Q " || (phrase->ending == AT_END && token[1].gap != 0));
        return size_of(assembly) != 1 &&
               (labelled || (padded && assembly->tuple.numbers.count + assembly->attempts == 0));
    }
    if (count_of(item->cells, count, item->cells[0]) < count || item->plain ||
        (has_queen && item->sure)) {
        return count < SMALLEST_SIZE && grid->count == 0 && !item->plain && !has_queen;
    }
    if (grid->count > 0) {
        return count != grid->rows->width && (count != grid->width || !item->sure);
    }
    assembly->empty_rows = assembly->rule_width == count ? assembly->empty_rows + 1 : 1;
    assembly->rule_width = count;
    if (assembly->empty_rows == count && count >= SMALLEST_SIZE &&
        (item->cells[0] != BLANK_CELL || phrase->span.tokens->gap == '|')) {
        nqi_end_tuple(assembly,
                      &(Attempt){.line = phrase->line, .fault = "the board has no queen"});
        assembly->empty_rows = 0;
    }
    return true;
}

bool nqi_take_cells(Assembly *assembly, const Phrase *phrase, Item *item) {
    Grid *const grid = &assembly->grid;
    /* A row that spells out its free cells has no empty ones at its ends. */
    if (item->count - count_of(item->cells, item->count, BLANK_CELL) >= SMALLEST_SIZE &&
        !phrase->resumed) {
        for (; item->cells[0] == BLANK_CELL; --item->count) {
            ++item->cells;
        }
        while (item->cells[item->count - 1] == BLANK_CELL) {
            --item->count;
        }
    }
    if (!phrase->resumed && phrase->ending != AT_LIMIT && is_ornament(assembly, phrase, item)) {
        return false;
    }
    const size_t start = grid->count > 0 ? grid->filled : 0;
    const uint32_t before = phrase->resumed ? assembly->carried : 0;
    if (!store(assembly, start + before, item->cells, item->count)) {
        return true;
    }
    const uint32_t count = before + item->count;
    assembly->carried = phrase->ending == AT_LIMIT ? count : 0;
    const uint32_t side =
        phrase->ending == AT_LIMIT
            ? 0
            : side_of(assembly, (const char *)assembly->cells.data + start, count);
    if (side > 0) {
        nqi_end_grid(assembly);
    }
    for (uint32_t row = 0; row < side; ++row) {
        add_row(
            assembly,
            (Row){start + (size_t)row * side, side, {NO_COORDINATE, NO_COORDINATE}, phrase->line},
            0);
    }
    if (side == 0 && phrase->ending != AT_LIMIT) {
        add_row(assembly, (Row){start, count, {item->edges[0], item->edges[1]}, phrase->line},
                phrase->depth - phrase->opened);
    }
    return true;
}
