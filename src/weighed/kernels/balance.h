/* Iterative scaling. Each row shares one queen among its squares, in proportion to their weights.
 * A line's load is the sum of its squares' shares, and a sweep divides each line's weight by its
 * load. If the queens cannot be shared out even in fractions, the weights drift apart for ever, and
 * soon they prove it. */
#ifndef NQ_WEIGHED_KERNELS_BALANCE_H
#define NQ_WEIGHED_KERNELS_BALANCE_H

#include "weighed/kernels/lanes.h"

/* Takes seven eighths of the last step again, in logarithms, which makes up for many sweeps. */
static ALWAYS_INLINE Vec go_on(Vec weight, Vec *before) {
    const Bits now = bits_of(weight);
    const Bits then = bits_of(*before);
    *before = weight;
    return from_bits(now + (now - (now >> 3)) - (then - (then >> 3)));
}

/* Brings the shares up to date with the direction before, and adds up these diagonals' loads. */
static ALWAYS_INLINE void pass_on(Scales *scales, Direction direction) {
    FOR_EACH_SQUARE(i, on) {
        const Vec share = VECTORS(square)[i] * AT(load, on[direction - 1]);
        AT(load, on[direction]) += share;
        if (direction != FALLING) {
            VECTORS(square)[i] = share;
        }
    }
}

/* Leaves in place of each load the factor by which the line's weight changed, as the next does. */
static void scale_columns(Scales *scales) {
    FOR_EACH_LINE(line, COLUMN, FIRST_BAND) {
        const Vec old = at_least(VECTORS(weight)[line], splat(LIGHTEST));
        const Vec next =
            clamp(old / at_least(VECTORS(load)[line], splat(LIGHTEST)), splat(HEAVIEST));
        VECTORS(load)[line] = next / old;
        VECTORS(weight)[line] = clamp(go_on(next, &VECTORS(before)[line]), VECTORS(most)[line]);
    }
}

/* The diagonals that are lighter than the ceiling are full. The others share the queens that are
 * left, and the ceiling moves towards that. */
static ALWAYS_INLINE void scale_band(Scales *scales, uint32_t band, bool is_passed_on) {
    const uint32_t slot = ceiling_slot(scales->lattice, band);
    Vec *const weight = VECTORS(weight);
    Vec *const load = VECTORS(load);
    const Vec old = weight[slot];
    Vec sum = splat(0.5F);
    Vec full = splat(0);
    FOR_EACH_LINE(line, band, band + 1) {
        load[line] =
            at_least(load[line], splat(LIGHTEST)) / at_least(weight[line], splat(LIGHTEST));
        const Vec at_ceiling = at_most(load[line] * old * scales->headroom[line],
                                       at_most(VECTORS(most)[line], splat(1)));
        sum += at_ceiling;
        full += if_below(at_ceiling, splat(1), splat(0), splat(1));
    }
    const Vec step = (weight[queens_slot(scales->lattice, band)] + 0.5F - full) / (sum - full);
    const Vec ceiling = clamp(old * at_least(step, splat(0.25F)), splat(HEAVIEST));
    const Vec ahead = weight[slot] = clamp(go_on(ceiling, &VECTORS(before)[slot]), splat(HEAVIEST));
    FOR_EACH_LINE(line, band, band + 1) {
        const float headroom = scales->headroom[line];
        const Vec next = clamp(1 / load[line], at_most(ceiling * headroom, splat(HEAVIEST)));
        if (is_passed_on) {
            load[line] = next / at_least(weight[line], splat(LIGHTEST));
        }
        weight[line] = clamp(go_on(next, &VECTORS(before)[line]),
                             at_most(ahead * headroom, VECTORS(most)[line]));
    }
}

static void sweep(Scales *scales) {
    Vec *const load = VECTORS(load);
    FOR_EACH_LINE(line, COLUMN, GROUPS) { load[line] = splat(TINY); }
    FOR_EACH_LINE(row, ROW, COLUMN) {
        Vec sum = splat(TINY);
        FOR_EACH_IN_ROW(i, in_hand, row) {
            sum += VECTORS(square)[i] = weight_of_square(scales, i);
        }
        const Vec factor = at_most(VECTORS(most)[row], splat(1)) / sum;
        FOR_EACH_IN_ROW(i, in_hand, row) {
            AT(load, scales->in_hand.at[i].crossing.on[COLUMN]) += VECTORS(square)[i] *= factor;
        }
    }
    scale_columns(scales);
    pass_on(scales, RISING);
    for (uint32_t band = FIRST_BAND; band < FIRST_BAND + 2; ++band) {
        scale_band(scales, band, true);
    }
    pass_on(scales, FALLING);
    for (uint32_t band = FIRST_BAND + 2; band < GROUPS; ++band) {
        scale_band(scales, band, false);
    }
}

static void balance(Scales *scales, uint32_t sweeps) {
    for (uint32_t slot = 0; slot < queens_slot(scales->lattice, FIRST_BAND); ++slot) {
        VECTORS(before)[slot] = at_least(VECTORS(weight)[slot], splat(LIGHTEST));
    }
    for (uint32_t i = 0; i < sweeps; ++i) {
        sweep(scales);
    }
}

#endif
