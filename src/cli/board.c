/* Builds the board from N, --puzzle, --from, --queen and --block. */
#include "cli/command.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    uint64_t row; /* from 0; a value that would be negative is far off the board */
    uint64_t column;
    nq_notation notation;
} NamedSquare;

/* Reads a name such as b4 or Qb4, and moves *text past it. */
static bool read_chess_name(const char **text, uint32_t n, NamedSquare *square) {
    *text += tolower((unsigned char)(*text)[0]) == 'q' && isalpha((unsigned char)(*text)[1]);
    const int file = tolower((unsigned char)**text);
    uint64_t rank = 0;
    if (file < 'a' || file > 'z') {
        return false;
    }
    ++*text;
    const bool ok = read_decimal(text, &rank);
    *square = (NamedSquare){rank <= n ? n - rank : n, (uint64_t)(file - 'a'), NQ_CHESS};
    return ok;
}

static bool read_row_and_column(const char **text, uint32_t base, NamedSquare *square) {
    *square = (NamedSquare){0, 0, base == 1 ? NQ_FROM_1 : NQ_FROM_0};
    if (!read_decimal(text, &square->row) || **text != ',') {
        return false;
    }
    *text += 1 + strspn(*text + 1, " ");
    const bool ok = read_decimal(text, &square->column) && **text == '\0';
    square->row -= base;
    square->column -= base;
    return ok;
}

static bool add(nq_board *board, const Command *command, Mark mark, NamedSquare square) {
    const uint32_t n = nq_board_size(board);
    const uint32_t base = command->options.one_based || square.notation == NQ_CHESS;
    if (square.row >= n || square.column >= n) {
        return complain("--%s %s is off the board; %s go from %s to %s", OPTIONS[mark.option].name,
                        mark.text,
                        square.notation == NQ_CHESS ? "ranks and files" : "rows and columns",
                        decimal(base).text, decimal(n - 1 + base).text);
    }
    const nq_status status =
        nq_board_add(board, mark.option == OPT_BLOCK ? NQ_BLOCKED : NQ_QUEEN, (uint32_t)square.row,
                     (uint32_t)square.column, square.notation);
    return status == NQ_OK || report_failure(status);
}

static bool add_squares(nq_board *board, const Command *command, Mark mark) {
    const bool named = isalpha((unsigned char)*mark.text);
    for (const char *text = mark.text;;) {
        NamedSquare square;
        if (!(named ? read_chess_name(&text, nq_board_size(board), &square)
                    : read_row_and_column(&text, command->options.one_based, &square)) ||
            (*text != '\0' && *text != ',' && *text != ' ')) {
            return complain("--%s cannot be '%s'; give ROW,COLUMN or a chess name such as b4, or "
                            "several: b4,d5",
                            OPTIONS[mark.option].name, mark.text);
        }
        if (!add(board, command, mark, square)) {
            return false;
        }
        if (*text == '\0') {
            return true;
        }
        text += 1 + strspn(text + 1, " ");
    }
}

/* "1,3", or a tuple as it was printed. */
static bool add_first_rows(nq_board *board, const Command *command) {
    const Mark mark = {OPT_FROM, command->given[OPT_FROM]};
    const uint32_t base = command->options.one_based;
    const char *text = mark.text + strspn(mark.text, "([ ");
    for (NamedSquare square = {0, 0, base == 1 ? NQ_FROM_1 : NQ_FROM_0};; ++square.row) {
        if (!read_decimal(&text, &square.column)) {
            return complain("--from cannot be '%s'; give columns such as 1,3", mark.text);
        }
        square.column -= base;
        if (!add(board, command, mark, square)) {
            return false;
        }
        text += *text == ',';
        text += strspn(text, " ");
        if (text[strspn(text, ")] ")] == '\0') {
            return true;
        }
    }
}

/* Rows of queens and numbers between slashes, which a mistyped file name is unlikely to be. */
static bool is_fen(const char *text) {
    const size_t length = strspn(text, "0123456789Qq/");
    return *text != '/' && memchr(text, '/', length) != NULL &&
           (text[length] == '\0' || text[length] == ' ');
}

static bool read_string(void *context, char *bytes, size_t capacity, size_t *size) {
    const char **const text = context;
    *size = strlen(*text) < capacity ? strlen(*text) : capacity;
    memcpy(bytes, *text, *size);
    *text += *size;
    return true;
}

static bool read_puzzle(const Command *command, nq_board **board) {
    const char *value = command->given[OPT_PUZZLE];
    InputFile file = {.path = value};
    const nq_source source = is_fen(value) && !file_exists(value)
                                 ? (nq_source){read_string, (void *)&value, value}
                                 : source_of(&file);
    advise("the manual shows the forms of a puzzle");
    const nq_status status = nq_board_read(source, &command->options, board);
    close_input(&file);
    if (status != NQ_OK) {
        return report_failure(status);
    }
    return command->n == 0 || command->n == nq_board_size(*board) ||
           complain("N is %s, but %s has N = %s; leave N out", decimal(command->n).text,
                    source.name, decimal(nq_board_size(*board)).text);
}

bool build_board(const Command *command, nq_board **board) {
    if (command->given[OPT_PUZZLE] != NULL) {
        if (!read_puzzle(command, board)) {
            return false;
        }
    } else if (command->n != 0 && nq_board_new(command->n, board) != NQ_OK) {
        return report_failure(NQ_NO_MEMORY);
    }
    bool ok = command->given[OPT_FROM] == NULL || add_first_rows(*board, command);
    for (size_t i = 0; ok && i < command->mark_count; ++i) {
        ok = add_squares(*board, command, command->marks[i]);
    }
    return ok;
}
