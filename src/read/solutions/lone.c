/* A solution of N = 1 is too short to have a form, so it is told by what is around it. */
#include "read/solutions/solutions.h"

/* "N = 1", "--- board size: 1 ---", or the number of an "Answer: 1". */
static bool names_a_size(const char *at) {
    for (; !ends_line(*at); at = is_letter(*at) ? skip_letters(at) : at + 1) {
        if (nqi_is_word(at, skip_letters(at), "n size answer ")) {
            return true;
        }
    }
    return false;
}

/* lone queen := label? brackets? (symbol | "Q"? "a1" | number | number number), each 0 or each 1
 * Unless N = 1 is expected, it has no label, its symbol is Q, and its numbers are in brackets. */
static bool read_lone_queen(const char *at, bool is_expected, Attempt *attempt) {
    const char *const end = line_end(at);
    const char *data = at;
    for (const char *c = at; c < end && is_expected; ++c) {
        const bool is_in_pair = is_digit(c[-1]) && is_opener(c[-2]); /* {0: 0} */
        data = is_one_of(*c, ":=") && !is_in_pair ? c + 1 : data;
    }
    const char *const first = data + strspn(data, " \t|[({<\"'");
    const char *const last = first + strcspn(first, " \t|])}>\"',;\n");
    const bool is_alone = last + strspn(last, " \t|])}>\"',;.") >= end;
    const LineContents line = nqi_line_contents(data, 1);
    if (line.values == 0) { /* among blanks, a Q may be a row of a larger board */
        const bool is_padded = end - at > (ptrdiff_t)sizeof " Q" && at + strspn(at, " Qq") >= end;
        return is_alone && (is_expected ? nqi_is_word(first, last, "q x * @ o ")
                                        : nqi_is_word(first, last, "q ") && !is_padded);
    }
    if (is_alone && nqi_is_word(first, last, "a1 qa1 ")) {
        return true;
    }
    Value values[2];
    nqi_next_value(data, false, &values[0]);
    nqi_next_value(line.values == 2 ? values[0].end : data, false, &values[1]);
    attempt->numbered = true;
    attempt->base = values[0].number;
    const bool is_square =
        line.values <= 2 && attempt->base <= 1 && values[1].number == attempt->base;
    const bool is_meant = is_opener(values[0].text[-1]) || (is_expected && !names_a_size(at));
    const bool is_in_prose = line.words > 0 && line.values != 2; /* "row 1, column 1" is not */
    return is_square && is_meant && !is_in_prose;
}

bool nqi_find_lone_queen(const Reading *reading, Leftover *leftover) {
    const char *const at = reading->place.at;
    const Halves *const halves = &reading->halves;
    const Sizes sizes = reading->sizes_given;
    const bool is_expected = sizes.least == 1 || (halves->forms == 1 && halves->first.n == 1);
    const bool is_allowed = sizes.least == 1 || (sizes.least == 0 && reading->form_count == 0);
    const bool is_later = reading->lone != NO_LONE_QUEEN;
    Attempt *const attempt = &leftover->attempt;
    *attempt = (Attempt){.n = 1, .usual_n = 1};
    if (at[-1] != '\n' || !is_allowed || nqi_starts_counts(at) ||
        !read_lone_queen(is_later ? skip_blanks(at) : at, is_expected, attempt)) {
        return false;
    }
    const LineContents line = nqi_line_contents(at, 0);
    const bool is_board = line.values == 0;
    const bool is_bare = attempt->numbered && ends_line(at[strcspn(at, "([{\n")]);
    const bool is_other_half = is_board && halves->forms == 1 && halves->origins[0].kind != GRID;
    leftover->origin = (Origin){is_board ? GRID : NUMBERS, UINT32_MAX};
    leftover->is_bare_one = is_bare && attempt->base == 1 && line.plain == 0;
    attempt->sound = !is_later || sizes.least != 0 || is_other_half;
    attempt->fault = attempt->sound ? NO_FAULT : NOT_ALONE;
    /* In a range, any number after it is a count. */
    return !(is_later && (leftover->is_bare_one || (is_bare && sizes.most > 1)));
}
