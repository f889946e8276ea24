/* Weights only know that queens cannot be shared out in fractions. Fractions may well put 10.5
 * queens on one side of some diagonal, though 10 and 11 are both hopeless. So a search cuts each
 * direction of diagonals in two, and tries each whole number of queens by itself. */
#include "weighed/cut.h"

static const float LEAST_CROWDING = THRESHOLD(0.13F, 0);

/* From 0 for a diagonal with room to spare, to 1 for one that must have a queen. */
static float pressure_on(const Workspace *work, uint32_t line) {
    return 1 - work->vacancy[(size_t)line * work->graph->kernel->lanes];
}

/* The pressure for each queen. On a sparse board chance alone makes some, so that is multiplied by
 * the share of the squares that are free. */
bool nqi_is_crowded(const Workspace *work) {
    const Graph *const graph = work->graph;
    const float rows = (float)graph->starts[COLUMN];
    float pressure = 0;
    for (uint32_t line = graph->starts[FIRST_BAND]; line < graph->starts[GROUPS]; ++line) {
        pressure += pressure_on(work, line);
    }
    return pressure * (float)work->in_hand.count >= LEAST_CROWDING * rows * rows * rows;
}

/* After the widest gap, where a neighbour under pressure counts for more. */
Cut nqi_first_cut(const Workspace *work) {
    const Graph *const graph = work->graph;
    const uint32_t falling = graph->starts[band_of(FALLING)];
    Cut cut = {FALLING, graph->starts[GROUPS]};
    float most = 0;
    for (uint32_t line = graph->starts[FIRST_BAND] + 1; line < graph->starts[GROUPS]; ++line) {
        const float score = (float)(graph->name[line] - graph->name[line - 1]) *
                            (0.1F + pressure_on(work, line - 1) + pressure_on(work, line));
        if (line != falling && score > most) {
            most = score;
            cut = (Cut){line < falling ? RISING : FALLING, line};
        }
    }
    return cut;
}

/* Farthest from the diagonals that are likely to stay empty, and from both ends. */
Cut nqi_second_cut(const Graph *graph, const Cube *cube) {
    const Direction direction = other_direction(graph->sided);
    const uint32_t first = graph->starts[band_of(direction)];
    const uint32_t end = graph->starts[band_of(direction) + 2];
    Cut cut = {direction, end};
    double least = DBL_MAX;
    for (uint32_t line = first + 1; line < end; ++line) {
        double near = 1. / ((line - first) * (line - first)) + 1. / ((end - line) * (end - line));
        for (uint32_t other = first; other < end; ++other) {
            const double odds = may_stay_empty(cube, other) ? (double)cube->odds[other] : 0;
            const double distance = (double)other - line + 0.5;
            near += odds / ((1 + odds) * (1 + distance * distance));
        }
        cut.line = near < least ? line : cut.line;
        least = near < least ? near : least;
    }
    return cut;
}

int32_t nqi_load_beyond(Workspace *work, Cut cut, Cube *cube) {
    const Graph *const graph = work->graph;
    const int32_t left = (int32_t)graph->starts[COLUMN];
    const uint32_t squares = nqi_converge(work, cube, 0) ? work->in_hand.count : 0;
    float load = 0;
    for (uint32_t i = 0; i < squares; ++i) {
        const Crossing crossing = graph->crossing[work->in_hand.at[i].number];
        load += crossing.on[cut.direction] >= cut.line ? share_of(work, i, 0) : 0;
    }
    return load < (float)left ? (int32_t)(load + 0.5F) : left;
}

void nqi_share_queens(const Graph *graph, uint32_t band, int32_t beyond, NodeSlot *node) {
    node[queens_slot(graph, band)] = (NodeSlot)((int32_t)graph->starts[COLUMN] - beyond);
    node[queens_slot(graph, band + 1)] = (NodeSlot)beyond;
}

void nqi_halve_band(const Graph *graph, uint32_t band, const Cube *whole, Cube *cube) {
    const uint32_t ceiling = ceiling_slot(graph, band);
    *cube = *whole;
    cube->node[ceiling + 1] = cube->node[ceiling];
    cube->exponent[ceiling + 1] = cube->exponent[ceiling];
}

/* Weights that refute one number of queens mostly refute all that lie further out. Returns how many
 * of the next `count` numbers they do refute, before the first that they do not. */
static uint32_t count_refuted(Workspace *work, Cube *cube, uint32_t band, int32_t next, int32_t way,
                              uint32_t count) {
    const Graph *const graph = work->graph;
    graph->kernel->take_up(work, cube);
    for (uint32_t done = 0; done < count; done += graph->kernel->lanes) {
        const uint32_t some =
            count - done < graph->kernel->lanes ? count - done : graph->kernel->lanes;
        for (uint32_t lane = 0; lane < some; ++lane) {
            NodeSlot *const node = work->batch + (size_t)lane * graph->slots;
            memcpy(node, cube->node, graph->slots * sizeof *node);
            nqi_share_queens(graph, band, next + way * (int32_t)(done + lane), node);
        }
        const uint32_t alive = graph->kernel->weigh(work, work->batch, some, 0);
        if (alive != 0) {
            return done + lowest_bit(alive);
        }
    }
    return count;
}

/* Tries `count` numbers of queens in turn. */
static void cut_one_way(Workspace *work, const Cube *whole, uint32_t band, int32_t queens,
                        int32_t way, uint32_t count, Cubes *cubes) {
    Cube *const cube = &work->trial;
    nqi_halve_band(work->graph, band, whole, cube);
    for (uint32_t i = 0; i < count; ++i) {
        nqi_share_queens(work->graph, band, queens + way * (int32_t)i, cube->node);
        const bool is_open = nqi_converge(work, cube, CUT_SWEEPS);
        has_memory(work, !is_open || APPEND(*cubes, *cube));
        memcpy(cube->free, whole->free, sizeof cube->free);
        i += is_open ? 0
                     : count_refuted(work, cube, band, queens + way * (int32_t)(i + 1), way,
                                     count - i - 1);
    }
}

void nqi_cut(Workspace *work, Graph *graph, Cut cut, Cubes *cubes) {
    const uint32_t band = band_of(cut.direction);
    const Cubes wholes = *cubes;
    int32_t loads[MAX_OPEN + 1];
    for (uint32_t i = 0; i < wholes.count; ++i) {
        loads[i] = nqi_load_beyond(work, cut, &wholes.at[i]);
    }
    graph->starts[band + 1] = cut.line;
    *cubes = (Cubes){0};
    for (uint32_t i = 0; i < wholes.count && goes_on(work, 0); ++i) {
        cut_one_way(work, &wholes.at[i], band, loads[i], 1,
                    graph->starts[COLUMN] + 1 - (uint32_t)loads[i], cubes);
        cut_one_way(work, &wholes.at[i], band, loads[i] - 1, -1, (uint32_t)loads[i], cubes);
    }
    free(wholes.at);
}
