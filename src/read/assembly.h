/* What the parts of stage 4 share. A tuple waits for its board, and a board or a group of squares
 * for its next piece, until something else comes. */
#ifndef NQ_READ_ASSEMBLY_H
#define NQ_READ_ASSEMBLY_H

#include "board/attack.h"
#include "read/layouts.h"
#include "read/solutions.h"

typedef struct {
    Numbers numbers;
    uint64_t line;
    const char *fault;
    uint32_t ranks; /* of FEN */
    uint32_t width;
    bool goes_on; /* in the next item */
    bool indexed; /* its first number is the number of the solution */
    bool vector;  /* its label is [1], so [26] may go on with it */
} Tuple;

typedef struct {
    size_t start; /* in the grid's `cells` */
    uint32_t width;
    uint32_t edges[2];
    uint64_t line;
} Row;

enum { SETTLING_ROWS = 3 };

/* The first rows wait, since it takes a few to tell the coordinates and the queen's symbol. */
typedef struct {
    Row rows[SETTLING_ROWS];
    uint32_t waiting;
    size_t filled;
    uint32_t count; /* of rows, the waiting ones too */
    uint64_t line;
    uint32_t level;   /* it ends where fewer brackets than this are open */
    uint32_t heading; /* the number of coordinates above it */
    uint32_t width;
    uint32_t margin[2]; /* 1 where an edge is coordinates */
    char queen;
    bool has_holes;
    bool has_free;
    const char *fault;
    uint32_t fault_row;
    uint32_t gap; /* the rows before its blank line: 0 for none, UINT32_MAX for several */
    uint64_t line_after_gap;
} Grid;

typedef struct {
    Numbers coordinates;
    Sketch sketch; /* of its first line */
    uint64_t pattern;
    uint32_t level;
    uint32_t most; /* the greatest coordinate */
    uint32_t base;
    bool chess;
    bool sure;
    bool named; /* even one alone is a square, and not a tuple of two */
    const char *fault;
} Squares;

typedef struct {
    bool filled;
    bool used;   /* for an attempt */
    bool marked; /* it has a bracket */
    bool atom;   /* a word touches its last bracket, as in "queen(" */
    uint32_t squares;
} LineState;

typedef struct {
    const nq_options *options;
    const char *name;
    Judge judge;
    bool size_given;
    nq_status status; /* the first failure */
    uint64_t attempts;
    uint64_t skipped;
    bool last_was_faulty;
    LineState line;
    Sketch sketch; /* of that line */

    Tuple tuple;
    Tuple heading;   /* numbers that count: coordinates, if a grid or a matrix follows */
    uint32_t footer; /* the width of a grid that has just ended, if coordinates may follow */
    bool seen_tuple;
    bool indexed;
    enum { UNSEEN, AS_WRITTEN, TRANSPOSED } orientation; /* of boards under their tuples */

    Grid grid;
    Buffer cells;
    Numbers columns;     /* of the grid */
    uint32_t empty_rows; /* rules in a row, which are a board once there are enough */
    uint32_t rule_width;
    uint32_t carried; /* cells of a line that comes in parts */
    bool after_blank;

    Squares squares;
    bool column_first;
    Layouts layouts;
} Assembly;

/* Each of these keeps any failure in `status`. */

void nqi_hand_over(Assembly *assembly, const Attempt *attempt);
bool nqi_add_numbers(Assembly *assembly, Numbers *numbers, const uint32_t *values, uint32_t count);

/* Skips a line, unless it is like the file's solutions. */
void nqi_doubt(Assembly *assembly, const Sketch *line);

/* Each `take` is given an item of its kind, and each `end` hands over what was waiting. */

void nqi_take_tuple(Assembly *assembly, const Phrase *phrase, const Item *item);
bool nqi_continue_tuple(Assembly *assembly, const Phrase *phrase, const Item *item);
void nqi_take_fen(Assembly *assembly, const Phrase *phrase, const Item *item);
void nqi_end_tuple(Assembly *assembly, const Attempt *board); /* `board` stands under it, or NULL */
void nqi_end_all(Assembly *assembly);

bool nqi_take_cells(Assembly *assembly, const Phrase *phrase, Item *item);
void nqi_take_bad_row(Assembly *assembly, uint64_t line);
void nqi_end_grid(Assembly *assembly);

bool nqi_take_squares(Assembly *assembly, const Phrase *phrase, Item *item);
void nqi_end_squares(Assembly *assembly);

static inline uint32_t size_of(const Assembly *assembly) { return *assembly->judge.size; }

/* Whether a group has as many squares as its greatest coordinate asks for. */
static inline bool is_full(const Squares *squares) {
    return squares->coordinates.count / 2 >= SMALLEST_SIZE &&
           squares->most - squares->base < squares->coordinates.count / 2;
}

/* Quadratic, as the text of a grid is. */
static inline bool has_attack(const uint32_t *columns, uint32_t n) {
    for (uint32_t row = 1; row < n; ++row) {
        for (uint32_t other = 0; other < row; ++other) {
            if (shared_line(n, (Square){row, columns[row]}, (Square){other, columns[other]}) !=
                NO_DIRECTION) {
                return true;
            }
        }
    }
    return false;
}

#endif
