/* The state of the reader of solutions, and the shapes that it tries a phrase against. Each `take`
 * returns whether the phrase is part of an attempt. */
#ifndef NQ_READ_READER_H
#define NQ_READ_READER_H

#include "base/scan.h"
#include "read/cells.h"
#include "read/phrases.h"
#include "read/words.h"

enum { MAX_DOUBTS = PHRASE_BYTES / 256, SHORTEST_DIGITS = 4, LONGEST_DIGITS = 9 };

#define CUT_SHORT "the solution is cut short"
#define GARBLED "the solution is garbled"

/* What the line has held so far. */
typedef struct {
    bool filled;   /* anything but brackets and separators */
    bool marked;   /* a bracket */
    bool used;     /* part of an attempt */
    bool labelled; /* words or a label before this point */
    bool expects;  /* and that one was like "Solution 3" */
    bool atom;     /* and it touched the bracket after it, as in "queen(" */
    uint32_t squares;
    uint32_t depth; /* at its start */
} LineState;

/* A lone number that is a bad digit string if N is its length, and otherwise a count. */
typedef struct {
    uint64_t line;
    char digits[LONGEST_DIGITS + 1];
} Doubt;

typedef struct {
    const nq_options *options;
    const uint32_t *size;
    Gather gather;
    Numbers numbers;
    Fen fen;
    const char *fen_fault;
    enum { FRESH, IN_NUMBERS, IN_FEN } carrying; /* over a phrase that was too long */
    uint32_t depth;
    uint64_t attempts_outside; /* when the outermost open bracket opened */
    LineState line;
    uint64_t skipped;
    uint32_t doubt_count;
    Doubt doubts[MAX_DOUBTS];
    char cells[PHRASE_BYTES + 4];
    Phrases phrases;
} Reader;

static inline Where here(const Reader *reader) {
    return (Where){reader->phrases.input.source.name, reader->phrases.first_line};
}

static inline void refuse(Reader *reader, nq_status status, const char *text) {
    if (reader->gather.status == NQ_OK) {
        reader->gather.status = nqi_say(reader->options, status, here(reader), "%s", text);
    }
}

static inline bool is_bracketed(const Reader *reader) {
    return reader->phrases.opened && reader->phrases.ending == AT_CLOSE;
}

/* Whether the phrase follows a bracket that nothing closes. */
static inline bool is_unclosed(const Reader *reader) {
    const Ending ending = reader->phrases.ending;
    return reader->phrases.opened &&
           (ending == AT_LINE_END || ending == AT_END || ending == AT_OPEN);
}

/* How many brackets are open around the grid or the list that this row or square is part of. */
static inline uint32_t level(const Reader *reader) {
    return reader->depth - (is_bracketed(reader) && reader->depth > 0);
}

static inline bool take_fault(Reader *reader, const char *fault) {
    Grid *const grid = &reader->gather.grid;
    if (grid->columns.count > 0 && reader->phrases.opened) {
        nqi_gather_row(&reader->gather, (Grid){.line = here(reader).line, .fault = fault}, 0);
    } else {
        nqi_gather_whole(&reader->gather, (Attempt){.line = here(reader).line, .fault = fault});
    }
    return true;
}

/* take_rows.c */
bool nqi_take_row(Reader *reader, const char *text);
bool nqi_take_fen(Reader *reader, const char *text);

/* take_digits.c */
bool nqi_take_lone_number(Reader *reader, const char *word, size_t length);
bool nqi_take_each_word(Reader *reader, char *text, size_t length);
void nqi_settle_doubts(Reader *reader);

/* take_lists.c: the numbers among the words are in `numbers` by now. */
bool nqi_take_list(Reader *reader);
bool nqi_take_numbers(Reader *reader, const char *text, Words words);
bool nqi_take_mixed(Reader *reader, Words words);
bool nqi_take_chess(Reader *reader, Words words);

#endif
