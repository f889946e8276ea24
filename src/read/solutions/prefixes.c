/* What shares a line with a solution and is no label: a program's prompt, when its input is a pipe,
 * and the size in a range's table. Both are blanked here, so that no form need know of them. */
#include "read/solutions/form.h"

/* prompt := (word | "N" | ">") text (":" | "=" | ">" | "?")
 * Returns the place after it, or the same place. A word that starts as a row could, such as "QQ" or
 * "oo", is none. */
static const char *skip_prompt(const char *at) {
    const bool is_word = is_letter(at[0]) && is_letter(at[1]) && at[1] != at[0] &&
                         !is_one_of(lower_case(*at), "qxo");
    const char *const mark = at + strcspn(at, ":=>?[<|\n");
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
    const LineContents rest = nqi_line_contents(at, 0);
    const LineContents below = nqi_line_contents(next, 0);
    if (!is_digit(*at) || rest.values >= SMALLEST_SIZE) {
        return false;
    }
    const bool is_list = rest.values > 1;
    const ptrdiff_t own = is_list ? (ptrdiff_t)rest.values : skip_digits(at) - at;
    const ptrdiff_t more = (is_list ? (ptrdiff_t)below.values : skip_digits(next) - next) - own;
    const bool next_is_alike = rest.words == below.words && more >= -1 && more <= 1;
    return !next_is_alike || (!is_list && own < SMALLEST_SIZE);
}

void nqi_cut_prompt(Input *input, const char *text) {
    uint32_t rows = 0; /* lines without a word, as those of a board are */
    for (const char *at = text; *at != '\0' && at - text < LONGEST_PROSE && rows < SMALLEST_SIZE;
         at = next_line(at)) {
        const char *const end = skip_prompt(at);
        if (end > at && !is_label(text, at, end) && !is_figure(skip_blanks(end))) {
            nqi_input_blank(input, at, end);
        }
        const LineContents line = nqi_line_contents(at, 0);
        const bool is_data = line.values >= SMALLEST_SIZE || nqi_is_data(at);
        rows += is_data ? SMALLEST_SIZE : line.fields > 0 && line.words == 0;
    }
}

bool nqi_starts_counts(const char *line) {
    const char *const below = skip_spaces(line_end(line));
    const LineContents lines[] = {nqi_line_contents(line, 1), nqi_line_contents(below, 2)};
    Value size;
    nqi_next_value(below, false, &size);
    return lines[0].plain == 2 && lines[1].plain == 2 && lines[1].values == 2 && size.number == 2;
}

/* table line := size ("\t" | ",") (solution | "none")?
 *             | "{\"n\":" size ",\"solution\":" (solution | "null") "}"
 * Returns where its solution starts, or its end if it has none or a count; or NULL if it is no such
 * line. */
static const char *skip_table_size(const char *line, uint32_t n) {
    const char *at = line + (strncmp(line, "{\"n\":", 5) == 0 ? 5 : 0);
    if (scan_digits(&at) != n || !is_one_of(*at, "\t,")) {
        return NULL;
    }
    const uint32_t values = nqi_line_contents(at, 0).values;
    const bool is_csv = *at == ',' && *line != '{';
    const bool is_long = near_line_end(at) - at == LONGEST_PROSE;
    const bool is_first_column = /* of a solution that has no size before it */
        is_csv ? values != n && values > 1 && !is_long : at[1 + strcspn(at + 1, "\t\n")] == '\t';
    const bool is_count = n > 1 ? values == 1 : nqi_starts_counts(line);
    const bool has_solution = !ends_line(at[strcspn(at, "0123456789Q\n")]) &&
                              (!is_count || memchr(at, 'Q', (size_t)(line_end(at) - at)) != NULL);
    return is_first_column ? NULL : has_solution ? at + 1 : line_end(at);
}

void nqi_cut_table_sizes(Input *input, const char *line, Sizes *due) {
    for (const char *end = NULL;
         due->least <= due->most && (end = skip_table_size(line, due->least)) != NULL;
         line = next_line(line), ++due->least) {
        nqi_input_blank(input, line, end);
    }
}
