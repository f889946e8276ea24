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

/* On the empty board a weighted solution stands for its images, which share out its squares. So it
 * loses an eighth for each image of a blocked square that it has. */
static nq_status count_empty_board(const Count *count, Squares squares, Job *job) {
    const uint32_t n = count->board.n;
    Losses losses = {0};
    for (uint32_t i = 0; i < squares.count * IMAGES; ++i) {
        const Square image = image_of(squares.of[i / IMAGES], n, i % IMAGES);
        ++losses.at[image.row][image.column];
        losses.columns[image.row] |= 1U << image.column;
    }
    return nqi_add_units(&(Count){{.n = n}, count->kernel},
                         &(UnitVisitor){nqi_tally_losses, &losses}, job);
}

/* The solutions through two of the squares, and through none that is listed between them. */
static nq_status count_pair(Count count, Squares squares, uint32_t first, uint32_t second,
                            Job *job) {
    if (shared_line(count.board.n, squares.of[first], squares.of[second]) != NO_DIRECTION) {
        return NQ_OK;
    }
    count.board = (Masks){.n = count.board.n};
    add_queen(&count.board, squares.of[first]);
    add_queen(&count.board, squares.of[second]);
    for (uint32_t i = first + 1; i < second; ++i) {
        count.board.closed[squares.of[i].row] |= 1U << squares.of[i].column;
    }
    return nqi_add_units(&count, NULL, job);
}

/* A solution through k of the blocked squares is taken away k times, and its k - 1 pairs bring all
 * but one of those back. The empty board is stage 0, and the pair of squares i < j is stage i + j.
 */
nq_status nqi_count_around_blocks(const Count *count, Job *job) {
    static const struct {
        uint32_t first, second;
    } PAIR_OF_STAGE[] = {[1] = {0, 1}, [2] = {0, 2}, [3] = {1, 2}};
    const Squares blocks = blocks_of(&count->board);
    const uint32_t pairs = blocks.count * (blocks.count - 1) / 2;
    nq_status status = NQ_OK;
    job->state.way = AROUND_BLOCKS;
    for (uint64_t stage = job->state.stage; status == NQ_OK && stage <= pairs; ++stage) {
        nqi_job_advance(job, stage);
        job->to = 1 - PAIR_SHARE * (double)(pairs - stage);
        job->from = stage == 0 ? 0 : 1 - PAIR_SHARE * (double)(pairs - stage + 1);
        status = stage == 0 ? count_empty_board(count, blocks, job)
                            : count_pair(*count, blocks, PAIR_OF_STAGE[stage].first,
                                         PAIR_OF_STAGE[stage].second, job);
    }
    if (status == NQ_OK) {
        nqi_job_finish(job, job->state.sum - job->state.eighths / IMAGES);
    }
    return status;
}
