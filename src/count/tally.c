/* A queen on a square thins out one of a step's four lists, and leaves the other colour's table as
 * it is. So each square costs a step only a short join. */
#include "count/count.h"

typedef struct {
    uint64_t squares[NQ_MAX_COUNT_SIZE][NQ_MAX_COUNT_SIZE];
    uint64_t total;
} Tally;

/* The solutions of a step with a queen on this square, whose row is numbered as the step's are. */
static nq_status count_through(Evaluator *evaluator, const Step *step, Square square,
                               uint64_t *found) {
    const Colour colour = (square.row + square.column) % 2 == 0 ? DARK : LIGHT;
    if (!buffer_reserve(&evaluator->spare, entry_count(evaluator) + SPARE_ENTRIES, sizeof(Entry))) {
        return NQ_NO_MEMORY;
    }
    Entry *const table = memset(evaluator->spare.data, 0, entry_count(evaluator) * sizeof *table);
    const nq_status status =
        nqi_table_fill_pinned(&evaluator->maker, step->specs[colour], square, table);
    *found = step->weight * nqi_weighted_sum(evaluator, table, evaluator->tables[!colour].data);
    return status;
}

/* The squares of a row that have the colour of its queen. */
static LineSet squares_of(const Step *step, uint32_t row) {
    return 0x55555555U << (row + (step->specs[LIGHT].rows >> row & 1)) % 2;
}

static LineSet rows_of(const Step *step) {
    return step->specs[DARK].rows | step->specs[LIGHT].rows;
}

typedef struct {
    const Losses *losses;
    Subtotal *subtotal;
} LossTally;

static nq_status tally_losses(void *context, Evaluator *evaluator, const Step *step) {
    const LossTally *const tally = context;
    const uint64_t value = step_value(evaluator, step);
    tally->subtotal->sum += value;
    for (LineSet rows = value > 0 ? rows_of(step) : 0; rows != 0; rows &= rows - 1) {
        const uint32_t row = lowest_bit(rows);
        for (LineSet left = tally->losses->columns[row - step->lower] & squares_of(step, row);
             left != 0; left &= left - 1) {
            uint64_t found = 0;
            const nq_status status =
                count_through(evaluator, step, (Square){row, lowest_bit(left)}, &found);
            if (status != NQ_OK) {
                return status;
            }
            tally->subtotal->eighths +=
                found * tally->losses->at[row - step->lower][lowest_bit(left)];
        }
    }
    return NQ_OK;
}

nq_status nqi_tally_losses(void *losses, Worker *worker, Evaluator *evaluator, Unit unit,
                           uint32_t number, Subtotal *subtotal) {
    (void)worker;
    (void)number;
    return nqi_visit_steps(evaluator, unit, tally_losses, &(LossTally){losses, subtotal});
}

/* Adds up the solutions of a step by the colour of their queen in each column. */
static nq_status sum_by_column(Evaluator *evaluator, const Step *step,
                               uint64_t sums[2][NQ_MAX_COUNT_SIZE]) {
    const Entry *dark = evaluator->tables[DARK].data;
    const Entry *light = evaluator->tables[LIGHT].data;
    const Choices *const choices = evaluator->plans[DARK].choices;
    if (!buffer_reserve(&evaluator->spare, 2, sizeof(uint64_t[MAX_CELLS]))) {
        return NQ_NO_MEMORY;
    }
    uint64_t(*const of_choice)[MAX_CELLS] = evaluator->spare.data;
    memset(of_choice[ODD], 0, choices[ODD].count * sizeof(uint64_t));
    for (uint32_t e = 0; e < choices[EVEN].count; ++e) {
        const uint32_t weight = choice_weight(evaluator, EVEN, e);
        uint64_t sum = 0;
        for (uint32_t o = 0; o < choices[ODD].count; ++o) {
            const uint64_t ways = (uint64_t)*dark++ * *light++ *
                                  pair_weight(weight, choice_weight(evaluator, ODD, o));
            sum += ways;
            of_choice[ODD][o] += ways;
        }
        of_choice[EVEN][e] = sum;
    }
    for (LineSet left = evaluator->rule->open_columns; left != 0; left &= left - 1) {
        const uint32_t column = lowest_bit(left);
        const Choices *const own = &choices[column % 2];
        for (uint32_t i = 0; i < own->count; ++i) {
            sums[(own->set[i] >> column / 2 & 1) != 0 ? DARK : LIGHT][column] +=
                step->weight * of_choice[column % 2][i];
        }
    }
    return NQ_OK;
}

/* The sums of the rows and the columns are known. So the last square of a row takes what is left of
 * that, and the last row of a sub-board what is left of the columns. */
static nq_status tally_all_squares(void *context, Evaluator *evaluator, const Step *step) {
    Tally *const tally = context;
    const UnitRule *const rule = evaluator->rule;
    const uint64_t value = step_value(evaluator, step);
    if (value == 0) {
        return NQ_OK;
    }
    uint64_t in_column[2][NQ_MAX_COUNT_SIZE] = {{0}};
    if (sum_by_column(evaluator, step, in_column) != NQ_OK) {
        return NQ_NO_MEMORY;
    }
    tally->total += value;
    for (LineSet rows = rows_of(step); rows != 0; rows &= rows - 1) {
        const uint32_t row = lowest_bit(rows);
        const Colour colour = (step->specs[DARK].rows >> row & 1) != 0 ? DARK : LIGHT;
        const bool is_last = (step->specs[colour].rows >> row & 0x55555554U) == 0;
        LineSet left =
            squares_of(step, row) & rule->open_columns & ~rule->board.closed[row - step->lower];
        for (uint64_t in_row = value; in_row > 0 && left != 0; left &= left - 1) {
            const Square square = {row, lowest_bit(left)};
            uint64_t found = is_last ? in_column[colour][square.column] : in_row;
            const nq_status status = is_last || (left & (left - 1)) == 0
                                         ? NQ_OK
                                         : count_through(evaluator, step, square, &found);
            if (status != NQ_OK) {
                return status;
            }
            tally->squares[row - step->lower][square.column] += found;
            in_column[colour][square.column] -= found;
            in_row -= found;
        }
    }
    return NQ_OK;
}

static nq_status tally_unit(void *context, Worker *worker, Evaluator *evaluator, Unit unit,
                            uint32_t number, Subtotal *subtotal) {
    Tally *const sum = context;
    Tally own = {0};
    const nq_status status = nqi_visit_steps(evaluator, unit, tally_all_squares, &own);
    (void)number;
    nqi_lock(worker);
    for (uint32_t row = 0; row < evaluator->rule->n; ++row) {
        for (uint32_t column = 0; column < evaluator->rule->n; ++column) {
            sum->squares[row][column] += own.squares[row][column];
        }
    }
    nqi_unlock(worker);
    subtotal->sum = own.total;
    return status;
}

nq_status nqi_tally_by_colour(const Count *count, const nq_options *options, uint64_t *frequencies,
                              uint64_t *total) {
    const uint32_t n = count->board.n;
    /* On an empty board a weighted solution stands for its images, which share out its squares. */
    const uint32_t images = masks_are_empty(&count->board) ? IMAGES : 1;
    Tally tally = {0};
    const nq_status status =
        nqi_count_job(count, &(UnitVisitor){tally_unit, &tally}, options, total);
    for (uint32_t i = 0; status == NQ_OK && i < n * n; ++i) {
        uint64_t sum = 0;
        for (uint32_t image = 0; image < images; ++image) {
            const Square square = image_of((Square){i / n, i % n}, n, image);
            sum += tally.squares[square.row][square.column];
        }
        frequencies[i] += sum / images;
    }
    return status;
}
