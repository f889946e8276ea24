/* All solutions of a position with few open rows, several times faster than backtracking. */
#ifndef NQ_SEARCH_ENDGAME_H
#define NQ_SEARCH_ENDGAME_H

#include "board/position.h"

enum {
    ENDGAME_ROWS = 12,
    ENDGAME_WORDS = ENDGAME_ROWS / 4,
    ENDGAME_BATCH = 128, /* twice this also holds a move for each bit of a node */
    ENDGAME_SOLUTIONS = THRESHOLD(1 << 16, 6),
};

/* The columns that some rows got, four bits each from the top of the word, so that numeric order
 * is lexicographic order. The low 15 bits are the set of columns that are used or absent. */
typedef uint64_t Path;

/* Nodes, or partial solutions: each has a 16-bit field of free columns for each row that is left.
 * An array for each word lets one index address them all, with no arithmetic. */
typedef struct {
    uint64_t free[ENDGAME_WORDS][2 * ENDGAME_BATCH + 1];
    Path path[2 * ENDGAME_BATCH + 1];
} Nodes;

typedef struct {
    uint32_t size;
    uint8_t rows[ENDGAME_ROWS]; /* the open lines of the position, ascending */
    uint8_t columns[ENDGAME_ROWS];
    uint8_t place[MAX_SQUARES];    /* of each free square, among a node's bits */
    Nodes moves;                   /* by square: what its queen leaves free, and adds to the path */
    Nodes nodes[ENDGAME_ROWS + 1]; /* by the number of rows left */
    uint32_t counts[ENDGAME_ROWS + 1];
    uint32_t found;
    Path paths[ENDGAME_SOLUTIONS + ENDGAME_BATCH];
    Path spare[ENDGAME_SOLUTIONS];
} Endgame;

/* Finds every solution of a position with at most ENDGAME_ROWS open rows, in order if `sorted`.
 * Returns false if there are more than ENDGAME_SOLUTIONS. */
bool nqi_endgame_solve(Endgame *endgame, const Geometry *geometry, const Position *position,
                       bool sorted);

/* Completes the position's choices with those of solution number `index`. */
static inline void endgame_choices(const Endgame *endgame, uint32_t index, uint8_t *choice) {
    Path path = endgame->paths[index];
    const uint32_t size = endgame->size;
    for (uint32_t i = 0; i < size; ++i, path <<= 4) {
        choice[endgame->rows[i]] = endgame->columns[path >> 60];
    }
}

#endif
