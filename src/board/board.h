/* A board as the user gave it: a size, and a set of marks. */
#ifndef NQ_BOARD_BOARD_H
#define NQ_BOARD_BOARD_H

#include "base/buffer.h"
#include "board/attack.h"
#include "nqueens.h"

typedef struct {
    Square square;
    nq_notation notation;
} Queen;

struct nq_board {
    uint32_t n;
    uint64_t *marks; /* a hash set, where 0 is a free slot */
    size_t slots;    /* 0 or a power of two */
    size_t mark_count;
    Buffer queens; /* of Queen, each square once, in the order given */
    size_t queen_count;
    bool has_blocks;
};

static inline bool board_is_empty(const nq_board *board) { return board->mark_count == 0; }

/* Blocks a whole diagonal, in constant memory; `index` is that of line_through(). */
nq_status nqi_board_block_diagonal(nq_board *board, Direction direction, uint32_t index);

bool nqi_board_blocks(const nq_board *board, uint32_t row, uint32_t column);

typedef struct {
    char text[24];
} SquareName;

/* `one_based` overrides NQ_FROM_0. */
SquareName nqi_square_name(uint32_t n, Queen queen, bool one_based);

#endif
