#include "sample/sample.h"

#include "base/random.h"
#include "base/workers.h"
#include "sample/population.h"

enum {
    PILOTS = 4,
    PILOT_NODES = 50000,
    FIRST_ROUND = 32,
    LONGEST_ROUND = 256,
    SMALLEST_SIZE = 64,
    LARGEST_SIZE = 1 << 14
};

/* The spread is the populations' variance over their squared mean. Past the first of these, they
 * are too skewed for it to tell the error; and an error above the second rests on too few of them.
 */
static const double WIDEST_SPREAD = 1.5;
static const double LARGEST_ERROR = 0.125;

/* A spread that was measured on few populations is uncertain itself, and is low just when their
 * mean is. So the error is that of this many fewer. */
static const double UNCREDITED = 6;

/* Queens and blocked squares make the populations more skewed, and it takes more of them to even
 * that out. So such a board gets a longest round, or as much of one as fits these nanoseconds. */
static const double CROWDED_COST = 5e8;

/* Nanoseconds of sampling without one solution, after which it gives up. */
static const double PATIENCE = 1e9;

/* What a pilot's tails must cost for each board: nanoseconds, and a share of the sampling. Larger
 * populations find far dearer ones. */
static const double TAIL_COST = 5000;
static const double TAIL_SHARE = 0.02;

typedef struct {
    const nq_options *options;
    Shares shares;
    uint32_t size;   /* of each population */
    uint64_t serial; /* of the round's first one */
    uint32_t round;  /* how many it has */

    /* Over the populations of this size so far, in units of 10^tens. */
    double count;
    double sum;
    double squares;
    int32_t tens;

    /* Under the lock. */
    uint32_t next;
    Outcome outcomes[LONGEST_ROUND];
} Survey;

static nq_status work(void *job, Worker *worker) {
    Survey *const survey = job;
    for (nq_status status = NQ_OK;;) {
        nqi_lock(worker);
        const uint32_t i = survey->next;
        survey->next += i < survey->round;
        nqi_unlock(worker);
        if (status != NQ_OK || i == survey->round) {
            return status;
        }
        status = nqi_run_population(&survey->shares, survey->size,
                                    mix(mix(survey->options->seed) + survey->serial + i),
                                    nqi_poll_of(worker), &survey->outcomes[i]);
    }
}

static nq_status tick(void *job, Worker *leader) {
    (void)leader;
    return nqi_report(((const Survey *)job)->options, 0);
}

static nq_status run_round(Survey *survey) {
    survey->next = 0;
    return nqi_run_workers((Task){work, tick, survey, survey->options},
                           nqi_thread_count(survey->options, survey->round,
                                            SMALL_THREAD + (uint64_t)survey->size * 2 *
                                                               survey->shares.givens->board->n));
}

/* Runs a few populations, and stores whether counting their tails was cheap, but not free. Returns
 * NQ_GAVE_UP if one board's tail was far too dear. */
static nq_status try_tail(Survey *survey, bool *cheap) {
    survey->round = PILOTS;
    const nq_status status = run_round(survey);
    double cost = 0;
    for (uint32_t i = 0; i < PILOTS; ++i) {
        cost += survey->outcomes[i].tail_cost / PILOTS / survey->size;
    }
    survey->serial += PILOTS;
    *cheap = cost > 0 &&
             cost <= TAIL_COST + TAIL_SHARE * survey->outcomes[0].sampling_cost / survey->size;
    return status;
}

/* Each row that is counted and not sampled lowers the spread, and multiplies the cost of counting.
 * So the tail grows until it takes a good part of the time. NQ_GAVE_UP if it is the whole board. */
static nq_status choose_tail(Survey *survey) {
    Shares *const shares = &survey->shares;
    bool cheap = true;
    nq_status status = NQ_OK;
    shares->most_nodes = PILOT_NODES;
    while ((status = try_tail(survey, &cheap)) == NQ_GAVE_UP) {
        shares->tail /= 2;
    }
    while (status == NQ_OK && cheap && shares->tail < LONGEST_TAIL &&
           shares->tail < shares->givens->open) {
        ++shares->tail;
        status = try_tail(survey, &cheap);
    }
    if (status == NQ_GAVE_UP) {
        --shares->tail;
    } else if (status != NQ_OK) {
        return status;
    }
    shares->most_nodes = UINT64_MAX;
    return shares->tail < shares->givens->open ? NQ_OK : NQ_GAVE_UP;
}

/* Returns the cost of a population, and adds the round to the sums in a fixed order. */
static double take_round(Survey *survey) {
    double cost = 0;
    Magnitude counts[LONGEST_ROUND];
    for (uint32_t i = 0; i < survey->round; ++i) {
        counts[i] = survey->outcomes[i].count;
        cost += survey->outcomes[i].sampling_cost + survey->outcomes[i].tail_cost;
    }
    survey->tens = survey->sum > 0 ? survey->tens : common_tens(counts, survey->round);
    for (uint32_t i = 0; i < survey->round; ++i) {
        const double count = in_units_of(counts[i], survey->tens);
        survey->sum += count;
        survey->squares += count * count;
    }
    survey->count += survey->round;
    survey->serial += survey->round;
    return cost / survey->round;
}

/* Populations that agree exactly show only that they differ by less than one of their boards. */
static double spread_of(const Survey *survey) {
    const double count = survey->count;
    if (survey->sum <= 0) {
        return count; /* as if one of them had found a solution */
    }
    const double spread =
        (count * survey->squares / survey->sum / survey->sum - 1) * count / (count - 1);
    const double least = 1.0 / survey->size / survey->size;
    return spread > least ? spread : least;
}

static nq_approximation result_of(const Survey *survey) {
    nq_approximation result = {survey->sum / survey->count, survey->tens,
                               square_root(spread_of(survey) / (survey->count - UNCREDITED)), 0};
    for (; result.mantissa < 1; --result.exponent) {
        result.mantissa *= 10;
    }
    for (; result.mantissa >= 10; ++result.exponent) {
        result.mantissa /= 10;
    }
    return result;
}

/* At best, the spread falls in proportion as the populations grow. */
static bool is_hopeless(const Survey *survey, double spent) {
    return spread_of(survey) * survey->size > WIDEST_SPREAD * LARGEST_SIZE ||
           (survey->sum <= 0 && spent > PATIENCE);
}

/* How many more populations it needs, if each costs `each`. */
static double missing_from(const Survey *survey, double within, double each) {
    const double for_error = spread_of(survey) / within / within + UNCREDITED;
    const double affordable = givens_are_empty(survey->shares.givens) ? 0 : CROWDED_COST / each;
    const double for_skew = affordable < LONGEST_ROUND ? affordable : LONGEST_ROUND;
    return (for_error > for_skew ? for_error : for_skew) - survey->count;
}

static nq_status run(Survey *survey, double within, double budget, nq_approximation *result) {
    survey->round = FIRST_ROUND;
    for (double spent = 0;;) {
        const nq_status status = run_round(survey);
        if (status != NQ_OK) {
            return status;
        }
        const double each = take_round(survey);
        const double spread = spread_of(survey);
        const double missing = missing_from(survey, within, each);
        spent += each * survey->round;
        if (spread <= WIDEST_SPREAD && missing <= 0) {
            *result = result_of(survey);
            return NQ_OK;
        }
        if (spent + each * missing > budget || is_hopeless(survey, spent)) {
            return NQ_GAVE_UP;
        }
        if (spread > WIDEST_SPREAD) {
            survey->size *= spread > 2 * WIDEST_SPREAD ? 4 : 2;
            survey->count = survey->sum = survey->squares = 0;
        }
        /* Long rounds, so that a lucky moment seldom decides when to stop. */
        survey->round = survey->count == 0 || missing < FIRST_ROUND ? FIRST_ROUND
                        : missing < LONGEST_ROUND                   ? (uint32_t)missing + 1
                                                                    : LONGEST_ROUND;
    }
}

static nq_status sample(Survey *survey, double within, double budget, nq_approximation *result) {
    const nq_status status = choose_tail(survey);
    if (status != NQ_OK) {
        return status;
    }
    return run(survey, within < LARGEST_ERROR ? within : LARGEST_ERROR, budget, result);
}

nq_status nqi_estimate(const Givens *givens, const nq_options *options, double within,
                       double budget, nq_approximation *result) {
    Survey survey = {.options = options, .size = SMALLEST_SIZE};
    nq_status status = nqi_shares_init(&survey.shares, givens);
    if (status == NQ_OK) {
        status = sample(&survey, within, budget, result);
    }
    nqi_shares_free(&survey.shares);
    return status;
}
