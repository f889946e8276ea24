#include "read/lex.h"

enum { SHORTEST_DATE = sizeof "2026-1-25" - 1, SHORTEST_TIME = sizeof "0:00:00" - 1 };

static const char CLOSERS[] = ")]}>\"'";
static const char AFTER_FIELD[] = " \t\n,;|()[]{}\"'";

static bool is_separator(char c) { return c == ',' || c == ';' || c == '|'; }
static char closer_of(char c) { return (char)(c == '(' ? ')' : is_one_of(c, "[{<") ? c + 2 : c); }
static bool is_alphanumeric(char c) { return is_digit(c) || is_letter(c); }

bool nqi_spells(const Token *token, const char *word) {
    uint32_t i = 0;
    while (i < token->length && lower_case(token->text[i]) == word[i]) {
        ++i;
    }
    return i == token->length && word[i] == '\0';
}

static const char *skip_digits(const char *at) {
    while (is_digit(*at)) {
        ++at;
    }
    return at;
}

/* The end of a date or a time that begins at `start`: three numbers with one mark between. Or NULL.
 */
static const char *end_of_date(const char *start) {
    const char *at = skip_digits(start);
    const char mark = *at;
    uint32_t parts = 1;
    if (!is_one_of(mark, "-/:") || start[-1] == mark) {
        return NULL;
    }
    for (; parts <= 3 && *at == mark && is_digit(at[1]); ++parts) {
        at = skip_digits(at + 1);
    }
    return parts == 3 && at - start >= (mark == '-' ? SHORTEST_DATE : SHORTEST_TIME) ? at : NULL;
}

static uint32_t with_digit(uint32_t value, char digit) {
    return value < TOO_LARGE / 10 ? 10 * value + (uint32_t)(digit - '0') : TOO_LARGE;
}

/* number := "-"? digits ("." digits? ("e+" digit digit)?)? */
static const char *lex_number(const char *at, Token *token) {
    const char *const date = end_of_date(at);
    for (at += *at == '-'; is_digit(*at); ++at) {
        token->value = with_digit(token->value, *at);
    }
    token->kind = date != NULL ? TOKEN_FIGURE : TOKEN_NUMBER;
    if (date != NULL || *at != '.' || at[1] == '.' || is_letter(at[1])) {
        return date != NULL ? date : at;
    }
    const char *fraction = ++at;
    const char *const end = skip_digits(at);
    const bool scaled =
        lower_case(end[0]) == 'e' && end[1] == '+' && end[2] == '0' && is_digit(end[3]);
    for (int shift = scaled ? end[3] - '0' : 0; shift > 0; --shift) {
        token->value = with_digit(token->value, (char)(fraction < end ? *fraction++ : '0'));
    }
    token->kind = fraction + strspn(fraction, "0") < end ? TOKEN_FIGURE : TOKEN_NUMBER;
    return scaled ? end + 4 : end;
}

static const char *lex_word(const char *at, Token *token) {
    static const struct {
        const char *text;
        Keyword keyword; /* PLAIN_WORD for a hole */
    } WORDS[] = {{"row", WORD_ROW},    {"r", WORD_ROW},         {"rank", WORD_ROW},
                 {"col", WORD_COLUMN}, {"column", WORD_COLUMN}, {"c", WORD_COLUMN},
                 {"true", WORD_TRUE},  {"false", WORD_FALSE},   {"solution", WORD_SOLUTION},
                 {"nan", PLAIN_WORD},  {"none", PLAIN_WORD},    {"null", PLAIN_WORD},
                 {"nil", PLAIN_WORD},  {"na", PLAIN_WORD},      {"n/a", PLAIN_WORD},
                 {"#n/a", PLAIN_WORD}, {"inf", PLAIN_WORD},     {"undefined", PLAIN_WORD}};
    do {
        ++at;
    } while (is_letter(*at) ||
             (*at == '/' && lower_case(at[-1]) == 'n' && lower_case(at[1]) == 'a'));
    const char first = lower_case(*token->text);
    token->kind = TOKEN_WORD;
    token->length = (uint32_t)(at - token->text);
    for (size_t i = 0; first != 'q' && i < sizeof WORDS / sizeof *WORDS; ++i) {
        if (*WORDS[i].text == first && nqi_spells(token, WORDS[i].text)) {
            token->kind = WORDS[i].keyword == PLAIN_WORD ? TOKEN_HOLE : TOKEN_WORD;
            token->value = WORDS[i].keyword;
        }
    }
    return at;
}

/* "//", or one of # % $ unless it starts a row of cells ("# . Q ."), a label ("#1") or a
 * spreadsheet's error in a list ("#REF!,0,3,1"). */
static bool starts_comment(const char *at) {
    if (*at == '/') {
        return at[1] == '/';
    }
    const char *const next = at + strcspn(at, AFTER_FIELD);
    if (is_digit(at[1]) || at[1] == '(' ||
        (is_letter(at[1]) && is_one_of(*next, ",;\t") && is_digit(next[1]))) {
        return false;
    }
    bool cells = false;
    bool letters = false;
    for (size_t i = 1; i < LOOK_AHEAD && at[i] != '\n' && at[i] != '\0'; ++i) {
        const bool word = is_letter(at[i]) && is_letter(at[i + 1]) && !is_one_of(at[i], "qQxX");
        if (word || is_one_of(at[i], cells ? ":=(" : ":=(23456789")) {
            return true;
        }
        cells |= is_one_of(at[i], ".-_#qQxX");
        letters |= is_letter(at[i]);
    }
    return letters && !cells;
}

static const char *skip_padding(const char *at) {
    while (*at == ' ' || *at == ',') {
        ++at;
    }
    return at;
}

/* At a bracket or a quote: enters it, if it holds at most one field. */
static bool enter_box(Lexer *lexer, const char **at) {
    const char *const field = skip_padding(*at + 1);
    const char *end = field;
    while (*end != '\0' && *end != closer_of(**at) && !is_one_of(*end, AFTER_FIELD)) {
        ++end;
    }
    const char *const closer = skip_padding(end);
    if (closer - *at >= LOOK_AHEAD || *closer != closer_of(**at)) {
        return false;
    }
    lexer->box = **at;
    lexer->box_end = end;
    *at = field;
    return true;
}

void nqi_lex_from(Lexer *lexer, const Token *token) {
    const char *const end = token->text + token->length;
    lexer->at = token->boxed != 0 ? end + strcspn(end, CLOSERS) + 1 : end;
    lexer->box = 0;
}

/* The length of a short comment in the style of this one, or 0. */
static size_t remark_length(const char *at) {
    for (size_t i = 2; i < LOOK_AHEAD && !is_one_of(at[i], "\n") && at[i] != '\0'; ++i) {
        if (at[i] == '*' && at[i + 1] == '/') {
            return i + 2;
        }
    }
    return 0;
}

static const char *lex_gap(const char *at, Token *token) {
    for (;; ++at) {
        if (*at == ' ') {
            token->gap = (char)(token->gap != 0 ? token->gap : ' ');
        } else if (is_separator(*at) || (*at == '\t' && !is_separator(token->gap))) {
            token->separators = token->gap == '\t' && *at != '\t' ? 1 : token->separators + 1;
            token->gap = *at;
        } else if (at[0] == '/' && at[1] == '*' && remark_length(at) > 0) {
            at += remark_length(at) - 1;
            token->gap = (char)(token->gap != 0 ? token->gap : ' ');
        } else if (*at != '\t') {
            return at;
        }
    }
}

static const char *lex_symbols(const char *at, Token *token) {
    token->kind = *at == '?' ? TOKEN_HOLE : TOKEN_SYMBOLS;
    do {
        ++at;
    } while (!is_one_of(at[-1], "?:=") && *at != '\0' &&
             !is_one_of(*at, at[-1] == '-' ? "?<" : "?<>") && !is_alphanumeric(*at) &&
             !is_one_of(*at, AFTER_FIELD));
    return at;
}

static void lex_any(Lexer *lexer, Token *token) {
    *token = (Token){0};
    const char *at = lexer->box == 0 ? lex_gap(lexer->at, token) : lexer->at;
    if (at[0] == 'n' && at[1] == 'p' && at[2] == '.' &&
        at[strspn(at, "np.uitfloabr123468_")] == '(') {
        at += strcspn(at, "("); /* NumPy prints 3 as np.int64(3) */
    }
    /* Quotes and angle brackets do not nest, and end with their line. */
    const bool quotes = (is_one_of(*at, "\"'") && !is_alphanumeric(at[-1])) ||
                        (*at == '<' && !is_one_of(at[1], "-=<"));
    const bool opens = is_one_of(*at, "([{") || (quotes && lexer->quote == 0);
    const bool unknown = *at == '#' && nqi_spells(&(Token){.text = at, .length = 4}, "#n/a");
    if (lexer->box == 0 && ((opens && enter_box(lexer, &at)) || is_one_of(at[-1], CLOSERS))) {
        token->gap = (char)(token->gap != 0 ? token->gap : ' ');
    } else if (is_one_of(*at, "#%$/") && lexer->box == 0 && lexer->quote == 0 &&
               (token->gap != 0 || at[-1] == '\n') && !unknown && starts_comment(at)) {
        token->value = 1;
        at += strcspn(at, "\n");
    }
    const char *end = at + 1;
    token->text = at;
    token->boxed = lexer->box;
    if (lexer->box != 0 && at == lexer->box_end) {
        token->kind = TOKEN_BLANK;
        end = at;
    } else if (is_digit(*at) || (*at == '-' && is_digit(at[1]) && !is_alphanumeric(at[-1]))) {
        end = lex_number(at, token);
    } else if (is_letter(*at) || unknown) {
        end = lex_word(at, token);
    } else if (lexer->box == 0 && lexer->quote != 0 && (*at == lexer->quote || *at == '\n')) {
        token->kind = TOKEN_CLOSE;
        end = at + (*at == lexer->quote);
        lexer->quote = 0;
    } else if (*at == '\n' || *at == '\0') {
        token->kind = *at == '\n' ? TOKEN_LINE_END : TOKEN_END;
        end = at + (*at == '\n');
    } else if (lexer->box == 0 && (opens || is_one_of(*at, ")]}"))) {
        token->kind = opens ? TOKEN_OPEN : TOKEN_CLOSE;
        lexer->quote = (char)(opens && quotes ? closer_of(*at) : lexer->quote);
    } else {
        end = lex_symbols(at, token);
    }
    end = lexer->box != 0 && end > lexer->box_end ? lexer->box_end : end;
    token->length = (uint32_t)(end - at);
    lexer->at = end;
    if (lexer->box != 0 && end >= lexer->box_end) {
        nqi_lex_from(lexer, token);
    }
}

void nqi_lex(Lexer *lexer, Token *token) {
    const char *const at = lexer->at;
    const bool opens_list = (*at == '(' || *at == '[') && is_digit(at[1]) &&
                            at[2 + is_digit(at[2])] == ',' &&
                            is_digit(at[3 + is_digit(at[2]) + (at[3 + is_digit(at[2])] == ' ')]);
    if (lexer->box == 0 && lexer->quote == 0 &&
        (opens_list || is_one_of(*at, ")]\n"))) { /* the usual marks, with no gap */
        *token = (Token){at, 1,
                         .kind = (uint8_t)(opens_list    ? TOKEN_OPEN
                                           : *at == '\n' ? TOKEN_LINE_END
                                                         : TOKEN_CLOSE)};
        ++lexer->at;
    } else {
        lex_any(lexer, token);
    }
}

/* Returns the end of a number of one or two digits that is a whole field, or NULL. */
static ALWAYS_INLINE const char *lex_short(const char *text, Token *token, char gap) {
    const uint32_t first = (uint32_t)(text[0] - '0');
    if (first >= 10) {
        return NULL;
    }
    /* No branch could predict whether there is a second digit. */
    const uint32_t second = (uint32_t)(text[1] - '0');
    const uint32_t two = second < 10;
    const char *const end = text + 1 + two;
    *token = (Token){text, 1 + two, first + two * (9 * first + second), gap == ',', TOKEN_NUMBER,
                     gap,  0};
    return *end == ',' || *end == ' ' || is_one_of(*end, ")]\n") ? end : NULL;
}

uint32_t nqi_lex_short_numbers(Lexer *lexer, Token tokens[SHORT_RUN]) {
    const char *at = lexer->at;
    const char *end =
        lexer->box == 0 && is_one_of(at[-1], "([\n") ? lex_short(at, tokens, 0) : NULL;
    uint32_t count = end != NULL;
    at = end != NULL ? end : at;
    const char gap = *at;
    if (lexer->box == 0 && (gap == ',' || gap == ' ')) {
        const size_t width = gap == ',' && at[1] == ' ' ? 2 : 1;
        const char last = at[width - 1];
        while (count < SHORT_RUN && at[0] == gap && at[width - 1] == last &&
               (end = lex_short(at + width, tokens + count, gap)) != NULL) {
            at = end;
            ++count;
        }
    }
    lexer->at = at;
    return count;
}
