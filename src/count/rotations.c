#include "count/rotations.h"

#include "base/bits.h"

/* Each queen of the top half brings its image in the bottom half. Rows fill from the middle out,
 * where the diagonals are busiest, so that dead ends come early. */
typedef struct {
    uint32_t n;
    uint32_t allowed[NQ_MAX_COUNT_SIZE / 2]; /* the columns of each row, for this part */
    uint32_t columns[NQ_MAX_COUNT_SIZE];
    uint64_t share;
    Poll poll;
    bool stopped;
} Turns;

static bool survives_quarter_turn(const Turns *turns) {
    for (uint32_t row = 0; row < turns->n; ++row) {
        if (turns->columns[turns->columns[row]] != turns->n - 1 - row) {
            return false;
        }
    }
    return true;
}

/* Bit r + c of `rising` and bit c + n - 1 - r of `falling` stand for the diagonals of (r, c). */
static void fill(Turns *turns, uint32_t rows, uint64_t columns, uint64_t rising, uint64_t falling) {
    if (rows == 0) {
        turns->share += survives_quarter_turn(turns) ? 3 : 1;
        return;
    }
    if (rows == 6) { /* often enough to stop at once, and seldom enough to cost nothing */
        turns->stopped = poll_stop(turns->poll);
    }
    const uint32_t last = turns->n - 1;
    const uint32_t r = rows - 1;
    uint64_t open = turns->allowed[r] & ~(columns | rising >> r | falling >> (last - r));
    for (; open != 0 && !turns->stopped; open &= open - 1) {
        const uint32_t c = lowest_bit(open);
        turns->columns[r] = c;
        turns->columns[last - r] = last - c;
        fill(turns, r, columns | bit(c) | bit(last - c),
             rising | bit(r + c) | bit(2 * last - r - c),
             falling | bit(c + last - r) | bit(last - c + r));
    }
}

nq_status nqi_count_turns(uint32_t n, uint32_t part, Poll poll, uint64_t *share) {
    const uint32_t half = n / 2;
    Turns turns = {.n = n, .poll = poll};
    for (uint32_t row = 0; row < half; ++row) {
        turns.allowed[row] = (uint32_t)low_bits(n);
    }
    /* A part fixes the first two queens. The first stays on the left: a mirror gives the rest. */
    turns.allowed[half - 1] = (uint32_t)bit(part / n);
    if (half > 1) {
        turns.allowed[half - 2] = (uint32_t)bit(part % n);
    }
    /* A queen on a long diagonal attacks its own image, and an odd board has one in the centre. */
    turns.columns[half] = half;
    fill(&turns, half, n % 2 == 1 ? bit(half) : 0, bit(n - 1), bit(n - 1));
    *share = 2 * turns.share;
    return turns.stopped ? NQ_STOPPED : NQ_OK;
}
