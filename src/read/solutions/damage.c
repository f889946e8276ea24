/* Lines that no form reads. Most are titles and statistics, but these must not be skipped. */
#include "read/solutions/form.h"

/* The place after the digits that are not past the board. */
static const char *skip_columns(const char *at, uint32_t n) {
    while (is_digit(*at) && (uint32_t)(*at - '0') <= n) {
        ++at;
    }
    return at;
}

/* "Found: oops" is damaged, but not the title "Found:" or the count "Found: 92". */
static bool follows_worded_label(const Label *label, uint32_t n, const char *line,
                                 const char *data) {
    const LineContents rest = nqi_line_contents(data, 0);
    if (rest.values + 1 >= n && rest.words <= 1 && !rest.counts) {
        return true;
    }
    const bool is_count = rest.values == 1 && rest.fitting == 0 && rest.words == 0;
    if (label->mark == 0 || *data != label->mark || is_count) {
        return false;
    }
    /* "Solution 2:" lacks its solution, unless it is a heading above the same label. */
    const char *const end = near_line_end(data);
    const bool is_repeated = strncmp(line, skip_spaces(end), (size_t)(end - line)) == 0;
    return rest.fields > 1 || is_opener(label->mark) || (is_numbered(label) && !is_repeated);
}

/* Without words to tell, the line must have about as many fields as a solution. */
static bool follows_bare_label(const Form *form, uint32_t n, const char *data) {
    const Label *const label = &form->label;
    if (label->mark != 0 && *data != label->mark) {
        return false;
    }
    const LineContents rest = nqi_line_contents(data + (label->mark != 0), n + 1);
    const char *const end = near_line_end(data);
    if (form->kind == DIGITS || form->kind == FEN) {
        const bool is_figure = data + strcspn(data, ",.:\n") < end; /* 15,720 or 0.001 */
        const bool is_one_field = rest.fields == 1 && rest.values > 1 && rest.words == 0;
        return is_one_field && (size_t)(end - data) >= n && !is_figure;
    }
    const bool starts_with_word = *label->words == '\0' && skip_letters(data) > data + 2;
    const bool is_cluttered = form->list.period == 1 && rest.fields > n + 3; /* as a log is */
    const bool has_columns = rest.fitting + 1 >= n && 2 * rest.words < n;
    if (has_columns && !starts_with_word && !is_cluttered) {
        return true;
    }
    const bool is_between_numbers = is_digit(*data) && is_digit(*last_before(data, end));
    const bool is_numeric = 2 * rest.values >= n && (rest.words == 0 || is_between_numbers);
    return rest.fields == n && (is_opener(label->opener) || is_numeric);
}

/* damaged := three or more numbers alone, most of which fit | digit string | label fields */
bool nqi_is_damaged(const Form *form, uint32_t n, const char *at) {
    if (form->kind == GRID) {
        return false;
    }
    const char *const text = skip_blanks(at);
    const char *const end = skip_columns(text, n);
    const LineContents line = nqi_line_contents(at, n + 1);
    const bool fits = 2 * line.plain > line.values && line.fields <= line.plain + 2;
    const bool is_unlisted = /* too long to be one, as pairs with nothing between them are */
        line.values > n + 1 && at[-1] == '\n' && nqi_could_hold_solution(at, n);
    const bool is_numbers = line.words == 0 && line.values >= 3 && fits;
    const bool is_digits =
        form->kind == DIGITS && (size_t)(end - text) == n && ends_line(*skip_blanks(end));
    if ((is_numbers && !is_unlisted) || is_digits) {
        return true;
    }
    const char *const after = nqi_skip_label(&form->label, at);
    return after != NULL &&
           (form->label.is_worded ? follows_worded_label(&form->label, n, text, skip_blanks(after))
                                  : follows_bare_label(form, n, skip_blanks(after)));
}

/* Whether the character differs from one solution to the next: a cell, or a column's letter. */
static bool varies(const Form *form, const char *at, bool is_first) {
    const char c = lower_case(*at);
    if (form->kind != GRID) {
        return form->kind >= NAMES && is_letter(c) && !is_letter(at[1]) && !is_letter(at[-1]);
    }
    const bool is_truth = is_digit(c) || (!is_first && is_one_of(c, "truefals"));
    const bool is_symbol = c == form->grid.queen || has_bit(form->grid.free, (uint8_t)c);
    return is_symbol || (uint8_t)c > '~' || c == '?' || (form->grid.queen == '1' && is_truth);
}

/* What all solutions start with: no white space, nothing that varies, and a 9 for each number. */
static size_t outline(const Form *form, const char *at, char *text, size_t size) {
    size_t length = 0;
    for (; !ends_line(*at) && length < size; ++at) {
        const char c = (char)(is_digit(*at) ? '9' : (uint8_t)*at > '~' ? '?' : lower_case(*at));
        const bool goes_on = c == '9' && length > 0 && text[length - 1] == '9';
        if (!is_space(c) && !goes_on && !varies(form, at, length == 0)) {
            text[length++] = c;
        }
    }
    return length;
}

bool nqi_is_start_of(const Form *form, uint32_t n, const char *at) {
    enum { ROOM = 16 };
    char example[sizeof form->example + 1] = "\n";
    char outlines[2][ROOM];
    memcpy(example + 1, form->example.text, sizeof form->example);
    const size_t size = strlen(example);
    const bool is_partial = size > 3 && strcmp(example + size - 3, "...") == 0;
    example[is_partial ? size - 3 : size] = '\0'; /* and then the line may well go further */
    const size_t known = outline(form, example + 1, outlines[1], ROOM);
    const size_t length = outline(form, at, outlines[0], is_partial && known > 0 ? known : ROOM);
    const char *const text = skip_blanks(at);
    const size_t width = strlen(text);
    const char *after = text;
    const uint64_t number = scan_digits(&after);
    const bool is_off_board = form->kind == DIGITS ? skip_columns(text, n) < after : number > n;
    const bool is_count =
        is_off_board && *skip_blanks(after) == '\0' && strncmp(text, example + 1, width) != 0;
    const bool is_rule = width >= n && is_uniform(text, (uint32_t)width);
    const bool is_prefix = length <= known && memcmp(outlines[0], outlines[1], length) == 0;
    return is_prefix && (length > 0 || form->kind >= NAMES) && !is_count && !is_rule;
}

bool nqi_could_hold_solution(const char *at, uint32_t n) {
    const LineContents line = nqi_line_contents(at, n);
    const uint32_t numbers = line.plain + line.negative;
    const bool has_few_words = 3 * line.words + 1 < numbers;
    return numbers >= n && 2 * numbers > line.values && has_few_words && !line.counts;
}
