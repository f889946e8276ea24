/* The open columns are dealt to the open rows, so only diagonals and blocked squares can go wrong.
 * A greedy deal leaves a few dozen queens in trouble however large the board is. Each of those then
 * swaps columns with the row that helps most, until none is left. */
#include "search/local.h"

enum {
    DEAL_TRIES = 128,
    PARTNERS = 1024,        /* rows that a queen in trouble considers at a time */
    BASE_EFFORT = 50000000, /* swaps considered: a second or two */
    EFFORT_PER_ROW = 2000,
};

typedef struct {
    Givens *givens;
    Random *random;
    Poll poll;
    uint32_t n;
    /* Queens on each rising, then each falling diagonal. Bytes keep a large board in the cache; a
     * count that wrapped would be caught by the check at the end. */
    uint8_t *queens;
    Buffer suspects; /* of rows; at least one queen of every conflict is among them */
    uint32_t suspect_count;
} Local;

static uint8_t *queens_on(const Local *local, Square square, Direction diagonal) {
    return &local->queens[line_number(local->n, square, diagonal) - local->n];
}

/* The conflicts that a queen would have there, if it is not counted itself. */
static uint32_t trouble(const Local *local, uint32_t row, uint32_t column) {
    const Square square = {row, column};
    return (uint32_t)*queens_on(local, square, RISING) + *queens_on(local, square, FALLING) +
           nqi_board_blocks(local->givens->board, row, column);
}

static void count_queen(Local *local, uint32_t row, int change) {
    const Square square = {row, local->givens->columns[row]};
    uint8_t *const rising = queens_on(local, square, RISING);
    uint8_t *const falling = queens_on(local, square, FALLING);
    *rising = (uint8_t)(*rising + change);
    *falling = (uint8_t)(*falling + change);
}

/* The conflicts of a queen that is counted. */
static uint32_t trouble_of(const Local *local, uint32_t row) {
    return trouble(local, row, local->givens->columns[row]) - 2;
}

static bool watch(Local *local, uint32_t row) {
    if (trouble_of(local, row) == 0) {
        return true;
    }
    for (uint32_t i = 0; local->suspect_count < PARTNERS && i < local->suspect_count; ++i) {
        if (((uint32_t *)local->suspects.data)[i] == row) {
            return true;
        }
    }
    if (!buffer_reserve(&local->suspects, (size_t)local->suspect_count + 1, sizeof row)) {
        return false;
    }
    ((uint32_t *)local->suspects.data)[local->suspect_count++] = row;
    return true;
}

static nq_status deal(Local *local) {
    Givens *const givens = local->givens;
    uint32_t *const deck = givens->open_columns;
    for (uint32_t i = 0; i < givens->open; ++i) {
        const uint32_t row = givens->open_rows[i];
        uint32_t pick = 0;
        for (uint32_t tries = 0;
             tries == 0 || (tries < DEAL_TRIES && trouble(local, row, deck[pick]) > 0); ++tries) {
            pick = i + random_below(local->random, givens->open - i);
        }
        givens->columns[row] = deck[pick];
        deck[pick] = deck[i];
        deck[i] = givens->columns[row];
        count_queen(local, row, 1);
        if (!watch(local, row)) {
            return NQ_NO_MEMORY;
        }
        if (i % 4096 == 4095 && poll_stop(local->poll)) {
            return NQ_STOPPED;
        }
    }
    return NQ_OK;
}

/* The open row whose column would suit `row` best, though perhaps no better than its own: sideways
 * and uphill moves pass the trouble on, until it reaches a row that can shed it. */
static uint32_t best_partner(Local *local, uint32_t row, uint32_t barred) {
    const Givens *const givens = local->givens;
    const uint32_t own = givens->columns[row];
    const int32_t before = (int32_t)trouble_of(local, row);
    int32_t best_change = INT32_MAX;
    uint32_t best = row;
    uint32_t ties = 0;
    uint32_t i = random_below(local->random, givens->open);
    for (uint32_t seen = 0; seen < PARTNERS && seen < givens->open && best_change > -before;
         ++seen) {
        i = i + 1 == givens->open ? 0 : i + 1;
        const uint32_t other = givens->open_rows[i];
        if (other == row || other == barred) {
            continue;
        }
        const int32_t change =
            (int32_t)(trouble(local, row, givens->columns[other]) + trouble(local, other, own)) -
            before - (int32_t)trouble_of(local, other);
        ties = change < best_change ? 0 : ties;
        if (change <= best_change && random_below(local->random, ++ties) == 0) {
            best_change = change;
            best = other;
        }
    }
    return best;
}

static void swap_columns(Local *local, uint32_t a, uint32_t b) {
    uint32_t *const columns = local->givens->columns;
    const uint32_t column = columns[a];
    count_queen(local, a, -1);
    count_queen(local, b, -1);
    columns[a] = columns[b];
    columns[b] = column;
    count_queen(local, a, 1);
    count_queen(local, b, 1);
}

static nq_status repair(Local *local) {
    const uint32_t open = local->givens->open;
    uint64_t moves =
        (BASE_EFFORT + (uint64_t)EFFORT_PER_ROW * open) / (open < PARTNERS ? open : PARTNERS);
    uint32_t last[2] = {NQ_NO_QUEEN,
                        NQ_NO_QUEEN}; /* the last swap, which must not be undone at once */
    while (local->suspect_count > 0) {
        uint32_t *const suspects = local->suspects.data;
        const uint32_t pick = random_below(local->random, local->suspect_count);
        const uint32_t row = suspects[pick];
        if (trouble_of(local, row) == 0) {
            suspects[pick] = suspects[--local->suspect_count];
            continue;
        }
        if (--moves == 0 || (moves % 64 == 0 && poll_stop(local->poll))) {
            return moves == 0 ? NQ_GAVE_UP : NQ_STOPPED;
        }
        const uint32_t other = best_partner(local, row,
                                            row == last[0]   ? last[1]
                                            : row == last[1] ? last[0]
                                                             : NQ_NO_QUEEN);
        swap_columns(local, row, other);
        last[0] = row;
        last[1] = other;
        if (!watch(local, other)) {
            return NQ_NO_MEMORY;
        }
    }
    return NQ_OK;
}

/* Whether some open row or column has no free square. Each look ends at its first free square. */
static bool has_dead_line(const Givens *givens) {
    const uint32_t open = givens->open;
    for (uint32_t i = 0; i < open; ++i) {
        uint32_t c = 0;
        uint32_t r = 0;
        while (c < open &&
               !givens_allow(givens, givens->open_rows[i], givens->open_columns[(i + c) % open])) {
            ++c;
        }
        while (r < open &&
               !givens_allow(givens, givens->open_rows[(i + r) % open], givens->open_columns[i])) {
            ++r;
        }
        if (c == open || r == open) {
            return true;
        }
    }
    return false;
}

nq_status nqi_local_search(Givens *givens, Random *random, Poll poll) {
    const nq_board *const board = givens->board;
    if (!board_is_empty(board) && has_dead_line(givens)) {
        return NQ_NO_SOLUTION;
    }
    uint64_t *const words =
        calloc(board->n / 2 + 1, sizeof *words); /* the last check reuses them */
    if (words == NULL) {
        return NQ_NO_MEMORY;
    }
    Local local = {givens, random, poll, board->n, (uint8_t *)words, {0}, 0};
    for (size_t i = 0; i < board->queen_count; ++i) {
        count_queen(&local, ((const Queen *)board->queens.data)[i].square.row, 1);
    }
    nq_status status = deal(&local);
    status = status == NQ_OK ? repair(&local) : status;
    uint32_t rows[2];
    if (status == NQ_OK && nqi_find_clash(givens->columns, board->n, words, rows)) {
        status = NQ_GAVE_UP;
    }
    free(words);
    free(local.suspects.data);
    return status;
}
