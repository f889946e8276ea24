/* A puzzle as a square grid, from all the rows of its file. */
#include "read/puzzle_parts.h"

#include <inttypes.h>

static char *cells_of(const PuzzleParts *parts, const PuzzleRow *row) {
    return (char *)parts->cells.data + row->start;
}

static uint32_t used_width(const PuzzleParts *parts, const PuzzleRow *row) {
    uint32_t width = row->width;
    while (width > 0 && cells_of(parts, row)[width - 1] == BLANK_CELL) {
        --width;
    }
    return width;
}

/* Where free cells have a symbol, wholly empty rows and edge columns are not part of the grid. */
static void trim_blanks(PuzzleParts *parts) {
    PuzzleRow *const rows = parts->rows.data;
    uint32_t left = UINT32_MAX;
    uint32_t right = 0;
    bool spelled = false;
    for (const PuzzleRow *row = rows; row != rows + parts->row_count; ++row) {
        for (uint32_t i = 0;
             i < row->width && (!row->is_rule || row->width > used_width(parts, row)); ++i) {
            const char cell = cells_of(parts, row)[i];
            spelled |= is_one_of(cell, ".-_0") && row->size == 0;
            left = cell != BLANK_CELL && i < left ? i : left;
            right = cell != BLANK_CELL && i >= right ? i + 1 : right;
        }
    }
    for (PuzzleRow *row = rows; spelled && row != rows + parts->row_count; ++row) {
        const uint32_t used = used_width(parts, row);
        if (!row->is_rule || used < row->width) {
            row->width = used == 0 ? 0 : (row->width < right ? row->width : right) - left;
            row->start += used == 0 ? 0 : left;
        }
    }
}

/* The width of most rows that cannot be rules; if there are none, the one that makes a square. */
static uint32_t find_width(const PuzzleParts *parts) {
    const PuzzleRow *const rows = parts->rows.data;
    uint32_t best = 0;
    uint64_t best_score = 0;
    for (uint32_t i = 0; i < parts->row_count; ++i) {
        uint64_t all = 0;
        uint64_t sure = 0;
        for (uint32_t j = 0; j < parts->row_count && rows[i].width != best; ++j) {
            all += rows[j].width == rows[i].width;
            sure += rows[j].width == rows[i].width && !rows[j].is_rule && !rows[j].is_tabs &&
                    rows[j].size == 0;
        }
        const uint64_t score = sure > 0 ? sure << 32 : all == rows[i].width && all > 1 ? all : 0;
        best = score > best_score && rows[i].width > 0 ? rows[i].width : best;
        best_score = best == rows[i].width && score > best_score ? score : best_score;
    }
    return best;
}

/* Keeps the rows of that width. The others must be rules, or say N. */
static nq_status keep_rows(PuzzleParts *parts, uint32_t width) {
    PuzzleRow *const rows = parts->rows.data;
    uint32_t kept = 0;
    for (const PuzzleRow *row = rows; row != rows + parts->row_count; ++row) {
        if (row->width == width) {
            rows[kept++] = *row;
        } else if (row->width > 0 && !row->is_rule && !row->is_tabs &&
                   (row->size != width || kept > 0)) {
            return SAY_BAD(parts, row->line,
                           "the grid is not square: this row has %" PRIu32
                           " columns, and others have %" PRIu32,
                           row->width, width);
        }
    }
    parts->row_count = kept;
    return NQ_OK;
}

/* Drops each edge whose numbers or letters count, and returns the width that is left. */
static uint32_t trim_coordinates(PuzzleParts *parts, uint32_t width) {
    PuzzleRow *const rows = parts->rows.data;
    for (uint32_t side = 0; side < 2; ++side) {
        bool counts = parts->row_count >= 3 && width > parts->row_count;
        for (uint32_t i = 2; counts && i < parts->row_count; ++i) {
            counts = is_counting(
                (uint32_t[]){rows[i - 2].edges[side], rows[i - 1].edges[side], rows[i].edges[side]},
                3);
        }
        for (uint32_t i = 0; counts && side == 0 && i < parts->row_count; ++i) {
            ++rows[i].start;
        }
        width -= counts;
    }
    return width;
}

static nq_status fill_board(PuzzleParts *parts, uint32_t n) {
    const PuzzleRow *const rows = parts->rows.data;
    bool seen[256] = {false};
    for (size_t square = 0; square < (size_t)n * n; ++square) {
        seen[(uint8_t)cells_of(parts, &rows[square / n])[square % n]] = true;
    }
    /* Beside a Q an x is blocked, and among nothing but - it is a queen, as --boards prints it. */
    const bool only_dashes =
        !seen['.'] && !seen['_'] && !seen['0'] && !seen[BLANK_CELL] && !seen['1'];
    const char *const queens = !seen['q'] && only_dashes && (seen['-'] || n == 1) ? "q1x" : "q1";
    nq_status status = nq_board_new(n, &parts->board);
    for (uint32_t row = 0; row < n; ++row) {
        for (uint32_t column = 0; status == NQ_OK && column < n; ++column) {
            const char cell = cells_of(parts, &rows[row])[column];
            if (is_one_of(cell, queens) || is_one_of(cell, seen['q'] ? "#*x" : "#*")) {
                status = nq_board_add(parts->board, is_one_of(cell, queens) ? NQ_QUEEN : NQ_BLOCKED,
                                      row, column, NQ_FROM_0);
            } else if (!is_one_of(cell, " .-_0")) {
                status = SAY_BAD(parts, rows[row].line,
                                 cell == 'x'
                                     ? "x could be a queen (write Q) or a blocked square (write #)"
                                     : "this row has a symbol other than . - _ 0 Q 1 # * x");
            }
        }
    }
    if (status == NQ_OK && seen['*']) {
        nqi_say(parts->options, NQ_OK, (Where){parts->name, 0},
                "read * as a blocked square; write Q for a queen");
    }
    return status;
}

nq_status nqi_apply_grid(PuzzleParts *parts) {
    if (parts->row_count == 0) {
        return NQ_OK;
    }
    trim_blanks(parts);
    uint32_t width = find_width(parts);
    const nq_status status = width > 0 ? keep_rows(parts, width) : NQ_OK;
    if (status != NQ_OK || width == 0) {
        return status;
    }
    width = trim_coordinates(parts, width);
    if (width != parts->row_count) {
        return SAY_BAD(parts, ((const PuzzleRow *)parts->rows.data)->line,
                       "the grid is not square: it has %" PRIu32 " row%s and %" PRIu32 " column%s",
                       parts->row_count, parts->row_count == 1 ? "" : "s", width,
                       width == 1 ? "" : "s");
    }
    return fill_board(parts, width);
}
