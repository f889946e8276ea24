/* Makes a puzzle from a random solution, by taking away each queen that no other solution could
 * replace. Taking more away only adds solutions, so a queen that had to stay once still has to. */
#include "api/options.h"
#include "api/solve.h"
#include "base/random.h"

enum { SMALLEST = 4, LARGEST = 32 };

typedef struct {
    uint32_t n;
    uint32_t columns[LARGEST];
    bool given[LARGEST];
} Clues;

static nq_status copy_solution(void *context, const uint32_t *columns) {
    Clues *const clues = context;
    memcpy(clues->columns, columns, clues->n * sizeof *columns);
    return NQ_OK;
}

static nq_status board_of(const Clues *clues, nq_board **board) {
    nq_status status = nq_board_new(clues->n, board);
    for (uint32_t row = 0; status == NQ_OK && row < clues->n; ++row) {
        status = clues->given[row]
                     ? nq_board_add(*board, NQ_QUEEN, row, clues->columns[row], NQ_FROM_0)
                     : NQ_OK;
    }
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
    status =
        status == NQ_OK ? nqi_solve(board, options, (Taker){copy_solution, NULL, clues}) : status;
    nq_board_free(board);
    return status;
}

nq_status nq_generate(uint32_t n, const nq_options *options, nq_board **board) {
    nq_options settings;
    if (read_options(board != NULL, options, &settings) != NQ_OK || !asks_about_all(&settings)) {
        return NQ_BAD_ARGUMENT;
    }
    if (n < SMALLEST || n > LARGEST) {
        return nqi_say(&settings, NQ_PAST_LIMIT, NOWHERE, "puzzles are made for N from %d to %d",
                       SMALLEST, LARGEST);
    }
    Clues clues = {.n = n};
    Random random = {mix(~settings.seed)};
    uint32_t rows[LARGEST];
    Stage stage;
    settings.pick = NQ_RANDOM;
    settings.message = NULL; /* a dead end is no news */
    nq_status status = solve(&clues, n, nqi_stage(&stage, &settings, 0, 0));
    for (uint32_t row = 0; row < n; ++row) {
        const uint32_t place = random_below(&random, row + 1);
        rows[row] = place < row ? rows[place] : row;
        rows[place] = row;
        clues.given[row] = true;
    }
    for (uint32_t i = 0; status == NQ_OK && i < n; ++i) {
        Clues fewer = clues;
        fewer.given[rows[i]] = false;
        status = solve(&fewer, rows[i], &stage.options);
        clues.given[rows[i]] = status != NQ_NO_SOLUTION;
        status = status == NQ_NO_SOLUTION ? NQ_OK : status;
    }
    nq_board *puzzle = NULL;
    status = status == NQ_OK ? board_of(&clues, &puzzle) : status;
    if (status == NQ_OK) {
        *board = puzzle;
    } else {
        nq_board_free(puzzle);
    }
    return status;
}
