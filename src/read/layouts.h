/* Tells prose from a damaged solution, by its likeness to the solutions of the same file.
 *
 * A sketch is the start of a line with each number as 9, so that "Solution 12: (3" and
 * "Solution 7: (NaN" are both "solution 9 : ( 9 ". */
#ifndef NQ_READ_LAYOUTS_H
#define NQ_READ_LAYOUTS_H

#include "read/items.h"

enum { KNOWN_LAYOUTS = 16, HELD_DOUBTS = PHRASE_BYTES / 1024 + 4 };

typedef struct {
    char text[48];
    uint32_t length;
    uint32_t label; /* the length of what stands before the data */
    uint32_t phrases;
    uint32_t fields;
    uint32_t values;
    uint32_t words; /* of two letters or more */
    ItemKind kind;  /* from here on, of the last item */
    bool mostly_cells;
    uint32_t width;  /* the digits of a lone number, or the cells of a row */
    uint32_t number; /* the first token's, or 0 for what could be cells, or TOO_LARGE */
    uint64_t pattern;
    uint64_t line;
    Quote quote;
} Sketch;

/* Zeroed, it knows none. The oldest of each array makes way for the newest. */
typedef struct {
    uint64_t known_count;
    uint64_t doubt_count;
    Sketch known[KNOWN_LAYOUTS];
    Sketch doubts[HELD_DOUBTS]; /* skipped lines, whose like may still come */
} Layouts;

static inline void sketch_clear(Sketch *sketch) {
    sketch->text[0] = sketch->quote.text[0] = '\0';
    sketch->length = sketch->label = sketch->phrases = sketch->fields = sketch->values =
        sketch->words = 0;
    sketch->kind = ITEM_PROSE;
}

/* Adds an item and the bracket after it. Of a `solution`, only the label and one token matter. */
void nqi_sketch(Sketch *sketch, const Phrase *phrase, const Item *item, bool solution);

void nqi_learn_layout(Layouts *layouts, const Sketch *solution);

/* Whether a line has the label, brackets or layout of a known solution. N is `size`, or unknown. */
bool nqi_resembles_solution(const Layouts *layouts, const Sketch *line, uint32_t size);

/* Whether a last line with no line end is how a known solution starts. */
bool nqi_starts_solution(const Layouts *layouts, const Sketch *line, uint32_t size);

#endif
