/* What a puzzle file holds, by form. The board is made once all of it is known. */
#ifndef NQ_READ_PUZZLE_PARTS_H
#define NQ_READ_PUZZLE_PARTS_H

#include "board/board.h"
#include "read/items.h"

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
    Numbers values[SETTINGS];
    uint64_t lines[SETTINGS]; /* where each is set, or 0 */
    Setting open;             /* the list that is under way, if `in_list` */
    bool in_list;
    bool in_domain; /* of Essence: int(1..2) */
} Parameters;

typedef struct {
    size_t start; /* in `cells` */
    uint32_t width;
    uint32_t edges[2];
    uint64_t line;
    bool is_rule;  /* or a row of one symbol */
    bool is_tabs;  /* and nothing else */
    uint32_t size; /* what it says if it is N, as 10 may be; or 0 */
} PuzzleRow;

typedef struct {
    const nq_options *options;
    const char *name;
    Parameters parameters;
    Buffer cells;
    size_t cell_count;
    Buffer rows;
    uint32_t row_count;
    nq_board *board;
} PuzzleParts;

#define SAY_BAD(parts, line, ...)                                                                  \
    nqi_say((parts)->options, NQ_BAD_INPUT, (Where){(parts)->name, (line)}, __VA_ARGS__)

/* Takes the settings in a phrase. NQ_NO_SOLUTION, in silence, if it holds none. */
nq_status nqi_take_settings(PuzzleParts *parts, const Phrase *phrase);

/* These fill in the board, which the second also makes. */
nq_status nqi_apply_settings(PuzzleParts *parts);
nq_status nqi_apply_grid(PuzzleParts *parts);

#endif
