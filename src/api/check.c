/* The calls that judge solutions. */
#include "check/check.h"
#include "api/api.h"

#include <inttypes.h>
#include <stdio.h>

enum { LARGEST_QUICK_COUNT = 16 };

/* A total is compared with the text's solutions, or if it has none, with a count. */
static nq_status say_total(Assignment assignment, const char *name, const nq_options *options,
                           nq_verdict verdict, StatedTotal total) {
    const uint64_t attempts = verdict.valid + verdict.invalid;
    const Subject subject = {name, total.line, NQ_STATED_TOTAL, NULL};
    if (total.line == 0 || options->message == NULL) {
        return NQ_OK;
    }
    if (attempts > 0) {
        return nqi_say(options, NQ_OK, subject,
                       "it states a total of %" PRIu64 ", but holds %" PRIu64, total.count,
                       attempts);
    }
    if (assignment.board == NULL || assignment.board->n > LARGEST_QUICK_COUNT) {
        return NQ_OK;
    }
    nq_options silent = NQ_OPTIONS_INIT;
    silent.pick = options->pick;
    silent.threads = options->threads;
    uint64_t count = 0;
    const nq_status status = nq_count(assignment.board, &silent, &count);
    if (status != NQ_OK) {
        return status;
    }
    return nqi_say(options, NQ_OK, subject,
                   count == total.count ? "the count of %" PRIu64 " is right"
                                        : "the count of %" PRIu64 " is wrong: it is %" PRIu64,
                   total.count, count);
}

static nq_status count_expected(const nq_board *board, nq_options options, Expected *expected) {
    const uint32_t largest = options.pick == NQ_UNIQUE ? LARGEST_FOR_UNIQUE : LARGEST_FOR_ALL;
    const bool too_large = board_is_empty(board) && board->n > largest;
    options.limit = MOST_SOLUTIONS + 1;
    const nq_status status =
        too_large ? NQ_OK : nqi_count(board, &options, &expected->givens, &expected->count);
    if (too_large || (status == NQ_OK && expected->count > MOST_SOLUTIONS)) {
        return nqi_say(
            &options, NQ_PAST_LIMIT, NOWHERE,
            "a complete check holds at most 100,000,000 solutions, and this board has more");
    }
    return status;
}

/* The largest size comes first, since only it can be past the limit. */
static nq_status check_all(Assignment assignment, nq_source source, const nq_options *options,
                           nq_verdict *verdict, StatedTotal *total) {
    nq_board boards[LARGEST_FOR_UNIQUE];
    Expected expected[LARGEST_FOR_UNIQUE] = {{{0}, 0}};
    nq_status status = NQ_OK;
    for (uint32_t n = assignment.sizes.most; status == NQ_OK && n >= assignment.sizes.least; --n) {
        const uint32_t i = (n - assignment.sizes.least) % LARGEST_FOR_UNIQUE;
        boards[i] = (nq_board){.n = n};
        status = count_expected(assignment.board != NULL ? assignment.board : &boards[i], *options,
                                &expected[i]);
    }
    if (status == NQ_OK) {
        status = nqi_check_all(assignment, expected, source, options, verdict, total);
    }
    for (size_t i = 0; i < LARGEST_FOR_UNIQUE; ++i) {
        nqi_givens_free(&expected[i].givens);
    }
    return status;
}

static nq_status check(Assignment assignment, bool all, nq_source source, const nq_options *options,
                       nq_verdict *verdict) {
    nq_options settings;
    if (read_options(source.read != NULL && verdict != NULL, options, &settings) != NQ_OK ||
        settings.pick > NQ_UNIQUE ||
        (settings.pick == NQ_UNIQUE && assignment.board != NULL &&
         !board_is_empty(assignment.board))) {
        return NQ_BAD_ARGUMENT;
    }
    nq_verdict result = {0};
    StatedTotal total = {0, 0};
    nq_status status =
        all ? check_all(assignment, source, &settings, &result, &total)
            : nqi_check(assignment, source, &settings, (Collector){NULL, NULL}, &result, &total);
    if (status == NQ_OK) {
        status = say_total(assignment, source.name, &settings, result, total);
    }
    if (status == NQ_OK) {
        *verdict = result;
    }
    return status;
}

static Assignment on_board(const nq_board *board) {
    const uint32_t n = board != NULL ? board->n : 0;
    return (Assignment){board, {n, n}};
}

nq_status nq_check(const nq_board *board, nq_source source, const nq_options *options,
                   nq_verdict *verdict) {
    return check(on_board(board), false, source, options, verdict);
}

nq_status nq_check_all(const nq_board *board, nq_source source, const nq_options *options,
                       nq_verdict *verdict) {
    return board != NULL ? check(on_board(board), true, source, options, verdict) : NQ_BAD_ARGUMENT;
}

nq_status nq_check_sizes(uint32_t least, uint32_t most, bool all, nq_source source,
                         const nq_options *options, nq_verdict *verdict) {
    if (least == 0 || most < least || most > NQ_MAX_SIZE) {
        return NQ_BAD_ARGUMENT;
    }
    return check((Assignment){NULL, {least, most}}, all, source, options, verdict);
}
