#include "count/count.h"

static nq_status note_value(void *context, Worker *worker, Evaluator *evaluator, Unit unit,
                            uint32_t number, Subtotal *subtotal) {
    Ranks *const ranks = context;
    nq_status status = nqi_evaluate_unit(evaluator, unit, &subtotal->sum);
    nqi_lock(worker);
    if (buffer_reserve(&ranks->buffer, (size_t)number + 1, sizeof *ranks->at)) {
        ranks->at[number] = subtotal->sum;
        ranks->count = number < ranks->count ? ranks->count : number + 1;
    } else {
        status = NQ_NO_MEMORY;
    }
    nqi_unlock(worker);
    return status;
}

nq_status nqi_rank_units(const Count *count, Ranks *ranks, const nq_options *options,
                         uint64_t *total) {
    const nq_status status =
        nqi_count_job(count, &(UnitVisitor){note_value, ranks}, options, total);
    for (uint32_t i = 1; status == NQ_OK && i < ranks->count; ++i) {
        ranks->at[i] += ranks->at[i - 1];
    }
    return status;
}

/* A search through the placements that one table entry counts. */
typedef struct {
    const Masks *board;
    uint32_t colour; /* the parity of row + column */
    uint64_t skip;
    uint32_t *solution;
} Finder;

static bool find(Finder *finder, LineSet rows, LineSet columns, uint64_t rising, uint64_t falling) {
    if (rows == 0) {
        return finder->skip-- == 0;
    }
    const uint32_t r = lowest_bit(rows);
    const uint64_t closed = finder->board->closed[r] | rising >> r | falling >> (32 - r);
    for (uint64_t open = columns & 0x55555555U << (r + finder->colour) % 2 & ~closed; open != 0;
         open &= open - 1) {
        const uint64_t queen = open & (0 - open);
        finder->solution[r] = lowest_bit(open);
        if (find(finder, rows & (rows - 1), columns ^ (LineSet)queen, rising | queen << r,
                 falling | queen << (32 - r))) {
            return true;
        }
    }
    return false;
}

/* How far one unit has come. */
typedef struct {
    const Sample *sample;
    uint32_t next; /* draw */
    uint64_t rank; /* of the next entry's first solution */
    uint64_t found;
} UnitCursor;

static bool wants_below(const UnitCursor *cursor, uint64_t rank) {
    return cursor->next < cursor->sample->count && cursor->sample->draws[cursor->next].rank < rank;
}

static nq_status draw_from_entry(UnitCursor *cursor, const Evaluator *evaluator, const Step *step,
                                 uint32_t even, uint32_t odd) {
    const size_t entry = (size_t)even * evaluator->at_least[ODD][1] + odd;
    const uint64_t ways[] = {((const Entry *)evaluator->tables[DARK].data)[entry],
                             ((const Entry *)evaluator->tables[LIGHT].data)[entry]};
    const uint64_t first = cursor->rank;
    cursor->rank +=
        ways[DARK] * ways[LIGHT] * step->weight *
        pair_weight(choice_weight(evaluator, EVEN, even), choice_weight(evaluator, ODD, odd));
    for (; wants_below(cursor, cursor->rank); ++cursor->next) {
        const Draw draw = cursor->sample->draws[cursor->next];
        uint32_t solution[NQ_MAX_COUNT_SIZE] = {0};
        uint64_t index = draw.rank - first;
        bool found = true;
        for (Colour colour = DARK; colour <= LIGHT; index /= ways[colour++]) {
            const Choices *const choices = evaluator->plans[colour].choices;
            Finder finder = {&evaluator->rule->board, colour ^ step->lower, index % ways[colour],
                             solution};
            found &=
                find(&finder, step->specs[colour].rows >> step->lower,
                     lines_of(choices[EVEN].set[even], EVEN) | lines_of(choices[ODD].set[odd], ODD),
                     0, 0);
        }
        sample_store(cursor->sample, draw, solution);
        cursor->found += found;
        if (poll_stop(evaluator->maker.poll)) {
            return NQ_STOPPED;
        }
    }
    return NQ_OK;
}

static nq_status draw_from_step(void *context, Evaluator *evaluator, const Step *step) {
    UnitCursor *const cursor = context;
    const uint64_t end = cursor->rank + step_value(evaluator, step);
    nq_status status = NQ_OK;
    for (uint32_t even = 0;
         status == NQ_OK && even < evaluator->at_least[EVEN][1] && wants_below(cursor, end);
         ++even) {
        for (uint32_t odd = 0; status == NQ_OK && odd < evaluator->at_least[ODD][1]; ++odd) {
            status = draw_from_entry(cursor, evaluator, step, even, odd);
        }
    }
    cursor->rank = end;
    return status;
}

typedef struct {
    const uint64_t *ends;
    const Sample *sample;
} RankedSample;

/* A unit's value here is the number of draws that it has found. */
static nq_status draw_from_unit(void *context, Worker *worker, Evaluator *evaluator, Unit unit,
                                uint32_t number, Subtotal *subtotal) {
    const RankedSample *const ranked = context;
    UnitCursor cursor = {ranked->sample, 0, number > 0 ? ranked->ends[number - 1] : 0, 0};
    (void)worker;
    for (uint32_t end = ranked->sample->count; cursor.next < end;) {
        const uint32_t middle = cursor.next + (end - cursor.next) / 2;
        if (ranked->sample->draws[middle].rank < cursor.rank) {
            cursor.next = middle + 1;
        } else {
            end = middle;
        }
    }
    const nq_status status = wants_below(&cursor, ranked->ends[number])
                                 ? nqi_visit_steps(evaluator, unit, draw_from_step, &cursor)
                                 : NQ_OK;
    subtotal->sum = cursor.found;
    return status;
}

nq_status nqi_sample_by_colour(const Count *count, const Ranks *ranks, const Sample *sample,
                               const nq_options *options) {
    RankedSample ranked = {ranks->at, sample};
    uint64_t found = 0;
    const nq_status status =
        nqi_count_job(count, &(UnitVisitor){draw_from_unit, &ranked}, options, &found);
    return status == NQ_OK ? nqi_expect(options, sample->count, found, "draws") : status;
}
