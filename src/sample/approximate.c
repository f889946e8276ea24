/* Counts or samples, whichever looks cheaper. A forecast can miss most of a tree, so a count has a
 * deadline, and each way falls back on the other. */
#include "sample/sample.h"

#include "engine/engine.h"

/* Nanoseconds. */
static const double LEAST_COST = 3e7;  /* that no estimate undercuts */
static const double GRACE = 1e9;       /* for any count, beyond its forecast */
static const double LAST_RESORT = 5e9; /* for a count where sampling has failed */

static const double MOST_OVERRUN = 10; /* a factor, of a count's forecast */

typedef struct {
    const Givens *givens;
    const nq_options *options;
    double within;
    Method method; /* of a count, */
    double cost;   /* and its forecast */
} Request;

typedef struct {
    const nq_options *options;
    double end;
    bool is_cancelled;
} Deadline;

static bool is_in_time(void *context, double done) {
    Deadline *const deadline = context;
    (void)done;
    deadline->is_cancelled = nqi_report(deadline->options, 0) != NQ_OK;
    return !deadline->is_cancelled && nqi_now() < deadline->end;
}

/* NQ_GAVE_UP if it takes longer, or cannot be done at all. */
static nq_status count_within(const Request *request, double nanoseconds,
                              nq_approximation *result) {
    if (request->cost >= NO_WAY) {
        return NQ_GAVE_UP;
    }
    Deadline deadline = {request->options, nqi_now() + nanoseconds / 1e9, false};
    Stage timed = {request->options, .progress = is_in_time, .context = &deadline,
                   .is_aside = true};
    uint64_t count = 0;
    const nq_status status = nqi_run_engine((Engine){request->method, nqi_kernel(0)},
                                            request->givens, nqi_stage(&timed), &count);
    if (status == NQ_OK) {
        *result = normalised((nq_approximation){(double)count, 0, 0, count});
    }
    return status == NQ_PAST_LIMIT || (status == NQ_STOPPED && !deadline.is_cancelled) ? NQ_GAVE_UP
                                                                                       : status;
}

static nq_status count_as_foreseen(const Request *request, double cost, nq_approximation *result) {
    const nq_status status = nqi_foresee(request->options, (Cost){cost, 1, NQ_MAX_THREADS, 0});
    return status == NQ_OK ? count_within(request, GRACE + MOST_OVERRUN * cost, result) : status;
}

static nq_status count_as_last_resort(const Request *request, nq_approximation *result) {
    const nq_status status = count_within(request, LAST_RESORT, result);
    return status != NQ_GAVE_UP
               ? status
               : nqi_say(request->options, status, NOWHERE,
                         "this board's solutions are too rare to sample, or there are none, and a "
                         "count would take long");
}

/* Samples for as long as that looks cheaper than a count. If the count then overruns, it samples
 * again with no such bound. */
static nq_status sample(const Request *request, double count_cost, nq_approximation *result) {
    Sampling sampling;
    const nq_status status =
        nqi_estimate(request->givens, request->options, request->within, count_cost, &sampling);
    if (status != NQ_OK) {
        return status;
    }
    if (sampling.ending == ESTIMATED) {
        *result = sampling.result;
        return NQ_OK;
    }
    if (sampling.ending == TOO_RARE || count_cost >= NO_WAY) {
        return count_as_last_resort(request, result);
    }
    const nq_status counted = count_as_foreseen(request, sampling.count_cost, result);
    return counted == NQ_GAVE_UP ? sample(request, NO_WAY, result) : counted;
}

nq_status nqi_estimate_or_count(const Givens *givens, const nq_options *options, double within,
                                nq_approximation *result) {
    Outlook outlook;
    const nq_status status = nqi_look_ahead(givens, 0, &outlook);
    if (status != NQ_OK) {
        return status;
    }
    const bool is_by_colour = outlook.colour_cost < outlook.search_cost;
    const Request request = {givens, options, within, is_by_colour ? BY_COLOUR : BY_SEARCH,
                             is_by_colour ? outlook.colour_cost : outlook.search_cost};
    const bool looks_trifling = request.cost <= LEAST_COST;
    if (looks_trifling) {
        const nq_status counted = count_within(&request, GRACE, result);
        if (counted != NQ_GAVE_UP) {
            return counted;
        }
    }
    if (within > LARGEST_ERROR) {
        nqi_say(
            options, NQ_OK, NOWHERE,
            "an error above 12.5%% cannot be measured reliably, so the estimate goes on to that");
    }
    return sample(&request, looks_trifling ? LAST_RESORT : request.cost, result);
}
