#include "read/gather.h"

#include <string.h>

static const char OFF_THE_BOARD[] = "a queen is off the board";

bool nqi_make_room(Gather *gather, Numbers *numbers, size_t more) {
    const uint32_t most = numbers == &gather->squares.coordinates ? 2 * NQ_MAX_SIZE : NQ_MAX_SIZE;
    if (gather->status == NQ_OK && numbers->count > most) {
        gather->status = NQ_PAST_LIMIT;
        gather->overfull = true;
    }
    if (gather->status == NQ_OK &&
        !buffer_reserve(&numbers->buffer, numbers->count + more, sizeof(uint32_t))) {
        gather->status = NQ_NO_MEMORY;
    }
    return gather->status == NQ_OK;
}

void nqi_push(Gather *gather, Numbers *numbers, uint64_t value) {
    if (nqi_make_room(gather, numbers, 1)) {
        ((uint32_t *)numbers->buffer.data)[numbers->count++] = narrow(value);
    }
}

static void hand_over(Gather *gather, Attempt attempt) {
    if (gather->status == NQ_OK && attempt.n > NQ_MAX_SIZE) {
        gather->status = NQ_PAST_LIMIT;
        gather->overfull = true;
    }
    ++gather->attempts;
    gather->last_was_faulty = attempt.fault != NULL;
    if (gather->status == NQ_OK) {
        gather->status = gather->judge.judge(gather->judge.context, &attempt);
    }
}

static void release_tuple(Gather *gather) {
    if (gather->holding) {
        gather->holding = false;
        hand_over(gather, gather->held);
    }
}

/* Counting from 0, some number is 0; counting from 1, none is. */
static uint32_t base_of(const uint32_t *numbers, uint32_t count) {
    uint32_t least = 1;
    for (uint32_t i = 0; i < count; ++i) {
        least = numbers[i] < least ? numbers[i] : least;
    }
    return least;
}

/* Makes an attempt of columns in either base. */
static Attempt from_numbers(const Numbers *numbers, uint64_t line) {
    uint32_t *const columns = numbers->buffer.data;
    const uint32_t base = base_of(columns, numbers->count);
    bool off = false;
    for (uint32_t i = 0; i < numbers->count; ++i) {
        columns[i] -= base;
        off |= columns[i] >= numbers->count;
    }
    return (Attempt){line,           off ? OFF_THE_BOARD : NULL,        columns,
                     numbers->count, base == 0 ? NQ_FROM_0 : NQ_FROM_1, true};
}

void nqi_gather_tuple(Gather *gather, Numbers *numbers, uint64_t line) {
    nqi_gather_flush(gather);
    const Buffer spare = gather->held_columns.buffer;
    gather->held_columns = *numbers;
    *numbers = (Numbers){spare, 0};
    gather->held = from_numbers(&gather->held_columns, line);
    gather->holding = true;
}

void nqi_gather_whole(Gather *gather, Attempt attempt) {
    if (attempt.fault != NULL && gather->squares.coordinates.count > 0) {
        gather->squares.fault = attempt.fault;
        nqi_gather_flush(gather);
        return;
    }
    nqi_gather_flush(gather);
    hand_over(gather, attempt);
}

/* Hands over the first `rows` rows as a grid, together with its tuple if there is one. */
static void hand_over_grid(Gather *gather, uint32_t rows) {
    const Grid *const grid = &gather->grid;
    const char *const fault = rows < grid->width ? "the board is cut short" : grid->fault;
    const Attempt board = {grid->line, fault, grid->columns.buffer.data, rows, NQ_FROM_0, false};
    /* A single row of 0s and 1s after a tuple is more likely another tuple. */
    if (!gather->holding || (rows == 1 && fault != NULL && grid->queen == '1')) {
        release_tuple(gather);
        hand_over(gather, board);
        return;
    }
    Attempt *const tuple = &gather->held;
    if (tuple->fault == NULL &&
        (fault != NULL || rows != tuple->n ||
         memcmp(tuple->columns, board.columns, rows * sizeof *board.columns) != 0)) {
        tuple->fault = fault != NULL ? fault : "the tuple and its board disagree";
    }
    release_tuple(gather);
}

/* Quadratic, as the text of a grid is. */
static bool has_conflict(const Grid *grid) {
    const uint32_t *const columns = grid->columns.buffer.data;
    bool found = false;
    for (uint32_t row = 0; !found && row < grid->columns.count; ++row) {
        found = nq_conflict(columns, row, columns[row]);
    }
    return found;
}

void nqi_gather_row(Gather *gather, Grid row, uint32_t column) {
    Grid *const grid = &gather->grid;
    if (grid->columns.count == 0) {
        nqi_gather_end_group(gather);
        row.columns = grid->columns;
        *grid = row;
    }
    if (row.fault == NULL && (row.width != grid->width || row.queen != grid->queen)) {
        row.fault = row.width != grid->width ? "the rows of the board differ in length"
                                             : "the board has two symbols for a queen";
    }
    if (grid->gap > 0 && grid->gap == grid->columns.count) {
        grid->line_after_gap = row.line;
        grid->faulty_after_gap = false;
    }
    grid->faulty_after_gap |= row.fault != NULL;
    grid->fault = grid->fault != NULL ? grid->fault : row.fault;
    grid->width = row.width > grid->width ? row.width : grid->width;
    nqi_push(gather, &grid->columns, column);
    if (grid->columns.count < grid->width) {
        return;
    }
    /* A blank line within a sound board means nothing. Within a bad one, it is likely where a board
     * that was cut short ends and the next begins. */
    const bool split = grid->gap > 0 && !grid->faulty_after_gap && has_conflict(grid);
    const uint32_t rows = split ? grid->gap : grid->columns.count;
    hand_over_grid(gather, rows);
    uint32_t *const columns = grid->columns.buffer.data;
    grid->columns.count -= rows;
    memmove(columns, columns + rows, grid->columns.count * sizeof *columns);
    grid->line = grid->line_after_gap;
    grid->fault = NULL;
    grid->gap = 0;
    grid->double_spaced = false;
}

void nqi_gather_blank_line(Gather *gather) {
    Grid *const grid = &gather->grid;
    grid->double_spaced |= grid->gap > 0 && grid->gap < grid->columns.count;
    grid->gap = grid->double_spaced ? 0 : grid->columns.count;
}

void nqi_gather_square(Gather *gather, Squares square, uint32_t a, uint32_t b) {
    Squares *const squares = &gather->squares;
    if (squares->coordinates.count == 0 || squares->chess != square.chess) {
        nqi_gather_flush(gather);
        square.coordinates = squares->coordinates;
        *squares = square;
    }
    nqi_push(gather, &squares->coordinates, a);
    nqi_push(gather, &squares->coordinates, b);
}

/* Sorts the squares by row, into the buffer of the tuple, which is free by now. */
static Attempt from_squares(Gather *gather) {
    const Squares *const squares = &gather->squares;
    const uint32_t *const at = squares->coordinates.buffer.data;
    const uint32_t n = squares->coordinates.count / 2;
    const uint32_t base = squares->chess ? 0 : base_of(at, 2 * n);
    Attempt attempt = {squares->line,
                       squares->fault,
                       NULL,
                       n,
                       squares->chess ? NQ_CHESS
                       : base == 0    ? NQ_FROM_0
                                      : NQ_FROM_1,
                       !squares->chess};
    if (!buffer_reserve(&gather->held_columns.buffer, n, sizeof *at)) {
        gather->status = NQ_NO_MEMORY;
        return attempt;
    }
    uint32_t *const columns = gather->held_columns.buffer.data;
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

void nqi_gather_end_group(Gather *gather) {
    Squares *const squares = &gather->squares;
    if (gather->grid.columns.count > 0) {
        hand_over_grid(gather, gather->grid.columns.count);
        gather->grid.columns.count = 0;
    }
    const bool alone = squares->coordinates.count == 2 && squares->fault == NULL;
    if (squares->coordinates.count > 0 && gather->status == NQ_OK && (!alone || squares->certain)) {
        hand_over(gather, alone && !squares->named
                              ? from_numbers(&squares->coordinates, squares->line)
                              : from_squares(gather));
    }
    squares->coordinates.count = 0;
}

void nqi_gather_flush(Gather *gather) {
    nqi_gather_end_group(gather);
    release_tuple(gather);
}

void nqi_gather_free(Gather *gather) {
    free(gather->held_columns.buffer.data);
    free(gather->grid.columns.buffer.data);
    free(gather->squares.coordinates.buffer.data);
}
