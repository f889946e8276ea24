/* Estimates a count, or counts where that is quicker. */
#include "api/api.h"
#include "board/deduce.h"
#include "engine/engine.h"
#include "sample/sample.h"

/* Nanoseconds that no estimate undercuts. */
static const double LEAST_COST = 3e7;

static nq_approximation exactly(uint64_t count) {
    nq_approximation result = {(double)count, 0, 0, count};
    for (; result.mantissa >= 10; ++result.exponent) {
        result.mantissa /= 10;
    }
    return result;
}

static nq_status approximate(const Givens *givens, const nq_options *options, double within,
                             nq_approximation *result) {
    Outlook outlook;
    nq_status status = nqi_look_ahead(givens, options, &outlook);
    if (status != NQ_OK) {
        return status;
    }
    const Method method = outlook.colour_cost < outlook.search_cost ? BY_COLOUR : BY_SEARCH;
    const double exact_cost = method == BY_COLOUR ? outlook.colour_cost : outlook.search_cost;
    status = exact_cost > LEAST_COST ? nqi_estimate(givens, options, within, exact_cost, result)
                                     : NQ_GAVE_UP;
    if (status != NQ_GAVE_UP) {
        return status;
    }
    if (exact_cost >= NO_WAY) {
        return nqi_say(options, status, NOWHERE,
                       "this board's solutions are too rare to sample, or there are none, and it "
                       "has too many open rows to count");
    }
    uint64_t count = 0;
    status = nqi_run_engine((Engine){method, nqi_kernel(0)}, givens, options, &count);
    if (status == NQ_OK) {
        *result = exactly(count);
    }
    return status;
}

nq_status nq_estimate(const nq_board *board, const nq_options *options, double within,
                      nq_approximation *result) {
    nq_options settings;
    if (read_options(board != NULL && result != NULL && within > 0, options, &settings) != NQ_OK ||
        !asks_about_all(&settings)) {
        return NQ_BAD_ARGUMENT;
    }
    if (board->n > NQ_MAX_TABLE_SIZE) {
        return nqi_say(&settings, NQ_PAST_LIMIT, NOWHERE, "an estimate goes up to N = 1,000");
    }
    Givens givens;
    nq_status status = nqi_deduce(&givens, board, NQ_MAX_TABLE_SIZE, &settings);
    if (status == NQ_OK) {
        status = approximate(&givens, &settings, within, result);
    }
    nqi_givens_free(&givens);
    if (status == NQ_NO_SOLUTION) {
        *result = exactly(0);
        return NQ_OK;
    }
    return status;
}
