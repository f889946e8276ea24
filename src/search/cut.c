/* Weights only know that queens cannot be shared out in fractions. Where the crowded diagonals lie
 * on two sides of a gap, fractions may well put 10.5 queens on one side, though 10 and 11 are both
 * hopeless. So a search tries each whole number by itself, which can be a hundred times quicker. */
#include "search/weighed.h"

enum { FIRST_SWEEPS = THRESHOLD(100, 10) };

static const double LEAST_CROWDING = THRESHOLD(0.13, 0);

/* How much lighter the diagonals are than their ceilings, for each queen. On a sparse board chance
 * alone makes some light, so that is multiplied by the share of the squares that are free. */
static double crowding(const Scales *scales) {
    double lack = 0;
    for (uint32_t band = 0; band < BANDS; ++band) {
        for (uint32_t i = band_start(scales, band); i < scales->bands[band].end; ++i) {
            lack += 1 - scales->weight[i] / scales->bands[band].ceiling;
        }
    }
    const double left = scales->left;
    return lack / left * scales->squares / (left * left);
}

nq_status nqi_weigh_first(Scales *scales, const Geometry *geometry, Part *part) {
    if (part->position.left < FEWEST_WEIGHED_ROWS || !nqi_scales_init(scales, geometry)) {
        return NQ_GAVE_UP;
    }
    nqi_even_weights(scales, &part->position, &part->weights);
    if (!weigh(scales, &part->position, &part->weights, &part->weights, FIRST_SWEEPS)) {
        return NQ_NO_SOLUTION;
    }
    return crowding(scales) >= LEAST_CROWDING ? NQ_OK : NQ_GAVE_UP;
}

typedef struct {
    uint32_t band;
    uint32_t place; /* of the first diagonal after it */
} Cut;

/* The widest gap between neighbours, where a light neighbour counts for more. */
static Cut choose_cut(const Scales *scales) {
    Cut cut = {0, 0};
    double most = 0;
    for (uint32_t band = 0; band < 2; ++band) {
        const double ceiling = scales->bands[band].ceiling;
        for (uint32_t i = band_start(scales, band) + 1; i < scales->bands[band].end; ++i) {
            const uint32_t gap =
                scales->offset[scales->line_at[i]] - scales->offset[scales->line_at[i - 1]];
            const double score =
                gap * (2.1 - (scales->weight[i - 1] + scales->weight[i]) / ceiling);
            if (score > most) {
                most = score;
                cut = (Cut){band, i};
            }
        }
    }
    return cut;
}

static double load_before(const Scales *scales, Cut cut) {
    double load = 0;
    for (uint32_t i = 0; i < scales->squares; ++i) {
        load += scales->crossing[i].on[RISING + cut.band] < cut.place ? scales->share[i] : 0;
    }
    return load;
}

uint32_t nqi_cut_band(Scales *scales, const Part *whole, Part *parts) {
    const int32_t left = (int32_t)scales->left;
    const Cut cut = choose_cut(scales);
    const uint32_t line = scales->line_at[cut.place];
    const double load = load_before(scales, cut);
    int32_t queens = (int32_t)(2 * load + 1) / 2;
    int32_t way = load > queens ? 1 : -1;
    uint32_t count = 0;
    for (int32_t step = 1; step <= 2 * left + 1; queens += way * step++, way = -way) {
        if (queens >= 0 && queens <= left) {
            Part *const part = &parts[count];
            Band *const before = &part->weights.bands[cut.band];
            *part = *whole;
            part->share = 1.0 / (step * step);
            memmove(before + 1, before, (BANDS - 1 - cut.band) * sizeof *before);
            before[0].end = line;
            before[0].queens = queens;
            before[1].queens = left - queens;
            count += weigh(scales, &part->position, &part->weights, &part->weights, FIRST_SWEEPS);
        }
    }
    return count;
}
