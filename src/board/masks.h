/* A board small enough to count, as a bit mask for each row. However a board was spelled, its masks
 * are the same, so they are its identity in checkpoints and records. */
#ifndef NQ_BOARD_MASKS_H
#define NQ_BOARD_MASKS_H

#include "board/givens.h"

#include <string.h>

/* With `closed` zeroed, it is the empty board. */
typedef struct {
    uint32_t n;
    uint32_t closed[NQ_MAX_COUNT_SIZE]; /* bit c: this row's queen cannot stand in column c */
} Masks;

/* Forced squares must have been settled: then a row has one square left only if it has a queen. */
static inline Masks masks_of(const Givens *givens) {
    Masks masks = {.n = givens->board->n};
    for (uint32_t row = 0; row < masks.n; ++row) {
        const uint32_t queen = givens->columns[row];
        for (uint32_t column = 0; column < masks.n; ++column) {
            const bool open =
                queen != NQ_NO_QUEEN ? column == queen : givens_allow(givens, row, column);
            masks.closed[row] |= (uint32_t)!open << column;
        }
    }
    return masks;
}

/* Stands for every board whose queens clash, or leave a line without a square. */
static inline Masks impossible_masks(uint32_t n) {
    Masks masks = {.n = n};
    for (uint32_t row = 0; row < n; ++row) {
        masks.closed[row] = (uint32_t)low_bits(n);
    }
    return masks;
}

static inline bool masks_are_equal(const Masks *a, const Masks *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static inline bool masks_are_empty(const Masks *masks) {
    return masks_are_equal(masks, &(Masks){.n = masks->n});
}

#endif
