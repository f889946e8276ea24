/* All that draws at random with known chances. */
#ifndef NQ_SAMPLE_SAMPLE_H
#define NQ_SAMPLE_SAMPLE_H

#include "sample/magnitude.h"
#include "search/search.h"

/* ---- shares.c: roughly, each square's share of the solutions ----
 * They guide the sampling of an estimate, which is unbiased however wrong they are. */

enum { LONGEST_TAIL = 64 };

/* A free square's share is the product of the factors of its four lines. That of a diagonal is the
 * chance that it stays empty; those of rows and columns make their shares add up to 1. */
typedef struct {
    const Givens *givens;
    uint8_t *free; /* by row and column */
    double *rows;
    double *lines;   /* by line_number() */
    uint32_t *order; /* of the open rows, for filling */
    uint32_t narrow; /* how many of the first have few free squares */
    uint32_t tail;   /* how many of the last are better counted than sampled */
} Shares;

/* Free them whatever this returns. */
nq_status nqi_shares_init(Shares *shares, const Givens *givens);
void nqi_shares_free(Shares *shares);

static inline double product_at(const double *lines, uint32_t n, Square square) {
    return lines[line_number(n, square, COLUMN)] * lines[line_number(n, square, RISING)] *
           lines[line_number(n, square, FALLING)];
}

/* Adds the share of each square of a row to the three lines through it. */
void nqi_add_shares(const Shares *shares, uint32_t row, double *sums);

/* ---- population.c ----
 * One unbiased estimate of a count, from a population of boards that fill up side by side. */

typedef struct {
    Magnitude count;
    double sampling_cost; /* these two in nanoseconds, roughly, and the same every time */
    double tail_cost;
} Outcome;

/* NQ_GAVE_UP if counting the tail is far too dear. */
nq_status nqi_run_population(const Shares *shares, uint32_t size, uint64_t seed, Poll poll,
                             Outcome *outcome);

/* ---- estimate.c ----
 * An estimate of a count, with an error that is measured between independent populations. */

static const double LARGEST_ERROR = 0.125; /* a larger one would rest on too few of them */

typedef struct {
    enum { ESTIMATED, COUNT_IS_CHEAPER, TOO_RARE } ending;
    double count_cost; /* nanoseconds: as it was given, or more if there are many solutions */
    nq_approximation result;
} Sampling;

static inline nq_approximation normalised(nq_approximation result) {
    for (; result.mantissa > 0 && result.mantissa < 1; --result.exponent) {
        result.mantissa *= 10;
    }
    for (; result.mantissa >= 10; ++result.exponent) {
        result.mantissa /= 10;
    }
    return result;
}

/* It ends as soon as it foresees a cost above that of a count. */
nq_status nqi_estimate(const Givens *givens, const nq_options *options, double within,
                       double count_cost, Sampling *sampling);

/* ---- approximate.c ---- */

/* As nq_estimate(), for prepared givens: it counts where that is quicker. */
nq_status nqi_estimate_or_count(const Givens *givens, const nq_options *options, double within,
                                nq_approximation *result);

/* ---- uniform.c: draws in which every solution is exactly as likely as any other ---- */

/* As nq_solve() with NQ_UNIFORM, and options that have been read. */
nq_status nqi_draw_uniformly(const nq_board *board, const nq_options *options, Receiver receiver);

/* For NQ_RANDOM and givens that have been deduced: the same where that is cheap, or else
 * nqi_draw(). The choice is the same on every machine, and for any limit. */
nq_status nqi_draw_at_random(const Givens *givens, const nq_options *options, Receiver receiver);

/* ---- generate.c: a new puzzle with one solution ---- */

enum { SMALLEST_PUZZLE = 4, LARGEST_PUZZLE = 32 };

/* The caller frees the board, whatever this returns. */
nq_status nqi_generate(uint32_t n, const nq_options *options, nq_board **board);

#endif
