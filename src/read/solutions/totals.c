/* The number of solutions that a text claims to have. */
#include "read/solutions/form.h"

/* The words of a sentence that is about nothing but the total. */
static const char PLAIN_WORDS[] =
    "a all are board chessboard count distinct for found has in is models n "
    "number of on problem queens size solutions the there total unique x ";

static bool is_plain(const char *at, const char *end) {
    for (; at < end; at = is_letter(*at) ? skip_letters(at) : at + 1) {
        if (is_letter(*at) && !nqi_is_word(at, skip_letters(at), PLAIN_WORDS)) {
            return false;
        }
    }
    return true;
}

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
    const LineContents line = nqi_line_contents(at, 0);
    const char *const keywords = line.words == 1 ? "solutions models total count " : "solutions ";
    const char *const first = skip_blanks(at);
    bool has_keyword = false;
    bool is_announced = false; /* by the last word or sign */
    bool is_size = false;      /* the last word is N */
    while (!ends_line(*at)) {
        const char *const start = at;
        if (is_letter(*at)) {
            at = skip_letters(at);
            has_keyword |= nqi_is_word(start, at, keywords);
            is_announced = nqi_is_word(start, at, "is ");
            is_size = nqi_is_word(start, at, "n ");
        } else if (is_digit(*at)) {
            const bool is_whole = scan_count(&at, &total->count);
            const char *const next = skip_blanks(at);
            if (line.words == 0) {
                total->is_sure = false; /* it could as well be N, or a time */
                return is_whole && start == first && ends_line(*next);
            }
            const bool is_named = nqi_is_word(next, skip_letters(next), keywords);
            if (!is_size && (has_keyword ? is_announced : is_named)) {
                total->is_sure = is_plain(first, start);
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
