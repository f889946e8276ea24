#include "check/check.h"

#include "engine/engine.h"

#include <inttypes.h>

enum { LARGEST_QUICK_COUNT = 16 };

/* A total is compared with the text's solutions, or if it has none, with a count. */
static nq_status say_total(const Check *check) {
    const nq_options *const options = check->options;
    const StatedTotal total = check->total;
    const uint64_t attempts = check->verdict.valid + check->verdict.invalid;
    const Subject subject = {check->source.name, total.line, NQ_STATED_TOTAL, NULL};
    if (total.line == 0 || options->message == NULL) {
        return NQ_OK;
    }
    if (attempts > 0) {
        return nqi_say(options, NQ_OK, subject,
                       "it states a total of %" PRIu64 ", but holds %" PRIu64, total.count,
                       attempts);
    }
    if (check->board == NULL || check->board->n > LARGEST_QUICK_COUNT) {
        return NQ_OK;
    }
    nq_options silent = NQ_OPTIONS_INIT;
    silent.pick = options->pick;
    silent.threads = options->threads;
    uint64_t count = 0;
    const nq_status status = nqi_count(check->board, &silent, &count);
    if (status != NQ_OK) {
        return status;
    }
    return nqi_say(options, NQ_OK, subject,
                   count == total.count ? "the count of %" PRIu64 " is right"
                                        : "the count of %" PRIu64 " is wrong: it is %" PRIu64,
                   total.count, count);
}

nq_status nqi_check(Check *check) {
    const nq_status status =
        check->all ? nqi_compare_with_all(check) : nqi_judge_each(check, (Collector){NULL, NULL});
    return status == NQ_OK ? say_total(check) : status;
}
