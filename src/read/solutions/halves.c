/* Many programs print each solution in two forms, such as a tuple and its board. So each attempt
 * waits for the next, which may be its other half, or a third form that agrees. */
#include "read/solutions/solutions.h"

nq_status nqi_release_half(Halves *halves) {
    const uint32_t forms = halves->forms;
    halves->forms = 0;
    halves->follows_a_whole = forms == 1;
    halves->judged += forms > 0;
    halves->last_size = forms > 0 ? halves->first.n : halves->last_size;
    return forms > 0 ? halves->judge.judge(halves->judge.context, &halves->first) : NQ_OK;
}

static uint32_t column_of(const Attempt *attempt, uint32_t row) {
    return attempt->columns[row] - attempt->base;
}

static bool are_same(const Attempt *a, const Attempt *b) {
    bool same = a->n == b->n;
    for (uint32_t row = 0; same && row < a->n; ++row) {
        same = column_of(a, row) == column_of(b, row);
    }
    return same;
}

static bool are_transposes(const Attempt *a, const Attempt *b) {
    bool transposed = a->n == b->n;
    for (uint32_t row = 0; transposed && row < a->n; ++row) {
        transposed = column_of(b, column_of(a, row)) == row;
    }
    return transposed;
}

/* Many programs keep a row for each column, so all the boards of a file may be the transposes of
 * their tuples. Then the board counts. */
static bool agree_with_board(Halves *halves, Attempt *tuple, const Attempt *board) {
    const bool same = halves->orientation != TRANSPOSED && are_same(tuple, board);
    const bool transposed = halves->orientation != AS_WRITTEN && !halves->follows_a_whole &&
                            are_transposes(tuple, board);
    if (same != transposed && halves->orientation == UNSEEN) {
        halves->orientation = same ? AS_WRITTEN : TRANSPOSED;
        if (transposed) {
            nqi_say(halves->options, NQ_OK, in_file(halves->name, tuple->line),
                    "read each tuple as a row for each column, as its board shows");
        }
    }
    for (uint32_t row = 0; transposed && row < tuple->n; ++row) {
        tuple->columns[row] = column_of(board, row) + tuple->base;
    }
    return same || transposed;
}

/* Two attempts in different forms are one solution if they agree. If they do not, they are still
 * one, and a wrong one, where forms of different kinds plainly alternate. Returns the half to
 * judge, or NULL if they are two. */
static Attempt *join(Halves *halves, Attempt *second, Origin origin) {
    Attempt *const first = &halves->first;
    const Kind kinds[] = {halves->origins[0].kind, origin.kind};
    const bool has_board = (kinds[0] == GRID) != (kinds[1] == GRID);
    Attempt *const tuple = kinds[0] == GRID ? second : first;
    const bool alternate = kinds[0] != kinds[1] && !halves->follows_a_whole && halves->forms == 1;
    if (!first->sound || !second->sound) {
        return !alternate ? NULL : first->sound ? second : first;
    }
    if (has_board ? agree_with_board(halves, tuple, tuple == first ? second : first)
                  : are_same(first, second)) {
        halves->have_agreed = true;
        return tuple;
    }
    if (!alternate || !(kinds[1] == GRID || halves->have_agreed)) {
        return NULL;
    }
    blame(tuple, DISAGREES, 0);
    return tuple;
}

/* Whether the waiting solution has yet to come in this form. */
static bool lacks(const Halves *halves, Origin origin, const Attempt *attempt) {
    bool is_new = origin.form != 0 && halves->forms > 0 && halves->forms < MOST_FORMS;
    for (const Origin *had = halves->origins; had != halves->origins + halves->forms; ++had) {
        is_new &= origin.kind != had->kind || (origin.form != had->form && attempt->in_line <= 1);
    }
    return is_new;
}

/* Whether the waiting attempt is the position from which a program found this solution: the first
 * board of its size, with at most half of the solution's queens and no other.
 * In another form of board, those of its own might have passed for free squares. */
static bool is_start_of(const Halves *halves, const Attempt *solution, Origin origin) {
    const Attempt *const start = &halves->first;
    bool is_start = halves->forms == 1 && start->is_board && start->fault == NO_QUEEN &&
                    solution->sound && start->n == solution->n && start->n != halves->last_size &&
                    (origin.kind != GRID || origin.form == halves->origins[0].form);
    uint32_t queens = 0;
    for (uint32_t row = 0; is_start && row < start->n; ++row) {
        queens += start->columns[row] != NO_NUMBER;
        is_start =
            start->columns[row] == NO_NUMBER || start->columns[row] == column_of(solution, row);
    }
    return is_start && 2 * queens <= start->n;
}

nq_status nqi_take_half(Halves *halves, Reader *reader, Origin origin) {
    Attempt *const attempt = &reader->attempt;
    if (RARELY(halves->first.fault == NO_QUEEN) && is_start_of(halves, attempt, origin)) {
        nqi_say(halves->options, NQ_OK, in_file(halves->name, halves->first.line),
                "skipped this board as the starting position of the next solution");
        halves->forms = 0;
    }
    const Attempt *const whole =
        lacks(halves, origin, attempt) ? join(halves, attempt, origin) : NULL;
    const nq_status status = whole == NULL ? nqi_release_half(halves) : NQ_OK;
    halves->origins[halves->forms++] = origin;
    if (whole != &halves->first) { /* then the new one waits, and its origin comes first */
        const Numbers spare = halves->columns;
        halves->columns = reader->columns;
        reader->columns = spare;
        attempt->line = whole != NULL && attempt->sound ? halves->first.line : attempt->line;
        halves->first = *attempt;
        halves->origins[halves->forms - 1] = halves->origins[0];
        halves->origins[0] = origin;
    }
    return status;
}
