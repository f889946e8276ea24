#include "read/words.h"

#include "base/scan.h"

/* Reads one word, and returns whether it is a number. */
static bool scan_word(const char **text, uint64_t *value) {
    const bool negative = **text == '-' && is_digit((*text)[1]);
    *text += negative;
    if (scan_number(text, value)) {
        if (**text == '.') {
            *text += 1 + strspn(*text + 1, "0");
        }
        *value = negative ? UINT64_MAX : *value;
        if (**text == '\0' || is_separator(**text)) {
            return true;
        }
    }
    *text = end_of_word(*text);
    return false;
}

/* Most input is numbers of one or two digits, in an order that no branch predicts. */
static bool scan_short_number(const char **text, uint64_t *value) {
    const uint32_t first = (uint32_t)((*text)[0] - '0');
    const uint32_t second = (uint32_t)((*text)[1] - '0');
    const uint32_t two = second < 10;
    const char after = (*text)[1 + two];
    if (first >= 10 || (after != ',' && after != ' ' && after != '\0')) {
        return false;
    }
    *value = first + two * (9 * first + second);
    *text += 1 + two;
    return true;
}

Words nqi_read_words(Gather *gather, const char *text, size_t length, Numbers *numbers) {
    Words words = {.first = skip_separators(text), .same_length = true};
    words.first_length = (size_t)(end_of_word(words.first) - words.first);
    if (!nqi_make_room(gather, numbers, length / 2 + 1)) {
        return words;
    }
    uint32_t *const values = numbers->buffer.data;
    uint32_t count = numbers->count;
    for (text = words.first; *text != '\0'; text = skip_separators(text), ++words.count) {
        const char *const start = text;
        uint64_t value = 0;
        if (scan_short_number(&text, &value) || scan_word(&text, &value)) {
            values[count++] = narrow(value);
            words.leading += words.leading == words.count;
            ++words.trailing;
            words.largest = value > words.largest ? value : words.largest;
        } else {
            words.trailing = 0;
        }
        words.same_length &= (size_t)(text - start) == words.first_length;
    }
    numbers->count = count;
    return words;
}

bool nqi_is_chess_square(const char *word, uint32_t *rank, uint32_t *file) {
    word += word[0] == 'q' && is_letter(word[1]);
    const char *digits = word + 1;
    uint64_t number = 0;
    if (!is_letter(*word) || !is_digit(*digits) || !scan_number(&digits, &number) || number > 99) {
        return false;
    }
    *rank = (uint32_t)number;
    *file = (uint32_t)(*word - 'a');
    return digits == end_of_word(word);
}

bool nqi_is_figure(const char *text) {
    static const char DIGITS[] = "0123456789";
    const size_t first = strspn(text, DIGITS);
    const char *at = text + first;
    if (first > 0 && *at == '.' && is_digit(at[1])) {
        at += 1 + strspn(at + 1, DIGITS);
    }
    while (first > 0 && first <= 3 && *at == ',' && strspn(at + 1, DIGITS) == 3) {
        at += 4;
    }
    return at != text + first && (*at == '\0' || is_space(*at)) && !is_digit(*skip_spaces(at));
}
