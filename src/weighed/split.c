/* The steps of a branch: taking them, and choosing the next. */
#include "weighed/tree.h"

static const float LEAST_ODDS = 0x1p-8F; /* that a diagonal stays empty, to start probing at it */

uint32_t nqi_diagonal_step(const Graph *graph, StepKind kind, uint32_t line) {
    return step_of(kind, 2 * graph->name[line] + (line >= graph->starts[FIRST_BAND + 2]));
}

static uint32_t step_for(const Graph *graph, Move move) {
    if (move.square == STAYS_EMPTY) {
        return nqi_diagonal_step(graph, EMPTY_STEP, move.line);
    }
    const uint16_t *const on = graph->crossing[move.square].on;
    return queen_step(graph->name[on[ROW]], graph->name[on[COLUMN]]);
}

static void keep_to_side(const Graph *graph, Cube *cube, uint32_t line, uint32_t side) {
    for (uint32_t square = 0; square < graph->squares; ++square) {
        const Crossing crossing = graph->crossing[square];
        if ((crossing.on[ROW] == line || crossing.on[COLUMN] == line) &&
            side_of(graph, crossing) != side) {
            cube->free[square / 64] &= ~bit(square);
        }
    }
}

Move nqi_move_of(const Graph *graph, uint32_t step) {
    const bool is_queen = kind_of(step) == QUEEN_STEP;
    const uint16_t end = (uint16_t)(is_queen ? graph->squares : graph->starts[GROUPS]);
    for (uint16_t i = is_queen ? 0 : (uint16_t)graph->starts[FIRST_BAND]; i < end; ++i) {
        const Move move =
            is_queen ? (Move){graph->crossing[i].on[ROW], i, 0} : (Move){i, STAYS_EMPTY, 0};
        if (step_for(graph, move) == step) {
            return move;
        }
    }
    return (Move){MAX_WEIGHED, STAYS_EMPTY, 0};
}

bool nqi_take_step(Workspace *work, Cube *cube, uint32_t step) {
    const Graph *const graph = work->graph;
    for (uint32_t line = 0; line < graph->starts[FIRST_BAND]; ++line) {
        const Line name = graph->name[line] + (line >= graph->starts[COLUMN] ? MAX_OPEN : 0);
        if (step_of(SIDE_STEP, 2 * name + step % 2) == step) {
            keep_to_side(graph, cube, line, step % 2);
            return true;
        }
    }
    const bool is_full = kind_of(step) == FULL_STEP;
    const Move move = nqi_move_of(graph, is_full ? step_of(EMPTY_STEP, step % STEP_VALUES) : step);
    if (move.line == MAX_WEIGHED) {
        work->status = NQ_BAD_INPUT;
        return false;
    }
    if (is_full) {
        set_bit(cube->full, move.line);
        return true;
    }
    if (move.square == STAYS_EMPTY ? has_bit(cube->full, move.line)
                                   : !is_free_in(graph, cube, move.square)) {
        return false;
    }
    graph->kernel->play(work, cube->node, move, cube->node);
    return !work->is_solved;
}

/* Fractions get round a cut by leaving a little of a diagonal beside it empty. Once that is full,
 * they take the next. So each band is probed away from its cut, until one can be empty altogether.
 */
void nqi_probe(Workspace *work, Cube *cube, Steps *steps) {
    const uint32_t *const starts = work->graph->starts;
    for (uint32_t band = FIRST_BAND; band < GROUPS; ++band) {
        const bool is_beyond = (band - FIRST_BAND) % 2 == 1;
        const uint32_t before = steps->count;
        for (uint32_t i = 0; i < starts[band + 1] - starts[band] && steps->count < MOST_PROBED;
             ++i) {
            const uint32_t line = is_beyond ? starts[band] + i : starts[band + 1] - 1 - i;
            if (!may_stay_empty(cube, line)) {
                continue;
            }
            work->trial = *cube;
            work->trial.node[line] = 0;
            if ((steps->count == before && cube->odds[line] < LEAST_ODDS) ||
                nqi_find_face(work, &work->trial)) {
                break;
            }
            set_bit(cube->full, line);
            steps->at[steps->count++] = nqi_diagonal_step(work->graph, FULL_STEP, line);
        }
    }
}

static void add_child(Workspace *work, Steps *steps, Visit *visit, uint32_t step, double size) {
    steps->at[steps->count] = step;
    has_memory(work, nqi_add_branch(visit, steps->at, steps->count + 1, size) != NULL);
}

/* By the diagonal that is empty in most nearly half of a sample of the sets. */
static void split_sets(Workspace *work, const Tree *tree, Steps *steps, Visit *visit) {
    const Graph *const graph = work->graph;
    const int32_t some = (int32_t)tree->sets.list.count;
    int32_t lead[MAX_WEIGHED] = {0}; /* of the sets that leave it empty over the others */
    for (int32_t i = 0; i < some; ++i) {
        LineBits empty;
        nqi_empty_lines(&tree->sets, &tree->sets.list.at[i], empty);
        for (uint32_t line = 0; line < graph->starts[GROUPS]; ++line) {
            lead[line] += has_bit(empty, line) ? 1 : -1;
        }
    }
    uint32_t best = 0;
    for (uint32_t line = 0; line < graph->starts[GROUPS]; ++line) {
        best = abs(lead[line]) < abs(lead[best]) ? line : best;
    }
    const double empty = 0.5 + 0.5 * lead[best] / some;
    add_child(work, steps, visit, nqi_diagonal_step(graph, FULL_STEP, best),
              tree->size * (1 - empty));
    add_child(work, steps, visit, nqi_diagonal_step(graph, EMPTY_STEP, best), tree->size * empty);
}

/* A guess at a move's part of the tree, but for a common factor. */
static double bulk_of(Move move) { return rough_power(rough_log_of((double)move.share) / 2); }

/* By the kernel's best line. */
static void split_line(Workspace *work, Tree *tree, Steps *steps, Visit *visit) {
    Moves moves = {0};
    if (nqi_converge(work, &tree->cube, 0)) {
        nqi_moves(work, 0, (uint32_t)work->best_line[0], &moves);
    }
    double bulk = 0;
    for (uint32_t i = 0; i < moves.count; ++i) {
        bulk += bulk_of(moves.at[i]);
    }
    for (uint32_t i = moves.count; i-- > 0;) {
        add_child(work, steps, visit, step_for(work->graph, moves.at[i]),
                  tree->size * bulk_of(moves.at[i]) / bulk);
    }
}

void nqi_split_tree(Workspace *work, Tree *tree, Steps *steps, Visit *visit) {
    if (tree->by_sets && tree->sets.list.count > 1) {
        split_sets(work, tree, steps, visit);
    } else {
        split_line(work, tree, steps, visit);
    }
}
