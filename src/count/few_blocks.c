/* One blocked square costs a board every saving of the empty one. So with a few, the count is the
 * empty board's, less its solutions through those squares, which take a short join each. */
#include "count/count.h"

enum {
    MOST_BLOCKS = 3, /* with more, the board's own units are quicker */
    /* From 9 on, two queens and a blocked square leave each other row two squares. */
    SMALLEST_SIZE = THRESHOLD(16, 9),
};

static const double PAIR_SHARE = 0.08; /* of the time, for the count with two queens */

typedef struct {
    uint32_t count;
    Square of[MOST_BLOCKS];
} Squares;

static void add_queen(Masks *board, Square queen) {
    for (uint32_t i = 0; i < board->n * board->n; ++i) {
        const Square square = {i / board->n, i % board->n};
        if (shared_line(board->n, square, queen) != NO_DIRECTION &&
            i != queen.row * board->n + queen.column) {
            board->closed[square.row] |= 1U << square.column;
        }
    }
}

/* None if there are too many. An odd board has smaller savings to keep. */
static Squares blocks_of(const Masks *board) {
    Squares blocks = {0};
    for (uint32_t row = 0; row < board->n; ++row) {
        for (LineSet left = board->closed[row]; left != 0; left &= left - 1) {
            if (blocks.count == MOST_BLOCKS - board->n % 2) {
                return (Squares){0};
            }
            blocks.of[blocks.count++] = (Square){row, lowest_bit(left)};
        }
    }
    return blocks;
}

bool nqi_has_few_blocks(const Masks *board) {
    return board->n >= SMALLEST_SIZE && blocks_of(board).count > 0;
}

/* Counts the empty board, and adds up its solutions through each of the squares. */
static nq_status count_empty_board(const Count *count, Squares squares, const nq_options *options,
                                   uint64_t *total, uint64_t *through) {
    const uint32_t n = count->board.n;
    LineSet wanted[NQ_MAX_COUNT_SIZE] = {0};
    for (uint32_t i = 0; i < squares.count * IMAGES; ++i) {
        const Square image = image_of(squares.of[i / IMAGES], n, i % IMAGES);
        wanted[image.row] |= 1U << image.column;
    }
    uint64_t table[NQ_MAX_COUNT_SIZE * NQ_MAX_COUNT_SIZE] = {0};
    const Count empty = {{.n = n}, count->shard, count->kernel};
    const nq_status status = nqi_tally_by_colour(&empty, wanted, options, table, total);
    *through = 0;
    for (uint32_t i = 0; i < squares.count; ++i) {
        *through += table[squares.of[i].row * n + squares.of[i].column];
    }
    return status;
}

/* The solutions through two of the squares, and through none that is listed between them. */
static nq_status count_pair(Count count, Squares squares, uint32_t first, uint32_t second,
                            const nq_options *options, uint64_t *sum) {
    *sum = 0;
    if (shared_line(count.board.n, squares.of[first], squares.of[second]) != NO_DIRECTION) {
        return NQ_OK;
    }
    count.board = (Masks){.n = count.board.n};
    add_queen(&count.board, squares.of[first]);
    add_queen(&count.board, squares.of[second]);
    for (uint32_t i = first + 1; i < second; ++i) {
        count.board.closed[squares.of[i].row] |= 1U << squares.of[i].column;
    }
    return nqi_count_job(&count, NULL, options, sum);
}

/* A solution through k of the blocked squares is taken away k times, and its k - 1 pairs bring all
 * but one of those back. */
nq_status nqi_count_around_blocks(const Count *count, const nq_options *options, uint64_t *sum) {
    const Squares blocks = blocks_of(&count->board);
    Stage stage;
    double done = 1 - PAIR_SHARE * blocks.count * (blocks.count - 1) / 2;
    uint64_t total = 0;
    uint64_t part = 0;
    nq_status status =
        count_empty_board(count, blocks, nqi_stage(&stage, options, 0, done), &total, &part);
    total -= part;
    for (uint32_t second = 1; second < blocks.count; ++second) {
        for (uint32_t first = 0; first < second && status == NQ_OK; ++first) {
            const double from = done;
            done = done + PAIR_SHARE < 1 ? done + PAIR_SHARE : 1;
            status = count_pair(*count, blocks, first, second,
                                nqi_stage(&stage, options, from, done), &part);
            total += part;
        }
    }
    *sum = total;
    return status;
}
