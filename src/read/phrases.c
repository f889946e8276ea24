#include "read/phrases.h"

#include "base/scan.h"

typedef enum { PLAIN, NEWLINE, OPENER, CLOSER, LABEL, QUOTE, MARK } Class;

static const uint8_t CLASSES[128] = {
    ['\n'] = NEWLINE, ['('] = OPENER, ['['] = OPENER, ['{'] = OPENER, [')'] = CLOSER,
    [']'] = CLOSER,   ['}'] = CLOSER, [':'] = LABEL,  ['='] = LABEL,  ['"'] = QUOTE,
    ['\''] = QUOTE,   ['#'] = MARK,   ['%'] = MARK,   ['/'] = MARK,
};

void nqi_phrases_init(Phrases *phrases, nq_source source, const nq_options *options) {
    nqi_input_init(&phrases->input, source, options);
    phrases->line = 1;
    phrases->quoted = false;
    phrases->ending = AT_LINE_END;
}

int nqi_peek_past_spaces(Phrases *phrases) {
    while (input_peek(&phrases->input) == ' ' || input_peek(&phrases->input) == '\t') {
        ++phrases->input.next;
    }
    return input_peek(&phrases->input);
}

/* Copies plain characters, and returns the first other one; or 0 if the phrase is full. */
static int copy_plain(Phrases *phrases) {
    Input *const input = &phrases->input;
    while (phrases->length < PHRASE_BYTES) {
        if (input_peek(input) == END_OF_INPUT) {
            return END_OF_INPUT;
        }
        const char *const from = input->text + input->next;
        char *const to = phrases->text + phrases->length;
        const size_t room = PHRASE_BYTES - phrases->length;
        const size_t most = input->end - input->next < room ? input->end - input->next : room;
        size_t count = 0;
        for (; count < most && CLASSES[(uint8_t)from[count]] == PLAIN; ++count) {
            to[count] = from[count];
        }
        phrases->length += count;
        input->next += count;
        if (count < most) {
            return input_next(input);
        }
    }
    return 0;
}

/* JSON printers and numpy spread one list over lines. A new bracket or a word means instead that
 * the list was cut short. */
static bool list_goes_on(Phrases *phrases) {
    while (nqi_peek_past_spaces(phrases) == '\n') {
        ++phrases->input.next;
        ++phrases->line;
    }
    return is_one_of(input_peek(&phrases->input), "0123456789,\"')]}");
}

/* At a closing quote: whether it held a whole row or list, rather than one cell or number. If so
 * the phrase becomes just that, without the one word that may have stood before it. */
static bool quote_is_phrase(Phrases *phrases, size_t start) {
    phrases->text[phrases->length] = '\0';
    const char *const inside = skip_spaces(phrases->text + start);
    const size_t digits = strspn(inside, "0123456789");
    if (*inside == '\0' || *skip_spaces(inside + (digits > 0 ? digits : 1)) == '\0') {
        return false;
    }
    const char *const first = skip_separators(phrases->text);
    if (first < inside && skip_separators(end_of_word(first)) < inside) {
        return false;
    }
    phrases->length -= (size_t)(inside - phrases->text);
    memmove(phrases->text, inside, phrases->length);
    return true;
}

/* A comment follows nothing but numbers. "#1" is a label, and one slash is part of a position. */
static bool starts_comment(Phrases *phrases, int mark) {
    const int next = input_peek(&phrases->input);
    if (mark == '/' ? next != '/' : is_digit(next)) {
        return false;
    }
    phrases->text[phrases->length] = '\0';
    return phrases->text[strspn(phrases->text, "0123456789 \t,;")] == '\0';
}

/* Ends a full phrase before its last separator or slash, and keeps the rest for the next. */
static void cut_between_words(Phrases *phrases) {
    size_t at = phrases->length - 1;
    while (at > PHRASE_BYTES / 2 && !is_separator(phrases->text[at]) && phrases->text[at] != '/') {
        --at;
    }
    phrases->carried = phrases->length - at;
    phrases->cut = phrases->text[at];
    phrases->length = at;
}

static Ending read_phrase(Phrases *phrases, bool top_level) {
    size_t quote_start = 0;
    for (bool may_be_comment = top_level;;) {
        const int c = copy_plain(phrases);
        if (c <= 0) {
            return c == 0 ? AT_LIMIT : AT_END;
        }
        const Class class = c == '\n' || phrases->comment == SIZE_MAX ? (Class)CLASSES[c] : PLAIN;
        if (class == OPENER || class == CLOSER || class == LABEL) {
            return class == OPENER ? AT_OPEN : class == CLOSER ? AT_CLOSE : AT_LABEL;
        }
        if (class == NEWLINE) {
            ++phrases->line;
            phrases->quoted = false;
            if (!phrases->opened || !list_goes_on(phrases)) {
                return AT_LINE_END;
            }
        } else if (class == QUOTE) {
            phrases->quoted = !phrases->quoted;
            if (!phrases->quoted && quote_is_phrase(phrases, quote_start)) {
                return AT_QUOTE;
            }
            quote_start = phrases->length;
        } else if (class == MARK && may_be_comment) {
            may_be_comment = false;
            phrases->comment = starts_comment(phrases, c) ? phrases->length : SIZE_MAX;
        }
        phrases->text[phrases->length++] =
            (char)(class == NEWLINE || CLASSES[c] == QUOTE ? ' ' : c);
    }
}

void nqi_next_phrase(Phrases *phrases, bool top_level) {
    if (phrases->ending == AT_LIMIT) {
        phrases->text[phrases->length] = phrases->cut;
        memmove(phrases->text, phrases->text + phrases->length, phrases->carried);
        phrases->length = phrases->carried;
    } else {
        phrases->opened = phrases->ending == AT_OPEN;
        phrases->first_line = phrases->line;
        phrases->length = 0;
    }
    phrases->comment = SIZE_MAX;
    phrases->ending = read_phrase(phrases, top_level);
    if (phrases->ending == AT_LIMIT) {
        cut_between_words(phrases);
    }
    phrases->text[phrases->length] = '\0';
    /* A spreadsheet's "#N/A,3,0,2" is no comment: its first word runs on into a list. */
    if (phrases->comment != SIZE_MAX) {
        const char *const end = end_of_word(phrases->text + phrases->comment);
        phrases->comment =
            is_one_of(end[0], ",;") && is_digit(end[1]) ? SIZE_MAX : phrases->comment;
    }
}
