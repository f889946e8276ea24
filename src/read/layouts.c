#include "read/layouts.h"

static void add_char(Sketch *sketch, char c) {
    if (sketch->length + 1 < sizeof sketch->text) {
        sketch->text[sketch->length++] = c;
        sketch->text[sketch->length] = '\0';
    }
}

static void add_tokens(Sketch *sketch, Span span) {
    for (const Token *token = span.tokens;
         token != span.tokens + span.count && sketch->length + 1 < sizeof sketch->text; ++token) {
        if (is_one_of(token->boxed, "([{") && (is_value(token) || token->kind == TOKEN_BLANK)) {
            add_char(sketch, token->boxed);
            add_char(sketch, ' ');
        }
        if (token->kind == TOKEN_WORD) {
            for (uint32_t i = 0; i < token->length; ++i) {
                add_char(sketch, lower_case(token->text[i]));
            }
        } else if (token->kind != TOKEN_BLANK) {
            add_char(sketch, (char)(is_value(token)               ? '9'
                                    : token->kind == TOKEN_FIGURE ? '8'
                                                                  : *token->text));
        }
        add_char(sketch, ' ');
    }
}

static void measure(Sketch *sketch, Span span, const Item *item) {
    const Token *const last = &span.tokens[span.count - 1];
    ++sketch->phrases;
    sketch->mostly_cells = item->kind == ITEM_PROSE && nqi_is_mostly_cells(span);
    for (const Token *token = span.tokens; token <= last; ++token) {
        sketch->fields += token == span.tokens || token->gap != 0;
        sketch->values += is_plain_value(span, token);
        sketch->words += is_long_word(token);
    }
    sketch->width =
        item->kind == ITEM_CELLS ? item->count : (uint32_t)(end_of(span) - span.tokens->text);
    sketch->number = span.tokens->kind == TOKEN_WORD || is_spelled_with(span.tokens, "-01")
                         ? 0
                         : number_of(span.tokens);
}

void nqi_sketch(Sketch *sketch, const Phrase *phrase, const Item *item, bool solution) {
    const Span span = phrase->span;
    if (item != NULL && span.count > 0) {
        const uint32_t label = item->label.count;
        if (label > 0) {
            add_tokens(sketch, item->label);
        }
        sketch->label = sketch->length;
        sketch->kind = item->kind;
        sketch->pattern = item->pattern;
        if (!solution || item->kind == ITEM_CELLS) {
            add_tokens(sketch, part_of(span, label, solution ? label + 1 : span.count));
        }
        if (!solution) {
            measure(sketch, span, item);
            nqi_quote(&sketch->quote, span);
        }
    } else if (item == NULL && phrase->ending == AT_OPEN &&
               is_one_of(*span.tokens[span.count].text, "([{")) {
        add_char(sketch, *span.tokens[span.count].text);
        add_char(sketch, ' ');
    }
}

static size_t known_count(const Layouts *layouts) {
    return layouts->known_count < KNOWN_LAYOUTS ? (size_t)layouts->known_count : KNOWN_LAYOUTS;
}

/* Most labels are a bracket or nothing, which is not worth a call. */
static bool is_same(const char *a, const char *b, size_t length) {
    return length == 0 || (length == 2 ? *a == *b : memcmp(a, b, length) == 0);
}

void nqi_learn_layout(Layouts *layouts, const Sketch *solution) {
    for (const Sketch *known = layouts->known; known != layouts->known + known_count(layouts);
         ++known) {
        if (known->kind == solution->kind && known->pattern == solution->pattern &&
            known->length == solution->length &&
            is_same(known->text, solution->text, known->length)) {
            return;
        }
    }
    layouts->known[layouts->known_count++ % KNOWN_LAYOUTS] = *solution;
}

/* The length of the label's words: up to its last colon or the like, or else all of it. 0 if it
 * has no letter. */
static size_t worded_length(const Sketch *known) {
    size_t length = 0;
    bool worded = false;
    for (size_t i = 0; i < known->label; ++i) {
        worded |= is_letter(known->text[i]);
        length = worded && is_one_of(known->text[i], ":=") ? i + 1 : length;
    }
    return !worded ? 0 : length > 0 ? length : known->label;
}

/* As "2 foo bar 1" is, but "4 queens, 2 solutions" is not. */
static bool is_half_numbers(const Sketch *line, size_t start) {
    const bool at_both_ends = line->text[start] == '9' && line->text[line->length - 2] == '9';
    return 2 * line->values >= line->fields &&
           (line->words == 0 || at_both_ends ||
            (line->text[start] == '9' && line->words < line->values));
}

static bool resembles(const Sketch *known, const Sketch *line, uint32_t size) {
    const size_t worded = worded_length(known);
    if (strncmp(line->text, known->text, worded > 0 ? worded : known->label) != 0) {
        return false;
    }
    if (worded > 0) { /* after "Solution", "count: 92" is prose */
        return !is_letter(known->text[worded - 2]) || !is_letter(line->text[worded]);
    }
    const bool marked = strcspn(known->text, "([{9") < known->label;
    switch (known->kind) {
    case ITEM_LONE:
        return size >= SMALLEST_SIZE && line->fields == 1 && line->text[known->label] == '9' &&
               (line->width + 1 >= size || line->number == TOO_LARGE) &&
               (line->kind != ITEM_LONE || line->width <= size + 1);
    case ITEM_NUMBERS:
        return (marked && line->words == 0) ||
               (line->fields == size && (marked || is_half_numbers(line, known->label)));
    case ITEM_CELLS: /* a board that loses a row is cut short, but this may be all of one */
        return (marked && line->words == 0) ||
               (line->mostly_cells && size >= SMALLEST_SIZE && line->width / size >= size);
    default:
        return (marked && line->words == 0) ||
               (line->kind == known->kind && line->pattern == known->pattern &&
                line->label == known->label);
    }
}

bool nqi_resembles_solution(const Layouts *layouts, const Sketch *line, uint32_t size) {
    const bool has_n_digits = line->kind == ITEM_LONE && line->length == 2 &&
                              is_digit(*line->quote.text) && size >= SMALLEST_SIZE &&
                              line->width == size;
    bool found =
        has_n_digits || (line->phrases > 1 && line->values >= SMALLEST_SIZE && line->words == 0);
    for (size_t i = 0; !found && i < known_count(layouts); ++i) {
        found = resembles(&layouts->known[i], line, size);
    }
    return found;
}

static bool starts(const Sketch *known, const Sketch *line, uint32_t size) {
    const size_t length = line->length - (line->length > 0); /* its last word may be cut too */
    if (length < known->label) {
        return length > 0 && strncmp(line->text, known->text, length) == 0;
    }
    if (strncmp(line->text, known->text, known->label) != 0 || line->kind == ITEM_RULE) {
        return false;
    }
    const char first = line->text[known->label];
    if (known->kind == ITEM_CELLS && first != '9') {
        const bool rule =
            line->kind == ITEM_CELLS && line->width >= size && is_one_of(first, "-_#*~");
        return !rule && first != '8' &&
               (line->words == 0 ||
                (line->values == 0 &&
                 strncmp(line->text, known->text,
                         length < known->length ? length : known->length) == 0));
    }
    if (known->kind == ITEM_CELLS && known->text[known->label] != '9') {
        return false;
    }
    return line->words == 0 && line->fields <= size &&
           (known->kind >= ITEM_CHESS || first == '9') &&
           (line->number <= size || (known->kind == ITEM_LONE && line->kind == ITEM_LONE));
}

bool nqi_starts_solution(const Layouts *layouts, const Sketch *line, uint32_t size) {
    bool found = false;
    for (size_t i = 0; !found && i < known_count(layouts); ++i) {
        found = starts(&layouts->known[i], line, size);
    }
    return found;
}
