#include "read/text/text.h"

enum {
    LONGEST_DELIMITER = 400,
    MOST_LETTERS = 80, /* in a delimiter */
    SHORTEST_DATE = sizeof "2026-1-25" - 1,
    SHORTEST_TIME = sizeof "0:00:00" - 1,
};

bool nqi_is_word(const char *at, const char *end, const char *words) {
    for (; *words != '\0'; ++words) {
        const char *c = at;
        for (; c < end && lower_case(*c) == *words && *words != ' '; ++c) {
            ++words;
        }
        if (c == end && *words == ' ') {
            return true;
        }
        while (*words != ' ') {
            ++words;
        }
    }
    return false;
}

/* The end of three numbers with one mark between, as 2026-12-25, 10:31:40 or 5.4.1; or NULL. */
static const char *end_of_figure(const char *start, const char *at) {
    const char mark = *at;
    uint32_t parts = 1;
    for (; parts <= 3 && *at == mark && is_digit(at[1]); ++parts) {
        at = skip_digits(at + 1);
    }
    const bool is_long = mark == '.' || at - start >= (mark == '-' ? SHORTEST_DATE : SHORTEST_TIME);
    return parts == 3 && is_long && start[-1] != mark ? at : NULL;
}

static uint32_t with_digit(uint32_t number, char digit) {
    return number < TOO_LARGE / 10 ? 10 * number + (uint32_t)(digit - '0') : TOO_LARGE;
}

/* fraction := ("." digits)? ("e+0" digit)? */
static void lex_fraction(Value *value) {
    const char *digits = value->end + (*value->end == '.');
    const char *const end = skip_digits(digits);
    const bool scaled =
        lower_case(end[0]) == 'e' && end[1] == '+' && end[2] == '0' && is_digit(end[3]);
    for (int shift = scaled ? end[3] - '0' : 0; shift > 0; --shift) {
        value->number = with_digit(value->number, (char)(digits < end ? *digits++ : '0'));
    }
    if (digits + strspn(digits, "0") < end) {
        value->kind = FRACTION;
        value->number = NOT_WHOLE;
    }
    value->end = scaled ? end + 4 : end;
}

static bool starts_number(const char *at) {
    return is_digit(*at) ||
           (*at == '-' && is_digit(at[1]) && !is_alphanumeric(at[-1]) && !is_closer(at[-1]));
}

/* number := "-"? digits fraction? */
static ALWAYS_INLINE void lex_number(const char *at, Value *value) {
    const bool negative = *at == '-';
    at += negative;
    const uint64_t number = scan_digits(&at);
    value->kind = WHOLE;
    value->number = number < TOO_LARGE ? (uint32_t)number : TOO_LARGE;
    value->end = at;
    if (is_one_of(*at, "-./:") && is_digit(at[1])) {
        const char *const figure = end_of_figure(value->text, at);
        if (figure != NULL) {
            *value = (Value){{0}, value->text, figure, NO_NUMBER, FIGURE};
        } else if (*at == '.') {
            lex_fraction(value);
        }
    } else if (lower_case(*at) == 'e') {
        lex_fraction(value);
    }
    value->number =
        negative && value->kind == WHOLE && value->number > 0 ? NEGATIVE : value->number;
}

/* hole := "NaN" | "None" | ... | "#"? "N/A" | "?"
 * Returns its end, or NULL. After a word, a question mark is no hole. */
static ALWAYS_INLINE const char *end_of_hole(const char *at) {
    const char *const word = at + (*at == '#');
    if (!is_one_of(*word | ' ', "niu")) {
        return *at == '?' && !(is_letter(at[-1]) && is_letter(at[-2])) ? at + 1 : NULL;
    }
    const char *const end = word[1] == '/' ? skip_letters(word + 2) : skip_letters(word);
    return nqi_is_word(word, end, "nan none null nil na n/a inf undefined ") ? end : NULL;
}

/* field := number | hole | "Q"? letter, if `lettered` | word | any other character
 * The last two are no values. The name of a call may end in digits: "int64(". */
static ALWAYS_INLINE void lex_field(const char *at, bool lettered, Value *value) {
    value->text = at;
    if (starts_number(at)) {
        lex_number(at, value);
        return;
    }
    const char *const hole = end_of_hole(at);
    value->kind = hole != NULL ? HOLE : NO_VALUE;
    value->number = NO_NUMBER;
    value->end = hole != NULL ? hole : is_letter(*at) ? skip_letters(at) : at + 1;
    if (hole != NULL || !is_letter(*at)) {
        return;
    }
    const ptrdiff_t length = value->end - at;
    if (lettered && length == 1 + (length > 1 && lower_case(*at) == 'q')) {
        value->kind = LETTER;
        value->number = (uint32_t)(uint8_t)lower_case(value->end[-1]) - 'a';
    } else if (length > 2 && *skip_digits(value->end) == '(') {
        value->end = skip_digits(value->end);
    }
}

void nqi_lex_field(const char *at, Value *value) { lex_field(at, false, value); }

void nqi_next_value(const char *at, bool lettered, Value *value) {
    const char *const start = at;
    Delimiter delimiter = {0};
    for (ptrdiff_t letters = 0;
         *at != '\0' && at - start < LONGEST_DELIMITER && letters < MOST_LETTERS;) {
        if (is_space(*at)) {
            delimiter.line_ends += *at++ == '\n';
            continue;
        }
        lex_field(at, lettered, value);
        if (value->kind != NO_VALUE) {
            value->delimiter = delimiter;
            return;
        }
        delimiter.depth += delimiter.line_ends == 0 ? is_opener(*at) - is_closer(*at) : 0;
        letters += is_letter(*at) ? value->end - at : 0;
        delimiter.has_letter = letters > 0;
        for (; at < value->end; ++at) {
            delimiter.hash = 131 * delimiter.hash + (uint8_t)lower_case(*at);
        }
    }
    *value = (Value){delimiter, at, at, NO_NUMBER, NO_VALUE};
}

LineContents nqi_line_contents(const char *at, uint32_t most) {
    LineContents contents = {.counts = true};
    uint32_t numbers[3] = {0}; /* the first, the second and the latest */
    uint32_t period = 0;       /* after which they start again */
    char letter = 0;
    const char *const start = at;
    for (Value value = {0}; !ends_line(*at) && at - start < LONGEST_PROSE; at = value.end) {
        nqi_lex_field(at, &value);
        const bool in_gap = is_space(*at) || is_separator(*at);
        contents.fields += !in_gap && (at == start || is_space(at[-1]) || is_separator(at[-1]));
        const bool is_word = value.kind == NO_VALUE && value.end > at + 1;
        contents.words +=
            value.kind == FIGURE || (is_word && !nqi_is_word(at, value.end, "true false "));
        if (is_letter(*at) && value.end == at + 1) {
            contents.letters_differ |= contents.letters++ > 0 && lower_case(*at) != letter;
            letter = lower_case(*at);
        }
        if (value.kind == NO_VALUE || value.kind == FIGURE) {
            continue;
        }
        if (contents.values < 2) {
            numbers[contents.values] = value.number;
        } else if (value.number - numbers[2] != numbers[1] - numbers[0]) {
            period = period != 0 ? period : contents.values;
            contents.counts &=
                period > 3 && contents.values % period == 0 && value.number == numbers[0];
        }
        numbers[2] = value.number;
        ++contents.values;
        contents.plain += value.number <= most && value.end == skip_digits(at);
        contents.negative += value.number == NEGATIVE;
        contents.fitting +=
            value.kind == HOLE ||
            (value.kind == FRACTION ? *at != '0' || contents.values > 2
                                    : value.number <= most || value.number == NEGATIVE);
    }
    contents.counts &= contents.values >= 3 && (period == 0 || contents.values % period == 0) &&
                       are_counting(numbers[0], numbers[1], 2 * numbers[1] - numbers[0]);
    return contents;
}

Quote nqi_quote(const char *at) {
    Quote quote = {{0}};
    size_t length = 0;
    for (at = skip_blanks(at); !ends_line(*at) && length + 4 < sizeof quote.text; ++at) {
        quote.text[length++] = (char)(*at == '\t' ? ' ' : *at >= ' ' && *at <= '~' ? *at : '?');
    }
    while (length > 0 && quote.text[length - 1] == ' ') {
        quote.text[--length] = '\0';
    }
    if (!ends_line(*skip_blanks(at))) {
        memcpy(quote.text + length, "...", 4);
    }
    return quote;
}

/* atom := word "(" digits ")" "."? Returns the place after it and its blanks, or NULL. */
static const char *skip_atom(const char *at) {
    const char *const opener = skip_letters(at);
    const char *const closer = opener > at && *opener == '(' ? skip_digits(opener + 1) : at;
    return closer > opener + 1 && *closer == ')' ? skip_blanks(closer + 1 + (closer[1] == '.'))
                                                 : NULL;
}

/* A call's bracket does not, nor one that is nested deeper than any form. */
static bool opens_list(const char *at) {
    const bool is_call = *at == '(' && is_alphanumeric(at[-1]);
    return is_opener(*at) && !is_call && strncmp(at, "[[[[[", 5) != 0;
}

const char *nqi_next_start(const char *at) {
    const char *const start = at;
    while (skip_atom(at) != NULL) {
        at = skip_atom(at);
    }
    if (at > start && !ends_line(*at)) {
        return at;
    }
    at += !ends_line(*at);
    while (!ends_line(*at) && !opens_list(at)) {
        ++at;
    }
    return at + (*at == '\n');
}

bool nqi_is_data(const char *at) {
    const LineContents line = nqi_line_contents(at, TOO_LARGE);
    uint32_t queens = 0;
    uint32_t symbols = 0;
    for (; !ends_line(*at); ++at) {
        queens += lower_case(*at) == 'q' && !is_letter(at[-1]) && !is_letter(at[1]);
        symbols += !is_alphanumeric(*at) && !is_space(*at);
    }
    const bool is_like_row = queens > 0 && symbols >= 3 && line.words == 0;
    return is_like_row || (line.values >= 4 && line.values > 2 * line.words);
}
