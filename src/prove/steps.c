/* Weights and moves as the steps of a proof. */
#include "prove/weighing.h"

#include "weighed/options.h"

/* For a band whose diagonals must all be full: it leaves each of them its whole weight. */
static const int64_t NO_CEILING = (int64_t)1 << 41;

static uint32_t line_on_board(const Graph *graph, uint32_t line) {
    return line < graph->starts[FIRST_BAND] ? graph->place[line] : graph->name[line];
}

void nqi_write_line(const Weighing *weighing, uint32_t line) {
    nqi_put_line(weighing->prover->writer, direction_of(&weighing->graph, line),
                 line_on_board(&weighing->graph, line));
}

void nqi_write_move(const Weighing *weighing, Move move) {
    Writer *const writer = weighing->prover->writer;
    const Graph *const graph = &weighing->graph;
    if (move.square == STAYS_EMPTY) {
        nqi_put_word(writer, "empty");
        nqi_write_line(weighing, move.line);
        nqi_put_word(writer, "\n");
    } else {
        const uint16_t *const on = graph->crossing[move.square].on;
        nqi_put_square(writer, "queen", (Square){graph->place[on[ROW]], graph->place[on[COLUMN]]});
    }
}

/* Writes the change to a slot's weight. `next` is the slot that would go on the run in hand. */
static void write_weight(Weighing *weighing, uint32_t slot, int64_t weight, uint32_t *next) {
    const Graph *const graph = &weighing->graph;
    const uint32_t lines = graph->starts[GROUPS];
    if (weight == weighing->written[slot]) {
        return;
    }
    if (slot != *next && slot < lines) {
        nqi_write_line(weighing, slot);
    } else if (slot != *next) {
        nqi_put_number(weighing->prover->writer, 'b', slot - lines);
    }
    nqi_put_number(weighing->prover->writer, 0, weight - weighing->written[slot]);
    weighing->written[slot] = weight;
    const bool has_neighbour =
        slot >= lines ||
        (slot + 1 < lines && direction_of(graph, slot + 1) == direction_of(graph, slot) &&
         line_on_board(graph, slot + 1) == line_on_board(graph, slot) + 1);
    *next = has_neighbour ? slot + 1 : 0;
}

void nqi_write_integers(void *context, const Options *options, const int64_t *weights) {
    Weighing *const weighing = context;
    uint32_t next = 0;
    nqi_put_word(weighing->prover->writer, "weights");
    for (uint32_t line = options->first_column; line < options->lines; ++line) {
        write_weight(weighing, options->slot[line], weights[line], &next);
    }
    for (uint32_t band = 0; band < BANDS; ++band) {
        write_weight(weighing, options->slot[band],
                     options->need[band] > 0 ? -weights[band] : NO_CEILING, &next);
    }
    nqi_put_word(weighing->prover->writer, "\n");
}

/* The binary logarithm of a slot's whole weight, to within 2e-6, by the series for artanh. */
static double log_of(const Cube *cube, const NodeSlot *node, uint32_t slot) {
    const double whole = (double)(int32_t)(rough_log_of((double)node[slot]) + 200) - 200;
    const double power = rough_power(whole);
    const double z = ((double)node[slot] - power) / ((double)node[slot] + power);
    const double z2 = z * z;
    return cube->exponent[slot] + whole +
           2.8853900817779268 * z * (1 + z2 * (1. / 3 + z2 * (1. / 5 + z2 * (1. / 7 + z2 / 9))));
}

/* Rounding moves the gap by under one unit for each line and two for each row. With this many units
 * to a bit that is under a quarter of a bit, and the kernels leave a proof a third. */
void nqi_write_floats(void *context, const Cube *cube, const NodeSlot *node) {
    Weighing *const weighing = context;
    const Graph *const graph = &weighing->graph;
    const double units = 4. * (graph->starts[GROUPS] + 2 * graph->starts[COLUMN]);
    const int64_t offset = (int64_t)1 << 40; /* so that a cast rounds down */
    uint32_t open[GROUPS] = {0};
    uint32_t next = 0;
    nqi_put_word(weighing->prover->writer, "weights");
    for (uint32_t group = COLUMN; group < GROUPS; ++group) {
        for (uint32_t line = graph->starts[group]; line < graph->starts[group + 1]; ++line) {
            if (node[line] > 0) {
                ++open[group];
                write_weight(weighing, line,
                             (int64_t)(units * log_of(cube, node, line) + (0.5 + (double)offset)) -
                                 offset,
                             &next);
            }
        }
    }
    for (uint32_t band = FIRST_BAND; band < GROUPS; ++band) {
        const uint32_t slot = ceiling_slot(graph, band);
        const int64_t ceiling =
            (int64_t)(units * log_of(cube, node, slot) + (0.5 + (double)offset)) - offset;
        write_weight(weighing, slot,
                     (NodeSlot)open[band] > node[queens_slot(graph, band)] ? ceiling : NO_CEILING,
                     &next);
    }
    nqi_put_word(weighing->prover->writer, "\n");
}
