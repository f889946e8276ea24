/* What the words of a phrase are, before anything is made of them. */
#ifndef NQ_READ_WORDS_H
#define NQ_READ_WORDS_H

#include "read/gather.h"

typedef struct {
    uint32_t count;
    uint32_t leading;  /* numbers before the first other word */
    uint32_t trailing; /* numbers after the last other word */
    uint64_t largest;
    const char *first;
    size_t first_length;
    bool same_length; /* as the first, all of them */
} Words;

/* Appends the numbers among the words, which have at most `length` bytes, to `numbers`. "3." and
 * "3.0" are 3, and a negative number is off any board. */
Words nqi_read_words(Gather *gather, const char *text, size_t length, Numbers *numbers);

/* Whether the word is a chess square such as "b4" or "qb4". */
bool nqi_is_chess_square(const char *word, uint32_t *rank, uint32_t *file);

/* Whether the text starts with a figure such as "15,720" or "0.01", which is no list and no row. */
bool nqi_is_figure(const char *text);

#endif
