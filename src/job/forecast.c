#include "job/job.h"

static const double CORE_HOUR = 3.6e12; /* nanoseconds */

/* Nanoseconds. So a search for as many solutions as 64 bits can count is refused too. */
static const double LEAST_SOLUTION_COST = 10;

nq_status nqi_foresee(const nq_options *options, Cost cost) {
    const bool may_be_lucky =
        cost.limit != 0 && (double)cost.limit * LEAST_SOLUTION_COST < MOST_COST;
    if (cost.nanoseconds > MOST_COST && !may_be_lucky) {
        return nqi_say(options, NQ_PAST_LIMIT, NOWHERE,
                       "this would take about %.0e core-hours, and the limit is a million",
                       cost.nanoseconds / CORE_HOUR);
    }
    const double seconds = cost.nanoseconds * cost.share / nqi_share_of(options) / 1e9;
    if (options->details != NULL) {
        options->details->seconds = seconds / nqi_thread_count(options, cost.threads, SMALL_THREAD);
        options->details->may_be_lucky = may_be_lucky;
    }
    return NQ_OK;
}
