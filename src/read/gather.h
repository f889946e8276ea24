/* Puts solutions together from their pieces: a tuple and its board, rows, or squares. */
#ifndef NQ_READ_GATHER_H
#define NQ_READ_GATHER_H

#include "base/buffer.h"
#include "base/message.h"

/* Something that began as a solution. */
typedef struct {
    uint64_t line;
    const char *fault; /* NULL if it has one queen in each row, on the board */
    const uint32_t *columns;
    uint32_t n;
    nq_notation notation;
    bool numbered; /* written as numbers, whose base `notation` gives */
} Attempt;

typedef struct {
    nq_status (*judge)(void *context, const Attempt *attempt);
    void *context;
} Judge;

/* A growing array of numbers. */
typedef struct {
    Buffer buffer;
    uint32_t count;
} Numbers;

/* A number too large to keep stays off every board. */
static inline uint32_t narrow(uint64_t value) {
    return value < INT32_MAX ? (uint32_t)value : INT32_MAX;
}

typedef struct {
    Numbers columns; /* one for each row so far */
    uint64_t line;
    uint32_t width; /* of its widest row */
    uint32_t level; /* it ends where fewer brackets than this are open */
    char queen;     /* the symbol */
    const char *fault;
    uint32_t gap; /* the rows before its last blank line, or 0 */
    uint64_t line_after_gap;
    bool faulty_after_gap;
    bool double_spaced; /* it has several blank lines, so they mean nothing */
} Grid;

typedef struct {
    Numbers coordinates;
    uint64_t line;
    uint32_t level;
    bool chess;
    bool certain; /* even one square alone is an attempt, and not part of a title */
    bool named;   /* even one square alone is a square, and not a tuple of two */
    const char *fault;
} Squares;

/* Zero it, and set the judge. At most one of `grid` and `squares` is under way. */
typedef struct {
    Judge judge;
    nq_status status; /* the first failure */
    bool overfull;    /* it was more numbers than any solution has */
    uint64_t attempts;
    bool last_was_faulty;
    bool holding; /* a tuple, until it is clear whether its board follows */
    Attempt held;
    Numbers held_columns;
    Grid grid;
    Squares squares;
} Gather;

/* Each of these keeps any failure in `status`. */

bool nqi_make_room(Gather *gather, Numbers *numbers, size_t more);
void nqi_push(Gather *gather, Numbers *numbers, uint64_t value);

/* Takes over the columns of a tuple, in either base, and leaves `numbers` empty. */
void nqi_gather_tuple(Gather *gather, Numbers *numbers, uint64_t line);

/* An attempt that is complete in itself, but a fault goes to any squares that are under way. */
void nqi_gather_whole(Gather *gather, Attempt attempt);

/* `column` is that of the row's one queen, unless there is a fault. */
void nqi_gather_row(Gather *gather, Grid row, uint32_t column);
void nqi_gather_blank_line(Gather *gather);

/* A row and a column; or for chess, a rank and a file from 0. */
void nqi_gather_square(Gather *gather, Squares square, uint32_t a, uint32_t b);

/* Ends the grid or the squares that are under way. */
void nqi_gather_end_group(Gather *gather);

/* Ends those, and lets go of the tuple too. */
void nqi_gather_flush(Gather *gather);

void nqi_gather_free(Gather *gather);

#endif
