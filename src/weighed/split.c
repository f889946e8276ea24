/* The first moves decide the size of a tree, so there it pays to try several. */
#include "weighed/weights.h"

enum {
    LINE_TRIES = 2,
    SIDE_TRIES = 3,
    WIDTH = THRESHOLD(96, 2), /* of a try's samples together */
    LEAST_WIDTH = THRESHOLD(8, 1),
};

typedef struct {
    Moves ways[LINE_TRIES + SIDE_TRIES];
    float score[MAX_WEIGHED];
    float on_side[MAX_LINES][2];
    Cube child;
} Splitter;

/* Finds the line with the lowest score, which is then out of the running. False if none is left. */
static bool take_lowest(float *score, uint32_t lines, uint32_t *best) {
    *best = 0;
    for (uint32_t line = 1; line < lines; ++line) {
        *best = score[line] < score[*best] ? line : *best;
    }
    const bool is_found = score[*best] < FLT_MAX;
    score[*best] = FLT_MAX;
    return is_found;
}

/* The kernel's best lines, and the rows and columns that are most evenly divided by the cut. */
static uint32_t list_ways(const Workspace *work, Splitter *splitter, uint32_t most) {
    const Graph *const graph = work->graph;
    const uint32_t lanes = graph->kernel->lanes;
    for (uint32_t line = 0; line < graph->starts[GROUPS]; ++line) {
        splitter->score[line] =
            work->cube->node[line] > 0 ? work->spread[0][(size_t)line * lanes] : FLT_MAX;
    }
    uint32_t count = 0;
    uint32_t best = 0;
    while (count < LINE_TRIES && count < most &&
           take_lowest(splitter->score, graph->starts[GROUPS], &best)) {
        nqi_moves(work, 0, best, &splitter->ways[count++]);
    }
    for (uint32_t i = 0; i < work->in_hand.count; ++i) {
        const Crossing crossing = graph->crossing[work->in_hand.at[i].number];
        splitter->on_side[crossing.on[ROW]][side_of(graph, crossing)] += share_of(work, i, 0);
        splitter->on_side[crossing.on[COLUMN]][side_of(graph, crossing)] += share_of(work, i, 0);
    }
    for (uint32_t line = 0; line < graph->starts[FIRST_BAND]; ++line) {
        const float evenness = splitter->on_side[line][0] * splitter->on_side[line][1];
        splitter->score[line] = evenness > 0.01F ? -evenness : FLT_MAX;
    }
    while (count < most && take_lowest(splitter->score, graph->starts[FIRST_BAND], &best)) {
        const float *const shares = splitter->on_side[best];
        splitter->ways[count++] = (Moves){
            2, {{(uint16_t)best, ON_SIDE_0, shares[0]}, {(uint16_t)best, ON_SIDE_1, shares[1]}}};
    }
    return count;
}

uint32_t nqi_step_of(const Graph *graph, Move move) {
    const uint32_t name = graph->name[move.line];
    if (move.square < STAYS_EMPTY) {
        const uint16_t *const on = graph->crossing[move.square].on;
        return queen_step(graph->name[on[ROW]], graph->name[on[COLUMN]]);
    }
    if (move.square == STAYS_EMPTY) {
        return step_of(EMPTY_STEP, 2 * name + (move.line >= graph->starts[FIRST_BAND + 2]));
    }
    const Line line = name + (move.line >= graph->starts[COLUMN] ? MAX_OPEN : 0);
    return step_of(SIDE_STEP, 2 * line + move.square - ON_SIDE_0);
}

/* False if the cube has lost a square that the move needs. */
static bool play(Workspace *work, Cube *cube, Move move) {
    const Graph *const graph = work->graph;
    for (uint32_t square = 0; move.square >= ON_SIDE_0 && square < graph->squares; ++square) {
        const Crossing crossing = graph->crossing[square];
        const bool is_on_line = crossing.on[ROW] == move.line || crossing.on[COLUMN] == move.line;
        if (is_on_line && ON_SIDE_0 + side_of(graph, crossing) != move.square) {
            cube->free[square / 64] &= ~bit(square);
        }
    }
    if (move.square < STAYS_EMPTY && !has_bit(cube->free, move.square)) {
        return false;
    }
    for (Direction direction = ROW; move.square < STAYS_EMPTY && direction <= FALLING;
         ++direction) {
        if (cube->node[graph->crossing[move.square].on[direction]] <= 0) {
            return false;
        }
    }
    if (move.square < ON_SIDE_0) {
        graph->kernel->play(work, cube->node, move, cube->node);
    }
    return !work->is_solved && nqi_converge(work, cube, STEP_SWEEPS);
}

bool nqi_take_step(Workspace *work, Cube *cube, uint32_t step) {
    const Graph *const graph = work->graph;
    for (uint16_t square = 0; step < STEP_VALUES && square < graph->squares; ++square) {
        const Move move = {graph->crossing[square].on[ROW], square, 0};
        if (nqi_step_of(graph, move) == step) {
            return play(work, cube, move);
        }
    }
    for (uint16_t line = 0; line < graph->starts[GROUPS]; ++line) {
        const uint16_t kind =
            line >= graph->starts[FIRST_BAND] ? STAYS_EMPTY : ON_SIDE_0 + step % 2;
        if (nqi_step_of(graph, (Move){line, kind, 0}) == step) {
            return play(work, cube, (Move){line, kind, 0});
        }
    }
    work->status = NQ_BAD_INPUT;
    return false;
}

/* A guess at a move's part of the tree, but for a common factor. */
static double bulk_of(Move move) { return rough_power(rough_log_of((double)move.share) / 2); }

/* Makes each move's share the size of its child over that of the cube, or 0 if it is refuted.
 * Returns their sizes together. */
static double try_way(Workspace *work, const Cube *cube, Moves *moves, Random *random,
                      Cube *child) {
    double bulk = 0;
    double size = 0;
    for (uint32_t i = 0; i < moves->count; ++i) {
        bulk += bulk_of(moves->at[i]);
    }
    for (uint32_t i = moves->count; i-- > 0 && goes_on(work, 1);) {
        const double fraction = bulk_of(moves->at[i]) / bulk;
        *child = *cube;
        child->size = cube->size * fraction;
        const bool is_open =
            random == NULL || (play(work, child, moves->at[i]) &&
                               nqi_sample_tree(work, child, FOR_SIZE,
                                               LEAST_WIDTH + (uint32_t)(WIDTH * fraction), random));
        moves->at[i].share = is_open ? (float)(child->size / cube->size) + FLT_MIN : 0;
        size += is_open ? child->size : 0;
    }
    return size;
}

void nqi_split_cube(Workspace *work, Cube *cube, bool plans, Visit *visit) {
    Splitter *const splitter = calloc(1, sizeof *splitter);
    if (!has_memory(work, splitter != NULL) || !nqi_converge(work, cube, 0)) {
        free(splitter);
        return;
    }
    const uint32_t ways = list_ways(work, splitter, plans ? LINE_TRIES + SIDE_TRIES : 1);
    const Moves *best = splitter->ways;
    double least = 0;
    for (Moves *way = splitter->ways; way < splitter->ways + ways; ++way) {
        const double size =
            try_way(work, cube, way, plans ? &visit->random : NULL, &splitter->child);
        best = way == splitter->ways || size < least ? way : best;
        least = way == best ? size : least;
    }
    for (uint32_t i = best->count; i-- > 0 && goes_on(work, 0);) {
        const uint32_t step = nqi_step_of(work->graph, best->at[i]);
        const double size = cube->size * (double)best->at[i].share;
        has_memory(work, best->at[i].share <= 0 || nqi_add_branch(visit, &step, 1, size) != NULL);
    }
    free(splitter);
}
