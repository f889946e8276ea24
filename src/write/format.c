#include "write/write.h"

#include "base/message.h"

#include <string.h>

typedef struct {
    const char *open;
    const char *separator;
    const char *close;
} Punctuation;

static const Punctuation PUNCTUATION[] = {
    [NQ_FORMAT_TUPLE] = {"(", ", ", ")\n"}, [NQ_FORMAT_BOARD] = {"(", ", ", ")\n"},
    [NQ_FORMAT_PLAIN] = {"", " ", "\n"},    [NQ_FORMAT_CSV] = {"", ",", "\n"},
    [NQ_FORMAT_JSON] = {"[", ",", "]\n"},   [NQ_FORMAT_CHESS] = {"", " ", "\n"},
    [NQ_FORMAT_FEN] = {"", "/", "\n"},
};

nq_status nqi_format_check(nq_format format, uint32_t n, const nq_options *options) {
    if ((uint32_t)format > NQ_FORMAT_GRID) {
        return NQ_BAD_ARGUMENT;
    }
    if (format == NQ_FORMAT_CHESS && n > NQ_MAX_CHESS_SIZE) {
        return nqi_say(options, NQ_PAST_LIMIT, NOWHERE, "chess names go up to N = 26");
    }
    if ((format == NQ_FORMAT_BOARD || format >= NQ_FORMAT_UNICODE) && n > NQ_MAX_PICTURE_SIZE) {
        return nqi_say(options, NQ_PAST_LIMIT, NOWHERE,
                       "a picture of a board goes up to N = 10,000");
    }
    return NQ_OK;
}

static char *put_number(char *at, uint32_t number) {
    size_t length = 1;
    for (uint64_t power = 10; power <= number; power *= 10) {
        ++length;
    }
    for (size_t i = length; i-- > 0; number /= 10) {
        at[i] = (char)('0' + number % 10);
    }
    return at + length;
}

void nqi_formatter_init(Formatter *formatter, const nq_board *board, nq_format format,
                        bool one_based, nq_sink sink) {
    formatter->board = board;
    formatter->format = format;
    formatter->base = one_based;
    formatter->started = false;
    formatter->output.sink = sink;
    formatter->output.failed = false;
    formatter->output.size = 0;
    for (uint32_t column = 0; format < NQ_FORMAT_CHESS && column < SMALL_SIZE; ++column) {
        Label *const label = &formatter->labels[column];
        label->length = (uint32_t)(put_text(put_number(label->text, column + one_based),
                                            PUNCTUATION[format].separator) -
                                   label->text);
    }
    char *at = formatter->empty_row;
    for (uint32_t column = 0; format == NQ_FORMAT_BOARD && column < board->n; ++column) {
        at = put_text(at, " - ");
    }
    *at = '\n';
}

static char *put_queen(const Formatter *formatter, char *at, uint32_t row, uint32_t column) {
    const uint32_t n = formatter->board->n;
    if (formatter->format == NQ_FORMAT_CHESS) {
        *at = (char)('a' + column);
        return put_number(at + 1, n - row);
    }
    if (formatter->format == NQ_FORMAT_FEN) {
        at = put_text(column > 0 ? put_number(at, column) : at, "Q");
        return column < n - 1 ? put_number(at, n - 1 - column) : at;
    }
    return put_number(at, column + formatter->base);
}

void nqi_format_rows(Formatter *formatter, const uint32_t *columns, uint32_t first,
                     uint32_t count) {
    const Punctuation *const marks = &PUNCTUATION[formatter->format];
    const uint32_t n = formatter->board->n;
    char *at = output_room(&formatter->output, 24 * (size_t)count + 8);
    at = first == 0 ? put_text(at, marks->open) : at;
    if (n <= SMALL_SIZE && formatter->format < NQ_FORMAT_CHESS) {
        UNROLL
        for (uint32_t i = 0; i < count; ++i) {
            const Label label = formatter->labels[columns[i]];
            memcpy(at, label.text, sizeof label.text);
            at += label.length;
        }
    } else {
        for (uint32_t i = 0; i < count; ++i) {
            at = put_text(put_queen(formatter, at, first + i, columns[i]), marks->separator);
        }
    }
    if (first + count == n) {
        /* The last separator goes, but for the comma of Python's "(0,)". */
        const bool tuple = marks->separator[1] != '\0';
        at = put_text(at - (tuple && n > 1 ? 2 : 1), marks->close);
    }
    output_commit(&formatter->output, at);
}

static void write_board(Formatter *formatter, const uint32_t *columns) {
    const nq_board *const board = formatter->board;
    const size_t length = 3 * (size_t)board->n + 1;
    for (uint32_t row = 0; row < board->n; ++row) {
        char *const at = output_room(&formatter->output, length);
        memcpy(at, formatter->empty_row, length);
        for (uint32_t column = 0; board->has_blocks && column < board->n; ++column) {
            at[3 * (size_t)column + 1] = nqi_board_blocks(board, row, column) ? '#' : '-';
        }
        at[3 * (size_t)columns[row] + 1] = 'x';
        output_commit(&formatter->output, at + length);
    }
}

void nqi_format_solution(Formatter *formatter, const uint32_t *columns) {
    const uint32_t n = formatter->board->n;
    if (formatter->format >= NQ_FORMAT_UNICODE) {
        nqi_output_print(&formatter->output, "%s", formatter->started ? "\n" : "");
        nqi_write_grid(&formatter->output, formatter->board, columns, formatter->format);
    }
    for (uint32_t first = 0; formatter->format < NQ_FORMAT_UNICODE && first < n; first += 1024) {
        nqi_format_rows(formatter, columns + first, first, n - first < 1024 ? n - first : 1024);
    }
    if (formatter->format == NQ_FORMAT_BOARD) {
        write_board(formatter, columns);
    }
    formatter->started = true;
}
