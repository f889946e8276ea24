/* Iterative scaling. Each row shares one queen among its squares, in proportion to their weights.
 * A line's load is the sum of its squares' shares, and a sweep divides each line's weight by its
 * load. If the queens cannot be shared out even in fractions, the weights drift apart for ever, and
 * soon they prove it. */
#include "search/weights.h"

static double at_most(double number, double bound) { return number < bound ? number : bound; }
static double at_least(double number, double bound) { return number > bound ? number : bound; }

static void weigh_squares(Scales *scales) {
    double *const weight = scales->weight;
    double *const load = scales->load;
    memset(weight, 0, scales->left * sizeof *weight);
    memset(load, 0, scales->bands[BANDS - 1].end * sizeof *load);
    UNROLL for (size_t i = 0; i < scales->squares; ++i) {
        const uint16_t *const on = scales->crossing[i].on;
        const double own = weight[on[COLUMN]] * weight[on[RISING]] * weight[on[FALLING]];
        scales->share[i] = own;
        load[on[ROW]] += own;
        weight[on[ROW]] = at_least(weight[on[ROW]], own);
    }
}

/* Brings the shares up to date with the direction before, and adds up the loads of this one. */
static ALWAYS_INLINE void pass_on(Scales *scales, Direction direction) {
    double *const load = scales->load;
    UNROLL for (size_t i = 0; i < scales->squares; ++i) {
        const uint16_t *const on = scales->crossing[i].on;
        scales->share[i] *= load[on[direction - 1]];
        load[on[direction]] += scales->share[i];
    }
}

/* Aims at loads of 1, and leaves in their place the factors by which the weights changed. */
static void scale(Scales *scales, size_t start, size_t end, double ceiling) {
    for (size_t i = start; i < end; ++i) {
        const double old = scales->weight[i];
        scales->weight[i] =
            at_least(at_most(old / (scales->load[i] + LIGHTEST), ceiling), LIGHTEST);
        scales->load[i] = scales->weight[i] / old;
    }
}

/* The diagonals that are lighter than the ceiling are full. The others share the queens that are
 * left, and the ceiling moves towards that. */
static void scale_band(Scales *scales, uint32_t index) {
    Band *const band = &scales->bands[index];
    const size_t start = band_start(scales, index);
    double loads[MAX_OPEN + MAX_WEIGHED];
    for (size_t i = start; i < band->end; ++i) {
        loads[i] = at_most(scales->load[i] * band->ceiling / scales->weight[i], 1);
    }
    double sum = 0;
    uint32_t full = 0;
    for (size_t i = start; i < band->end; ++i) {
        sum += loads[i];
        full += bits_of(loads[i]) == bits_of(1);
    }
    const double step = at_least((band->queens + 1.0 - full) / (sum + 1 - full), 0.25);
    band->ceiling = at_least(at_most(band->ceiling * step, HEAVIEST), LIGHTEST);
    scale(scales, start, band->end, band->ceiling);
}

static void sweep(Scales *scales) {
    const size_t left = scales->left;
    for (size_t row = 0; row < left; ++row) {
        scales->load[row] = 1 / scales->load[row];
    }
    pass_on(scales, COLUMN);
    scale(scales, left, 2 * left, HEAVIEST);
    pass_on(scales, RISING);
    scale_band(scales, 0);
    if (cuts_rising(scales)) {
        scale_band(scales, 1);
    }
    pass_on(scales, FALLING);
    for (uint32_t band = cuts_rising(scales) ? 2 : 1; band < BANDS; ++band) {
        scale_band(scales, band);
    }
}

static uint64_t seven_eighths(double weight) { return bits_of(weight) - bits_of(weight) / 8; }

/* Takes seven eighths of the last step again, in logarithms, which makes up for many sweeps. */
static double go_on(double weight, uint64_t *before, double ceiling) {
    const double next = from_bits(bits_of(weight) + seven_eighths(weight) - *before);
    *before = seven_eighths(weight);
    return at_least(at_most(next, ceiling), LIGHTEST);
}

static void close_refuted(Scales *scales, Position *position, double least_share) {
    for (size_t row = 0; row < scales->left; ++row) {
        scales->load[row] = 1 / scales->load[row];
        scales->weight[row] *= least_share;
    }
    for (size_t i = 0; i < scales->squares; ++i) {
        const size_t row = scales->crossing[i].on[ROW];
        if (scales->share[i] < scales->weight[row]) {
            close_square(scales->geometry, position, scales->square[i]);
            scales->share[i] = 0;
        }
        scales->share[i] *= scales->load[row];
    }
}

bool nqi_balance(Scales *scales, Position *position, uint32_t sweeps) {
    double *const weight = scales->weight;
    uint64_t *const before = scales->before;
    uint64_t ceilings[BANDS];
    for (size_t i = scales->left; i < scales->bands[BANDS - 1].end; ++i) {
        before[i] = seven_eighths(weight[i]);
    }
    for (uint32_t band = 0; band < BANDS; ++band) {
        ceilings[band] = seven_eighths(scales->bands[band].ceiling);
    }
    for (;; --sweeps) {
        weigh_squares(scales);
        const double least_share = nqi_least_share(scales);
        if (least_share > 1) {
            return false;
        }
        if (sweeps == 0) {
            close_refuted(scales, position, least_share);
            return true;
        }
        sweep(scales);
        for (size_t i = scales->left; i < 2 * (size_t)scales->left; ++i) {
            weight[i] = go_on(weight[i], &before[i], HEAVIEST);
        }
        for (uint32_t band = 0; band < BANDS; ++band) {
            const double ceiling = go_on(scales->bands[band].ceiling, &ceilings[band], HEAVIEST);
            scales->bands[band].ceiling = ceiling;
            for (size_t i = band_start(scales, band); i < scales->bands[band].end; ++i) {
                weight[i] = go_on(weight[i], &before[i], ceiling);
            }
        }
    }
}
