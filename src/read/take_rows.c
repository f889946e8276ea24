/* Solutions drawn as a board: the rows of a grid, or a FEN position. */
#include "read/reader.h"

static size_t count_symbol(const char *cells, char symbol) {
    size_t count = 0;
    for (; *cells != '\0'; ++cells) {
        count += *cells == symbol;
    }
    return count;
}

/* A Q is always the queen. Without one it is whichever of x, * and 1 stands once. */
static char queen_symbol(Reader *reader, const char *cells) {
    char once = '\0';
    char often = '\0';
    if (strchr(cells, 'q') != NULL) {
        return 'q';
    }
    for (const char *symbol = "x*1"; *symbol != '\0'; ++symbol) {
        const size_t count = count_symbol(cells, *symbol);
        if (count == 1 && once != '\0') {
            refuse(reader, NQ_BAD_INPUT,
                   "either of two symbols in this row could be the queen, so write Q for it");
        }
        once = (char)(count == 1 ? *symbol : once);
        often = (char)(count > 1 ? *symbol : often);
    }
    return (char)(once != '\0' ? once : often);
}

/* Whether cells without one clear queen are a rule or an ellipsis, rather than a bad row. */
static bool is_ornament(const Reader *reader, const char *text, size_t width) {
    const Gather *const gather = &reader->gather;
    const bool rule = nqi_is_rule(reader->cells);
    if (gather->grid.columns.count > 0) {
        return rule && width != gather->grid.width;
    }
    const bool spaced = end_of_word(skip_separators(text)) == skip_separators(text) + 1;
    if (rule) {
        return !(spaced && reader->cells[0] == '-' && gather->holding && width == gather->held.n);
    }
    return width <= 3 && strspn(reader->cells, ".o") == width;
}

bool nqi_take_row(Reader *reader, const char *text) {
    const char *const cells = reader->cells;
    const bool sheet = strpbrk(text, ".-_0~o") == NULL;
    const size_t width = nqi_split_cells(text, ".-_0~o#qx*1", sheet, reader->cells);
    const bool figure =
        nqi_is_figure(skip_separators(text)) ||
        (is_digit(cells[0]) && strchr(cells, '1') != NULL && strchr(cells, 'x') != NULL);
    if (width == 0 || figure || reader->phrases.ending == AT_OPEN ||
        is_ornament(reader, text, width)) {
        return false;
    }
    Grid row = {.line = here(reader).line,
                .width = (uint32_t)width,
                .level = level(reader),
                .queen = queen_symbol(reader, cells)};
    const size_t queens = count_symbol(cells, row.queen);
    if (queens != 1) {
        row.fault = queens == 0 ? "a row of the board has no queen" : "two queens share a row";
        row.queen = (char)(is_digit(cells[0]) ? '1' : row.queen);
    }
    nqi_gather_row(&reader->gather, row,
                   queens == 1 ? (uint32_t)(strchr(cells, row.queen) - cells) : 0);
    return true;
}

static bool note_fen_queen(void *context, uint32_t row, uint32_t column) {
    Reader *const reader = context;
    if (row == reader->numbers.count) {
        nqi_push(&reader->gather, &reader->numbers, column);
    } else if (reader->fen_fault == NULL) {
        reader->fen_fault = row < reader->numbers.count ? "two queens share a row"
                                                        : "a row of the board has no queen";
    }
    return true;
}

bool nqi_take_fen(Reader *reader, const char *text) {
    Fen *const fen = &reader->fen;
    if (reader->carrying == FRESH) {
        *fen = (Fen){.queen = note_fen_queen, .context = reader};
        reader->fen_fault = NULL;
        reader->numbers.count = 0;
    }
    nqi_read_fen(fen, text);
    reader->carrying = reader->phrases.ending == AT_LIMIT ? IN_FEN : FRESH;
    if (reader->carrying == FRESH) {
        const char *const fault = fen->garbled || fen->ragged || fen->rows > fen->width ? GARBLED
                                  : fen->rows < fen->width                              ? CUT_SHORT
                                  : reader->fen_fault != NULL ? reader->fen_fault
                                  : reader->numbers.count < fen->rows
                                      ? "a row of the board has no queen"
                                      : NULL;
        nqi_gather_whole(&reader->gather,
                         (Attempt){here(reader).line, fault, reader->numbers.buffer.data, fen->rows,
                                   NQ_CHESS, false});
    }
    return true;
}
