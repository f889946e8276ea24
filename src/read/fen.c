#include "read/fen.h"

/* Dates, fractions and paths have slashes too. */
bool nqi_is_position(const char *at, const char **end) {
    size_t slashes = 0;
    size_t queens = 0;
    size_t digits = 0;
    for (*end = at; is_in_position(**end) && *end - at < NEAR_FEN; ++*end) {
        slashes += **end == '/';
        queens += lower_case(**end) == 'q';
        digits += is_digit(**end);
    }
    const size_t length = (size_t)(*end - at);
    return *at != '/' && digits > 0 && slashes >= (queens > 0 ? 1 : 3) &&
           3 * (slashes + queens + digits) >= 2 * length;
}

const char *nqi_find_fen(const char *at, const char **end) {
    for (const char *const start = at; !ends_line(*at) && at - start < NEAR_FEN;) {
        if (nqi_is_position(at, end)) {
            return at;
        }
        at = *end > at ? *end : at + 1;
    }
    return NULL;
}
