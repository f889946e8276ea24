#include "sample/sample.h"

#include <string.h>

enum { ROUNDS = 24 };

/* The exact search is likely to be quick where rows have about this many free squares. */
static const double TAIL_SQUARES = 2.5;

void nqi_add_shares(const Shares *shares, uint32_t row, double *sums) {
    const uint32_t n = shares->givens->board->n;
    for (Square square = {row, 0}; square.column < n; ++square.column) {
        const double share = shares->free[(size_t)row * n + square.column] * shares->rows[row] *
                             product_at(shares->lines, n, square);
        sums[line_number(n, square, COLUMN)] += share;
        sums[line_number(n, square, RISING)] += share;
        sums[line_number(n, square, FALLING)] += share;
    }
}

static void fit_rows(Shares *shares) {
    const Givens *const givens = shares->givens;
    const uint32_t n = givens->board->n;
    for (uint32_t i = 0; i < givens->open; ++i) {
        double sum = 0;
        for (Square square = {givens->open_rows[i], 0}; square.column < n; ++square.column) {
            sum += shares->free[(size_t)square.row * n + square.column] *
                   product_at(shares->lines, n, square);
        }
        shares->rows[givens->open_rows[i]] = sum > 0 ? 1 / sum : 0;
    }
}

/* One direction at a time: all at once, they would overshoot together. */
static void fit_lines(Shares *shares, Direction direction, double *sums) {
    const Givens *const givens = shares->givens;
    const size_t n = givens->board->n;
    memset(sums, 0, LINES_PER_ROW * n * sizeof *sums);
    for (uint32_t i = 0; i < givens->open; ++i) {
        nqi_add_shares(shares, givens->open_rows[i], sums);
    }
    const size_t first = direction == COLUMN ? 0 : direction == RISING ? n : 3 * n;
    for (size_t line = first; line < first + (direction == COLUMN ? n : 2 * n); ++line) {
        const double total = sums[line] + (direction == COLUMN ? 0 : shares->lines[line]);
        const double factor = total > 0 ? shares->lines[line] / total : 1;
        /* On a board that is all but impossible, they would run off to zero and infinity. */
        shares->lines[line] = factor < 1e-6 ? 1e-6 : factor > 1e6 ? 1e6 : factor;
    }
}

/* Narrow rows first, and the rest scattered by steps of the golden ratio: then every diagonal fills
 * up evenly. */
static void order_rows(Shares *shares) {
    const Givens *const givens = shares->givens;
    const uint32_t n = givens->board->n;
    for (uint32_t i = 0; i < givens->open; ++i) {
        uint32_t squares = 0;
        for (uint32_t column = 0; column < n; ++column) {
            squares += shares->free[(size_t)givens->open_rows[i] * n + column];
        }
        const uint32_t rank =
            8 * squares < givens->open ? squares : 256 + ((i + 1) * 0x9E3779B9U >> 12);
        shares->order[i] = rank << 10 | givens->open_rows[i];
    }
    qsort(shares->order, givens->open, sizeof *shares->order, ascending_32);
    for (uint32_t i = 0; i < givens->open; ++i) {
        shares->narrow += shares->order[i] >> 10 < 256;
        shares->order[i] &= 1023;
    }
}

/* Each next narrow row is the one with the fewest columns that no earlier one has. Then a poor
 * choice soon meets the rows that it spoils, and a board of separate parts is filled part by part.
 */
static void chain_narrow_rows(Shares *shares, double *fresh) {
    const size_t n = shares->givens->board->n;
    uint32_t *const order = shares->order;
    double *const is_used = memset(fresh, 0, 2 * n * sizeof *fresh);
    fresh += n;
    for (size_t square = 0; square < n * n; ++square) {
        const size_t row = square / n;
        fresh[row] += shares->free[square];
    }
    for (uint32_t i = 0; i < shares->narrow; ++i) {
        for (uint32_t later = i + 1; later < shares->narrow; ++later) {
            const uint32_t row = order[later];
            if (fresh[row] < fresh[order[i]]) {
                order[later] = order[i];
                order[i] = row;
            }
        }
        for (size_t column = 0; column < n; ++column) {
            if (shares->free[order[i] * n + column] != 0 && is_used[column]++ <= 0) {
                for (size_t row = 0; row < n; ++row) {
                    fresh[row] -= shares->free[row * n + column];
                }
            }
        }
    }
}

/* The free squares that a row can expect when `left` rows are open. */
static double room_with(const Shares *shares, uint32_t left) {
    const Givens *const givens = shares->givens;
    const uint32_t n = givens->board->n;
    const double later = (double)left / givens->open;
    double room = 0;
    for (uint32_t i = givens->open - left; i < givens->open; ++i) {
        for (Square square = {shares->order[i], 0}; square.column < n; ++square.column) {
            room += shares->free[(size_t)square.row * n + square.column] *
                    (later + (1 - later) * shares->lines[line_number(n, square, RISING)]) *
                    (later + (1 - later) * shares->lines[line_number(n, square, FALLING)]);
        }
    }
    return room / givens->open;
}

nq_status nqi_shares_init(Shares *shares, const Givens *givens) {
    const size_t n = givens->board->n;
    const size_t lines = LINES_PER_ROW * n;
    *shares = (Shares){givens,
                       calloc(n, n),
                       calloc(n + 2 * lines, sizeof(double)),
                       NULL,
                       calloc(n, sizeof(uint32_t)),
                       0,
                       0};
    if (shares->free == NULL || shares->rows == NULL || shares->order == NULL) {
        return NQ_NO_MEMORY;
    }
    shares->lines = shares->rows + n;
    for (size_t i = 0; i < givens->open * n; ++i) {
        const uint32_t row = givens->open_rows[i / n];
        shares->free[row * n + i % n] = givens_allow(givens, row, (uint32_t)(i % n));
    }
    for (size_t line = 0; line < lines; ++line) {
        shares->lines[line] = 1;
    }
    for (uint32_t turn = 0; turn < 3 * ROUNDS; ++turn) {
        fit_rows(shares);
        fit_lines(shares, COLUMN + turn % 3, shares->lines + lines);
    }
    fit_rows(shares);
    order_rows(shares);
    chain_narrow_rows(shares, shares->lines + lines);
    while (shares->tail < givens->open && shares->tail < LONGEST_TAIL &&
           room_with(shares, shares->tail + 1) < TAIL_SQUARES) {
        ++shares->tail;
    }
    return NQ_OK;
}

void nqi_shares_free(Shares *shares) {
    free(shares->free);
    free(shares->rows);
    free(shares->order);
}
