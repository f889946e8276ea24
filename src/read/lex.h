/* Stage 2: characters to tokens. Comments go here.
 *
 * Spaces and separators are not tokens, but the `gap` of the next one. Tokens with no gap between
 * them form a field. Brackets or quotes around one field or none only mark it as `boxed`:
 * [ ][Q] and "", "Q" are both a blank and a word. */
#ifndef NQ_READ_LEX_H
#define NQ_READ_LEX_H

#include "base/scan.h"
#include "read/decode.h"

enum { LOOK_AHEAD = 256, TOO_LARGE = INT32_MAX /* as a number, it is off every board */ };

typedef enum {
    TOKEN_NUMBER, /* whole: 3, 3., 3.0, 3.0e+00, -3 */
    TOKEN_HOLE,   /* what programs print for a missing value: NaN, None, ? */
    TOKEN_FIGURE, /* a fraction, a date or a time */
    TOKEN_WORD,
    TOKEN_SYMBOLS,
    TOKEN_BLANK,
    TOKEN_OPEN, /* a bracket or a quote; it and those below end a phrase */
    TOKEN_CLOSE,
    TOKEN_LINE_END, /* its value is 1 after a comment */
    TOKEN_END,
} TokenKind;

typedef enum { PLAIN_WORD, WORD_ROW, WORD_COLUMN, WORD_TRUE, WORD_FALSE, WORD_SOLUTION } Keyword;

typedef struct {
    const char *text;
    uint32_t length;
    uint32_t value;      /* a number without its sign, or a Keyword */
    uint32_t separators; /* in the gap */
    uint8_t kind;        /* a TokenKind */
    char gap;            /* 0, a space, or the separator: comma, semicolon, bar or tab */
    char boxed;          /* the opening bracket or quote, or 0 */
} Token;

/* The text has a character before `at`, and ends in a zero byte. */
typedef struct {
    const char *at;
    const char *box_end; /* of the field in the box that `at` is in */
    char box;
    char quote; /* that would close what is open on this line, or 0 */
} Lexer;

void nqi_lex(Lexer *lexer, Token *token);

/* The same tokens much faster, for as long as they are numbers of one or two digits that commas or
 * spaces part, as in most input. Returns how many. */
enum { SHORT_RUN = LOOK_AHEAD / 5 };
uint32_t nqi_lex_short_numbers(Lexer *lexer, Token tokens[SHORT_RUN]);

/* Goes back to just after the field that `token` ends. */
void nqi_lex_from(Lexer *lexer, const Token *token);

/* Whether the token is this lower-case word, in any case. */
bool nqi_spells(const Token *token, const char *word);

static inline bool is_letter(char c) {
    return (lower_case(c) >= 'a' && lower_case(c) <= 'z') ||
           ((uint8_t)c >= FIRST_FOREIGN_LETTER && (uint8_t)c < FIRST_FOREIGN_SYMBOL);
}

/* A column or a row: anything but a number from 0 is off the board. */
static inline uint32_t number_of(const Token *token) {
    return token->kind == TOKEN_NUMBER && *token->text != '-' ? token->value : TOO_LARGE;
}

/* Whether a number is written with these digits alone. */
static inline bool is_spelled_with(const Token *token, const char *digits) {
    return token->kind == TOKEN_NUMBER && strspn(token->text, digits) == token->length;
}

#endif
