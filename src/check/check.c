#include "check/check.h"

#include "engine/engine.h"

#include <inttypes.h>

enum { LARGEST_QUICK_COUNT = 16 };

/* Stores the counts of all solutions and of their classes, or UINT64_MAX for what is not quick. */
static nq_status count_both_ways(const Check *check, uint64_t counts[2]) {
    const nq_board empty = {.n = check->sizes.most};
    const nq_board *const board = check->board != NULL ? check->board : &empty;
    nq_options silent = NQ_OPTIONS_INIT;
    nq_status status = NQ_OK;
    silent.threads = check->options->threads;
    counts[0] = counts[1] = UINT64_MAX;
    if (check->all && check->options->pick == NQ_ALL && board->n > LARGEST_QUICK_COUNT) {
        counts[0] = check->verdict.valid - check->verdict.repeated + check->verdict.missing;
    }
    for (nq_pick pick = NQ_ALL; status == NQ_OK && board->n - 1 < LARGEST_QUICK_COUNT &&
                                pick <= (board_is_empty(board) ? NQ_UNIQUE : NQ_ALL);
         ++pick) {
        silent.pick = pick;
        status = nqi_count(board, &silent, &counts[pick]);
    }
    return status;
}

static bool is_stated(const Check *check, uint64_t count) {
    return check->totals[0].count == count || check->totals[1].count == count;
}

/* A total is right if it is the number of the text's solutions, or a true count. Beside solutions
 * it is judged only if it is sure to be a total, and of their one size. */
static nq_status judge_total(const Check *check) {
    const nq_options *const options = check->options;
    const StatedTotal total = check->totals[1];
    const uint64_t attempts = check->verdict.valid + check->verdict.invalid;
    const bool is_range = check->sizes.least < check->sizes.most;
    if (total.line == 0 || options->message == NULL ||
        (attempts > 0 && (!total.is_sure || is_range || is_stated(check, attempts)))) {
        return NQ_OK;
    }
    uint64_t counts[2] = {UINT64_MAX, UINT64_MAX};
    const nq_status status = is_range ? NQ_OK : count_both_ways(check, counts);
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
