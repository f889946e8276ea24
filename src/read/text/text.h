/* From bytes to tokens. These stages know nothing of queens. */
#ifndef NQ_READ_TEXT_H
#define NQ_READ_TEXT_H

#include "base/scan.h"
#include "read/read.h"

/* ---- decode.c: whatever the encoding, a character is one byte afterwards ----
 * A line ends in LF, and terminal escapes are dropped. */

enum {
    RAW_BYTES = 1 << 16,
    DECODED_BYTES = 2 * RAW_BYTES,
    /* Characters that ASCII has no spelling for get a byte each, as they first appear. */
    FIRST_FOREIGN_LETTER = 0x80,
    FIRST_FOREIGN_SYMBOL = 0xC0,
    FOREIGN_BYTES = 0x40, /* of each kind; any more share the last */
    CROSS = 0x7F,         /* the sign for times, with which pictures block a square */
};

typedef enum { UNKNOWN_ENCODING, UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

/* Set the first two fields, and zero the rest. */
typedef struct {
    nq_source source;
    const nq_options *options;
    nq_status status; /* a failure ends the input, and has been explained */
    Encoding encoding;
    bool ended;
    bool in_escape;
    bool may_be_wide; /* it starts as UTF-16 would without a mark */
    uint32_t previous;
    uint32_t foreign[2 * FOREIGN_BYTES];
    size_t held; /* raw bytes of a character that the last read cut in two */
    unsigned char raw[RAW_BYTES];
} Decoder;

/* Stores up to DECODED_BYTES characters, none of them 0, and returns their number: 0 at the end. */
size_t nqi_decode(Decoder *decoder, char *text);

/* ---- input.c: a window on the characters, in which comments have become spaces ----
 * It starts with a line end, so that any place has a character before it, and it ends in a zero
 * byte, with room after it so that an excerpt can be copied from any place. */

#ifndef WINDOW_BYTES /* the fuzzer makes it small, so that short inputs pass it */
#define WINDOW_BYTES (1 << 20)
#endif

enum { LONGEST_TEXT = 128 << 20 }; /* that is ever held at once */

typedef struct {
    Decoder decoder;
    Buffer window;
    size_t ahead; /* how much a move brings into view, at the least */
    char *end;
    uint64_t moves;
    char *uncommented; /* up to here */
    bool in_comment;
    uint64_t blanked_lines; /* that were nothing but a comment, or were turned into spaces whole */
    int64_t open_brackets;  /* square and curly ones, in all that was in view */
    const char *counted;
    uint64_t line; /* of that place */
} Input;

/* Returns NULL without memory. Otherwise *at is the start of the text. */
Input *nqi_input_new(nq_source source, const nq_options *options, const char **at);
void nqi_input_free(Input *input);

/* Moves the window on to `at`, and returns where that place is now. Other places are lost. */
const char *nqi_input_move(Input *input, const char *at);

/* The same, with twice as much in view. Past LONGEST_TEXT it fails with the message. */
const char *nqi_input_widen(Input *input, const char *at, const char *too_long);

/* Turns a stretch of the text in view into spaces. */
void nqi_input_blank(Input *input, const char *at, const char *end);

/* The number of a place's line. It takes time for the distance from the last place. */
uint64_t nqi_input_line(Input *input, const char *at);

static inline bool input_is_all_in_view(const Input *input) {
    return input->decoder.ended || input->decoder.status != NQ_OK;
}

/* Moves only if fewer than `wanted` characters follow. With `input` NULL it never does. */
static inline const char *keep_in_view(Input *input, const char *at, size_t wanted) {
    return input != NULL && (size_t)(input->end - at) < wanted && !input_is_all_in_view(input)
               ? nqi_input_move(input, at)
               : at;
}

/* ---- lex.c: a text as values, and the delimiters between them ---- */

typedef enum {
    NO_VALUE, /* the text has ended, or none is near */
    WHOLE,    /* 3, 3.0, 3.0e+00, -3 */
    FRACTION,
    HOLE,   /* what programs print for a missing value: NaN, None, ? */
    LETTER, /* b or Qb, as a column */
    FIGURE, /* a date, a time or a version */
} ValueKind;

/* In "(0, 1), (1, 3)" the delimiters after the first are "," and "),(" in turn. */
typedef struct {
    uint32_t hash; /* of all but white space, in lower case */
    uint32_t line_ends;
    int32_t depth; /* the brackets that it opens less those that it closes, in its first line */
    bool has_letter;
} Delimiter;

typedef struct {
    Delimiter delimiter; /* before it */
    const char *text;
    const char *end;
    uint32_t number; /* or TOO_LARGE and the like */
    ValueKind kind;
} Value;

/* `lettered` makes values of single letters. */
void nqi_next_value(const char *at, bool lettered, Value *value);

/* The number or the word that starts just here, or else one character. */
void nqi_lex_field(const char *at, Value *value);

enum { LONGEST_PROSE = 4096 };

/* What the rest of a line holds, as far as LONGEST_PROSE. */
typedef struct {
    uint32_t fields;  /* between spaces and separators */
    uint32_t words;   /* of two letters or more, but for true and false, which are cells */
    uint32_t letters; /* that stand alone */
    uint32_t values;
    uint32_t fitting; /* of the values: those up to `most`, and those that are no whole numbers */
    uint32_t plain;   /* of those: whole numbers in digits alone */
    uint32_t negative;
    bool letters_differ;
    bool counts; /* the values go up or down by one, perhaps several times over */
} LineContents;

LineContents nqi_line_contents(const char *at, uint32_t most);

/* Whether the line is mostly numbers, four or more, or a Q among symbols. */
bool nqi_is_data(const char *at);

/* Where the search for data goes on: after a logic program's atoms such as "size(1) size(2)", at
 * the line's next bracket but a call's, or else at the next line. */
const char *nqi_next_start(const char *at);

/* Up to the end of its line. */
Quote nqi_quote(const char *at);

/* Whether a word is one of these, which are in lower case, each with a space after it. */
bool nqi_is_word(const char *at, const char *end, const char *words);

static inline bool is_letter(char c) {
    return (uint8_t)((c | 32) - 'a') < 26 ||
           ((uint8_t)c >= FIRST_FOREIGN_LETTER && (uint8_t)c < FIRST_FOREIGN_SYMBOL);
}

static inline bool is_alphanumeric(char c) { return is_digit(c) || is_letter(c); }
static inline bool is_separator(char c) { return c == ',' || c == ';' || c == '|'; }
static inline bool is_opener(char c) { return c == '(' || c == '[' || c == '{'; }
static inline bool is_closer(char c) { return c == ')' || c == ']' || c == '}'; }
static inline bool ends_line(char c) { return c == '\n' || c == '\0'; }

static inline const char *skip_blanks(const char *at) {
    while (*at == ' ' || *at == '\t') {
        ++at;
    }
    return at;
}

/* The last character before `end` that is no white space, or the one before `start`. */
static inline const char *last_before(const char *start, const char *end) {
    while (end > start && is_space(end[-1])) {
        --end;
    }
    return end - 1;
}

static inline const char *skip_digits(const char *at) {
    while (is_digit(*at)) {
        ++at;
    }
    return at;
}

static inline const char *skip_letters(const char *at) {
    while (is_letter(*at)) {
        ++at;
    }
    return at;
}

static inline const char *line_end(const char *at) { return at + strcspn(at, "\n"); }

/* The same, but no further than LONGEST_PROSE, for what is done many times in one line. */
static inline const char *near_line_end(const char *at) {
    const char *end = at;
    while (!ends_line(*end) && end - at < LONGEST_PROSE) {
        ++end;
    }
    return end;
}

static inline const char *next_line(const char *at) {
    const char *const end = line_end(at);
    return end + (*end == '\n');
}

/* ---- cells.c: a line as groups of cells ---- */

/* A cell is one character: a symbol in lower case, or one of these. 0, 1, 2 and - stand for zero,
 * one, greater and negative numbers, and 0 and 1 also for false and true. */
enum { BLANK_CELL = ' ', HOLE_CELL = '?', RULE_CELL = '=', NO_COORDINATE = TOO_LARGE };

typedef enum {
    BY_FIELDS, /* . Q . .   or   [False, True, False, False] */
    BY_SLOTS,  /* the same, where an empty field is a cell:   | |Q| | |   or   ,Q,, */
    BY_TABS,   /* the same, parted by tabs */
    BY_GLYPHS, /* .Q.. */
    BY_WIDTH,  /* |   #Q#   ###| */
} Splitting;

/* Cells that no bracket, word or frame parts. */
typedef struct {
    char *cells;
    uint32_t count;
    uint32_t edges[2]; /* the first and the last cell, as coordinates */
    bool framed;       /* for BY_WIDTH: between bars */
} Group;

/* `cells` is room for the rest of the line. */
static inline Group group_in(char *cells) {
    Group group = {0};
    group.cells = cells;
    return group;
}

/* Reads the next group of the line, which may be empty, and returns the place after it. `width` is
 * that of a cell, for BY_WIDTH. */
const char *nqi_split(const char *at, Splitting splitting, uint32_t width, Group *group);

static inline bool is_uniform(const char *cells, uint32_t count) {
    return count == 0 || memcmp(cells, cells + 1, count - 1) == 0;
}

/* Whether three coordinates go up or down by one. */
static inline bool are_counting(uint32_t a, uint32_t b, uint32_t c) {
    return (b == a + 1 || a == b + 1) && c - b == b - a;
}

typedef ARRAY_OF(uint32_t) Numbers;

#endif
