/* The output formats and pictures. */
#ifndef NQ_WRITE_WRITE_H
#define NQ_WRITE_WRITE_H

#include "base/compiler.h"
#include "board/board.h"
#include "nqueens.h"

/* ---- output.c: a buffer in front of a sink. After a failed write it drops whatever comes ---- */

enum { OUTPUT_BYTES = 1 << 17 };

typedef struct {
    nq_sink sink;
    bool failed;
    size_t size;
    char bytes[OUTPUT_BYTES];
} Output;

/* NQ_IO_ERROR if this or any earlier write failed. */
nq_status nqi_output_flush(Output *output);

/* Where up to `size` bytes may go; output_commit() then takes the end of those written. */
static inline char *output_room(Output *output, size_t size) {
    if (size > OUTPUT_BYTES - output->size) {
        nqi_output_flush(output);
    }
    return output->bytes + output->size;
}

static inline void output_commit(Output *output, const char *end) {
    output->size = (size_t)(end - output->bytes);
}

static inline char *put_text(char *at, const char *text) {
    while (*text != '\0') {
        *at++ = *text++;
    }
    return at;
}

static inline int digits_of(uint64_t number) {
    int digits = 1;
    for (; number >= 10; number /= 10) {
        ++digits;
    }
    return digits;
}

/* For up to 1,000 bytes. */
void nqi_output_print(Output *output, const char *format, ...) PRINTF_LIKE(2);

/* ---- format.c: writes solutions as text ---- */

enum { SMALL_SIZE = 99 };

/* A column and the separator after it, ready to copy. */
typedef struct {
    char text[4];
    uint32_t length;
} Label;

typedef struct {
    const nq_board *board;
    nq_format format;
    uint32_t base;
    bool started;
    Label labels[SMALL_SIZE];
    char empty_row[3 * NQ_MAX_PICTURE_SIZE + 1];
    Output output;
} Formatter;

/* Whether the format exists and can show a board of this size. */
nq_status nqi_format_check(nq_format format, uint32_t n, const nq_options *options);

void nqi_formatter_init(Formatter *formatter, const nq_board *board, nq_format format,
                        bool one_based, nq_sink sink);

/* Any format but svg. */
void nqi_format_solution(Formatter *formatter, const uint32_t *columns);

/* Part of a solution in a one-line format: `count` rows, at most 1,024, from row `first` on. */
void nqi_format_rows(Formatter *formatter, const uint32_t *columns, uint32_t first, uint32_t count);

/* ---- grid.c: boards as text, square by square: solved, or as they were given ---- */

/* In Q and dots, unless the format is one of the two for Unicode. With `columns` NULL, it shows the
 * board's own queens. */
void nqi_write_grid(Output *output, const nq_board *board, const uint32_t *columns,
                    nq_format format);

/* The board's own queens. */
void nqi_write_fen(Output *output, const nq_board *board);

/* ---- frequencies.c: writes a table of frequencies, as numbers or as a heat map ---- */

static inline bool suits_frequencies(nq_format format) {
    return format == NQ_FORMAT_PLAIN || format == NQ_FORMAT_CSV || format == NQ_FORMAT_JSON ||
           format == NQ_FORMAT_SVG;
}

nq_status nqi_write_frequencies(const nq_board *board, const uint64_t *table, nq_format format,
                                bool one_based, nq_sink sink);

/* ---- svg.c: the SVG pictures ---- */

/* `solutions` holds n columns for each of `count` boards. With none, it draws the board unsolved.
 */
void nqi_svg(Output *output, const nq_board *board, const uint32_t *solutions, uint32_t count,
             bool one_based);

/* `table` holds n rows of n frequencies. */
void nqi_svg_heat_map(Output *output, const nq_board *board, const uint64_t *table, bool one_based);

#endif
