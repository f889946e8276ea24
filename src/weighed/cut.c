/* Weights only know that queens cannot be shared out in fractions. Where the crowded diagonals lie
 * on two sides of a gap, fractions may well put 10.5 queens on one side, though 10 and 11 are both
 * hopeless. So a search tries each whole number by itself, which can be a hundred times quicker. */
#include "weighed/weights.h"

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

/* The first diagonal after the widest gap, where a neighbour under pressure counts for more. */
uint32_t nqi_choose_cut(const Workspace *work) {
    const Graph *const graph = work->graph;
    uint32_t cut = graph->starts[GROUPS];
    float most = 0;
    for (uint32_t line = graph->starts[FIRST_BAND] + 1; line < graph->starts[GROUPS]; ++line) {
        const float score = (float)(graph->name[line] - graph->name[line - 1]) *
                            (0.1F + pressure_on(work, line - 1) + pressure_on(work, line));
        if (line != graph->starts[FIRST_BAND + 2] && score > most) {
            most = score;
            cut = line;
        }
    }
    return cut;
}

void nqi_cut(Workspace *work, Graph *graph, uint32_t cut, const Cube *whole, Cubes *cubes) {
    const uint32_t band = cut < graph->starts[FIRST_BAND + 2] ? FIRST_BAND : FIRST_BAND + 2;
    const uint32_t ceiling = ceiling_slot(graph, band);
    const int32_t left = (int32_t)graph->starts[COLUMN];
    float load = 0;
    graph->starts[band + 1] = cut;
    for (uint32_t i = 0; i < work->in_hand.count; ++i) {
        load += side_of(graph, graph->crossing[work->in_hand.at[i].number]) == 1
                    ? share_of(work, i, 0)
                    : 0;
    }
    /* Outwards from the load, both ways. Weights that refute one number soon refute the next. */
    const int32_t nearest = load < (float)left ? (int32_t)(load + 0.5F) : left;
    for (int32_t way = 1; way >= -1; way -= 2) {
        Cube cube = *whole;
        cube.node[ceiling + 1] = cube.node[ceiling];
        cube.exponent[ceiling + 1] = cube.exponent[ceiling];
        for (int32_t queens = way > 0 ? nearest : nearest - 1; queens >= 0 && queens <= left;
             queens += way) {
            memcpy(cube.free, whole->free, sizeof cube.free);
            cube.node[queens_slot(graph, band)] = (NodeSlot)(left - queens);
            cube.node[queens_slot(graph, band + 1)] = (NodeSlot)queens;
            if (nqi_converge(work, &cube, FIRST_SWEEPS)) {
                has_memory(work, APPEND(*cubes, cube));
            }
        }
    }
}
