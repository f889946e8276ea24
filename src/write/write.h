/* The output formats and pictures. */
#ifndef NQ_WRITE_WRITE_H
#define NQ_WRITE_WRITE_H

#include "base/message.h"
#include "board/board.h"

enum { OUTPUT_BYTES = 1 << 17, SMALL_SIZE = 99 };

/* A column and the separator after it, ready to copy. */
typedef struct {
    char text[4];
    uint32_t length;
} Numeral;

/* What is being written, and a buffer in front of the sink. After a failed write it drops whatever
 * comes. */
typedef struct {
    const nq_board *board;
    nq_format format;
    const nq_options *options;
    nq_sink sink;
    bool failed;
    size_t size;
    char bytes[OUTPUT_BYTES];

    /* For solutions. */
    uint64_t solutions;
    Numeral numerals[SMALL_SIZE];
    char empty_row[3 * NQ_MAX_PICTURE_SIZE + 1];
    Buffer kept; /* their columns, for svg, whose first line needs the number of boards */
} Writer;

/* ---- writer.c ---- */

/* Whether the format exists and can show a board of this size. */
nq_status nqi_format_check(nq_format format, uint32_t n, const nq_options *options);

/* NULL if there is no memory. */
Writer *nqi_writer_new(const nq_board *board, nq_format format, const nq_options *options,
                       nq_sink sink);

/* NQ_IO_ERROR if this or any earlier write failed. It takes a Writer, as a Receiver's pause does.
 */
nq_status nqi_flush(void *context);

/* Flushes and frees it. Returns `status`, unless a write failed. */
nq_status nqi_writer_close(Writer *writer, nq_status status);

/* For up to 1,000 bytes. */
void nqi_print(Writer *writer, const char *format, ...) PRINTF_LIKE(2);

/* Where up to `size` bytes may go; commit_bytes() then takes the end of those written. */
static inline char *room_for(Writer *writer, size_t size) {
    if (size > OUTPUT_BYTES - writer->size) {
        nqi_flush(writer);
    }
    return writer->bytes + writer->size;
}

static inline void commit_bytes(Writer *writer, const char *end) {
    writer->size = (size_t)(end - writer->bytes);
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

/* ---- solutions.c ---- */

/* It takes a Writer, as a Receiver does. For svg it only keeps the solution, for nqi_write_svg().
 */
nq_status nqi_write_solution(void *context, const uint32_t *columns);

/* The solution of board/construct.h in constant memory, for a board too large for a picture. */
void nqi_stream_construction(Writer *writer);

/* ---- grid.c ---- */

/* In Q and dots, unless the format is one of the two for Unicode. With `columns` NULL, it shows the
 * board's own queens. */
void nqi_write_grid(Writer *writer, const uint32_t *columns);

/* The board as it was given, unless the format cannot show that. */
nq_status nqi_write_board(Writer *writer);

/* ---- frequencies.c and heat_map.c: n rows of n numbers, as text or as an svg picture ---- */

void nqi_write_frequencies(Writer *writer, const uint64_t *table);
void nqi_write_heat_map(Writer *writer, const uint64_t *table);

/* ---- svg.c: a board is drawn from (0, 0), in squares of SQUARE units ---- */

enum { SQUARE = 20, MARGIN = 10 };

/* The solutions that were kept, or with none, the board unsolved. */
void nqi_write_svg(Writer *writer);

/* Opens a picture, and defines the shape "queen". `more` ends the title, and is our own text. */
void nqi_svg_open(Writer *writer, uint32_t width, uint32_t height, const char *more);

/* How far the coordinates reach to the left of a board and above it. */
uint32_t nqi_svg_label_room(uint32_t n);

/* Draws the coordinates, the blocked squares, and the board's own queens. */
void nqi_svg_marks(Writer *writer);

#endif
