/* The rules that name squares: pairs of numbers, chess names and FEN. */
#include "read/parse.h"

#include "base/random.h"

enum { LONGEST_PERIOD = 3, LAST_RANK = 99 };

/* What stands between two numbers. */
typedef struct {
    uint64_t hash;
    uint32_t tokens;
    Keyword axis;
} Joint;

/* Reads up to the next value, and returns its place, or the end. */
static uint32_t read_joint(Span span, uint32_t i, Joint *joint) {
    *joint = (Joint){0};
    for (; i < span.count && !is_value(&span.tokens[i]); ++i, ++joint->tokens) {
        const Token *const token = &span.tokens[i];
        joint->hash = mix(joint->hash + (uint8_t)lower_case(*token->text) +
                          (token->kind == TOKEN_WORD ? 256 * token->length : 0));
        if (token->kind == TOKEN_WORD &&
            (token->value == WORD_ROW || token->value == WORD_COLUMN)) {
            joint->axis = (Keyword)token->value;
        }
    }
    if (joint->tokens == 0 && i < span.count) {
        joint->hash = (uint8_t)span.tokens[i].gap + 256 * (uint64_t)span.tokens[i].separators;
    }
    return i;
}

/* pairs := (words (ordinal words)? number joint number)+, all worded alike. With one mark between
 * all the numbers, as in 1-3-0-2, they are a tuple. */
static bool match_period(Span span, uint32_t period, Item *item) {
    Joint joints[LONGEST_PERIOD + 1] = {
        {0}}; /* before each number of the first pair, and the next */
    Joint joint;
    uint32_t seen = 0;
    uint32_t first = 0;
    bool holes = false;
    item->count = 0;
    for (uint32_t i = read_joint(span, 0, &joint); i < span.count;
         i = read_joint(span, i + 1, &joint), ++seen) {
        if (seen <= period) {
            joints[seen] = joint;
        } else if (joint.hash != joints[(seen - 1) % period + 1].hash) {
            return false;
        }
        first = seen == period - 2 ? i : first;
        holes |= span.tokens[i].kind == TOKEN_HOLE;
        if (seen % period >= period - 2) {
            item->numbers[item->count++] = number_of(&span.tokens[i]);
        }
    }
    const Joint inside = joints[period - 1];
    const bool uniform = seen > period && inside.hash == joints[period].hash;
    if (holes || seen == 0 ||
        (period == 3 && (span.tokens->kind != TOKEN_WORD || joints[1].tokens == 0))) {
        return false;
    }
    if (uniform) {
        item->kind = ITEM_NUMBERS;
        item->sure = true;
        return period == 2 && seen >= SMALLEST_SIZE && span.count == 2 * seen - 1 &&
               span.tokens[1].kind == TOKEN_SYMBOLS;
    }
    if (seen % period != 0 ||
        (seen > period && (seen < period * SMALLEST_SIZE
                               ? inside.tokens == 0
                               : inside.tokens == 0 && period == 2 && joints[period].tokens > 0))) {
        return false;
    }
    const Keyword lead = joints[period - 2].axis;
    for (uint32_t i = 0; (lead == WORD_COLUMN || inside.axis == WORD_ROW) && i < item->count;
         i += 2) {
        const uint32_t column = item->numbers[i];
        item->numbers[i] = item->numbers[i + 1];
        item->numbers[i + 1] = column;
    }
    item->kind = ITEM_PAIRS;
    item->label.count = first;
    item->pattern = inside.hash;
    item->sure = item->count > SMALLEST_SIZE ||
                 (lead != PLAIN_WORD && inside.axis != PLAIN_WORD && lead != inside.axis);
    return true;
}

bool nqi_match_pairs(Span span, Item *item) {
    if (match_period(span, 2, item) || match_period(span, 3, item)) {
        return true;
    }
    Keyword first = PLAIN_WORD; /* of a heading such as "col,row" */
    for (const Token *token = span.tokens; token != span.tokens + span.count; ++token) {
        if (is_long_word(token) && (token->value == WORD_ROW || token->value == WORD_COLUMN)) {
            item->first_axis =
                first != PLAIN_WORD && token->value != first ? first : item->first_axis;
            first = first != PLAIN_WORD ? first : (Keyword)token->value;
        }
    }
    return false;
}

/* chess := ("q"? letter rank)+ */
bool nqi_match_chess(Span span, Item *item) {
    uint32_t *const squares = item->numbers;
    uint32_t others = 0;
    item->count = 0;
    bool heading = true; /* as q1,q2,q3,q4 */
    for (uint32_t i = 0; i < span.count && others <= item->count / 2 + 1;) {
        const Span field = field_at(span, i);
        const Token *const word = field.tokens;
        const uint32_t file =
            word->length > 0 ? (uint32_t)(lower_case(word->text[word->length - 1]) - 'a') : 0;
        i += field.count;
        if (field.count != 2 || word->kind != TOKEN_WORD ||
            word->length != 1 + (uint32_t)(word->length > 1 && lower_case(*word->text) == 'q') ||
            file >= 26 || word[1].kind != TOKEN_NUMBER || word[1].value > LAST_RANK ||
            (*word[1].text == '0' && (word[1].length > 1 || span.count == 2))) {
            others += word == span.tokens && is_long_word(word) ? span.count : 1; /* a label */
            continue;
        }
        heading &= item->count == 0 ||
                   (file == squares[1] && word[1].value == squares[item->count - 2] + 1 &&
                    (word->separators > 0 || 2 * file >= span.count));
        squares[item->count++] = word[1].value;
        squares[item->count++] = file;
    }
    item->kind = heading && item->count > 2 ? ITEM_PROSE : others > 0 ? ITEM_BROKEN : ITEM_CHESS;
    item->sure = item->count > 2 && item->kind != ITEM_PROSE;
    return others == 0 ? item->count > 0 : item->count > 2 * others;
}

/* fen := rank ("/" rank)* ("w" | "b") ...; a part after the first starts with its slash */
bool nqi_match_fen(Span span, Item *item) {
    const Span field = span.count > 0 ? field_at(span, 0) : span;
    const Token *const after = span.tokens + field.count;
    if (field.count == 0 ||
        (field.count < span.count && !nqi_spells(after, "w") && !nqi_spells(after, "b"))) {
        return false;
    }
    const char *at = span.tokens->text + (*span.tokens->text == '/');
    const char *const end = end_of(field);
    size_t strays = 0;
    bool gaps = false;
    bool ragged = false;
    item->count = item->ranks = 0;
    for (; at <= end; ++at, ++item->ranks) {
        uint64_t column = 0;
        while (at < end && *at != '/') {
            uint64_t gap = 1;
            if (*at != '0' && scan_number(&at, &gap)) {
                gaps = true;
            } else if (lower_case(*at++) == 'q') {
                item->numbers[item->count++] = item->ranks;
                item->numbers[item->count++] = (uint32_t)column;
            } else {
                ++strays;
            }
            column = gap < TOO_LARGE - column ? column + gap : TOO_LARGE;
        }
        ragged |= item->ranks > 0 && column != item->width;
        item->width = (uint32_t)column;
    }
    const bool square = !ragged && item->width == item->ranks;
    item->kind = ITEM_FEN;
    item->width = ragged || strays > 0 ? 0 : item->width;
    item->sure = item->ranks >= SMALLEST_SIZE || (item->count > 0 && item->ranks > 1);
    return gaps && (strays == 0 ? item->count > 0 || square || item->sure
                                : item->sure && strays < item->ranks + (size_t)item->count);
}
