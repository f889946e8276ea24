/* A program prints all its solutions with one statement. A Form is the shape of that statement.
 *
 * Each kind has two functions. One proposes the forms that a place in the text could have, and the
 * other reads strictly by one form. settle.c tries the proposals, and solutions.c reads the input.
 */
#ifndef NQ_READ_FORM_H
#define NQ_READ_FORM_H

#include "read/text/text.h"

enum {
    SMALLEST_SIZE = 4 /* that has a solution, but for 1 */,
    LONGEST_PERIOD = 3,
    LONGEST_DIGITS = 10,
    LONGEST_LABEL = 200
};

typedef enum { NUMBERS, DIGITS, PAIRS, NAMES, FEN, GRID } Kind;

/* What stands before a solution. "Solution 12: [" has the words "solution9", the mark ':' and the
 * opener '['. Other punctuation may vary, as in a list of lists. */
typedef struct {
    char words[80]; /* letters in lower case, and a 9 for each number */
    char mark;      /* the first punctuation after the words, or 0 */
    char opener;    /* the last, or 0 */
    bool is_worded; /* it has a word, so it tells a solution from prose */
} Label;

static inline bool is_numbered(const Label *label) { return strchr(label->words, '9') != NULL; }

/* A queen is `period` values: a column; a row and a column; or those after a number that is
 * ignored. */
typedef struct {
    uint32_t period;
    uint32_t delimiters[LONGEST_PERIOD]; /* the hash of what follows each value, */
    bool breaks[LONGEST_PERIOD];         /* and whether it ends a line outside all brackets */
    int32_t inner_depth; /* the brackets that open within a queen, less those that close */
    bool column_first;
    bool last_is_apart; /* no comma or word ties the last value of a queen to the others */
    bool is_indexed;    /* only the number of the solution stands before it, as one more field */
} ListShape;

typedef struct {
    Splitting splitting;
    uint32_t cell_width;
    uint32_t margins[2]; /* 1 where the first or the last cell of a group is a coordinate */
    uint32_t between;    /* the cells between two rows of a group */
    uint32_t rows;       /* in a group */
    bool is_across;      /* the rows of a line belong to boards side by side */
    bool is_framed;
    char queen;
    char rival;       /* another symbol that could as well be the queen, or 0 */
    uint64_t free[4]; /* the set of the other symbols */
} GridShape;

typedef struct {
    Kind kind;
    uint32_t n;
    uint32_t base;
    Label label;
    ListShape list;
    GridShape grid;
    uint32_t serial; /* among the forms of its file, from 1 */
    Quote example;   /* the start of its first solution */
} Form;

typedef struct {
    const char *at;
    uint32_t board; /* of those that stand side by side from there: the next to be read */
} Place;

/* The room that reading needs. Zero it, and set the first four fields. */
typedef struct {
    Input *input; /* or NULL, to stay within the text that is in view */
    char *cells;  /* as much as that text */
    Sizes sizes;
    bool is_cut_off;     /* more text follows that which is in view */
    bool knows_headings; /* and has passed over any, so numbers that count are a list */
    nq_status status;
    Numbers columns;
    Numbers rows;
    Buffer seen;
    Attempt attempt;
    uint32_t good_rows; /* of a board: with one queen */
    bool is_whole;      /* as many queens as rows, nearly all on the board; right or wrong */
    bool is_open_ended; /* it went on to the end of the text */
} Reader;

/* Places are lost when this changes. */
static inline uint64_t moves_of(const Reader *reader) {
    return reader->input != NULL ? reader->input->moves : 0;
}

/* All but the cells. */
void nqi_reader_free(Reader *reader);

/* ---- Reading ----
 * False means that the text is not in the form's shape. Otherwise the reader has an attempt,
 * sound or not, and the place is after it. */

bool nqi_read_form(const Form *form, Place *place, Reader *reader);
bool nqi_read_list(const Form *form, Place *place, Reader *reader);
bool nqi_read_fen(const Form *form, Place *place, Reader *reader);
bool nqi_read_grid(const Form *form, Place *place, Reader *reader);

/* Returns the place after the label's words, or NULL. */
const char *nqi_skip_label(const Label *label, const char *at);

/* Adds to the reader's numbers, within its limits. A failure is kept in its status. */
static inline bool add_number(Reader *reader, Numbers *numbers, uint32_t number) {
    if (numbers->count > NQ_MAX_SIZE) {
        reader->status = NQ_PAST_LIMIT;
    } else if (!APPEND(*numbers, number)) {
        reader->status = NQ_NO_MEMORY;
    }
    return reader->status == NQ_OK;
}

/* Keeps an attempt's first fault. */
static inline void blame(Attempt *attempt, Fault fault, uint32_t row) {
    if (attempt->fault == NO_FAULT) {
        attempt->fault = fault;
        attempt->fault_row = row;
    }
}

/* Whether it has a form's layout, wherever its queens stand. */
static inline bool is_laid_out(const Attempt *attempt) {
    return attempt->fault == NO_FAULT || attempt->fault > NOT_SQUARE;
}

/* The size that a text is measured against, to tell a damaged solution from prose. */
static inline uint32_t size_for(const Form *form, Sizes sizes) {
    return sizes.most != 0 && (sizes.least == sizes.most || form->n == 0) ? sizes.most : form->n;
}

static inline bool is_list(Kind kind) { return kind <= NAMES; }

/* ---- Proposing. `above` is the last line before `at` that is not blank, or NULL. ---- */

enum {
    MOST_PROPOSALS = 24,
    SAMPLE_BYTES = 1 << 16, /* on which the forms are tried */
    LONG_TRIAL = 4096, /* text that a form was tried on in vain is not tried again, which keeps the
                          time linear */
};

typedef struct {
    uint32_t count;
    Form forms[MOST_PROPOSALS];
} Proposals;

void nqi_propose_lists(const char *at, const char *above, Proposals *proposals);
void nqi_propose_fen(const char *at, Proposals *proposals);
void nqi_propose_grids(const char *at, char *cells, Proposals *proposals);

/* False if the text is too long for one. */
bool nqi_make_label(const char *at, const char *end, Label *label);

static inline void propose(Proposals *proposals, const Form *form) {
    if (proposals->count < MOST_PROPOSALS) {
        proposals->forms[proposals->count++] = *form;
    }
}

/* ---- evidence.c: what the reader's attempt, which starts at `at`, says for its form ---- */

/* Whether it proves the form. `n` is the size so far, or 0. */
bool nqi_proves(const Form *form, const Reader *reader, uint32_t n);

/* Whether it is plainly meant as a solution, which must do in a text that has no whole one. */
bool nqi_is_plausible(const Form *form, const char *at, const Reader *reader);

uint64_t nqi_score_of(const Form *form, const Reader *reader);

/* Gives the form the attempt's size and base. */
void nqi_adopt(Form *form, const char *at, const Reader *reader);

/* ---- settle.c: both look only at the text in view, and change only the reader's room ---- */

/* A file has one form for its lines, one for its boards, or both. */
typedef struct {
    uint32_t count;
    Form forms[2];
} Settlement;

/* The forms that account for the most of a text's head, which is WINDOW_BYTES. A text that has no
 * whole solution gets the form of its damaged ones. */
Settlement nqi_settle(const char *text, Reader *reader);

/* Whether a whole solution starts just here, and in which form. `n` is the size so far, or 0.
 * *reach is the end of the farthest text that was tried. */
bool nqi_settle_here(const char *at, uint32_t n, Reader *reader, Form *form, const char **reach);

/* ---- damage.c, prefixes.c and totals.c: lines that no form reads ---- */

/* Whether the line is so like a solution that it must not be skipped. */
bool nqi_is_damaged(const Form *form, uint32_t n, const char *at);

/* Whether a solution in this form could start with the line. */
bool nqi_is_start_of(const Form *form, uint32_t n, const char *at);

/* Whether the line has N or more numbers that fit the board, and few words. */
bool nqi_could_hold_solution(const char *at, uint32_t n);

/* Blanks any prompt, such as "Enter N:", that stands before the text's first data. */
void nqi_cut_prompt(Input *input, const char *text);

/* Whether this line and the next are the counts for N = 1 and 2. */
bool nqi_starts_counts(const char *line);

/* As nqi_cut_prompt(), for the sizes of a range's table, from this line on, while they come as they
 * are due. */
void nqi_cut_table_sizes(Input *input, const char *line, Sizes *due);

/* Reads "92 solutions", "Total: 92", or a number alone: all of a total but its line. */
bool nqi_read_total(const char *at, StatedTotal *total);

#endif
