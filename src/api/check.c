/* The calls that judge solutions. */
#include "check/check.h"
#include "api/count.h"
#include "api/options.h"
#include "check/check_all.h"

nq_status nq_check(const nq_board *board, nq_source source, const nq_options *options,
                   nq_verdict *verdict) {
    nq_options settings;
    if (read_options(source.read != NULL && verdict != NULL, options, &settings) != NQ_OK ||
        settings.pick > NQ_UNIQUE ||
        (settings.pick == NQ_UNIQUE && board != NULL && !board_is_empty(board))) {
        return NQ_BAD_ARGUMENT;
    }
    return nqi_check(board, source, &settings, (Collector){NULL, NULL}, verdict);
}

static nq_status count_expected(const nq_board *board, nq_options options, Givens *givens,
                                uint64_t *expected) {
    const uint32_t largest = options.pick == NQ_UNIQUE ? LARGEST_FOR_UNIQUE : LARGEST_FOR_ALL;
    const bool too_large = board_is_empty(board) && board->n > largest;
    options.limit = MOST_SOLUTIONS + 1;
    const nq_status status = too_large ? NQ_OK : nqi_count(board, &options, givens, expected);
    if (too_large || (status == NQ_OK && *expected > MOST_SOLUTIONS)) {
        return nqi_say(
            &options, NQ_PAST_LIMIT, NOWHERE,
            "a complete check holds at most 100,000,000 solutions, and this board has more");
    }
    return status;
}

nq_status nq_check_all(const nq_board *board, nq_source source, const nq_options *options,
                       nq_verdict *verdict) {
    nq_options settings;
    Givens givens = {0};
    uint64_t expected = 0;
    nq_status status =
        read_options(board != NULL && source.read != NULL && verdict != NULL, options, &settings);
    status = status == NQ_OK ? count_expected(board, settings, &givens, &expected) : status;
    status = status == NQ_OK ? nqi_check_all(board, &givens, expected, source, &settings, verdict)
                             : status;
    nqi_givens_free(&givens);
    return status;
}
