/* With its input in a pipe, a program's prompt shares a line with what it prints next. It is cut
 * off here, once, so that no form need know of it. */
#include "read/solutions/form.h"

/* prompt := (word | "N" | ">") text (":" | "=" | ">" | "?")
 * Returns the place after it, or the same place. A word that starts as a row could, such as "QQ" or
 * "oo", is none. */
static const char *skip_prompt(const char *at) {
    const bool is_word = is_letter(at[0]) && is_letter(at[1]) && at[1] != at[0] &&
                         !is_one_of(lower_case(*at), "qxo");
    const char *const mark = at + strcspn(at, ":=>?[|\n");
    const bool is_hole = *mark == '?' && !is_letter(mark[-1]);
    return (is_word || is_one_of(*at, "nN>")) && is_one_of(*mark, ":=>?") && !is_hole
               ? mark + 1 + strspn(mark + 1, "=>")
               : at;
}

/* A label looks the same, but it is numbered or comes again, if only in part where the text is cut
 * off. The numbers of "Size (4-20):" do not count. */
static bool is_label(const char *text, const char *at, const char *end) {
    char words[16] = {at[0], at[1]};
    for (size_t i = 2; i + 1 < sizeof words && (is_letter(at[i]) || at[i] == ' '); ++i) {
        words[i] = at[i];
    }
    const char *const last = strrchr(text - 1, '\n') + 1;
    const char *const digit = at + strcspn(at, "0123456789");
    const bool has_number = digit < end && digit + strcspn(digit, ")]") != end - 2;
    const bool starts_last = last > at && *last != '\0' && strncmp(last, at, strlen(last)) == 0;
    return has_number || starts_last || strstr(text, words) != at || strstr(at + 1, words) != NULL;
}

/* "N = 8", "Solutions: 92" and "Time: 0.01 s" need their words. But a few digits may as well start
 * a list of pairs or of digit strings, and then the next line is like them. */
static bool is_figure(const char *at) {
    const char *const next = skip_spaces(line_end(at));
    const Census rest = nqi_census(at, 0);
    const Census below = nqi_census(next, 0);
    if (!is_digit(*at) || rest.values >= SMALLEST_SIZE) {
        return false;
    }
    const bool is_list = rest.values > 1;
    const ptrdiff_t own = is_list ? (ptrdiff_t)rest.values : skip_digits(at) - at;
    const ptrdiff_t more = (is_list ? (ptrdiff_t)below.values : skip_digits(next) - next) - own;
    return rest.words != below.words || (!is_list && own < SMALLEST_SIZE) || more < -1 || more > 1;
}

void nqi_cut_prompt(Input *input, const char *text) {
    uint32_t rows = 0; /* lines without a word, as those of a board are */
    for (const char *at = text; *at != '\0' && at - text < LONGEST_PROSE && rows < SMALLEST_SIZE;
         at = next_line(at)) {
        const char *const end = skip_prompt(at);
        if (end > at && !is_label(text, at, end) && !is_figure(skip_blanks(end))) {
            nqi_input_blank(input, at, end);
        }
        const Census line = nqi_census(at, 0);
        const bool is_data = line.values >= SMALLEST_SIZE || nqi_is_data(at);
        rows += is_data ? SMALLEST_SIZE : line.fields > 0 && line.words == 0;
    }
}
