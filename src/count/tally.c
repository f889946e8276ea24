/* A queen on a square thins out one of a step's four lists, and leaves the other colour's table as
 * it is. So each square costs a step only a short join. */
#include "count/tally.h"

#include "board/symmetry.h"

typedef struct {
    uint64_t squares[NQ_MAX_COUNT_SIZE][NQ_MAX_COUNT_SIZE];
    uint64_t total;
} Tally;

/* `left` solutions have their queen of this row on one of `columns`. The last takes the rest. */
static nq_status tally_row(uint64_t *tally, Evaluator *evaluator, const Step *step, Colour colour,
                           uint32_t row, uint64_t left) {
    const UnitRule *const rule = evaluator->rule;
    const LineSet of_colour = 0x55555555U << (row + colour) % 2;
    Entry *const table = evaluator->spare.data;
    LineSet columns = of_colour & rule->open_columns & ~rule->board.closed[row - step->lower];
    for (; left > 0 && (columns & (columns - 1)) != 0; columns &= columns - 1) {
        const Square square = {row, lowest_bit(columns)};
        memset(table, 0, entry_count(evaluator) * sizeof *table);
        const nq_status status =
            nqi_table_fill_pinned(&evaluator->maker, step->orders[colour], square, table);
        if (status != NQ_OK || poll_stop(evaluator->maker.poll)) {
            return status != NQ_OK ? status : NQ_STOPPED;
        }
        const uint64_t found =
            step->weight * nqi_weighted_sum(evaluator, table, evaluator->tables[!colour].data);
        tally[square.column] += found;
        left -= found;
    }
    tally[lowest_bit(columns)] += left;
    return NQ_OK;
}

static nq_status tally_step(void *context, Evaluator *evaluator, const Step *step) {
    Tally *const tally = context;
    const uint64_t value = step_value(evaluator, step);
    nq_status status =
        buffer_reserve(&evaluator->spare, entry_count(evaluator) + SPARE_ENTRIES, sizeof(Entry))
            ? NQ_OK
            : NQ_NO_MEMORY;
    tally->total += value;
    for (Colour colour = DARK; colour <= LIGHT && value > 0; ++colour) {
        for (LineSet rows = step->orders[colour].rows; status == NQ_OK && rows != 0;
             rows &= rows - 1) {
            const uint32_t row = lowest_bit(rows);
            status =
                tally_row(tally->squares[row - step->lower], evaluator, step, colour, row, value);
        }
    }
    return status;
}

static nq_status tally_unit(void *context, Worker *worker, Evaluator *evaluator, Unit unit,
                            uint32_t number, uint64_t *value) {
    Tally *const sum = context;
    Tally own = {{{0}}, 0};
    const nq_status status = nqi_visit_steps(evaluator, unit, tally_step, &own);
    (void)number;
    nqi_lock(worker);
    for (uint32_t row = 0; row < evaluator->rule->n; ++row) {
        for (uint32_t column = 0; column < evaluator->rule->n; ++column) {
            sum->squares[row][column] += own.squares[row][column];
        }
    }
    nqi_unlock(worker);
    *value = own.total;
    return status;
}

nq_status nqi_tally_by_colour(const Count *count, const nq_options *options, uint64_t *frequencies,
                              uint64_t *total) {
    const uint32_t n = count->board.n;
    /* On an empty board a weighted solution stands for its images, which share out its squares. */
    const uint32_t images = masks_are_empty(&count->board) ? IMAGES : 1;
    Tally tally = {{{0}}, 0};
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
