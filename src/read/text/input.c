#include "read/text/text.h"

enum { LOOK_AHEAD = 256 }; /* how far the test for a comment looks */

/* Whether the rest of a line after # or the like reads as words, and not as cells: "# . Q ." */
static bool is_remark(const char *at) {
    bool cells = false;
    bool letters = false;
    for (size_t i = 0; i < LOOK_AHEAD - 2 && !ends_line(at[i]); ++i) {
        const bool word = is_letter(at[i]) && is_letter(at[i + 1]) && !is_one_of(at[i], "qQxX");
        if (word || is_one_of(at[i], cells ? ":=(" : ":=(23456789")) {
            return true;
        }
        cells |= is_one_of(at[i], ".-_#qQxX");
        letters |= is_letter(at[i]);
    }
    return letters && !cells;
}

/* "#N/A", or such a word with the next field after it: "#DIV/0!,3". */
static bool is_sheet_error(const char *hash) {
    const char *end = hash + 1;
    while (end < hash + LOOK_AHEAD / 2 && (is_alphanumeric(*end) || is_one_of(*end, "_/!?"))) {
        ++end;
    }
    const bool field_follows = is_one_of(*end, ",;\t") && is_digit(end[1]);
    return is_letter(hash[1]) && (field_follows || nqi_is_word(hash + 1, end, "n/a "));
}

/* "#1", "#(" or "Solution # 1". */
static bool is_in_label(const char *mark) {
    const bool follows_word = mark[-1] == ' ' && is_letter(mark[-2]);
    return is_digit(mark[1]) || mark[1] == '(' ||
           (follows_word && mark[1] == ' ' && is_digit(mark[2]));
}

/* comment := gap ("//" | ("#" | "%" | "$") remark) | "```" language?, as Markdown's fence */
static bool starts_comment(const char *at) {
    if (*at == '`') {
        return at[1] == '`' && at[2] == '`' && ends_line(*skip_blanks(skip_letters(at + 3)));
    }
    if (!is_space(at[-1]) && !is_separator(at[-1])) {
        return false;
    }
    if (*at == '/') { /* but not the shading of a cell: |///| */
        return at[-1] != '|' && (at[2] != '/' || is_remark(at));
    }
    return !is_sheet_error(at) && !is_in_label(at) && is_remark(at + 1);
}

/* Counts the brackets of a stretch, unless it may start a comment. It has no branches, so that
 * compilers vectorise it. */
static ALWAYS_INLINE bool is_plain(const char *at, size_t size, int64_t *open_brackets) {
    uint8_t marks = 0;
    uint8_t balance = 0;
    for (size_t i = 0; i < size; ++i) {
        marks |= (uint8_t)(((uint8_t)(at[i] - '#') <= '%' - '#') | (at[i] == '`') |
                           ((at[i] == '/') & (at[i + 1] == '/')));
        balance = (uint8_t)(balance + ((at[i] | 32) == '{') - ((at[i] | 32) == '}'));
    }
    *open_brackets += marks != 0 ? 0 : balance < 128 ? balance : balance - 256;
    return marks == 0;
}

static bool starts_line(const Input *input, const char *at) {
    while (at > (const char *)input->window.data + 1 && (at[-1] == ' ' || at[-1] == '\t')) {
        --at;
    }
    return at[-1] == '\n';
}

static void blank_comments(Input *input) {
    enum { BLOCK = 64 };
    const char *const last = input_is_all_in_view(input) ? input->end : input->end - LOOK_AHEAD;
    char *at = input->uncommented;
    for (const char *checked = at; at < last;) {
        if (input->in_comment && *at != '\n') {
            *at++ = ' ';
            continue;
        }
        input->in_comment = false;
        if (at >= checked && last - at >= BLOCK) {
            checked = at + BLOCK;
            at += is_plain(at, BLOCK, &input->open_brackets) ? BLOCK : 0;
        } else if (is_plain(at, 1, &input->open_brackets)) {
            ++at;
        } else {
            input->in_comment = starts_comment(at);
            input->blanked_lines += input->in_comment && starts_line(input, at);
            at += !input->in_comment;
        }
    }
    input->uncommented = at;
}

static void fill(Input *input) {
    const char *const full = (char *)input->window.data + 2 * input->ahead + LOOK_AHEAD;
    while (input->end < full && !input_is_all_in_view(input)) {
        input->end += nqi_decode(&input->decoder, input->end);
    }
    *input->end = '\0';
    blank_comments(input);
}

static size_t window_size(size_t ahead) {
    return 2 * ahead + LOOK_AHEAD + DECODED_BYTES + EXCERPT_BYTES;
}

Input *nqi_input_new(nq_source source, const nq_options *options, const char **at) {
    Input *const input = calloc(1, sizeof *input);
    char *const window = malloc(window_size(WINDOW_BYTES));
    if (input == NULL || window == NULL) {
        free(input);
        free(window);
        return NULL;
    }
    input->decoder.source = source;
    input->decoder.options = options;
    input->window = (Buffer){window, window_size(WINDOW_BYTES)};
    input->ahead = WINDOW_BYTES;
    window[0] = window[1] = '\n';
    *at = input->counted = input->uncommented = input->end = window + 2;
    input->line = 1;
    fill(input);
    return input;
}

void nqi_input_free(Input *input) {
    if (input != NULL) {
        free(input->window.data);
        free(input);
    }
}

uint64_t nqi_input_line(Input *input, const char *at) {
    const char *const first = at < input->counted ? at : input->counted;
    const char *const end = at < input->counted ? input->counted : at;
    uint64_t lines = 0;
    for (const char *c = first; c < end && (c = memchr(c, '\n', (size_t)(end - c))) != NULL; ++c) {
        ++lines;
    }
    input->line += at < input->counted ? 0 - lines : lines;
    input->counted = at;
    return input->line;
}

void nqi_input_blank(Input *input, const char *at, const char *end) {
    input->blanked_lines += starts_line(input, at) && ends_line(*skip_blanks(end));
    memset(input->end - (input->end - at), ' ', (size_t)(end - at));
}

/* Puts the text from `at` on, and the two characters before it, at the start of a window. */
static const char *move_to(Input *input, const char *at, char *window) {
    const char *const kept = at - 2;
    nqi_input_line(input, at);
    memmove(window, kept, (size_t)(input->end - kept));
    input->uncommented = window + (input->uncommented > at ? input->uncommented - kept : 2);
    input->end = window + (input->end - kept);
    ++input->moves;
    return input->counted = window + 2;
}

const char *nqi_input_move(Input *input, const char *at) {
    at = move_to(input, at, input->window.data);
    fill(input);
    return at;
}

const char *nqi_input_widen(Input *input, const char *at, const char *too_long) {
    Decoder *const decoder = &input->decoder;
    if (2 * input->ahead >= LONGEST_TEXT) {
        decoder->status =
            nqi_say(decoder->options, NQ_PAST_LIMIT,
                    in_file(decoder->source.name, nqi_input_line(input, at)), "%s", too_long);
        return at;
    }
    char *const window = malloc(window_size(2 * input->ahead));
    if (window == NULL) {
        decoder->status = NQ_NO_MEMORY;
        return at;
    }
    at = move_to(input, at, window);
    free(input->window.data);
    input->ahead *= 2;
    input->window = (Buffer){window, window_size(input->ahead)};
    fill(input);
    return at;
}
