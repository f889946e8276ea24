/* The tokenizer for solutions. It cuts text into phrases: whatever lies between line ends, brackets
 * and labels. `q = [[0, 1], [1, 3]]` gives `q ` `` `` `0, 1` `, ` `1, 3` and so on. */
#ifndef NQ_READ_PHRASES_H
#define NQ_READ_PHRASES_H

#include "read/input.h"

#ifndef PHRASE_BYTES /* the fuzzer makes it small, so that short inputs reach it */
#define PHRASE_BYTES (1 << 20)
#endif

enum { MAX_DEPTH = 32 };

/* What ended a phrase. */
typedef enum {
    AT_LINE_END,
    AT_OPEN,
    AT_CLOSE,
    AT_LABEL, /* a colon or an equals sign */
    AT_QUOTE, /* the end of a quoted row or list */
    AT_LIMIT, /* the buffer is full, and the next phrase carries on between two words */
    AT_END,
} Ending;

typedef struct {
    Input input;
    uint64_t line;
    bool quoted;
    size_t carried; /* the start of a word that the limit cut, after the zero byte */
    char cut;       /* what that zero byte replaced */

    /* The last phrase. Quotes in it have become spaces. */
    size_t length;
    size_t comment; /* where a comment may start, or SIZE_MAX */
    uint64_t first_line;
    bool opened; /* it directly follows an opening bracket */
    Ending ending;
    char text[PHRASE_BYTES + 2];
} Phrases;

void nqi_phrases_init(Phrases *phrases, nq_source source, const nq_options *options);

/* Reads the next phrase. Comments are recognised only at `top_level`, outside all brackets. */
void nqi_next_phrase(Phrases *phrases, bool top_level);

/* The next character after any spaces on the line, which it passes over. */
int nqi_peek_past_spaces(Phrases *phrases);

#endif
