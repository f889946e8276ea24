#include "check/check.h"

#include "engine/engine.h"

#include <inttypes.h>

enum { LARGEST_QUICK_COUNT = 16 };

/* Stores the counts of all solutions and of their classes, or UINT64_MAX for what is not quick. */
static nq_status count_both_ways(const Check *check, uint32_t n, uint64_t counts[2]) {
    const nq_board empty = {.n = n};
    const nq_board *const board = check->board != NULL ? check->board : &empty;
    nq_status status = NQ_OK;
    counts[0] = counts[1] = UINT64_MAX;
    if (check->all && check->options->pick == NQ_ALL && check->sizes.least == check->sizes.most &&
        board->n > LARGEST_QUICK_COUNT) {
        counts[0] = check->verdict.valid - check->verdict.repeated + check->verdict.missing;
    }
    for (nq_pick pick = NQ_ALL; status == NQ_OK && board->n - 1 < LARGEST_QUICK_COUNT &&
                                pick <= (board_is_empty(board) ? NQ_UNIQUE : NQ_ALL);
         ++pick) {
        Stage stage = {check->options, .from = 1, .to = 1, .pick = pick, .is_aside = true};
        status = nqi_count(board, nqi_stage(&stage), &counts[pick]);
    }
    return status;
}

static bool is_stated(const Check *check, uint64_t count) {
    return check->totals.ends[0].count == count || check->totals.ends[1].count == count;
}

/* In a range, a total may speak of the solutions above it, of a size that has none in the text, or
 * of all together; and where totals come first, of those below it. Stores whether it could be
 * right.
 */
static nq_status could_be_right(const Check *check, StatedTotal total, bool come_first,
                                bool *could) {
    const SizeRun *const end = check->runs + check->run_count;
    const SizeRun *below = check->runs;
    while (below < end && below->line < total.line) {
        ++below;
    }
    const SizeRun above =
        below > check->runs ? below[-1] : (SizeRun){check->sizes.least, 0, UINT64_MAX};
    const uint32_t next = below < end ? below->n : check->sizes.most + 1;
    const bool takes_next = come_first && below < end;
    uint64_t sums[2] = {0};
    nq_status status = NQ_OK;
    *could = total.count == above.attempts || (takes_next && total.count == below->attempts) ||
             total.count == check->verdict.valid + check->verdict.invalid;
    const uint32_t largest = takes_next ? next : above.n;
    *could |= largest > LARGEST_QUICK_COUNT &&
              (above.line == 0 || takes_next || total.count > above.attempts);
    for (uint32_t n = check->sizes.least;
         !*could && status == NQ_OK && n <= check->sizes.most && n <= LARGEST_QUICK_COUNT; ++n) {
        uint64_t counts[2];
        const bool is_meant =
            n == above.n || (n > above.n && n < next) || (n == next && takes_next);
        status = count_both_ways(check, n, counts);
        for (size_t i = 0; i < 2; ++i) {
            sums[i] += counts[i];
            *could |= (is_meant && counts[i] == total.count) ||
                      (n == check->sizes.most && sums[i] == total.count);
        }
    }
    return status;
}

static nq_status judge_totals_of_range(const Check *check) {
    const StatedTotal *const totals = check->totals.sure;
    bool come_first = false;
    nq_status status = NQ_OK;
    for (uint32_t i = 0; status == NQ_OK && i < check->totals.count; ++i) {
        bool could = false;
        come_first |= totals[i].line < check->runs[0].line && totals[i].count > 0;
        status = could_be_right(check, totals[i], come_first, &could);
        if (status == NQ_OK && !could) {
            nqi_say(
                check->options, NQ_OK,
                (Subject){check->source.name, totals[i].line, NQ_STATED_TOTAL, NULL},
                "it states a total of %" PRIu64
                ", which is neither the number of that size's solutions here nor their true count",
                totals[i].count);
        }
    }
    return status;
}

/* A total is right if it is the number of the text's solutions, or a true count. Beside solutions
 * it is judged only if it is sure to be a total. */
static nq_status judge_total(const Check *check) {
    const nq_options *const options = check->options;
    const StatedTotal total = check->totals.ends[1];
    const uint64_t attempts = check->verdict.valid + check->verdict.invalid;
    const bool is_range = check->sizes.least < check->sizes.most;
    if (is_range && attempts > 0) {
        return options->message != NULL ? judge_totals_of_range(check) : NQ_OK;
    }
    if (total.line == 0 || options->message == NULL ||
        (attempts > 0 && (!total.is_sure || is_stated(check, attempts)))) {
        return NQ_OK;
    }
    uint64_t counts[2] = {UINT64_MAX, UINT64_MAX};
    const nq_status status = is_range ? NQ_OK : count_both_ways(check, check->sizes.most, counts);
    const uint64_t count = counts[options->pick == NQ_UNIQUE];
    const Subject wrong = {check->source.name, total.line, NQ_STATED_TOTAL, NULL};
    const Subject alone = {check->source.name, total.line, NQ_ONLY_A_COUNT, NULL};
    if (status != NQ_OK) {
        return status;
    }
    if (attempts == 0) {
        return count == UINT64_MAX
                   ? nqi_say(options, NQ_OK, alone, "it states a count of %" PRIu64, total.count)
               : is_stated(check, count)
                   ? nqi_say(options, NQ_OK, alone, "the count of %" PRIu64 " is right", count)
                   : nqi_say(options, NQ_OK, wrong,
                             "the count of %" PRIu64 " is wrong: it is %" PRIu64, total.count,
                             count);
    }
    const bool may_be_true = count == UINT64_MAX
                                 ? total.count > attempts
                                 : is_stated(check, counts[0]) || is_stated(check, counts[1]);
    return may_be_true ? NQ_OK
                       : nqi_say(options, NQ_OK, wrong,
                                 "it states a total of %" PRIu64 ", but holds %" PRIu64
                                 ", and that total is not the true count",
                                 total.count, attempts);
}

nq_status nqi_check(Check *check) {
    const nq_status status =
        check->all ? nqi_compare_with_all(check) : nqi_judge_each(check, (Collector){NULL, NULL});
    return status == NQ_OK ? judge_total(check) : status;
}
