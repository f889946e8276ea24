#include "search/exact.h"

/* With fewer open rows than this, a barren position is as quick to walk as to refute. */
enum { LOOK_AHEAD_ROWS = THRESHOLD(14, 1) };

void nqi_walk_start(Walk *walk, const Position *root) {
    walk->frames[0].position = *root;
    walk->depth = 0;
    walk->repeats = true;
}

void nqi_walk_enter(Walk *walk) {
    Frame *const frame = &walk->frames[walk->depth++];
    const Line row = first_open_row(&frame->position);
    frame->count = nqi_squares_on(walk->solver.geometry, &frame->position, row, frame->squares);
    frame->next = 0;
}

/* Puts the next position into frames[depth]. */
static bool advance(Walk *walk) {
    if (walk->repeats) {
        walk->repeats = false;
        return true;
    }
    while (walk->depth > 0) {
        Frame *const parent = &walk->frames[walk->depth - 1];
        if (parent->next == parent->count) {
            --walk->depth;
        } else if (nqi_place(walk->solver.geometry, &parent->position,
                             parent->squares[parent->next++],
                             &walk->frames[walk->depth].position) == NO_LINE) {
            return true;
        }
    }
    return false;
}

/* Whether the solution that the exact search found last lies below this position. */
static bool holds_witness(const Walk *walk, const Position *position) {
    bool holds = walk->has_witness;
    for (uint32_t row = 0; holds && row < walk->solver.geometry->size; ++row) {
        holds = has_bit(position->open, row) || position->choice[row] == walk->solver.solution[row];
    }
    return holds;
}

/* Row order is a poor way to find that a position is barren, and on a large board the first ones
 * all are. The exact search tells far sooner. */
static nq_status look_ahead(Walk *walk, const Position *position) {
    if (position->left < LOOK_AHEAD_ROWS || holds_witness(walk, position)) {
        return NQ_OK;
    }
    if (walk->depth > 0 && walk->job->options->settled != NULL) {
        const Line row = first_open_row(&walk->frames[walk->depth - 1].position);
        *walk->job->options->settled = walk->solver.geometry->givens->open_rows[row];
    }
    nqi_job_advance(walk->job, walk->job->state.stage + 1);
    const nq_status status = nqi_decide(&walk->solver, position, walk->job);
    walk->has_witness |= status == NQ_OK;
    return status;
}

nq_status nqi_walk_next(Walk *walk, uint32_t rows, const Position **position) {
    while (advance(walk)) {
        *position = &walk->frames[walk->depth].position;
        nq_status status = poll_after(walk->solver.poll, 1) ? NQ_STOPPED : NQ_OK;
        if (status == NQ_OK && (*position)->left <= rows) {
            return NQ_OK;
        }
        status = status == NQ_OK ? look_ahead(walk, *position) : status;
        if (status == NQ_OK) {
            nqi_walk_enter(walk);
        } else if (status != NQ_NO_SOLUTION) {
            walk->repeats = true;
            return status;
        }
    }
    *position = NULL;
    return NQ_OK;
}

double nqi_walk_share(const Walk *walk) {
    double share = 0;
    for (uint32_t depth = walk->depth; depth-- > 0;) {
        const Frame *const frame = &walk->frames[depth];
        share = frame->next == 0 ? 0 : (frame->next - 1 + share) / frame->count;
    }
    return share;
}
