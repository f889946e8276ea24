/* Stage 3: a phrase to one item. The rules are pure, and each matches only if it accounts for every
 * token after the label. */
#ifndef NQ_READ_PARSE_H
#define NQ_READ_PARSE_H

#include "read/phrases.h"

enum {
    SMALLEST_SIZE = 4, /* that has a solution, but for 1 */
    LONGEST_DIGITS = 10,
    NO_COORDINATE = TOO_LARGE,
    BLANK_CELL = ' ',
    HOLE_CELL = '?',
};

typedef enum {
    ITEM_PROSE,
    ITEM_BROKEN,  /* mostly numbers or squares, but no rule matches */
    ITEM_LONE,    /* one number or hole */
    ITEM_NUMBERS, /* three or more */
    ITEM_PAIRS,   /* row and column, for each */
    ITEM_CHESS,   /* rank, and file from 0, for each */
    ITEM_FEN,     /* rank from 0 and column, for each queen */
    ITEM_CELLS,
    ITEM_RULE,    /* a border, as in +---+ */
    ITEM_SEVERAL, /* each field is a row, a digit string or a position: parse them one by one */
} ItemKind;

/* Before a parse, point `numbers` and `cells` at room for two more than twice the phrase's bytes.
 */
typedef struct {
    uint32_t *numbers;
    char *cells; /* lower case; 0, 1, 2 and - stand for zero, one, greater and negative numbers */
    ItemKind kind;
    Span label;
    Span data;
    uint32_t count;     /* of numbers or cells */
    uint32_t edges[2];  /* of cells: the first and the last, as coordinates */
    uint32_t ranks;     /* of FEN, */
    uint32_t width;     /* and the width of each, or 0 if they differ or hold other pieces */
    uint64_t pattern;   /* of pairs: a hash of what joins them, or 0 for a gap */
    Keyword first_axis; /* if the words name both a row and a column */
    bool plain;         /* the data is whole numbers alone, and `numbers` has them in order */
    bool sure;          /* it cannot be meant as anything but part of a board */
} Item;

void nqi_parse(const Phrase *phrase, Item *item);

/* The rules that have files of their own. */
bool nqi_match_cells(Span span, Item *item);
bool nqi_match_pairs(Span span, Item *item);
bool nqi_match_chess(Span span, Item *item);
bool nqi_match_fen(Span span, Item *item);

/* Whether prose is likely a row with something wrong in it. */
bool nqi_is_mostly_cells(Span span);

/* Whether a number's digits are 0 to 3, 1 to 4, and so on up to ten digits, in any order. */
bool nqi_is_digit_string(const Token *token);

static inline Span part_of(Span span, uint32_t first, uint32_t end) {
    return (Span){span.tokens + first, end - first, span.is_line && end == span.count};
}

/* The field that starts at token number `first`. */
static inline Span field_at(Span span, uint32_t first) {
    uint32_t end = first + 1;
    while (end < span.count && span.tokens[end].gap == 0) {
        ++end;
    }
    return (Span){span.tokens + first, end - first, false};
}

static inline const char *end_of(Span span) {
    return span.tokens[span.count - 1].text + span.tokens[span.count - 1].length;
}

static inline bool is_value(const Token *token) { return token->kind <= TOKEN_HOLE; }
static inline bool is_long_word(const Token *token) {
    return token->kind == TOKEN_WORD && token->length > 1;
}

/* A value that is part neither of a word, as in 8x8, nor of a short figure, as in 15,720. */
static inline bool is_plain_value(Span span, const Token *token) {
    const bool first = token == span.tokens;
    return is_value(token) && (token[1].gap != 0 || token[1].kind != TOKEN_WORD) &&
           (first || token->gap != 0 || token[-1].kind != TOKEN_WORD) &&
           (first || token->length != 3 || token->kind == TOKEN_HOLE || token->text[-1] != ',' ||
            span.count > 12);
}

/* A colon, an equals sign, an arrow or a lone closing bracket. */
static inline bool ends_label(const Token *token) {
    return token->kind == TOKEN_SYMBOLS && is_one_of(token->text[token->length - 1], ":=>)");
}

#endif
