/* item := label? (numbers | fen | chess | several | cells | pairs), or else broken or prose */
#include "read/parse.h"

#include "base/bits.h"

enum { MOST_LABELS = 6 };

bool nqi_is_digit_string(const Token *token) {
    uint64_t digits = 0;
    if (token->length < SMALLEST_SIZE || token->length > LONGEST_DIGITS ||
        !is_spelled_with(token, "0123456789")) {
        return false;
    }
    for (uint32_t i = 0; i < token->length; ++i) {
        digits |= bit((uint32_t)(token->text[i] - '0'));
    }
    return digits == low_bits(token->length) << (~digits & 1);
}

/* Whether the numbers are likely one, as in 1,234,567, or a date. */
static bool is_figure(Span span) {
    bool thousands = span.tokens->length <= 3 && *span.tokens->text != '0';
    bool year = false;
    for (uint32_t i = 0; i < span.count && span.count <= 7; ++i) {
        const Token *const token = &span.tokens[i];
        thousands &= i == 0 || (token->length == 3 && token->text[-1] == ',');
        year |= span.count == 3 && token->value / 100 == 20;
    }
    return span.count <= 7 && (thousands || year);
}

/* As in "[1] 2 4 1 3" and "1. 2 4 1 3". */
static bool starts_with_ordinal(Span span) {
    const Token *const first = span.tokens;
    return span.count > 2 && ((first[0].boxed != 0 && first[1].boxed == 0) ||
                              (first[0].text[first[0].length - 1] == '.' &&
                               memchr(first[1].text, '.', first[1].length) == NULL));
}

/* numbers := number (gap number)*, with no empty field */
static bool match_numbers(Span span, Item *item) {
    uint32_t *const numbers = item->numbers;
    uint32_t zeros = 0;
    for (uint32_t i = 0; i < span.count; ++i) {
        const Token *const token = &span.tokens[i];
        if (token->kind != TOKEN_NUMBER ||
            (i > 0 && (token->gap == 0 || (token->separators > 1 && token->gap != '\t')))) {
            return false;
        }
        numbers[i] = number_of(token);
        zeros += numbers[i] <= 1 || *token->text == '-';
    }
    const Token *const first = span.tokens;
    if (span.count == 0 || starts_with_ordinal(span)) {
        return false;
    }
    if (span.count >= 2 * SMALLEST_SIZE && first[1].gap != first[2].gap &&
        nqi_match_pairs(span, item)) {
        return true; /* 0,1 1,3 2,0 3,2 */
    }
    item->plain = true;
    if (zeros < 3 || !nqi_match_cells(span, item)) {
        item->kind = span.count == 1 ? ITEM_LONE : span.count == 2 ? ITEM_PAIRS : ITEM_NUMBERS;
        item->count = span.count;
        item->sure = span.count > 1 && !is_figure(span);
    }
    return true;
}

static bool is_whole(Span field, uint32_t fields, Item probe) {
    const Token *const token = field.tokens;
    if (end_of(field) - token->text < SMALLEST_SIZE) {
        return false;
    }
    if (field.count == 1 && token->kind <= TOKEN_FIGURE) {
        return nqi_is_digit_string(token) ||
               (is_spelled_with(token, "01") && fields >= token->length);
    }
    return (token->kind != TOKEN_WORD || token->value == PLAIN_WORD) &&
           (nqi_match_fen(field, &probe) || nqi_match_cells(field, &probe));
}

/* several := field field+, most of them a row, a digit string or a position; but not a pair */
static bool match_several(Span span, Item *item) {
    uint32_t fields = 0;
    uint32_t whole = 0;
    for (uint32_t i = 0; i < span.count && fields <= 2 * whole + 1; ++fields) {
        const Span field = field_at(span, i);
        whole += field.count < span.count && is_whole(field, span.count, *item);
        i += field.count;
    }
    item->kind = ITEM_SEVERAL;
    return 2 * whole > fields &&
           (span.count > 2 || span.tokens->kind != TOKEN_NUMBER || span.tokens->boxed != 0);
}

static bool match_data(Span span, Item *item) {
    item->data = span;
    if (span.count > 1 && span.tokens->length >= SMALLEST_SIZE && match_several(span, item)) {
        return true;
    }
    if (span.count == 1 && span.tokens->kind == TOKEN_HOLE) {
        return false;
    }
    if (span.count == 3 && is_value(span.tokens) && is_value(span.tokens + 2) &&
        span.tokens[1].kind == TOKEN_SYMBOLS && *span.tokens[1].text != '#') {
        return nqi_match_pairs(span, item); /* "2/2" is no position, and "0 . 1" no row */
    }
    return match_numbers(span, item) || nqi_match_fen(span, item) || nqi_match_chess(span, item) ||
           nqi_match_cells(span, item) || match_several(span, item) || nqi_match_pairs(span, item);
}

/* Whether three or more tokens are values, and outnumber the words; but a year makes a date. */
static bool is_mostly_numbers(Span span) {
    uint32_t values = 0;
    uint32_t words = 0;
    bool year = false;
    for (const Token *token = span.tokens; token != span.tokens + span.count; ++token) {
        values += is_plain_value(span, token);
        words += (token->kind == TOKEN_WORD && (token->length > 1 || token[1].gap != 0)) ||
                 token->kind == TOKEN_FIGURE;
        year |= token->kind == TOKEN_NUMBER && token->value / 100 == 20;
    }
    return values >= 3 && values > words && !(year && values <= 6 && words > 0);
}

/* Takes the first `length` tokens as the label, if they can be one and the rest is data. */
static bool match_labelled(Span span, uint32_t length, Item *item) {
    const Span label = part_of(span, 0, length);
    for (uint32_t i = 0; i < length; ++i) {
        if (span.tokens[i].kind == TOKEN_HOLE) {
            return false;
        }
    }
    if (length == 0 || length == span.count || is_mostly_numbers(label) ||
        !match_data(part_of(span, length, span.count), item)) {
        return false;
    }
    item->label.count = length;
    item->sure &= item->count > 2 || item->kind == ITEM_CELLS;
    return true;
}

/* label := anything up to a colon or the like | words | all that stands before the last numbers */
static bool match_with_label(Span span, Item *item) {
    const Token *const tokens = span.tokens;
    uint32_t words = 0;
    while (words < span.count && is_long_word(&tokens[words])) {
        ++words;
    }
    for (uint32_t i = 0, tries = 0; i < span.count && tries < MOST_LABELS; ++i) {
        tries += ends_label(&tokens[i]);
        if (ends_label(&tokens[i]) && match_labelled(span, i + 1, item)) {
            return true;
        }
    }
    uint32_t first = span.count;
    while (first > 1 && tokens[first - 1].kind == TOKEN_NUMBER && tokens[first - 1].gap != 0) {
        --first;
    }
    return match_labelled(span, words, item) ||
           ((first > 1 || tokens->kind != TOKEN_NUMBER || starts_with_ordinal(span)) &&
            match_labelled(span, first, item));
}

static void reset(Item *item, Span span) {
    item->label = (Span){.tokens = span.tokens};
    item->data = span;
    item->count = 0;
    item->pattern = 0;
    item->plain = item->sure = false;
}

/* What match_numbers() makes of the usual tuple, with less to test. */
static bool match_short_run(const Token *tokens, uint32_t count, Item *item) {
    uint32_t *const numbers = item->numbers;
    uint32_t zeros = 0;
    for (uint32_t i = 0; i < count; ++i) {
        numbers[i] = tokens[i].value;
        zeros += numbers[i] <= 1;
    }
    item->kind = ITEM_NUMBERS;
    item->label.tokens = item->data.tokens = tokens;
    item->label.count = 0;
    item->count = item->data.count = count;
    item->pattern = 0;
    item->plain = item->sure = true;
    return count > 2 && zeros < 3;
}

void nqi_parse(const Phrase *phrase, Item *item) {
    if (phrase->is_short_run && match_short_run(phrase->span.tokens, phrase->span.count, item)) {
        return;
    }
    Span span = phrase->span;
    while (span.count > 1 && is_long_word(&span.tokens[span.count - 1]) &&
           span.tokens[span.count - 1].value == PLAIN_WORD &&
           is_one_of(span.tokens[span.count - 1].boxed, "([") &&
           span.tokens[span.count - 2].boxed == 0) {
        --span.count; /* a remark, as in "1 3 0 2 (valid)" */
    }
    reset(item, span);
    item->first_axis = PLAIN_WORD;
    if (match_data(span, item)) {
        item->sure |= item->kind == ITEM_PAIRS && item->label.count > 0 && is_mostly_numbers(span);
        return;
    }
    /* What a label leaves of a damaged list is no pair or count. */
    if (match_with_label(span, item) &&
        (item->count > 2 || item->kind >= ITEM_FEN || !is_mostly_numbers(span))) {
        return;
    }
    reset(item, span);
    item->kind = is_mostly_numbers(span)                    ? ITEM_BROKEN
                 : span.count == 1 && is_value(span.tokens) ? ITEM_LONE
                                                            : ITEM_PROSE;
    item->sure = item->kind == ITEM_BROKEN;
}
