/* Lone numbers: digit strings such as 15863724, which must be told from counts. */
#include "read/reader.h"

static void take_digits(Reader *reader, const char *digits, size_t length, uint64_t line) {
    reader->numbers.count = 0;
    for (size_t i = 0; i < length; ++i) {
        nqi_push(&reader->gather, &reader->numbers, (uint64_t)(digits[i] - '0'));
    }
    nqi_gather_tuple(&reader->gather, &reader->numbers, line);
}

static bool digits_solve(const char *digits, size_t length) {
    const uint32_t base = memchr(digits, '0', length) == NULL;
    uint32_t columns[LONGEST_DIGITS];
    for (uint32_t row = 0; row < length; ++row) {
        columns[row] = (uint32_t)(digits[row] - '0') - base;
        if (columns[row] >= length || nq_conflict(columns, row, columns[row])) {
            return false;
        }
    }
    return true;
}

/* While N is still unknown, a number is an attempt if none of its digits passes its length. */
void nqi_settle_doubts(Reader *reader) {
    for (uint32_t i = 0; i < reader->doubt_count; ++i) {
        const char *const digits = reader->doubts[i].digits;
        const size_t length = strlen(digits);
        if (*reader->size != 0 ? length == *reader->size
                               : strpbrk(digits, &"0123456789"[length + 1]) == NULL) {
            take_digits(reader, digits, length, reader->doubts[i].line);
            nqi_gather_flush(&reader->gather);
        } else {
            ++reader->skipped;
        }
    }
    reader->doubt_count = 0;
}

bool nqi_take_lone_number(Reader *reader, const char *word, size_t length) {
    const bool welcome = !reader->line.labelled || reader->line.expects;
    if (is_unclosed(reader) && reader->phrases.ending != AT_OPEN) {
        return take_fault(reader, CUT_SHORT);
    }
    if (strspn(word, "0123456789") != length || length > LONGEST_DIGITS) {
        return false;
    }
    if (length < SHORTEST_DIGITS) {
        /* "(0,)" is a solution, but "[1] 2 4 1 3" starts with a label. */
        const bool listed = is_bracketed(reader) &&
                            !is_one_of(nqi_peek_past_spaces(&reader->phrases), "0123456789([{:");
        const bool single = listed ? welcome || word[length] == ',' || *reader->size == 1
                                   : welcome && *reader->size == 1 && reader->depth == 0 &&
                                         reader->phrases.ending != AT_CLOSE &&
                                         reader->phrases.ending != AT_OPEN;
        if (single) {
            take_digits(reader, length == 1 ? word : "9", 1, here(reader).line);
        }
        return single;
    }
    if (strspn(word, "01") == length && welcome) {
        return nqi_take_row(reader, word);
    }
    const bool solves = digits_solve(word, length);
    if (!solves && !welcome) {
        return false;
    }
    nqi_gather_flush(&reader->gather); /* which may tell N */
    if (*reader->size != 0 ? length == *reader->size : solves) {
        take_digits(reader, word, length, here(reader).line);
    } else if (*reader->size == 0) {
        if (reader->doubt_count == MAX_DOUBTS) {
            nqi_settle_doubts(reader);
        }
        Doubt *const doubt = &reader->doubts[reader->doubt_count++];
        *doubt = (Doubt){.line = here(reader).line};
        memcpy(doubt->digits, word, length);
    }
    return *reader->size == 0 || length == *reader->size;
}

/* Words of one length that are rows or digit strings each, as in "2413 3142". */
bool nqi_take_each_word(Reader *reader, char *text, size_t length) {
    bool used = false;
    for (text += skip_separators(text) - text; *text != '\0';
         text += skip_separators(text + length) - text) {
        const char after = text[length];
        text[length] = '\0';
        used |= strspn(text, "0123456789") == length ? nqi_take_lone_number(reader, text, length)
                                                     : nqi_take_row(reader, text);
        text[length] = after;
    }
    return used;
}
