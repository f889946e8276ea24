#include "read/text/text.h"

enum { LONGEST_BOX = 24, LETTER_COORDINATES = 1 << 30, WORD = 0 };

static bool is_quote(char c) { return c == '"' || c == '\''; }

static bool ends_field(char c) {
    return is_space(c) || c == '\0' || is_separator(c) || is_opener(c) || is_closer(c) ||
           is_quote(c);
}

static char glyph_of(char c) { return (char)(c > '1' && c <= '9' ? '2' : lower_case(c)); }

/* Two different letters in a row make a word. But "BQ" is a black queen. */
static bool has_word(const char *at, const char *end) {
    for (const char *c = at + 1; c < end; ++c) {
        if (is_letter(c[-1]) && is_letter(*c) && c[-1] != *c) {
            return end - at > 2 || lower_case(*c) != 'q';
        }
    }
    return false;
}

/* The character that stands out in a shaded cell, such as /Q/ or ###. */
static char mark_in(const char *at, const char *end) {
    char mark = at[(end - at) / 2];
    for (const char *c = at; c < end && lower_case(mark) != 'q'; ++c) {
        mark = (char)(is_alphanumeric(*c) || mark == BLANK_CELL ? *c : mark);
    }
    const bool is_hole = memchr(at, HOLE_CELL, (size_t)(end - at)) != NULL || has_word(at, end);
    return (char)(is_hole ? HOLE_CELL : glyph_of(mark));
}

static char cell_of_value(const Value *value) {
    if (value->kind != WHOLE) {
        return HOLE_CELL;
    }
    return (char)(value->number == NEGATIVE ? '-' : value->number < 2 ? '0' + value->number : '2');
}

/* cell := nothing | character | number "."? | hole | "true" | "false" | rule | shaded cell
 * Anything else is a WORD, such as "row", "b4" or "1:". */
static char cell_of(const char *at, const char *end, uint32_t *coordinate) {
    if (end == at + 1) {
        const uint32_t letter = LETTER_COORDINATES + (uint32_t)(uint8_t)lower_case(*at);
        *coordinate = is_digit(*at) ? (uint32_t)(*at - '0') : is_letter(*at) ? letter : *coordinate;
        return glyph_of(*at);
    }
    if (end == at) {
        return BLANK_CELL;
    }
    Value value;
    nqi_lex_field(at, &value);
    if (value.kind != NO_VALUE && value.end + (*value.end == '.') == end) {
        *coordinate = value.kind == WHOLE ? value.number : NO_COORDINATE;
        return cell_of_value(&value);
    }
    if (nqi_is_word(at, end, "true false queen empty ")) {
        return "10q."[strcspn("tfqe", (char[]){lower_case(*at), 0})];
    }
    const bool is_name = is_letter(*at) && is_digit(at[1]) && lower_case(*at) != 'q';
    const bool is_label = is_one_of(end[-1], ":=>") && is_alphanumeric(end[-2]) && *at != end[-1];
    if (is_name || is_label || has_word(at, end)) {
        return WORD;
    }
    return (char)(end - at >= 3 && at + strspn(at, "-=+") >= end ? RULE_CELL : mark_in(at, end));
}

static void add_cell(Group *group, char cell, uint32_t coordinate) {
    group->edges[group->count > 0] = coordinate;
    group->cells[group->count++] = cell;
}

/* Brackets or quotes around one field or none, as in [Q][ ], only wrap a cell. Returns the place
 * after them, or NULL. */
static const char *open_box(const char *at, const char **field, const char **end) {
    const char closer = (char)(*at == '(' ? ')' : is_quote(*at) ? *at : *at + 2);
    *end = *field = skip_blanks(at + 1);
    while (!ends_field(**end) && **end != closer && *end - at < LONGEST_BOX) {
        ++*end;
    }
    const char *const after = skip_blanks(*end);
    return *after == closer ? after + 1 : NULL;
}

/* "Row 1 : . Q . ." and "1 -> . Q . ." have a label, but ": X : :" has none. */
static bool ends_label(const char *field, const char *end, const Group *group) {
    return group->count == 1 && group->edges[0] < LETTER_COORDINATES && is_one_of(end[-1], ":=>") &&
           field + strspn(field, ":=->") >= end;
}

/* Most cells are one such symbol, and need none of the other tests. */
static bool is_plain_cell(const char *at) {
    return (*at == '.' || *at == '-' || *at == '_' || (uint8_t)*at >= FIRST_FOREIGN_SYMBOL) &&
           (at[1] == ' ' || at[1] == '\n');
}

/* group := (field | box | separator)*
 * It ends at a word, a label, any other bracket, or without blank cells, at an empty field. */
static const char *split_fields(const char *at, Splitting splitting, Group *group) {
    const bool has_blanks = splitting != BY_FIELDS;
    bool in_slot = !is_closer(at[-1]) && !is_quote(at[-1]); /* which is empty so far */
    for (char separator = 0;;) {
        while (*at == ' ' || (*at == '\t' && splitting != BY_TABS)) {
            ++at;
        }
        if (is_plain_cell(at) && group->count > 1) {
            add_cell(group, *at++, NO_COORDINATE);
            in_slot = false;
            continue;
        }
        if (is_separator(*at) || *at == '\t') {
            const bool is_empty =
                in_slot && (*at != '|' || separator != 0); /* a first bar is the frame */
            if (is_empty && has_blanks) {
                add_cell(group, BLANK_CELL, NO_COORDINATE);
            } else if (is_empty && group->count > 0) {
                return at;
            }
            separator = *at++;
            in_slot = true;
            continue;
        }
        const char *field = at;
        const char *end = at;
        const char *after =
            is_opener(*at) || is_quote(*at) || *at == '<' ? open_box(at, &field, &end) : NULL;
        if (after == NULL) {
            for (field = end = at; !ends_field(*end); ++end) {
            }
            after = end;
        }
        if (after == at) {
            if (has_blanks && in_slot && separator != '|' && group->count > 0) {
                add_cell(group, BLANK_CELL, NO_COORDINATE);
            }
            return at + !ends_line(*at);
        }
        uint32_t coordinate = NO_COORDINATE;
        const char cell = cell_of(field, end, &coordinate);
        if (cell == WORD || (field == at && ends_label(field, end, group))) {
            return after;
        }
        add_cell(group, cell, coordinate);
        in_slot = false;
        at = after;
    }
}

/* group := gap* glyph*, or a number with its colon, which is a label */
static const char *split_glyphs(const char *at, Group *group) {
    while (!ends_line(*at) && (ends_field(*at) || *at == '/')) {
        ++at;
    }
    for (; !ends_field(*at) && *at != '/'; ++at) {
        if (*at == ':' && is_digit(at[-1])) {
            group->count = 0;
            return at + 1;
        }
        group->cells[group->count++] = glyph_of(*at);
    }
    return at;
}

/* group := cell* "|"?, where each cell has `width` characters. Only an unframed row may lack the
 * end of its last. */
static const char *split_evenly(const char *at, uint32_t width, Group *group) {
    const char *const end = at + strcspn(at, "|\n");
    group->framed = at[-1] == '|' && *end == '|';
    while (at < end) {
        const bool is_whole = (size_t)(end - at) >= width;
        const char *const next = is_whole ? at + width : end;
        add_cell(group, (char)(is_whole || !group->framed ? mark_in(at, next) : HOLE_CELL),
                 NO_COORDINATE);
        at = next;
    }
    return end + (*end == '|');
}

const char *nqi_split(const char *at, Splitting splitting, uint32_t width, Group *group) {
    *group = (Group){group->cells, 0, {NO_COORDINATE, NO_COORDINATE}, false};
    return splitting == BY_GLYPHS  ? split_glyphs(at, group)
           : splitting == BY_WIDTH ? split_evenly(at, width, group)
                                   : split_fields(at, splitting, group);
}
