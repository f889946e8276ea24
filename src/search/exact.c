#include "search/exact.h"

#include <string.h>

enum {
    LOOK_AHEAD_ROWS = THRESHOLD(24, 6),
    FIRST_TURN = THRESHOLD(256, 2),
    FAILURE_CAP = THRESHOLD(1 << 20, 4),
    POLL_NODES = THRESHOLD(1024, 2)
};

/* The highest (times that it ran empty) / (free squares)⁴. In integers, so that every platform
 * makes the same choices. */
Line nqi_choose_line(const Failures *failures, const Position *position) {
    Line best = NO_LINE;
    uint64_t best_times = 0;
    uint64_t best_room = 1;
    for (uint32_t w = 0; w < 2 * ROW_WORDS; ++w) {
        for (uint64_t lines = position->open[w]; lines != 0; lines &= lines - 1) {
            const Line line = 64 * w + lowest_bit(lines);
            const uint64_t squared = (uint64_t)position->count[line] * position->count[line];
            const uint64_t times = (uint64_t)failures->of[line] + 1;
            if (times * best_room > best_times * squared * squared) {
                best = line;
                best_times = times;
                best_room = squared * squared;
            }
        }
    }
    return best;
}

static void blame(Failures *failures, Line line) {
    if (++failures->of[line] == FAILURE_CAP) {
        for (Line other = 0; other < MAX_LINES; ++other) {
            failures->of[other] /= 2;
        }
    }
}

bool nqi_suits_endgame(const Position *position) {
    if (position->left < 8 || position->left > ENDGAME_ROWS) {
        return false;
    }
    uint32_t squares = 0;
    for (uint32_t w = 0; w < ROW_WORDS; ++w) {
        for (uint64_t rows = position->open[w]; rows != 0; rows &= rows - 1) {
            squares += position->count[64 * w + lowest_bit(rows)];
        }
    }
    return squares >= 4 * position->left;
}

/* What the search holds at one depth. All depths together are too much for a small stack. */
typedef struct {
    uint16_t squares[MAX_OPEN];
    Position next;
} Depth;

/* Names a position by the queens that it has and the root has not. */
static bool leave_for_later(Solver *solver, const Position *position) {
    uint32_t steps[MAX_OPEN];
    uint32_t count = 0;
    for (Line row = 0; row < solver->geometry->size; ++row) {
        if (has_bit(solver->root->open, row) && !has_bit(position->open, row)) {
            steps[count++] = queen_step(row, position->choice[row]);
        }
    }
    solver->status = nqi_add_branch(solver->visit, steps, count, 0) != NULL ? NQ_OK : NQ_NO_MEMORY;
    return solver->status == NQ_OK;
}

static bool is_own(const Ownership *ownership, const uint8_t *choices) {
    return ownership == NULL || ownership->is_own(ownership->context, choices);
}

static uint64_t count_own(Solver *solver, const Position *position) {
    uint64_t own = 0;
    memcpy(solver->solution, position->choice, sizeof solver->solution);
    for (uint32_t i = 0; i < solver->endgame->found; ++i) {
        endgame_choices(solver->endgame, i, solver->solution);
        own += is_own(solver->ownership, solver->solution);
    }
    return own;
}

/* Counts an ending at once, and charges it as the nodes that take as long. */
static bool count_ending(Solver *solver, const Position *position) {
    const uint64_t found = solver->endgame->found;
    const uint64_t cost = 16 + found / 4;
    solver->found += solver->ownership != NULL ? count_own(solver, position) : found;
    solver->nodes_left = solver->nodes_left > cost ? solver->nodes_left - cost : 1;
    solver->status = poll_after(solver->poll, found) ? NQ_STOPPED : NQ_OK;
    return solver->status == NQ_OK && solver->found < solver->limit;
}

static bool search(Solver *solver, const Position *position, Depth *depth) {
    if (RARELY(solver->nodes_left == 1) && solver->visit != NULL) {
        return leave_for_later(solver, position);
    }
    if (position->left == 0) {
        memcpy(solver->solution, position->choice, sizeof solver->solution);
        solver->found += is_own(solver->ownership, solver->solution);
        return solver->found < solver->limit;
    }
    if (--solver->nodes_left == 0 ||
        (solver->nodes_left % POLL_NODES == 0 && poll_after(solver->poll, POLL_NODES))) {
        solver->status = solver->nodes_left == 0 ? NQ_GAVE_UP : NQ_STOPPED;
        return false;
    }
    if (solver->endgame != NULL && nqi_suits_endgame(position) &&
        nqi_endgame_solve(solver->endgame, solver->geometry, position, false)) {
        return count_ending(solver, position);
    }
    uint16_t *const squares = depth->squares;
    const bool is_ranked = solver->looks_ahead && position->left >= LOOK_AHEAD_ROWS;
    const uint32_t count =
        is_ranked ? nqi_rank_squares(solver->geometry, position, &solver->random, squares)
                  : nqi_squares_on(solver->geometry, position,
                                   nqi_choose_line(&solver->failures, position), squares);
    for (uint32_t left = count; left > 0; --left) {
        uint16_t *const square =
            &squares[is_ranked ? left - 1 : random_below(&solver->random, left)];
        const Line empty = nqi_place(solver->geometry, position, *square, &depth->next);
        *square = squares[left - 1];
        if (empty != NO_LINE) {
            blame(&solver->failures, empty);
        } else if (!search(solver, &depth->next, depth + 1)) {
            return false;
        }
    }
    return true;
}

nq_status nqi_exact_count(Solver *solver, const Position *position, uint64_t limit,
                          uint64_t nodes) {
    Depth *const depths = malloc((position->left + 1) * sizeof *depths);
    start_search(solver, limit, nodes);
    solver->root = position;
    if (depths == NULL) {
        return solver->status = NQ_NO_MEMORY;
    }
    search(solver, position, depths);
    free(depths);
    return solver->status;
}

bool nqi_exact_find(Solver *solver, const Position *position, uint64_t nodes) {
    for (uint64_t turn = FIRST_TURN; nqi_exact_count(solver, position, 1, turn) == NQ_GAVE_UP;
         turn *= 4) {
        if (turn > nodes / 4) {
            return false;
        }
    }
    return true;
}
