/* A board with at most 128 open rows, as bit masks over its free squares. Only those squares and
 * the open lines are numbered, so the size of the whole board does not matter. */
#ifndef NQ_BOARD_POSITION_H
#define NQ_BOARD_POSITION_H

#include "board/givens.h"

enum {
    MAX_OPEN = NQ_MAX_OPEN_ROWS,
    MAX_SQUARES = MAX_OPEN * MAX_OPEN,
    MAX_WORDS = MAX_SQUARES / 64,
    MAX_LINES = 2 * MAX_OPEN,
    NO_LINE = MAX_LINES,
    ROW_WORDS = MAX_OPEN / 64, /* in a set of rows, or of columns */
};

/* The i-th open row is line i, and the i-th open column is line MAX_OPEN + i. */
typedef uint32_t Line;

/* What never changes in a search. Squares are numbered row by row, from the left. */
typedef struct {
    const Givens *givens;
    uint32_t size; /* open rows */
    uint32_t squares;
    uint32_t words; /* in a set of squares */
    uint8_t row[MAX_SQUARES];
    uint8_t column[MAX_SQUARES];
    uint8_t diagonal[MAX_SQUARES][2]; /* the low bytes of both, for guesses only */
    uint64_t *on_line;                /* a set of squares for each Line */
    uint64_t *attacked;               /* a set for each square: those that its queen rules out */
} Geometry;

typedef struct {
    uint32_t left;                /* queens still to place */
    uint64_t open[2 * ROW_WORDS]; /* the lines without a queen */
    uint8_t count[MAX_LINES];     /* of free squares on each open line */
    uint8_t choice[MAX_OPEN];     /* for each filled row, which of the open columns */
    uint64_t free[MAX_WORDS];     /* last, so that a copy can stop at the words in use */
} Position;

/* Sets up the puzzle and its first position. NULL if there is no memory. */
Geometry *nqi_geometry_new(const Givens *givens, Position *start);
void nqi_geometry_free(Geometry *geometry); /* takes NULL too */

/* Makes `next` from `position` with a queen on a free square, and then on each square that is the
 * last of its line. Where a line is left with two, it closes the squares that both attack. Returns
 * NO_LINE, or a line that has no square left. */
Line nqi_place(const Geometry *geometry, const Position *position, uint32_t square, Position *next);

/* Who is told of each line with one square or two, when that has closed others. */
typedef struct {
    void (*note)(void *context, Line line);
    void *context;
} Notes;

Line nqi_place_noting(const Geometry *geometry, const Position *position, uint32_t square,
                      Position *next, Notes notes);

/* Just the queen, and nothing that follows from her. */
void nqi_put_queen(const Geometry *geometry, Position *position, uint32_t square);

/* As nqi_place(), for the square of an open row and any column, and `next` may be `position`. False
 * if that is not free, or leaves a line without a square. */
bool nqi_place_at(const Geometry *geometry, const Position *position, Line row, uint32_t column,
                  Position *next);

static inline Line first_open_row(const Position *position) {
    return position->open[0] != 0 ? lowest_bit(position->open[0])
                                  : 64 + lowest_bit(position->open[1]);
}

/* Where a square of the puzzle lies on the board. */
static inline Square board_square(const Geometry *geometry, uint32_t square) {
    return (Square){geometry->givens->open_rows[geometry->row[square]],
                    geometry->givens->open_columns[geometry->column[square]]};
}

/* Stores the free squares of a line, in ascending order, and returns their number. */
uint32_t nqi_squares_on(const Geometry *geometry, const Position *position, Line line,
                        uint16_t squares[MAX_OPEN]);

/* Writes the choices of a finished position into the open rows of a state. */
void nqi_apply_choices(const Givens *givens, const uint8_t *choice, uint32_t *restrict state);

#endif
