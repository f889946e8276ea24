/* Which line to settle next: the one whose shares are most concentrated. The constants were fitted
 * to the projected trees of hard starts of N = 36 to 62. */
#ifndef NQ_WEIGHED_KERNELS_BRANCH_H
#define NQ_WEIGHED_KERNELS_BRANCH_H

#include "weighed/kernels/lanes.h"

static const float COLUMN_COST = 0.92F; /* against a row's */
static const float DIAGONAL_COST = 1.07F;
static const float EMPTY_COST =
    2.5F; /* the spread of a diagonal's staying empty, at a vacancy of 1 */
static const float MOST_VACANCY = 0.9F; /* beyond, to stay empty settles too little */
static const float MOST_BIAS = 4;
static const float CERTAINTY_BONUS =
    3; /* to the promise: scaling undercounts where shares are large */

/* A line's spread is the sum of the eighth roots of its squares' shares. On the way, it adds to the
 * promise what the rows' heaviest squares left out. */
static void add_up_spreads(Workspace *work) {
    const Graph *const graph = work->graph;
    const Direction sided = graph->sided;
    const uint32_t cut = graph->starts[band_of(sided) + 1] * LANES;
    Vec promise = *VECTORS(promise);
    FOR_EACH_LINE(line, ROW, GROUPS) {
        VECTORS(spread[0])[line] = VECTORS(spread[1])[line] = splat(0);
    }
    FOR_EACH_LINE(row, ROW, COLUMN) {
        Vec sum = splat(0);
        FOR_EACH_IN_ROW(i, in_hand, row) { sum += VECTORS(square)[i]; }
        const Vec inverse = VECTORS(load)[row] = 1 / at_least(sum, splat(TINY));
        promise -= if_below(splat(0), VECTORS(most)[row], rough_log(VECTORS(peak)[row] * inverse),
                            splat(0));
    }
    FOR_EACH_SQUARE(i, on) {
        const Vec share = VECTORS(square)[i] * AT(load, on[ROW]);
        const Vec root =
            if_below(splat(0), share, from_bits((bits_of(share) >> 3) + ONE / 8 * 7), splat(0));
        const size_t side = on[sided] >= cut;
        promise += CERTAINTY_BONUS * share * share;
        UNROLL for (Direction direction = ROW; direction <= FALLING; ++direction) {
            AT(spread[side], on[direction]) += root;
        }
    }
    *VECTORS(promise) = promise;
}

/* The two sides of a cut meet in few lines, so to go back and forth would multiply their searches.
 * The side with less spread for its queens comes first. This is the cost of side 0, and the inverse
 * that of side 1: the ratio of spreads to the power 3/4, over the square root of that of queens. */
static Vec bias_of(Workspace *work) {
    const Vec *const queens =
        VECTORS(weight) + queens_slot(work->graph, band_of(work->graph->sided));
    Vec spreads[2] = {splat(0.01F), splat(0.01F)};
    FOR_EACH_LINE(row, ROW, COLUMN) {
        spreads[0] += VECTORS(spread[0])[row];
        spreads[1] += VECTORS(spread[1])[row];
    }
    const Bits spread = bits_of(spreads[0] / spreads[1]);
    const Bits count = bits_of((queens[0] + 0.5F) / (queens[1] + 0.5F));
    const Vec bias = from_bits(spread - (spread >> 2) - (count >> 1) + ONE / 4 * 3);
    return at_most(at_least(bias, splat(1 / MOST_BIAS)), splat(MOST_BIAS));
}

static void choose_lines(Workspace *work) {
    add_up_spreads(work);
    const Vec bias = bias_of(work);
    const Vec inverse = 1 / bias;
    Vec lowest = splat(FLT_MAX);
    Vec best = splat(0);
    for (uint32_t group = ROW; group < GROUPS; ++group) {
        FOR_EACH_LINE(line, group, group + 1) {
            const Vec spreads[2] = {VECTORS(spread[0])[line], VECTORS(spread[1])[line]};
            Vec score =
                (spreads[0] * bias + spreads[1] * inverse) * (group == ROW      ? 1
                                                              : group == COLUMN ? COLUMN_COST
                                                                                : DIAGONAL_COST);
            if (group >= FIRST_BAND) { /* it has one more child, in which it stays empty */
                const Vec vacancy = VECTORS(vacancy)[line];
                score += score * (EMPTY_COST * vacancy / (spreads[0] + spreads[1] + LIGHTEST));
                score = if_below(vacancy, splat(MOST_VACANCY), score, splat(FLT_MAX));
            }
            score = VECTORS(spread[0])[line] =
                if_below(splat(0), VECTORS(most)[line], score, splat(FLT_MAX));
            best = if_below(score, lowest, splat((float)line), best);
            lowest = at_most(score, lowest);
        }
    }
    *VECTORS(best_line) = best;
}

#endif
