/* A board as the user gave it: a size, and a set of marks. */
#ifndef NQ_BOARD_BOARD_H
#define NQ_BOARD_BOARD_H

#include "base/buffer.h"
#include "board/squares.h"

struct nq_board {
    uint64_t *marks; /* a hash set, where 0 is a free slot */
    size_t slots;    /* 0 or a power of two */
    size_t used_slots;
    size_t mark_count;
    ARRAY_OF(Square) queens; /* each once, in the order given */
    uint32_t n;
    nq_notation notation; /* of its last queen, or else of its last blocked square */
    bool has_blocks;
    bool has_diagonals; /* that are blocked whole */
    bool past_z;        /* a queen stands on a column that has no letter */
};

static inline bool board_is_empty(const nq_board *board) { return board->mark_count == 0; }

/* Blocks a whole diagonal, in constant memory; `index` is that of line_through(). */
nq_status nqi_board_block_diagonal(nq_board *board, Direction direction, uint32_t index);

bool nqi_board_blocks(const nq_board *board, uint32_t row, uint32_t column);

/* The one notation in which messages name this board's squares and lines. */
nq_notation nqi_notation_of(const nq_board *board, const nq_options *options);

typedef struct {
    char text[24];
} Name;

/* "4,1", "5,2" or "b4". */
Name nqi_square_name(uint32_t n, Square square, nq_notation notation);

/* Of a row or a column: "4", or as a rank or a file, "4" or "b". */
Name nqi_line_name(uint32_t n, Direction direction, uint32_t line, nq_notation notation);

/* What such a line is called: "row" or "rank", and so on. */
const char *nqi_line_kind(Direction direction, nq_notation notation);

#endif
