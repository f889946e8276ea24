/* Sinkhorn scaling. Each row shares one queen among its squares, in proportion to their weights.
 * A line's load is the sum of its squares' shares, and a sweep divides each line's weight by its
 * load. If the queens cannot be shared out even in fractions, the weights drift apart for ever, and
 * soon they prove it. */
#ifndef NQ_WEIGHED_KERNELS_SINKHORN_H
#define NQ_WEIGHED_KERNELS_SINKHORN_H

#include "weighed/kernels/lanes.h"

/* Takes seven eighths of the last step again, in logarithms, which makes up for many sweeps. */
static ALWAYS_INLINE Vec go_on(Vec weight, Vec *before) {
    const Bits now = bits_of(weight);
    const Bits then = bits_of(*before);
    *before = weight;
    return from_bits(now + (now - (now >> 3)) - (then - (then >> 3)));
}

/* Brings the shares up to date with the direction before, and adds up these diagonals' loads. */
static ALWAYS_INLINE void pass_on(Workspace *work, Direction direction) {
    FOR_EACH_SQUARE(i, on) {
        const Vec share = VECTORS(square)[i] * AT(load, on[direction - 1]);
        AT(load, on[direction]) += share;
        if (direction != FALLING) {
            VECTORS(square)[i] = share;
        }
    }
}

/* Leaves in place of each load the factor by which the line's weight changed, as the next does. */
static void scale_columns(Workspace *work) {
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
static ALWAYS_INLINE void scale_band(Workspace *work, uint32_t band, bool is_passed_on) {
    const uint32_t slot = ceiling_slot(work->graph, band);
    Vec *const weight = VECTORS(weight);
    Vec *const load = VECTORS(load);
    const Vec old = weight[slot];
    Vec sum = splat(0.5F);
    Vec full = splat(0);
    FOR_EACH_LINE(line, band, band + 1) {
        load[line] =
            at_least(load[line], splat(LIGHTEST)) / at_least(weight[line], splat(LIGHTEST));
        const Vec at_ceiling = at_most(load[line] * old * work->headroom[line],
                                       at_most(VECTORS(most)[line], splat(1)));
        sum += at_ceiling;
        full += if_below(at_ceiling, splat(1), splat(0), splat(1));
    }
    const Vec step = (weight[queens_slot(work->graph, band)] + 0.5F - full) / (sum - full);
    const Vec ceiling = clamp(old * at_least(step, splat(0.25F)), splat(HEAVIEST));
    const Vec ahead = weight[slot] = clamp(go_on(ceiling, &VECTORS(before)[slot]), splat(HEAVIEST));
    FOR_EACH_LINE(line, band, band + 1) {
        const float headroom = work->headroom[line];
        const Vec next = clamp(1 / load[line], at_most(ceiling * headroom, splat(HEAVIEST)));
        if (is_passed_on) {
            load[line] = next / at_least(weight[line], splat(LIGHTEST));
        }
        weight[line] = clamp(go_on(next, &VECTORS(before)[line]),
                             at_most(ahead * headroom, VECTORS(most)[line]));
    }
}

static void sweep(Workspace *work) {
    Vec *const load = VECTORS(load);
    FOR_EACH_LINE(line, COLUMN, GROUPS) { load[line] = splat(TINY); }
    FOR_EACH_LINE(row, ROW, COLUMN) {
        Vec sum = splat(TINY);
        FOR_EACH_IN_ROW(i, in_hand, row) { sum += VECTORS(square)[i] = weight_of_square(work, i); }
        const Vec factor = at_most(VECTORS(most)[row], splat(1)) / sum;
        FOR_EACH_IN_ROW(i, in_hand, row) {
            AT(load, work->in_hand.at[i].crossing.on[COLUMN]) += VECTORS(square)[i] *= factor;
        }
    }
    scale_columns(work);
    pass_on(work, RISING);
    for (uint32_t band = FIRST_BAND; band < FIRST_BAND + 2; ++band) {
        scale_band(work, band, true);
    }
    pass_on(work, FALLING);
    for (uint32_t band = FIRST_BAND + 2; band < GROUPS; ++band) {
        scale_band(work, band, false);
    }
}

static void sinkhorn(Workspace *work, uint32_t sweeps) {
    for (uint32_t slot = 0; slot < queens_slot(work->graph, FIRST_BAND); ++slot) {
        VECTORS(before)[slot] = at_least(VECTORS(weight)[slot], splat(LIGHTEST));
    }
    for (uint32_t i = 0; i < sweeps; ++i) {
        sweep(work);
    }
}

#endif
