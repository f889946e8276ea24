/* Makes a puzzle from a random solution, by taking away each queen that no other solution could
 * replace. Taking more away only adds solutions, so a queen that had to stay once still has to. */
#include "sample/sample.h"

#include <string.h>

typedef struct {
    uint32_t n;
    uint32_t columns[LARGEST_PUZZLE];
    bool given[LARGEST_PUZZLE];
} Clues;

/* The caller frees the board, whatever this returns. */
static nq_status board_of(const Clues *clues, nq_board **board) {
    nq_status status = nq_board_new(clues->n, board);
    for (uint32_t row = 0; status == NQ_OK && row < clues->n; ++row) {
        if (clues->given[row]) {
            status = nq_board_add(*board, NQ_QUEEN, row, clues->columns[row], NQ_FROM_0);
        }
    }
    return status;
}

static nq_status draw_solution(const nq_board *board, const nq_options *options, Clues *clues) {
    Givens givens;
    nq_status status = nqi_deduce(&givens, board, LARGEST_PUZZLE, options);
    if (status == NQ_OK) {
        status = nqi_draw(&givens, options, options->seed, 1,
                          (Receiver){copy_solution, NULL, &(Columns){clues->columns, clues->n}});
    }
    nqi_givens_free(&givens);
    return status;
}

/* Finds a solution with the clues, and stores it there. Unless `row` is n, that row's queen must
 * move. */
static nq_status solve(Clues *clues, uint32_t row, const nq_options *options) {
    nq_board *board = NULL;
    nq_status status = board_of(clues, &board);
    if (status == NQ_OK && row < clues->n) {
        status = nq_board_add(board, NQ_BLOCKED, row, clues->columns[row], NQ_FROM_0);
    }
    if (status == NQ_OK) {
        status = draw_solution(board, options, clues);
    }
    nq_board_free(board);
    return status;
}

static nq_status take_clues_away(Clues *clues, const nq_options *options) {
    Random random = {mix(~options->seed)};
    uint32_t rows[LARGEST_PUZZLE];
    for (uint32_t row = 0; row < clues->n; ++row) {
        const uint32_t place = random_below(&random, row + 1);
        rows[row] = place < row ? rows[place] : row;
        rows[place] = row;
        clues->given[row] = true;
    }
    for (uint32_t i = 0; i < clues->n; ++i) {
        Clues fewer = *clues;
        fewer.given[rows[i]] = false;
        const nq_status status = solve(&fewer, rows[i], options);
        if (status != NQ_OK && status != NQ_NO_SOLUTION) {
            return status;
        }
        clues->given[rows[i]] = status == NQ_OK;
    }
    return NQ_OK;
}

nq_status nqi_generate(uint32_t n, const nq_options *options, nq_board **board) {
    Clues clues = {.n = n};
    Stage stage = {options, .is_aside = true}; /* a dead end is no news */
    const nq_options *const quiet = nqi_stage(&stage);
    nq_status status = solve(&clues, n, quiet);
    if (status == NQ_OK) {
        status = take_clues_away(&clues, quiet);
    }
    return status == NQ_OK ? board_of(&clues, board) : status;
}
