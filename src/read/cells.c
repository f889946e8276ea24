#include "read/cells.h"

#include "base/scan.h"
#include "nqueens.h"

static bool parts_fields(char c, bool sheet) {
    return c == ',' || c == ';' || c == '|' || (sheet && c == '\t');
}

/* A cell for each field, if none holds more than one symbol. */
static size_t split_fields(const char *at, const char *end, bool sheet, char *cells) {
    size_t count = 0;
    cells[0] = EMPTY_CELL;
    for (; at != end; ++at) {
        if (parts_fields(*at, sheet)) {
            cells[++count] = EMPTY_CELL;
        } else if (!is_space(*at)) {
            if (cells[count] != EMPTY_CELL) {
                return 0;
            }
            cells[count] = *at;
        }
    }
    /* A row that spells out its other cells may end in a comma. */
    return count + (sheet || cells[count] != EMPTY_CELL || *end == '|' ||
                    memchr(cells, EMPTY_CELL, count) != NULL);
}

size_t nqi_split_cells(const char *line, const char *alphabet, bool sheet, char *cells) {
    size_t symbols = 0;
    size_t filled_fields = 0;
    bool parted = false;
    bool new_field = true;
    const char *end = line;
    for (const char *at = line; *at != '\0'; ++at) {
        if (parts_fields(*at, sheet)) {
            parted = true;
            new_field = true;
        } else if (is_space(*at)) {
            continue;
        } else if (is_one_of(*at, alphabet)) {
            cells[symbols++] = *at;
            filled_fields += new_field;
            new_field = false;
        } else {
            return 0;
        }
        end = at + 1;
    }
    size_t count = symbols;
    if (parted && (filled_fields != 1 || symbols == 1)) { /* not so in ".Q..," or "|.Q..|" */
        const char *const first = skip_spaces(line);
        const bool framed = *first == '|' && end[-1] == '|' && end - first > 1;
        count = framed ? split_fields(first + 1, end - 1, sheet, cells)
                       : split_fields(line, end, sheet, cells);
    }
    cells[count] = '\0';
    return count;
}

bool nqi_is_rule(const char *cells) {
    const char same[] = {cells[0], '\0'};
    return is_one_of(cells[0], "-_#*~") && cells[strspn(cells, same)] == '\0';
}

bool nqi_looks_like_fen(const char *text) {
    const size_t first = strspn(text, "0123456789q");
    if (first == 0 || text[first] != '/') {
        return false;
    }
    const size_t length = strspn(text, "0123456789q/");
    size_t rows = 1;
    for (size_t i = 0; i < length; ++i) {
        rows += text[i] == '/';
    }
    uint64_t width = 0;
    return memchr(text, 'q', length) != NULL || rows > 3 ||
           (scan_number(&text, &width) && width == rows && strncmp(text - 1, text + 1, 1) == 0);
}

bool nqi_read_fen(Fen *fen, const char *text) {
    for (text += fen->rows > 0 && *text == '/'; fen->rows <= NQ_MAX_SIZE; ++text) {
        uint64_t column = 0;
        for (; *text != '/' && *text != '\0' && !is_separator(*text) && column <= NQ_MAX_SIZE;) {
            uint64_t gap = 0;
            if (scan_number(&text, &gap)) {
                column += gap < NQ_MAX_SIZE ? gap : NQ_MAX_SIZE;
                continue;
            }
            fen->garbled |= *text != 'q';
            if (*text++ == 'q' && !fen->queen(fen->context, fen->rows, (uint32_t)column)) {
                return false;
            }
            ++column;
        }
        fen->width = fen->rows++ == 0 ? (uint32_t)column : fen->width;
        fen->ragged |= column != fen->width;
        if (*text != '/') {
            break;
        }
    }
    return true;
}
