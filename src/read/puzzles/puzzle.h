/* What a puzzle file holds, by form. The board is made once all of it is known. */
#ifndef NQ_READ_PUZZLE_H
#define NQ_READ_PUZZLE_H

#include "read/text/text.h"

typedef enum {
    SIZE,
    NUM_DIAGS,
    NUM_DIFFS,
    NUM_SUMS,
    DIAGS,
    DIFFS,
    SUMS,
    BLOCKS,
    INIT,
    SETTINGS
} Setting;

typedef struct {
    char *cells;
    uint32_t width;
    uint32_t edges[2];
    uint64_t line;
    bool may_be_rule; /* it is one symbol over and over, or tabs alone */
    uint32_t size;    /* what it says if it is N, as 10 may be; or 0 */
} PuzzleRow;

typedef struct {
    const nq_options *options;
    Input *input;
    Numbers values[SETTINGS];
    uint64_t lines[SETTINGS]; /* where each is set, or 0 */
    char *cells;              /* room for all the text */
    size_t cell_count;
    ARRAY_OF(PuzzleRow) rows;
    nq_board *board;
} PuzzleParts;

#define SAY_BAD(parts, line, ...)                                                                  \
    nqi_say((parts)->options, NQ_BAD_INPUT, in_file((parts)->input->decoder.source.name, (line)),  \
            __VA_ARGS__)

/* Each takes what stands at *at and moves it on, or else leaves it for the next to try. */
nq_status nqi_take_setting(PuzzleParts *parts, const char **at);
nq_status nqi_take_rows(PuzzleParts *parts, const char **at);

/* These fill in the board, which the second also makes if there is a grid. */
nq_status nqi_apply_settings(PuzzleParts *parts);
nq_status nqi_apply_grid(PuzzleParts *parts);

#endif
