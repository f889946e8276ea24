#include "read/solutions/solutions.h"

static nq_status hand_over(Halves *halves, Attempt *attempt) {
    ++halves->judged;
    return halves->judge.judge(halves->judge.context, attempt);
}

nq_status nqi_release_half(Halves *halves) {
    const bool was_waiting = halves->is_waiting;
    halves->is_waiting = false;
    halves->follows_its_like = was_waiting;
    return was_waiting ? hand_over(halves, &halves->first) : NQ_OK;
}

/* Many programs keep a row for each column, so a board may be the transpose of its tuple. */
static bool agree(Halves *halves, const Attempt *tuple, const Attempt *board) {
    bool same = tuple->n == board->n && halves->orientation != TRANSPOSED;
    bool transposed = tuple->n == board->n && halves->orientation != AS_WRITTEN;
    bool upturned = tuple->n == board->n && tuple->notation == NQ_CHESS; /* ranks from the top */
    bool both = upturned;
    for (uint32_t i = 0; i < board->n && (same || transposed || upturned || both); ++i) {
        const uint32_t column = tuple->columns[i] - tuple->base;
        same = same && board->columns[i] == column;
        transposed = transposed && board->columns[column] == i;
        upturned = upturned && board->columns[board->n - 1 - i] == column;
        both = both && board->columns[column] == board->n - 1 - i;
    }
    if (same != transposed && halves->orientation == UNSEEN && !upturned) {
        halves->orientation = same ? AS_WRITTEN : TRANSPOSED;
        if (transposed) {
            nqi_say(halves->options, NQ_OK, in_file(halves->name, tuple->line),
                    "read each tuple as a row for each column, as its board shows");
        }
    }
    return same || transposed || upturned || both;
}

/* The solution has the first fault of either half. Where they agree, the board counts. */
static nq_status join(Halves *halves, Attempt *second) {
    Attempt *const tuple = halves->board_first ? second : &halves->first;
    Attempt *const board = halves->board_first ? &halves->first : second;
    const bool are_sound = tuple->sound && board->sound;
    const bool agrees = are_sound && agree(halves, tuple, board);
    if (are_sound && !agrees && halves->follows_its_like) { /* two outputs that were joined */
        const nq_status status = nqi_release_half(halves);
        return status == NQ_OK ? hand_over(halves, second) : status;
    }
    Attempt *const judged = tuple->sound && !board->sound ? board : tuple;
    for (uint32_t i = 0; agrees && i < tuple->n; ++i) {
        tuple->columns[i] = board->columns[i] + tuple->base;
    }
    blame(judged, are_sound && !agrees ? DISAGREES : NO_FAULT, 0);
    judged->line = halves->first.line;
    halves->is_waiting = halves->follows_its_like = false;
    return hand_over(halves, judged);
}

nq_status nqi_take_half(Halves *halves, Reader *reader, bool is_board) {
    if (is_board != halves->board_first) {
        return (halves->is_waiting ? join : hand_over)(halves, &reader->attempt);
    }
    const nq_status status = nqi_release_half(halves);
    const Numbers spare = halves->columns;
    halves->columns = reader->columns;
    reader->columns = spare;
    halves->first = reader->attempt;
    halves->is_waiting = true;
    return status;
}
