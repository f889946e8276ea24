/* cells := coordinate? (cell (gap cell)* | cells run together) coordinate? */
#include "read/parse.h"

#include "base/bits.h"

enum {
    MOST_SYMBOLS = 6, /* a queen, two free cells, a blocked one, and two coordinates */
    LETTER_COORDINATES = 1 << 30
};

static const char USUAL_CELLS[] = " .-_0#*qxo1?";

static bool is_truth(const Token *token) {
    return token->kind == TOKEN_WORD && (token->value == WORD_TRUE || token->value == WORD_FALSE);
}

/* Whether a field is one cell, whatever its length. Among others, that is so for __ and Q1. */
static bool is_one_cell(Span field, uint32_t tokens_in_all) {
    const Token *const token = field.tokens;
    const bool is_short = tokens_in_all - field.count >= 3 && end_of(field) - token->text <= 3;
    if (field.count > 1) {
        return is_short && field.count == 2 && nqi_spells(token, "q") &&
               token[1].kind == TOKEN_NUMBER;
    }
    if (token->kind == TOKEN_NUMBER || token->kind == TOKEN_HOLE) {
        return tokens_in_all > 1;
    }
    return !ends_label(token) &&
           (token->length <= 1 || is_truth(token) ||
            (is_short && memcmp(token->text, token->text + 1, token->length - 1) == 0));
}

static char cell_of(const Token *token) {
    switch (token->kind) {
    case TOKEN_NUMBER:
        return "012-"[*token->text == '-' ? 3 : token->value < 2 ? token->value : 2];
    case TOKEN_HOLE:
        return HOLE_CELL;
    case TOKEN_BLANK:
        return BLANK_CELL;
    default:
        return (char)(is_truth(token) ? '0' + (token->value == WORD_TRUE)
                                      : lower_case(*token->text));
    }
}

static uint32_t coordinate_of(Span field) {
    const Token *const token = field.tokens;
    return field.count > 1 ? NO_COORDINATE
           : token->kind == TOKEN_WORD && token->length == 1
               ? LETTER_COORDINATES + (uint32_t)(uint8_t)lower_case(*token->text)
               : number_of(token);
}

/* The empty fields in the gap before a token. At either end of a line, a bar is only the frame. */
static void add_blanks(Item *item, const Token *token, bool at_end) {
    const uint32_t blanks =
        token->separators - (token->separators > 0 && (!at_end || token->gap == '|'));
    memset(item->cells + item->count, BLANK_CELL, blanks);
    item->count += blanks;
}

/* Letters that run together are cells only if they are the usual ones, or one letter fills most. */
static bool add_run(Item *item, Span field) {
    for (const Token *token = field.tokens; token != field.tokens + field.count; ++token) {
        uint64_t letters = 0;
        for (uint32_t i = 0; i < (token->kind == TOKEN_HOLE ? 1 : token->length); ++i) {
            const char cell =
                (char)(token->kind == TOKEN_HOLE ? HOLE_CELL : lower_case(token->text[i]));
            letters |= token->kind == TOKEN_WORD && cell != 'q' ? bit((uint8_t)cell % 64) : 0;
            item->cells[item->count++] = cell;
        }
        if (token->kind == TOKEN_FIGURE || ends_label(token) || *token->text == '%' ||
            bit_count(letters) > (token->length < SMALLEST_SIZE ? 1 : 2)) {
            return false;
        }
    }
    /* "10x10" is a size. */
    return field.count != 3 || field.tokens[0].value == 0 || field.tokens[0].kind != TOKEN_NUMBER ||
           field.tokens[2].kind != TOKEN_NUMBER || field.tokens[1].kind != TOKEN_WORD;
}

/* A row has few different symbols, and mostly free squares. "1-3-0-2" has too many digits. */
static bool looks_like_row(const Item *item) {
    uint64_t seen[4] = {0};
    uint32_t symbols = 0;
    uint32_t fillers = 0;
    bool usual = true;
    bool large = false;
    for (uint32_t i = 0; i < item->count; ++i) {
        const char cell = item->cells[i];
        symbols += !has_bit(seen, (uint8_t)cell);
        usual = usual && (has_bit(seen, (uint8_t)cell) || is_one_of(cell, USUAL_CELLS));
        set_bit(seen, (uint8_t)cell);
        large |= cell >= '2' && cell <= '9';
        fillers += !(cell >= '1' && cell <= '9') && cell != HOLE_CELL;
    }
    const uint32_t digits = bit_count(seen[0] >> '0' & low_bits(10));
    return usual ||
           (item->count >= SMALLEST_SIZE && symbols <= MOST_SYMBOLS && symbols < item->count &&
            digits < SMALLEST_SIZE && (!large || (fillers >= 3 && 2 * fillers >= item->count)));
}

/* rule := a run of - + = and :, that is not one symbol over and over, nor a row with one + */
static bool is_rule(Span span) {
    uint32_t marks = 0;
    uint32_t others = 0;
    for (const Token *token = span.tokens; token != span.tokens + span.count; ++token) {
        for (uint32_t i = 0; i < token->length; ++i) {
            if (!is_one_of(token->text[i], "-+=:")) {
                return false;
            }
            marks += token->text[i] == '-' && token->length > 1;
            others += token->text[i] == '-' ? 0 : token->text[i] == '+' ? 1 : 2;
        }
    }
    return (marks > 0 && span.count > 1) ||
           (others >= 2 && (field_at(span, 0).count == span.count));
}

bool nqi_match_cells(Span span, Item *item) {
    item->kind = is_rule(span) ? ITEM_RULE : ITEM_CELLS;
    item->count = 0;
    item->edges[0] = item->edges[1] = NO_COORDINATE;
    uint32_t runs = 0;
    uint32_t fields = 0;
    for (uint32_t i = 0; i < span.count && item->kind == ITEM_CELLS; ++fields) {
        const Span field = field_at(span, i);
        if (i > 0 || span.is_line) {
            add_blanks(item, field.tokens, i == 0);
        }
        item->edges[i > 0] = coordinate_of(field);
        i += field.count;
        if (is_one_cell(field, span.count)) {
            item->cells[item->count++] = cell_of(field.tokens);
        } else if (++runs > 1 || !add_run(item, field)) {
            return false;
        }
    }
    if (span.is_line && item->kind == ITEM_CELLS) {
        const Token *const end = span.tokens + span.count;
        add_blanks(item, end, fields > 0);
        for (int more = fields == 0 && end->separators > 0 && end->gap != '|' ? 2 : 0; more > 0;
             --more) {
            item->cells[item->count++] = BLANK_CELL;
        }
    }
    const uint32_t coordinates =
        (uint32_t)(item->edges[0] != NO_COORDINATE) + (item->edges[1] != NO_COORDINATE);
    item->sure = runs == 0 && fields > 1;
    return item->kind == ITEM_RULE ||
           (item->count > 0 && (runs == 0 || fields <= 1 + coordinates) && looks_like_row(item));
}

bool nqi_is_mostly_cells(Span span) {
    uint32_t cells = 0;
    uint32_t others = 0;
    uint32_t lone_cells = 0;
    for (const Token *token = span.tokens; token != span.tokens + span.count; ++token) {
        lone_cells += token->length == 1 && is_one_of(lower_case(*token->text), ".-_0*#q");
        for (uint32_t i = 0; i < token->length; ++i) {
            const bool cell =
                token->kind != TOKEN_FIGURE && is_one_of(lower_case(token->text[i]), ".-_0*#q");
            cells += cell;
            others += !cell;
        }
        if (token->gap != 0 && token != span.tokens && token[-1].kind == TOKEN_SYMBOLS &&
            token[-1].length > 1) {
            return false; /* "---- Board 1 ----" */
        }
    }
    return (cells > 1 && cells >= others) || (lone_cells >= 3 && 2 * lone_cells > span.count);
}
