/* Solutions as squares in any order: pairs, or chess names. */
#include "read/assembly.h"

/* Sorts the squares by row. */
static Attempt attempt_of(Assembly *assembly) {
    const Squares *const squares = &assembly->squares;
    const uint32_t *const at = values_of(&squares->coordinates);
    const uint32_t n = squares->coordinates.count / 2;
    const uint32_t base = squares->chess ? 0 : squares->base;
    Attempt attempt = {squares->sketch.line,
                       squares->fault,
                       NULL,
                       n,
                       squares->chess ? NQ_CHESS
                       : base == 0    ? NQ_FROM_0
                                      : NQ_FROM_1,
                       !squares->chess};
    if (n == 1 && !squares->named) {
        attempt.n = 2;
        attempt.fault = attempt.fault != NULL ? attempt.fault : "two numbers are no solution";
        return attempt;
    }
    if (!buffer_reserve(&assembly->columns.buffer, n, sizeof *at)) {
        assembly->status = NQ_NO_MEMORY;
        return attempt;
    }
    uint32_t *const columns = values_of(&assembly->columns);
    memset(columns, 0xFF, n * sizeof *columns);
    for (size_t i = 0; i < n && attempt.fault == NULL; ++i) {
        const uint32_t row = squares->chess ? n - at[2 * i] : at[2 * i] - base;
        const uint32_t column = at[2 * i + 1] - base;
        if (row >= n || column >= n) {
            attempt.fault = "a queen is missing, or off the board";
        } else if (columns[row] != NQ_NO_QUEEN) {
            attempt.fault = "two queens share a row";
        } else {
            columns[row] = column;
        }
    }
    attempt.columns = columns;
    return attempt;
}

/* Any two numbers in a line of prose are a pair. Such pairs count only if they fill a board. */
void nqi_end_squares(Assembly *assembly) {
    Squares *const squares = &assembly->squares;
    const uint32_t count = squares->coordinates.count;
    if (count == 0) {
        return;
    }
    const bool one_queen = count == 2 && squares->named && squares->most == squares->base &&
                           size_of(assembly) <= 1 &&
                           assembly->tuple.numbers.count + assembly->grid.count == 0;
    squares->coordinates.count = 0;
    if (squares->sure || one_queen ||
        (count / 2 >= SMALLEST_SIZE && squares->most - squares->base < count / 2)) {
        nqi_end_all(assembly);
        nqi_learn_layout(&assembly->layouts, &squares->sketch);
        squares->coordinates.count = count;
        const Attempt attempt = attempt_of(assembly);
        squares->coordinates.count = 0;
        nqi_hand_over(assembly, &attempt);
    } else {
        nqi_doubt(assembly, &squares->sketch);
    }
}

/* Where no bracket or line parts two solutions, the second starts as the first did, or on a row of
 * a board that is full. */
static bool starts_another(const Assembly *assembly, const Item *item) {
    const Squares *const squares = &assembly->squares;
    const uint32_t *const first = values_of(&squares->coordinates);
    const uint32_t axis =
        squares->coordinates.count >= 4 &&
        is_counting(
            (uint32_t[]){first[1], first[3], first[squares->coordinates.count >= 6 ? 5 : 1]}, 3);
    return squares->level == 0 && assembly->line.squares == 0 &&
           (item->numbers[axis] == first[axis] ||
            (is_full(squares) && item->numbers[0] <= squares->most));
}

bool nqi_take_squares(Assembly *assembly, const Phrase *phrase, Item *item) {
    Squares *const squares = &assembly->squares;
    const bool chess = item->kind == ITEM_CHESS;
    const bool bracketed = phrase->opened && item->count == 2;
    const bool labelled = assembly->sketch.label > 2 * phrase->depth || item->label.count > 0;
    for (uint32_t i = 0; assembly->column_first && item->plain && i < item->count; i += 2) {
        const uint32_t column = item->numbers[i];
        item->numbers[i] = item->numbers[i + 1];
        item->numbers[i + 1] = column;
    }
    if (squares->coordinates.count > 0 &&
        (chess != squares->chess || item->pattern != squares->pattern ||
         starts_another(assembly, item))) {
        nqi_end_squares(assembly);
    }
    const bool fresh = squares->coordinates.count == 0;
    if (fresh) {
        *squares = (Squares){
            .coordinates = squares->coordinates,
            .sketch = assembly->sketch,
            .pattern = item->pattern,
            .level = phrase->depth - bracketed,
            .base = 1,
            .chess = chess,
            .named =
                chess || assembly->line.atom || phrase->depth > 1 || size_of(assembly) == 1 ||
                (!item->plain && (item->sure || phrase->opened || item->data.tokens->boxed != 0))};
    }
    squares->sure |=
        item->sure && (item->count > 2 || !item->plain || !labelled || !fresh || phrase->depth > 1);
    for (uint32_t i = 0; i < item->count; ++i) {
        const uint32_t number = item->numbers[i] + (chess && i % 2 == 1);
        squares->most = number > squares->most ? number : squares->most;
        squares->base &= number != 0;
    }
    assembly->line.squares += item->count / 2;
    nqi_add_numbers(assembly, &squares->coordinates, item->numbers, item->count);
    return squares->sure;
}
