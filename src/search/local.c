/* The open columns are dealt to the open rows, so only diagonals and blocked squares can go wrong.
 * A greedy deal leaves a few dozen queens in trouble however large the board is. Each of those then
 * swaps columns with the row that helps most, until none is left.
 *
 * A queen on a narrow line, one that is mostly blocked, has few places to go. It counts as heavy,
 * so that such queens settle among themselves and the others make way. */
#include "search/search.h"

enum {
    DEAL_TRIES = 128,
    CARDS_AHEAD = 32,
    HEAVY = 8,
    SAMPLES = 24,    /* squares that tell whether a line is narrow */
    PARTNERS = 1024, /* rows that a queen in trouble considers at a time */
};

typedef struct {
    const Givens *givens;
    uint32_t *columns; /* the state */
    Random *random;
    Poll poll;
    uint32_t n;
    /* Queens on each rising, then each falling diagonal. Bytes keep a large board in the cache; a
     * count that wrapped would be caught by the check at the end. */
    uint8_t *queens;
    uint64_t *narrow;            /* a bit for each row, then each column; or NULL for none */
    ARRAY_OF(uint32_t) suspects; /* rows; at least one queen of every conflict is among them */
    int64_t effort;              /* swaps that may still be considered */
} Local;

static uint8_t *queens_on(const Local *local, Square square, Direction diagonal) {
    return &local->queens[line_number(local->n, square, diagonal) - local->n];
}

static uint32_t weight_of(const Local *local, Square square) {
    return local->narrow != NULL && (has_bit(local->narrow, square.row) ||
                                     has_bit(local->narrow, local->n + square.column))
               ? HEAVY
               : 1;
}

/* The conflicts that a queen would have there, if it is not counted itself. */
static uint32_t trouble(const Local *local, uint32_t row, uint32_t column) {
    const Square square = {row, column};
    return (uint32_t)*queens_on(local, square, RISING) + *queens_on(local, square, FALLING) +
           (nqi_board_blocks(local->givens->board, row, column) ? weight_of(local, square) : 0);
}

static Square queen_of(const Local *local, uint32_t row) {
    return (Square){row, local->columns[row]};
}

static void count_queen(Local *local, uint32_t row, int sign) {
    const Square square = queen_of(local, row);
    for (Direction diagonal = RISING; diagonal <= FALLING; ++diagonal) {
        uint8_t *const queens = queens_on(local, square, diagonal);
        *queens = (uint8_t)(*queens + sign * (int)weight_of(local, square));
    }
}

/* The conflicts of a queen that is counted. */
static uint32_t trouble_of(const Local *local, uint32_t row) {
    return trouble(local, row, local->columns[row]) - 2 * weight_of(local, queen_of(local, row));
}

/* Makes a queen a suspect if it is in trouble. False if there is no memory. */
static bool watch(Local *local, uint32_t row) {
    if (trouble_of(local, row) == 0) {
        return true;
    }
    for (uint32_t i = 0; local->suspects.count < PARTNERS && i < local->suspects.count; ++i) {
        if (local->suspects.at[i] == row) {
            return true;
        }
    }
    return APPEND(local->suspects, row);
}

/* The deck of columns lies in the open rows of the state. */
static uint32_t *card_at(const Local *local, uint32_t place) {
    const Givens *const givens = local->givens;
    return &local->columns[givens->open == local->n ? place : givens->open_rows[place]];
}

static void shuffle(Local *local) {
    const Givens *const givens = local->givens;
    uint32_t *others[CARDS_AHEAD]; /* drawn early, so that they can be fetched */
    for (uint32_t i = 0; i < givens->open + CARDS_AHEAD; ++i) {
        uint32_t **const other = &others[i % CARDS_AHEAD];
        if (i >= CARDS_AHEAD) {
            *card_at(local, i - CARDS_AHEAD) = **other;
            **other = givens->open_columns[i - CARDS_AHEAD];
        }
        if (i < givens->open) {
            *other = card_at(local, random_below(local->random, i + 1));
            PREFETCH(*other);
        }
    }
}

/* Goes round the cards from `first` on, and moves *place to one that suits that row, if it can.
 * A card drawn at random would wait for three cache misses in turn, and on a large board that is
 * nearly all of the time. Here the cards to come are known, so their diagonals can be fetched. */
static void find_card(const Local *local, uint32_t first, uint32_t *place) {
    const uint32_t open = local->givens->open;
    const uint32_t row = local->givens->open_rows[first];
    for (uint32_t tries = 0; tries < DEAL_TRIES; ++tries) {
        *place = *place + 1 < open ? *place + 1 : first;
        const Square soon = {
            row, *card_at(local, *place + CARDS_AHEAD < open ? *place + CARDS_AHEAD : first)};
        PREFETCH(queens_on(local, soon, RISING));
        PREFETCH(queens_on(local, soon, FALLING));
        if (trouble(local, row, *card_at(local, *place)) == 0) {
            return;
        }
    }
}

static nq_status deal(Local *local) {
    const Givens *const givens = local->givens;
    shuffle(local);
    for (uint32_t i = 0, place = 0; i < givens->open; ++i) {
        const uint32_t row = givens->open_rows[i];
        find_card(local, i, &place);
        const uint32_t column = *card_at(local, place);
        *card_at(local, place) = local->columns[row];
        local->columns[row] = column;
        count_queen(local, row, 1);
        if (!watch(local, row)) {
            return NQ_NO_MEMORY;
        }
        if (i % 4096 == 4095 && poll_after(local->poll, 4096)) {
            return NQ_STOPPED;
        }
    }
    return NQ_OK;
}

/* The open row whose column would suit `row` best, though perhaps no better than its own: sideways
 * and uphill moves pass the trouble on, until it reaches a row that can shed it. A heavy queen
 * looks at every row, so as to meet each of its few free squares. */
static uint32_t best_partner(Local *local, uint32_t row, uint32_t barred) {
    const Givens *const givens = local->givens;
    const uint32_t own = local->columns[row];
    const int32_t before = (int32_t)trouble_of(local, row);
    const bool heavy = weight_of(local, queen_of(local, row)) == HEAVY;
    int32_t best_change = INT32_MAX;
    uint32_t best = row;
    uint32_t ties = 0;
    uint32_t seen = 0;
    for (uint32_t i = random_below(local->random, givens->open);
         (seen < PARTNERS || heavy) && seen < givens->open && best_change > -before; ++seen) {
        i = i + 1 == givens->open ? 0 : i + 1;
        const uint32_t other = givens->open_rows[i];
        if (other == row || other == barred) {
            continue;
        }
        const int32_t change =
            (int32_t)(trouble(local, row, local->columns[other]) + trouble(local, other, own)) -
            before - (int32_t)trouble_of(local, other);
        ties = change < best_change ? 0 : ties;
        if (change <= best_change && random_below(local->random, ++ties) == 0) {
            best_change = change;
            best = other;
        }
    }
    local->effort -= seen + 1;
    return best;
}

/* Puts the attackers of a queen among the suspects, and sets *any if there are some that can move.
 */
static bool blame_attackers(Local *local, uint32_t row, bool *any) {
    const Givens *const givens = local->givens;
    bool ok = true;
    for (uint32_t i = 0; ok && i < givens->open; ++i) {
        const uint32_t other = givens->open_rows[i];
        if (other != row &&
            shared_line(local->n, queen_of(local, row), queen_of(local, other)) != NO_DIRECTION) {
            *any = true;
            ok = watch(local, other);
        }
    }
    local->effort -= givens->open / 8;
    return ok;
}

static void swap_columns(Local *local, uint32_t a, uint32_t b) {
    uint32_t *const columns = local->columns;
    const uint32_t column = columns[a];
    count_queen(local, a, -1);
    count_queen(local, b, -1);
    columns[a] = columns[b];
    columns[b] = column;
    count_queen(local, a, 1);
    count_queen(local, b, 1);
}

static nq_status repair(Local *local) {
    uint32_t moves = 0;
    /* The last swap, which must not be undone at once. */
    uint32_t last[2] = {NQ_NO_QUEEN, NQ_NO_QUEEN};
    while (local->suspects.count > 0) {
        const uint32_t pick = random_below(local->random, local->suspects.count);
        const uint32_t row = local->suspects.at[pick];
        const uint32_t own = trouble_of(local, row);
        bool cleared = own == 0;
        if (own > 0 && own < weight_of(local, queen_of(local, row)) &&
            !blame_attackers(local, row, &cleared)) {
            return NQ_NO_MEMORY;
        }
        if (cleared) {
            local->suspects.at[pick] = local->suspects.at[--local->suspects.count];
            continue;
        }
        if (local->effort < 0 || (++moves % 64 == 0 && poll_after(local->poll, 64))) {
            return local->effort < 0 ? NQ_GAVE_UP : NQ_STOPPED;
        }
        const uint32_t barred = row == last[0] ? last[1] : row == last[1] ? last[0] : NQ_NO_QUEEN;
        const uint32_t other = best_partner(local, row, barred);
        swap_columns(local, row, other);
        last[0] = row;
        last[1] = other;
        if (!watch(local, other)) {
            return NQ_NO_MEMORY;
        }
    }
    return NQ_OK;
}

static void find_narrow_lines(Local *local) {
    const Givens *const givens = local->givens;
    for (uint32_t i = 0; i < 2 * givens->open; ++i) {
        const Direction direction = i % 2 == 0 ? ROW : COLUMN;
        Square square = {0, 0};
        uint32_t clear = 0;
        for (uint64_t sample = 0; sample < SAMPLES && 3 * clear <= SAMPLES; ++sample) {
            square =
                open_square(givens, direction, i / 2, (uint32_t)(mix(sample + i) % givens->open));
            clear += !nqi_board_blocks(givens->board, square.row, square.column);
        }
        if (3 * clear <= SAMPLES) {
            set_bit(local->narrow, direction == ROW ? square.row : local->n + square.column);
        }
    }
}

nq_status nqi_local_search(const Givens *givens, uint32_t *state, Random *random, int64_t effort,
                           Poll poll) {
    const nq_board *const board = givens->board;
    const bool blocked = board->has_blocks && !is_plainly_roomy(givens);
    const size_t counters = board->n / 2 + 1; /* words; the last check reuses them */
    uint64_t *const words = calloc(counters + (blocked ? board->n / 32 + 1 : 0), sizeof *words);
    if (words == NULL) {
        return NQ_NO_MEMORY;
    }
    Local local = {givens, state, random, poll, board->n, (uint8_t *)words, .effort = effort};
    if (blocked) {
        local.narrow = words + counters;
        find_narrow_lines(&local);
    }
    for (uint32_t row = 0, open = 0; givens->open < board->n && row < board->n; ++row) {
        if (open < givens->open && givens->open_rows[open] == row) {
            ++open;
        } else {
            count_queen(&local, row, 1);
        }
    }
    nq_status status = deal(&local);
    if (status == NQ_OK) {
        status = repair(&local);
    }
    uint32_t rows[2];
    if (status == NQ_OK && nqi_find_clash(state, board->n, words, rows)) {
        status = NQ_GAVE_UP;
    }
    free(words);
    free(local.suspects.buffer.data);
    return status;
}
