/* Reading what people and their programs write. docs/input.md has the rules. */
#ifndef NQ_READ_READ_H
#define NQ_READ_READ_H

#include "store/records.h"

/* Among the columns of an attempt, for what is no column on any board. */
enum { TOO_LARGE = INT32_MAX - 3, NEGATIVE, NOT_WHOLE, NO_NUMBER };

typedef enum {
    NO_FAULT,
    /* The text does not tell how many queens there are. */
    UNREADABLE,
    CUT_SHORT,
    RAGGED, /* a row has another length than the others */
    /* It does. */
    NOT_SQUARE,
    EMPTY_CELL,
    NO_QUEEN,
    TWO_QUEENS,
    ROW_OFF_BOARD,
    DISAGREES, /* a tuple, with its board */
    NOT_ALONE, /* a lone queen */
} Fault;

/* Some of the user's text, as printable ASCII. */
typedef struct {
    char text[48];
} Quote;

enum { EXCERPT_BYTES = 72 };

/* The start of an attempt's text, as it stands. */
typedef struct {
    uint32_t length;
    bool goes_on;
    char text[EXCERPT_BYTES];
} Excerpt;

/* Something that was meant as a solution. */
typedef struct {
    uint64_t line;
    uint32_t in_line; /* its place among those of its line, from 1; or 0 if it is the only one */
    Excerpt excerpt;
    uint32_t *columns; /* as written, if `numbered`; the judge may change them */
    uint32_t n;
    uint32_t usual_n; /* of the solutions in its form */
    Fault fault;
    uint32_t fault_row;   /* from 0 */
    nq_notation notation; /* that names its rows */
    bool has_rows;        /* it names them itself, in that notation */
    bool is_board;        /* then a row without a queen has NO_NUMBER */
    bool numbered;
    uint32_t base; /* of its numbers if it is `sound`, and otherwise of its form */
    bool sound;    /* it has one queen in each row and each column */
} Attempt;

/* The sizes that solutions may have. Both are 0 while any will do. */
typedef struct {
    uint32_t least;
    uint32_t most;
} Sizes;

typedef struct {
    nq_status (*judge)(void *context, Attempt *attempt);
    void *context;
    const Sizes *sizes; /* which the judge may narrow */
} Judge;

/* The number of solutions that a text claims to have. */
typedef struct {
    uint64_t line; /* or 0 */
    uint64_t count;
    bool is_sure; /* its words leave no doubt that it is one */
} StatedTotal;

enum { MOST_TOTALS = 256 };

typedef struct {
    StatedTotal ends[2]; /* the first and the last, where sure ones come before any other */
    uint32_t count;
    StatedTotal sure[MOST_TOTALS];
} Totals;

/* Gives the judge each attempt in turn, and stores the totals, which start zeroed. */
nq_status nqi_read_solutions(nq_source source, const nq_options *options, Judge judge,
                             Totals *totals);

nq_status nqi_read_puzzle(nq_source source, const nq_options *options, nq_board **board);

/* Adds each shard record in the text. */
nq_status nqi_read_records(nq_source source, Merge *merge);

#endif
