/* Small steps through text that ends in a zero byte. Each moves *text only if it matches. */
#ifndef NQ_BASE_SCAN_H
#define NQ_BASE_SCAN_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline bool is_digit(int c) { return c >= '0' && c <= '9'; }
static inline bool is_space(int c) { return c == ' ' || c == '\t' || c == '\n'; }

/* Written out, so that a constant set becomes a few comparisons. */
static inline bool is_one_of(int c, const char *set) {
    bool found = false;
    for (size_t i = 0, length = strlen(set); i < length; ++i) {
        found |= c == set[i];
    }
    return found;
}

static inline char lower_case(char c) { return (char)(c >= 'A' && c <= 'Z' ? c + 32 : c); }

static inline const char *skip_spaces(const char *text) {
    while (is_space(*text)) {
        ++text;
    }
    return text;
}

static inline bool scan_literal(const char **text, const char *literal) {
    const char *const start = skip_spaces(*text);
    const bool found = strncmp(start, literal, strlen(literal)) == 0;
    *text = found ? start + strlen(literal) : *text;
    return found;
}

/* Moves past any digits. A number of 10^19 or more becomes UINT64_MAX, so nothing wraps. */
static inline uint64_t scan_digits(const char **text) {
    uint64_t number = 0;
    for (; is_digit(**text); ++*text) {
        number =
            number < 1000000000000000000U ? 10 * number + (uint64_t)(**text - '0') : UINT64_MAX;
    }
    return number;
}

static inline bool scan_number(const char **text, uint64_t *value) {
    const bool found = is_digit(*skip_spaces(*text));
    *text = found ? skip_spaces(*text) : *text;
    *value = found ? scan_digits(text) : *value;
    return found;
}

#endif
