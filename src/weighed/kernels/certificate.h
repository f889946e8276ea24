/* All the arithmetic that a proof rests on. Any weights are sound, so the rest of the search need
 * only try every move that this leaves.
 *
 * A square weighs the product of its four lines. Multiply the squares of a completion, and the
 * diagonals that it leaves empty: the result is `all`, the product of every open line. No square
 * outweighs the heaviest of its row, and no diagonal its band's ceiling, so the result is also at
 * most `best`, the product of those.
 *
 * Powers of two are added as integers. What is left lies between LIGHTEST and HEAVIEST, so a
 * square, which has four such factors, cannot overflow or underflow in any order. Then an operation
 * on 24 bits or more is out by less than 2^-23 in any rounding mode. A verdict rests on at most
 * four for each of 128 rows and two for each of 896 other lines, and so is out by under 2^-11. */
#ifndef NQ_WEIGHED_KERNELS_CERTIFICATE_H
#define NQ_WEIGHED_KERNELS_CERTIFICATE_H

#include "weighed/kernels/lanes.h"

#include <math.h>

/* The tests show that they notice a margin on the wrong side of 1. */
#ifndef CERTIFICATE_MARGIN
#define CERTIFICATE_MARGIN (1 - 0x1p-10F)
#endif

/* A proof rounds the weights to short integers, so it gets the 256th power: a third of a bit. */
static float margin_of(const Workspace *work) {
    float margin = CERTIFICATE_MARGIN;
    for (uint32_t i = 0; work->recorder != NULL && i < 8; ++i) {
        margin *= margin;
    }
    return margin;
}

static int32_t within(int32_t number, int32_t least, int32_t most) {
    return number < least ? least : number > most ? most : number;
}

static int32_t exponent_of_square(const Cube *cube, Crossing crossing) {
    const int32_t *const of = cube->exponent;
    return of[crossing.on[ROW]] + of[crossing.on[COLUMN]] + of[crossing.on[RISING]] +
           of[crossing.on[FALLING]];
}

/* Moves the exponent of an open slot into the cube's, which stays at most `most`. */
static void carry(Cube *cube, uint32_t slot, int32_t most) {
    const int32_t old = cube->exponent[slot];
    const int32_t wanted = old + (cube->node[slot] > 0 ? exponent_of(cube->node[slot]) : 0);
    cube->exponent[slot] = within(wanted, -FARTHEST_EXPONENT, most);
    cube->node[slot] *= power_of_two(within(old - cube->exponent[slot], -RANGE, RANGE));
}

/* A base that is too heavy, or too little headroom, only proves less. No base is above 1. */
static void take_up(Workspace *work, Cube *cube) {
    const Graph *const graph = work->graph;
    SquareList *const list = &work->of_cube;
    for (uint32_t group = COLUMN; group < GROUPS; ++group) {
        int32_t most = FARTHEST_EXPONENT;
        if (group >= FIRST_BAND) {
            carry(cube, ceiling_slot(graph, group), most);
            most = cube->exponent[ceiling_slot(graph, group)];
        }
        for (uint32_t line = graph->starts[group]; line < graph->starts[group + 1]; ++line) {
            const bool is_full = has_bit(cube->full, line); /* then it knows no ceiling */
            carry(cube, line, is_full ? FARTHEST_EXPONENT : most);
            work->headroom[line] =
                is_full ? INFINITY
                        : power_of_two(within(most - cube->exponent[line], 0, 2 * RANGE));
        }
    }
    list->count = list->starts[0] = 0;
    for (uint32_t row = 0, square = 0; row < graph->starts[COLUMN]; ++row) {
        cube->exponent[row] = 3 * FARTHEST_EXPONENT;
        for (; square < graph->squares && graph->crossing[square].on[ROW] == row; ++square) {
            const Crossing crossing = graph->crossing[square];
            if (is_free_in(graph, cube, square)) {
                cube->exponent[row] -= within(exponent_of_square(cube, crossing), 0, INT32_MAX);
                list->at[list->count++] = (FreeSquare){crossing, 0, square};
            }
        }
        list->starts[row + 1] = list->count;
    }
    for (FreeSquare *square = list->at; square < list->at + list->count; ++square) {
        square->base = power_of_two(within(exponent_of_square(cube, square->crossing), -RANGE, 0));
        for (Direction direction = ROW; direction <= FALLING; ++direction) {
            square->crossing.on[direction] *= LANES;
        }
    }
    work->cube = cube;
}

/* Lists the lines that are open in some lane, and the squares that are free in some lane. */
static void take_in_hand(Workspace *work) {
    const Graph *const graph = work->graph;
    uint16_t *const open = work->open_in;
    uint32_t count = 0;
    for (uint32_t group = ROW; group < GROUPS; ++group) {
        for (size_t line = graph->starts[group], end = graph->starts[group + 1]; line < end;
             ++line) {
            const Vec weight = VECTORS(weight)[line];
            const uint32_t lanes = positive_lanes(weight);
            open[line * LANES] = (uint16_t)lanes;
            VECTORS(most)[line] = if_below(splat(0), weight, splat(HEAVIEST), splat(0));
            work->lines[count] = (uint16_t)line;
            count += lanes != 0;
        }
        work->starts[group + 1] = count;
    }
    count = 0;
    FOR_EACH_LINE(row, ROW, COLUMN) {
        const uint32_t lanes = open[row * LANES];
        work->in_hand.starts[row] = count;
        FOR_EACH_IN_ROW(i, of_cube, row) {
            const FreeSquare *const square = &work->of_cube.at[i];
            const uint16_t *const on = square->crossing.on;
            work->in_hand.at[count] = *square;
            count += (lanes & open[on[COLUMN]] & open[on[RISING]] & open[on[FALLING]]) != 0;
        }
        work->in_hand.starts[row + 1] = count;
    }
    work->in_hand.count = count;
}

/* mantissa * 2^exponent, with the mantissa from 1 up to 2. */
typedef struct {
    Vec mantissa;
    Bits exponent;
} Product;

/* Multiplies by factor * 2^exponent in the lanes where `where` is above 0. */
static ALWAYS_INLINE Product times(Product product, Vec where, Vec factor, int32_t exponent) {
    const Bits bits = bits_of(product.mantissa * if_below(splat(0), where, factor, splat(1)));
    return (Product){from_bits((bits & MANTISSA) | ONE),
                     product.exponent + (bits >> MANTISSA_BITS) - BIAS +
                         (is_positive(where) & (uint32_t)exponent)};
}

/* Returns all / best: a square that weighs less than this share of its row's heaviest is in no
 * completion, and so with an empty diagonal and its ceiling. Above 1, there is no completion. */
static Vec least_share(Workspace *work) {
    const int32_t *const exponent = work->cube->exponent;
    Vec *const weight = VECTORS(weight);
    const Vec *const most = VECTORS(most);
    Product all = {splat(margin_of(work)), (Bits){0}};
    Product best = {splat(1), (Bits){0}};
    Vec unplaced = splat(0); /* queens that their bands cannot hold */
    FOR_EACH_LINE(line, COLUMN, FIRST_BAND) {
        weight[line] = clamp(weight[line], most[line]);
        all = times(all, most[line], weight[line], exponent[line]);
    }
    for (uint32_t band = FIRST_BAND; band < GROUPS; ++band) {
        const uint32_t slot = ceiling_slot(work->graph, band);
        const Vec ceiling = clamp(weight[slot], splat(HEAVIEST));
        Vec queens = weight[queens_slot(work->graph, band)];
        unplaced += at_least(-queens, splat(0));
        FOR_EACH_LINE(line, band, band + 1) {
            const Vec cap = ceiling * work->headroom[line];
            weight[line] = clamp(weight[line], at_most(cap, most[line]));
            VECTORS(vacancy)[line] = weight[line] / cap;
            /* Once each queen has had a diagonal, the rest stand for the empty ones. */
            queens -= at_most(most[line], splat(1));
            all = times(all, most[line], weight[line], exponent[line]);
            best = times(best, at_most(-queens, most[line]), ceiling, exponent[slot]);
        }
        unplaced += at_least(queens, splat(0));
    }
    FOR_EACH_LINE(row, ROW, COLUMN) {
        Vec peak = splat(TINY);
        FOR_EACH_IN_ROW(i, in_hand, row) {
            peak = at_least(peak, VECTORS(square)[i] = weight_of_square(work, i));
        }
        VECTORS(peak)[row] = peak;
        best = times(best, most[row], peak, -exponent[row]);
    }
    const Vec power = to_floats(all.exponent - best.exponent);
    const Vec ratio = all.mantissa / best.mantissa;
    *VECTORS(promise) = -(power + rough_log(ratio));
    const Vec scale = from_bits((all.exponent - best.exponent + BIAS) << MANTISSA_BITS);
    const Vec share = ratio * if_below(power, splat(-2 * RANGE), splat(0),
                                       if_below(splat(1), power, splat(4), scale));
    return at_least(share, 2 * unplaced);
}

/* Returns the lanes that may have a completion, and gives 0 to each move that is in none. */
static uint32_t certify(Workspace *work) {
    const Vec least = least_share(work);
    FOR_EACH_LINE(row, ROW, COLUMN) {
        const Vec bar = if_below(splat(0), VECTORS(most)[row],
                                 VECTORS(peak)[row] * at_most(least, splat(1)), splat(FLT_MAX));
        FOR_EACH_IN_ROW(i, in_hand, row) {
            VECTORS(square)[i] = if_below(VECTORS(square)[i], bar, splat(0), VECTORS(square)[i]);
        }
    }
    FOR_EACH_LINE(line, FIRST_BAND, GROUPS) {
        const Vec vacancy = VECTORS(vacancy)[line];
        VECTORS(vacancy)[line] = if_below(vacancy, least, splat(0), vacancy);
    }
    return ~positive_lanes(least - 1);
}

static void play(Workspace *work, const NodeSlot *node, Move move, NodeSlot *child) {
    const Graph *const graph = work->graph;
    memmove(child, node, graph->slots * sizeof *child);
    child[move.line] = 0;
    if (move.square == STAYS_EMPTY) {
        return;
    }
    const uint16_t *const on = graph->crossing[move.square].on;
    child[on[ROW]] = -(NodeSlot)graph->name[on[COLUMN]];
    child[on[COLUMN]] = child[on[RISING]] = child[on[FALLING]] = 0;
    --child[queens_slot(graph, FIRST_BAND + (on[RISING] >= graph->starts[FIRST_BAND + 1]))];
    --child[queens_slot(graph, FIRST_BAND + 2 + (on[FALLING] >= graph->starts[FIRST_BAND + 3]))];
    if (queens_left(graph, child) == 0 && !work->is_solved) {
        work->is_solved = true;
        memcpy(work->solution, child, graph->slots * sizeof *child);
    }
}

#endif
