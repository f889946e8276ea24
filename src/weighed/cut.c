/* Weights only know that queens cannot be shared out in fractions. Where the crowded diagonals lie
 * on two sides of a gap, fractions may well put 10.5 queens on one side, though 10 and 11 are both
 * hopeless. So a search tries each whole number by itself, which can be a hundred times quicker. */
#include "weighed/weights.h"

static const float LEAST_CROWDING = THRESHOLD(0.13F, 0);

/* From 0 for a diagonal with room to spare, to 1 for one that must have a queen. */
static float pressure_on(const Scales *scales, uint32_t line) {
    return 1 - scales->vacancy[(size_t)line * scales->lattice->kernel->lanes];
}

/* The pressure for each queen. On a sparse board chance alone makes some, so that is multiplied by
 * the share of the squares that are free. */
bool nqi_is_crowded(const Scales *scales) {
    const Lattice *const lattice = scales->lattice;
    const float rows = (float)lattice->starts[COLUMN];
    float pressure = 0;
    for (uint32_t line = lattice->starts[FIRST_BAND]; line < lattice->starts[GROUPS]; ++line) {
        pressure += pressure_on(scales, line);
    }
    return pressure * (float)scales->in_hand.count >= LEAST_CROWDING * rows * rows * rows;
}

/* The first diagonal after the widest gap, where a neighbour under pressure counts for more. */
uint32_t nqi_choose_cut(const Scales *scales) {
    const Lattice *const lattice = scales->lattice;
    uint32_t cut = lattice->starts[GROUPS];
    float most = 0;
    for (uint32_t line = lattice->starts[FIRST_BAND] + 1; line < lattice->starts[GROUPS]; ++line) {
        const float score = (float)(lattice->name[line] - lattice->name[line - 1]) *
                            (0.1F + pressure_on(scales, line - 1) + pressure_on(scales, line));
        if (line != lattice->starts[FIRST_BAND + 2] && score > most) {
            most = score;
            cut = line;
        }
    }
    return cut;
}

void nqi_cut(Scales *scales, Lattice *lattice, uint32_t cut, const Part *whole, Parts *parts) {
    const uint32_t band = cut < lattice->starts[FIRST_BAND + 2] ? FIRST_BAND : FIRST_BAND + 2;
    const uint32_t ceiling = ceiling_slot(lattice, band);
    const int32_t left = (int32_t)lattice->starts[COLUMN];
    float load = 0;
    lattice->starts[band + 1] = cut;
    for (uint32_t i = 0; i < scales->in_hand.count; ++i) {
        load += side_of(lattice, lattice->crossing[scales->in_hand.at[i].number]) == 1
                    ? share_of(scales, i, 0)
                    : 0;
    }
    /* Outwards from the load, both ways. Weights that refute one number soon refute the next. */
    const int32_t nearest = load < (float)left ? (int32_t)(load + 0.5F) : left;
    for (int32_t way = 1; way >= -1; way -= 2) {
        Part part = *whole;
        part.node[ceiling + 1] = part.node[ceiling];
        part.exponent[ceiling + 1] = part.exponent[ceiling];
        for (int32_t queens = way > 0 ? nearest : nearest - 1; queens >= 0 && queens <= left;
             queens += way) {
            memcpy(part.free, whole->free, sizeof part.free);
            part.node[queens_slot(lattice, band)] = (NodeSlot)(left - queens);
            part.node[queens_slot(lattice, band + 1)] = (NodeSlot)queens;
            if (nqi_converge(scales, &part, FIRST_SWEEPS)) {
                has_memory(scales, APPEND(*parts, part));
            }
        }
    }
}
