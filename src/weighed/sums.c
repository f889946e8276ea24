/* The equations on a cube's empty diagonals. All the arithmetic fits 64 bits: a number is at most
 * 10^8 from the middle of the board, and there are at most 128 queens. */
#include "weighed/sets.h"

/* The diagonals of a band that may or may not stay empty, and what is left for them. */
typedef struct {
    Term *flips; /* until they are priced, the change of each is just its number */
    uint32_t count;
    int64_t queens;
    int64_t sum; /* of the numbers; where the sides meet, only that of both bands is right */
} Band;

typedef struct {
    const Graph *graph;
    Sums *sums;
    Band bands[BANDS];
    bool sides_meet; /* in some row or column */
} Equations;

/* Both directions count from their long diagonal, which adds the same to each side of the sums. */
static int64_t number_of(const Graph *graph, uint32_t line) {
    return (int64_t)graph->name[line] - (graph->n - 1);
}

static int32_t odd_of(const Graph *graph, uint32_t line) {
    return line < graph->starts[FIRST_BAND + 2] ? (int32_t)(graph->name[line] % 2)
                                                : -(int32_t)(number_of(graph, line) % 2 != 0);
}

/* Where the sides of the cut share no row or column, each has a sum of its own. */
static void add_up_lines(Equations *equations, const Cube *cube) {
    const Graph *const graph = equations->graph;
    uint32_t sides[MAX_LINES] = {0}; /* a bit for each */
    for (uint32_t square = 0; square < graph->squares; ++square) {
        const Crossing crossing = graph->crossing[square];
        const uint32_t side = (uint32_t)is_free_in(graph, cube, square) << side_of(graph, crossing);
        sides[crossing.on[ROW]] |= side;
        sides[crossing.on[COLUMN]] |= side;
    }
    for (uint32_t line = 0; line < graph->starts[FIRST_BAND]; ++line) {
        equations->sides_meet |= sides[line] == 3;
    }
    const bool cuts_rising = graph->sided == RISING;
    int64_t sums[BANDS] = {0}; /* these two are twice too much */
    int64_t squares = 0;
    for (uint32_t line = 0; line < graph->starts[FIRST_BAND]; ++line) {
        const int64_t twice =
            cube->node[line] > 0 ? 2 * (int64_t)graph->place[line] - (graph->n - 1) : 0;
        const bool is_beyond = !equations->sides_meet && sides[line] == 2;
        sums[is_beyond && cuts_rising] += twice;
        sums[2 + (is_beyond && !cuts_rising)] += line < graph->starts[COLUMN] ? twice : -twice;
        squares += twice * twice;
    }
    for (uint32_t band = 0; band < BANDS; ++band) {
        equations->bands[band].sum = sums[band] / 2;
    }
    equations->sums->wanted.cost = squares / 2;
}

static void give_queen(Equations *equations, Band *band, uint32_t line) {
    const int64_t number = number_of(equations->graph, line);
    --band->queens;
    band->sum -= number;
    equations->sums->wanted.cost -= number * number;
    equations->sums->wanted.odd -= odd_of(equations->graph, line);
}

/* False if the band has too many queens or too few. */
static bool list_flips(Equations *equations, const Cube *cube, uint32_t group) {
    const Graph *const graph = equations->graph;
    Sums *const sums = equations->sums;
    Band *const band = &equations->bands[group - FIRST_BAND];
    band->flips = sums->terms + sums->count;
    band->queens = (int64_t)cube->node[queens_slot(graph, group)];
    for (uint32_t line = graph->starts[group]; line < graph->starts[group + 1]; ++line) {
        if (cube->node[line] > 0 && has_bit(cube->full, line) && band->queens >= 0) {
            give_queen(equations, band, line);
        } else if (cube->node[line] > 0) {
            band->flips[band->count++] = (Term){
                .totals.change = number_of(graph, line), .odds = cube->odds[line], .line = line};
        }
    }
    sums->count += band->count + 1;
    return band->queens >= 0 && band->queens <= band->count;
}

/* The first flip of a band's base: the diagonals nearest to half of `middle`. */
static const Term *base_of(const Band *band, int64_t middle) {
    const Term *first = band->flips;
    while (first + band->queens < band->flips + band->count &&
           first->totals.change + first[band->queens].totals.change < middle) {
        ++first;
    }
    return first;
}

/* By how much the bases of some bands pass their sum. */
static int64_t excess_of(const Band *bands, uint32_t count, int64_t middle) {
    int64_t excess = 0;
    for (const Band *band = bands; band < bands + count; ++band) {
        const Term *const base = base_of(band, middle);
        excess -= band->sum;
        for (int64_t i = 0; i < band->queens; ++i) {
            excess += base[i].totals.change;
        }
    }
    return excess;
}

/* With the count and the sum fixed, a number v may cost v² - middle * v - level in place of v².
 * That is at most 0 in the base, and at least 0 outside it. */
static void price_flips(Equations *equations, Band *band, int64_t middle) {
    const Term *const first = base_of(band, middle);
    const Term *const end = first + band->queens;
    int64_t inside = -middle * middle; /* the greatest there, */
    int64_t outside = INT64_MAX;       /* and the least */
    for (Term *flip = band->flips; flip < band->flips + band->count; ++flip) {
        const int64_t cost = flip->totals.cost =
            flip->totals.change * (flip->totals.change - middle);
        const bool is_in = flip >= first && flip < end;
        inside = is_in && cost > inside ? cost : inside;
        outside = !is_in && cost < outside ? cost : outside;
    }
    const int64_t level = outside == INT64_MAX ? inside : inside + (outside - inside) / 2;
    for (Term *flip = band->flips; flip < band->flips + band->count; ++flip) {
        const int32_t sign = flip >= first && flip < end ? -1 : 1;
        flip->totals =
            (Totals){sign * (ONE_QUEEN + flip->totals.change), sign * (flip->totals.cost - level),
                     sign * odd_of(equations->graph, flip->line)};
        flip->odds = sign < 0 ? flip->odds : 1 / flip->odds;
        if (sign < 0) {
            give_queen(equations, band, flip->line);
        } else {
            set_bit(equations->sums->base, flip->line);
        }
    }
}

/* For the one or two bands that share a sum. Any middle is sound; the best is where their bases
 * come to that sum. False if none do. */
static bool price_bands(Equations *equations, Band *bands, uint32_t count) {
    int64_t middle = -2 * (int64_t)equations->graph->n;
    int64_t high = -middle;
    if (excess_of(bands, count, middle) > 0 || excess_of(bands, count, high) < 0) {
        return false;
    }
    while (high - middle > 1) {
        const int64_t between = middle + (high - middle) / 2;
        *(excess_of(bands, count, between) <= 0 ? &middle : &high) = between;
    }
    Totals *const wanted = &equations->sums->wanted;
    const int64_t lack = -excess_of(bands, count, middle);
    wanted->change += lack;
    wanted->cost -= middle * lack;
    for (Band *band = bands; band < bands + count; ++band) {
        price_flips(equations, band, middle);
        band->flips[band->count] = (Term){
            {.change = wanted->change}, band + 1 < bands + count ? ONE_QUEEN / 2 : 0, 0, BAND_END};
    }
    return true;
}

bool nqi_find_sums(const Graph *graph, const Cube *cube, Sums *sums) {
    Equations equations = {graph, .sums = memset(sums, 0, offsetof(Sums, terms))};
    add_up_lines(&equations, cube);
    bool may_hold = true;
    for (uint32_t group = FIRST_BAND; group < GROUPS; ++group) {
        may_hold = may_hold && list_flips(&equations, cube, group);
    }
    for (Direction direction = RISING; direction <= FALLING; ++direction) {
        const uint32_t together = equations.sides_meet || direction != graph->sided ? 2 : 1;
        for (uint32_t band = band_of(direction); band < band_of(direction) + 2; band += together) {
            may_hold =
                may_hold && price_bands(&equations, &equations.bands[band - FIRST_BAND], together);
        }
    }
    return may_hold && sums->wanted.cost >= 0;
}
