#include "write/write.h"

#include "board/construct.h"

#include <string.h>

enum { STRETCH = 1024 }; /* rows that are written at a time */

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

/* Makes the texts that every solution copies. */
static void prepare(Writer *writer) {
    for (uint32_t column = 0; writer->format < NQ_FORMAT_CHESS && column < SMALL_SIZE; ++column) {
        Numeral *const numeral = &writer->numerals[column];
        char *const end = put_number(numeral->text, column + writer->options->one_based);
        numeral->length =
            (uint32_t)(put_text(end, PUNCTUATION[writer->format].separator) - numeral->text);
    }
    char *at = writer->empty_row;
    for (uint32_t column = 0; writer->format == NQ_FORMAT_BOARD && column < writer->board->n;
         ++column) {
        at = put_text(at, " - ");
    }
    *at = '\n';
}

static char *put_queen(const Writer *writer, char *at, uint32_t row, uint32_t column) {
    const uint32_t n = writer->board->n;
    if (writer->format == NQ_FORMAT_CHESS) {
        *at = (char)('a' + column);
        return put_number(at + 1, n - row);
    }
    if (writer->format == NQ_FORMAT_FEN) {
        at = put_text(column > 0 ? put_number(at, column) : at, "Q");
        return column < n - 1 ? put_number(at, n - 1 - column) : at;
    }
    return put_number(at, column + writer->options->one_based);
}

static void write_rows(Writer *writer, const uint32_t *columns, uint32_t first, uint32_t count) {
    const Punctuation *const marks = &PUNCTUATION[writer->format];
    const uint32_t n = writer->board->n;
    char *at = room_for(writer, 24 * (size_t)count + 8);
    at = first == 0 ? put_text(at, marks->open) : at;
    if (n <= SMALL_SIZE && writer->format < NQ_FORMAT_CHESS) {
        UNROLL
        for (uint32_t i = 0; i < count; ++i) {
            const Numeral numeral = writer->numerals[columns[i]];
            memcpy(at, numeral.text, sizeof numeral.text);
            at += numeral.length;
        }
    } else {
        for (uint32_t i = 0; i < count; ++i) {
            at = put_text(put_queen(writer, at, first + i, columns[i]), marks->separator);
        }
    }
    if (first + count == n) {
        /* The last separator goes, but for the comma of Python's "(0,)". */
        const bool tuple = marks->separator[1] != '\0';
        at = put_text(at - (tuple && n > 1 ? 2 : 1), marks->close);
    }
    commit_bytes(writer, at);
}

/* The grid of dashes is printed by the million, so each row is a copy of an empty one. */
static void write_dashes(Writer *writer, const uint32_t *columns) {
    const nq_board *const board = writer->board;
    const size_t length = 3 * (size_t)board->n + 1;
    for (uint32_t row = 0; row < board->n; ++row) {
        char *const at = room_for(writer, length);
        memcpy(at, writer->empty_row, length);
        for (uint32_t column = 0; board->has_blocks && column < board->n; ++column) {
            at[3 * (size_t)column + 1] = nqi_board_blocks(board, row, column) ? '#' : '-';
        }
        at[3 * (size_t)columns[row] + 1] = 'x';
        commit_bytes(writer, at + length);
    }
}

static nq_status keep(Writer *writer, const uint32_t *columns) {
    const size_t n = writer->board->n;
    const size_t used = (size_t)writer->solutions++ * n;
    if (writer->solutions > NQ_MAX_SVG_BOARDS) {
        return nqi_say(writer->options, NQ_PAST_LIMIT, NOWHERE,
                       "one svg picture holds at most 1,000 boards");
    }
    if (!buffer_reserve(&writer->kept, used + n, sizeof *columns)) {
        return NQ_NO_MEMORY;
    }
    memcpy((uint32_t *)writer->kept.data + used, columns, n * sizeof *columns);
    return NQ_OK;
}

nq_status nqi_write_solution(void *context, const uint32_t *columns) {
    Writer *const writer = context;
    const uint32_t n = writer->board->n;
    if (writer->format == NQ_FORMAT_SVG) {
        return keep(writer, columns);
    }
    if (writer->solutions++ == 0) {
        prepare(writer);
    }
    if (writer->format >= NQ_FORMAT_UNICODE) {
        nqi_print(writer, "%s", writer->solutions > 1 ? "\n" : "");
        nqi_write_grid(writer, columns);
    }
    for (uint32_t first = 0; writer->format < NQ_FORMAT_UNICODE && first < n; first += STRETCH) {
        write_rows(writer, columns + first, first, n - first < STRETCH ? n - first : STRETCH);
    }
    if (writer->format == NQ_FORMAT_BOARD) {
        write_dashes(writer, columns);
    }
    return writer->failed ? NQ_IO_ERROR : NQ_OK;
}

void nqi_stream_construction(Writer *writer) {
    const uint32_t n = writer->board->n;
    uint32_t columns[STRETCH];
    for (uint32_t first = 0; first < n && !writer->failed; first += STRETCH) {
        const uint32_t count = n - first < STRETCH ? n - first : STRETCH;
        for (uint32_t i = 0; i < count; ++i) {
            columns[i] = constructed_column(n, first + i);
        }
        write_rows(writer, columns, first, count);
    }
}
