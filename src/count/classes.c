/* Solutions that a turn of the board leaves unchanged. With their numbers H (half turn) and T
 * (quarter turn), Q solutions fall into (Q + H + 2T) / 8 classes, since no solution is its own
 * mirror image once n > 1. */
#include "count/count.h"

enum { FIRST_THREADED_SIZE = THRESHOLD(18, 6) };

/* Each queen of the top half brings its image in the bottom half. Rows fill from the middle out,
 * where the diagonals are busiest, so that dead ends come early. */
typedef struct {
    uint32_t n;
    uint32_t allowed[NQ_MAX_COUNT_SIZE / 2]; /* the columns of each row, for this part */
    uint32_t columns[NQ_MAX_COUNT_SIZE];
    uint64_t share;
    Poll poll;
    bool stopped;
} HalfBoard;

static bool survives_quarter_turn(const HalfBoard *search) {
    for (uint32_t row = 0; row < search->n; ++row) {
        if (search->columns[search->columns[row]] != search->n - 1 - row) {
            return false;
        }
    }
    return true;
}

/* Bit r + c of `rising` and bit c + n - 1 - r of `falling` stand for the diagonals of (r, c). */
static void fill(HalfBoard *search, uint32_t rows, uint64_t columns, uint64_t rising,
                 uint64_t falling) {
    if (rows == 0) {
        search->share += survives_quarter_turn(search) ? 3 : 1;
        return;
    }
    if (rows == 6) { /* often enough to stop at once, and seldom enough to cost nothing */
        search->stopped = poll_stop(search->poll);
    }
    const uint32_t last = search->n - 1;
    const uint32_t r = rows - 1;
    uint64_t open = search->allowed[r] & ~(columns | rising >> r | falling >> (last - r));
    for (; open != 0 && !search->stopped; open &= open - 1) {
        const uint32_t c = lowest_bit(open);
        search->columns[r] = c;
        search->columns[last - r] = last - c;
        fill(search, r, columns | bit(c) | bit(last - c),
             rising | bit(r + c) | bit(2 * last - r - c),
             falling | bit(c + last - r) | bit(last - c + r));
    }
}

nq_status nqi_count_rotations(uint32_t n, uint32_t part, Poll poll, uint64_t *share) {
    const uint32_t half = n / 2;
    HalfBoard search = {.n = n, .poll = poll};
    for (uint32_t row = 0; row < half; ++row) {
        search.allowed[row] = (uint32_t)low_bits(n);
    }
    /* A part fixes the first two queens. The first stays on the left: a mirror gives the rest. */
    search.allowed[half - 1] = (uint32_t)bit(part / n);
    if (half > 1) {
        search.allowed[half - 2] = (uint32_t)bit(part % n);
    }
    /* A queen on a long diagonal attacks its own image, and an odd board has one in the centre. */
    search.columns[half] = half;
    fill(&search, half, n % 2 == 1 ? bit(half) : 0, bit(n - 1), bit(n - 1));
    *share = 2 * search.share;
    return search.stopped ? NQ_STOPPED : NQ_OK;
}

typedef struct {
    uint32_t n;
    _Atomic uint64_t sum;
} Rotations;

static nq_status add_part(void *job, Worker *worker, uint64_t part) {
    Rotations *const rotations = job;
    uint64_t share = 0;
    const nq_status status =
        nqi_count_rotations(rotations->n, (uint32_t)part, nqi_poll_of(worker), &share);
    rotations->sum += share;
    return status;
}

nq_status nqi_count_classes(uint32_t n, uint64_t solutions, const nq_options *options,
                            uint64_t *classes) {
    Rotations job = {n, 0};
    Stage stage = {options, .from = 1, .to = 1}; /* it is the last hundredth of the work */
    const nq_status status = nqi_run_workers(
        (Task){add_part, NULL, &job, rotation_parts(n)}, nqi_stage(&stage),
        nqi_thread_count(options, n < FIRST_THREADED_SIZE ? 1 : rotation_parts(n), SMALL_THREAD));
    *classes = n == 1 ? solutions : (solutions + job.sum) / 8; /* one queen is its own mirror */
    return status;
}
