/* Lines that no form reads. Most are titles and statistics, but some must not be skipped. */
#include "read/solutions/form.h"

/* Whether the number has no digit past the board. */
static bool is_digit_string(const char *at, uint32_t n) {
    while (is_digit(*at) && (uint32_t)(*at - '0') <= n) {
        ++at;
    }
    return ends_line(*skip_blanks(at));
}

/* "Found: oops" is damaged, but not the title "Found:" or the count "Found: 92". */
static bool follows_worded_label(const Label *label, uint32_t n, const char *line,
                                 const char *data) {
    const Census rest = nqi_census(data, 0);
    if (rest.values + 1 >= n && rest.words <= 1 && !rest.counts) {
        return true;
    }
    if (label->mark == 0 || *data != label->mark ||
        (rest.values == 1 && rest.fitting == 0 && rest.words == 0)) {
        return false;
    }
    if (rest.fields > 1 || is_opener(label->mark)) {
        return true;
    }
    const char *const end =
        near_line_end(data); /* "Solution 2:" lacks one, unless it stands again */
    return strchr(label->words, '9') != NULL &&
           strncmp(line, skip_spaces(end), (size_t)(end - line)) != 0;
}

/* Without words to tell, the line must have about as many fields as a solution. */
static bool follows_bare_label(const Form *form, uint32_t n, const char *data) {
    const Label *const label = &form->label;
    if (label->mark != 0 && *data != label->mark) {
        return false;
    }
    const Census rest = nqi_census(data + (label->mark != 0), n + 1);
    const char *const end = near_line_end(data);
    if (form->kind == DIGITS || form->kind == FEN) {
        const bool is_figure = data + strcspn(data, ",.:\n") < end;
        return rest.fields == 1 && rest.values > 1 && rest.words == 0 &&
               (size_t)(end - data) >= n && !is_figure;
    }
    const bool starts_with_word = *label->words == '\0' && skip_letters(data) > data + 2;
    const bool is_cluttered = form->list.period == 1 && rest.fields > n + 3; /* as a log is */
    if (rest.fitting + 1 >= n && 2 * rest.words < n && !starts_with_word && !is_cluttered) {
        return true;
    }
    const bool is_between_numbers = is_digit(*data) && is_digit(*last_before(data, end));
    return rest.fields == n && (is_opener(label->opener) ||
                                (2 * rest.values >= n && (rest.words == 0 || is_between_numbers)));
}

bool nqi_is_damaged(const Form *form, uint32_t n, const char *at) {
    const Census line = nqi_census(at, n + 1);
    if (form->kind == GRID) {
        return false;
    }
    if (line.words == 0 && line.values >= 3 && 2 * line.fitting > line.values &&
        2 * line.plain >= line.values &&
        !(line.values > n + 1 && at[-1] == '\n' && nqi_could_hold_solution(at, n))) {
        return true;
    }
    const char *const digits = skip_blanks(at);
    if (is_digit_string(digits, n) && skip_digits(digits) == digits + n) {
        return true;
    }
    const char *const after = nqi_skip_label(&form->label, at);
    return after != NULL && (form->label.is_worded
                                 ? follows_worded_label(&form->label, n, digits, skip_blanks(after))
                                 : follows_bare_label(form, n, skip_blanks(after)));
}

/* What tells the start of a solution: no white space, no cells, and a 9 for each number. */
static size_t outline(const Form *form, const char *at, char *text, size_t size) {
    size_t length = 0;
    for (; !ends_line(*at) && length < size; ++at) {
        const char c = (char)((uint8_t)*at > '~' ? '?' : lower_case(*at));
        const bool is_cell =
            form->kind == GRID && (c == form->grid.queen || has_bit(form->grid.free, (uint8_t)c) ||
                                   (form->grid.queen == '1' &&
                                    (is_digit(c) || (length > 0 && is_one_of(c, "truefals")))) ||
                                   c == '?');
        const bool is_column = form->kind >= NAMES && form->kind != GRID && is_letter(c) &&
                               !is_letter(at[1]) && !is_letter(at[-1]);
        if (!is_space(c) && !is_cell && !is_column &&
            !(is_digit(c) && length > 0 && text[length - 1] == '9')) {
            text[length++] = (char)(is_digit(c) ? '9' : c);
        }
    }
    return length;
}

bool nqi_is_start_of(const Form *form, uint32_t n, const char *at) {
    enum { ROOM = 16 };
    char example[sizeof form->example + 1] = "\n";
    char outlines[2][ROOM];
    memcpy(example + 1, form->example.text, sizeof form->example);
    char *const ellipsis = strlen(example) > 3 ? example + strlen(example) - 3 : example;
    const bool is_partial = strcmp(ellipsis, "...") == 0; /* then the line may well go further */
    if (is_partial) {
        *ellipsis = '\0';
    }
    const size_t known = outline(form, example + 1, outlines[1], ROOM);
    const size_t length = outline(form, at, outlines[0], is_partial && known > 0 ? known : ROOM);
    const char *const text = skip_blanks(at);
    const size_t width = strlen(text);
    uint64_t number = 0;
    const char *after = text;
    const bool is_count = scan_number(&after, &number) && *skip_blanks(after) == '\0' &&
                          (form->kind == DIGITS ? !is_digit_string(text, n) : number > n);
    const bool is_rule = width >= n && is_uniform(text, (uint32_t)width);
    return (length > 0 || form->kind >= NAMES) &&
           (!is_count || strncmp(text, form->example.text, width) == 0) && !is_rule &&
           known >= length && memcmp(outlines[0], outlines[1], length) == 0;
}

/* Whether the line has a number of N digits that are columns, with one of them twice. */
static bool has_spoilt_digits(const char *at, uint32_t n) {
    for (; !ends_line(*at); at = is_digit(*at) ? skip_digits(at) : at + 1) {
        uint64_t digits = 0;
        for (const char *digit = at; skip_digits(at) == at + n && digit < at + n; ++digit) {
            digits |= bit((uint32_t)(*digit - '0'));
        }
        if (bit_count(digits) == n - 1 && digits < bit(n + 1) && at[-1] != '.') {
            return true;
        }
    }
    return false;
}

bool nqi_could_hold_solution(const char *at, uint32_t n) {
    const Census line = nqi_census(at, n);
    const uint32_t numbers = line.plain + line.negative;
    if (line.values == 1 && line.words <= 1 && n <= LONGEST_DIGITS) {
        return has_spoilt_digits(at, n);
    }
    return numbers >= n && 2 * numbers > line.values && 3 * line.words + 1 < numbers &&
           !line.counts;
}

/* "N = 1", "--- board size: 1 ---", or the number of an "Answer: 1". */
static bool names_a_size(const char *at) {
    for (; !ends_line(*at); at = is_letter(*at) ? skip_letters(at) : at + 1) {
        if (is_letter(*at) && nqi_is_word(at, skip_letters(at), "n size answer ")) {
            return true;
        }
    }
    return false;
}

bool nqi_read_lone_queen(const char *at, bool expected, Attempt *attempt) {
    const char *const end = line_end(at);
    const char *data = at; /* after any label */
    for (const char *c = at; c < end && expected; ++c) {
        data = is_one_of(*c, ":=") && !(is_digit(c[-1]) && is_opener(c[-2])) ? c + 1 : data;
    }
    const char *const first = data + strspn(data, " \t|[({<\"'");
    const char *const last = first + strcspn(first, " \t|])}>\"',;\n");
    const bool is_alone = last + strspn(last, " \t|])}>\"',;.") >= end;
    const Census line = nqi_census(data, 1);
    if (line.values == 0) {
        const bool is_padded = !expected && end - at > (ptrdiff_t)sizeof " Q" &&
                               strspn(at, " Qq") >= (size_t)(end - at);
        attempt->numbered = false;
        attempt->base = 0;
        return is_alone && last == first + 1 && !is_padded &&
               (lower_case(*first) == 'q' || (expected && is_one_of(lower_case(*first), "x*@o")));
    }
    Value value;
    nqi_next_value(data, false, &value);
    attempt->numbered = !(is_alone && nqi_is_word(first, last, "a1 qa1 "));
    attempt->base = attempt->numbered ? value.number : 0;
    Value second = value;
    if (line.values == 2) {
        nqi_next_value(value.end, false, &second);
    }
    const bool is_listed = is_opener(value.text[-1]) && (line.words == 0 || line.values == 2);
    return !attempt->numbered ||
           (line.values <= 2 && value.number <= 1 && second.number == value.number &&
            (is_listed ||
             (expected && (line.words == 0 || line.values == 2) && !names_a_size(at))));
}

/* The words of a sentence that is about nothing but the total. */
static const char PLAIN_WORDS[] =
    "a all are board chessboard count distinct for found has in is models n "
    "number of on problem queens size solutions the there total unique x ";

/* count := digits ("," digit digit digit)*, and no fraction */
static bool scan_count(const char **at, uint64_t *count) {
    *count = scan_digits(at);
    while (**at == ',' && skip_digits(*at + 1) == *at + 4) {
        ++*at;
        const uint64_t more = scan_digits(at);
        *count = *count < UINT64_MAX / 1000 - 1 ? 1000 * *count + more : UINT64_MAX;
    }
    return **at != '.' || !is_digit((*at)[1]);
}

/* total := count
 *        | ... count "solutions" ...
 *        | ... "solutions" ... (":" | "=" | "is") count ...
 *        | ("total" | "count" | "models") (":" | "=") count
 * But no count follows "N =". */
bool nqi_read_total(const char *at, StatedTotal *total) {
    const Census line = nqi_census(at, 0);
    const char *const keywords = line.words == 1 ? "solutions models total count " : "solutions ";
    const char *const first = skip_blanks(at);
    bool has_keyword = false;
    bool is_announced = false; /* by the last word or sign */
    bool is_size = false;      /* the last word is N */
    total->is_sure = true;
    while (!ends_line(*at)) {
        const char *const start = at;
        if (is_letter(*at)) {
            at = skip_letters(at);
            has_keyword |= nqi_is_word(start, at, keywords);
            is_announced = nqi_is_word(start, at, "is ");
            is_size = nqi_is_word(start, at, "n ");
            total->is_sure &= nqi_is_word(start, at, PLAIN_WORDS);
        } else if (is_digit(*at)) {
            const bool is_whole = scan_count(&at, &total->count);
            const char *const next = skip_blanks(at);
            if (line.words == 0) {
                total->is_sure = false; /* it could as well be N, or a time */
                return is_whole && start == first && ends_line(*next);
            }
            const bool is_named = nqi_is_word(next, skip_letters(next), keywords);
            if (!is_size && (has_keyword ? is_announced : is_named)) {
                return is_whole;
            }
            is_announced = is_size = false;
        } else {
            is_announced |= is_one_of(*at, ":=");
            is_size &= *at++ != ':';
        }
    }
    return false;
}
