/* Builds the board from N, --puzzle, --from, --queen and --block. */
#include "cli/command.h"
#include "cli/report.h"
#include "cli/streams.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    uint64_t row; /* from 0; a value that would be negative is far off the board */
    uint64_t column;
    nq_notation notation;
} Square;

static bool parse_square(const char *text, uint32_t n, uint32_t base, Square *square) {
    const int file = tolower((unsigned char)*text);
    if (file >= 'a' && file <= 'z') {
        uint64_t rank = 0;
        ++text;
        const bool ok = read_decimal(&text, &rank) && *text == '\0';
        *square = (Square){rank <= n ? n - rank : n, (uint64_t)(file - 'a'), NQ_CHESS};
        return ok;
    }
    *square = (Square){0, 0, base == 1 ? NQ_FROM_1 : NQ_FROM_0};
    if (!read_decimal(&text, &square->row) || *text != ',') {
        return false;
    }
    text += 1 + strspn(text + 1, " ");
    const bool ok = read_decimal(&text, &square->column) && *text == '\0';
    square->row -= base;
    square->column -= base;
    return ok;
}

static bool add(nq_board *board, const Command *command, Mark mark, Square square) {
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

/* "1,3", or a tuple as it was printed. */
static bool add_first_rows(nq_board *board, const Command *command) {
    const Mark mark = {OPT_FROM, command->given[OPT_FROM]};
    const uint32_t base = command->options.one_based;
    const char *text = mark.text + strspn(mark.text, "([ ");
    for (Square square = {0, 0, base == 1 ? NQ_FROM_1 : NQ_FROM_0};; ++square.row) {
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

static bool read_puzzle(const Command *command, nq_board **board) {
    InputFile file = {.path = command->given[OPT_PUZZLE]};
    advise("the manual shows the forms of a puzzle");
    const nq_status status = nq_board_read(source_of(&file), &command->options, board);
    close_input(&file);
    if (status != NQ_OK) {
        return report_failure(status);
    }
    return command->n == 0 || command->n == nq_board_size(*board) ||
           complain("N is %s, but %s has N = %s; leave N out", decimal(command->n).text,
                    source_of(&file).name, decimal(nq_board_size(*board)).text);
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
        const Mark mark = command->marks[i];
        Square square;
        ok = parse_square(mark.text, nq_board_size(*board), command->options.one_based, &square)
                 ? add(*board, command, mark, square)
                 : complain("--%s cannot be '%s'; give ROW,COLUMN or a chess name such as b4",
                            OPTIONS[mark.option].name, mark.text);
    }
    return ok;
}
