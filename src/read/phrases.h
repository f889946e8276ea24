/* Cuts the tokens into phrases for the parser: whatever lies between line ends and brackets. The
 * innermost list of a file is one phrase, even over several lines. */
#ifndef NQ_READ_PHRASES_H
#define NQ_READ_PHRASES_H

#include "base/buffer.h"
#include "read/lex.h"

#ifndef PHRASE_BYTES /* the fuzzer makes it small, so that short inputs reach it */
#define PHRASE_BYTES (1 << 20)
#endif

enum { MAX_DEPTH = 32 };

typedef struct {
    const Token *tokens; /* with one more after the last, for its gap */
    uint32_t count;
    bool is_line; /* so a separator at either end stands beside an empty field */
} Span;

typedef enum {
    AT_OPEN,
    AT_CLOSE,
    AT_LINE_END,
    AT_END,
    AT_BREAK, /* a colon or a semicolon after a run of numbers */
    AT_LIMIT, /* it is too long to hold, and goes on in the next, from a new field */
} Ending;

typedef struct {
    Span span;
    size_t bytes;
    uint64_t line;
    uint32_t depth; /* the brackets around it */
    Ending ending;
    bool opened;       /* it is the first thing in its brackets */
    bool resumed;      /* the last one ended at the limit */
    bool is_short_run; /* it is all short numbers, evenly parted */
} Phrase;

/* Zero it, and set up the decoder. Free `tokens.data` afterwards. */
typedef struct {
    Phrase phrase; /* it lasts until the next is read */
    uint64_t line_ends;
    uint64_t total_bytes;
    uint32_t depth;
    Lexer lexer;
    Buffer tokens;
    size_t filled;
    Decoder decoder;
    char window[2 * PHRASE_BYTES + 2 * LOOK_AHEAD + DECODED_BYTES];
} Phrases;

/* Any failure but for memory has been explained. The last phrase ends AT_END. */
nq_status nqi_next_phrase(Phrases *phrases);

/* Explains that a phrase which ended AT_LIMIT cannot be read in parts. */
nq_status nqi_refuse_long_line(const Phrases *phrases);

/* Whether its bracket is still open where the phrase cannot go on. */
static inline bool is_unclosed(const Phrase *phrase) {
    return phrase->opened && phrase->span.count > 0 &&
           (phrase->ending == AT_LINE_END || phrase->ending == AT_END);
}

#endif
