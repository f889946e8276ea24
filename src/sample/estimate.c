#include "sample/sample.h"

#include "engine/engine.h"

enum {
    PILOTS = 4,
    FIRST_ROUND = 32,
    LONGEST_ROUND = 256,
    SMALLEST_SIZE = 64,
    LARGEST_SIZE = 1 << 14
};

/* The spread is the populations' variance over their squared mean. Past this one, they are too
 * skewed for it to tell the error. */
static const double WIDEST_SPREAD = 1.5;

/* A spread that was measured on few populations is uncertain itself, and is low just when their
 * mean is. So the error is that of this many fewer. */
static const double UNCREDITED = 6;

/* Queens and blocked squares make the populations more skewed, and it takes more of them to even
 * that out. So such a board gets a longest round, or as much of one as fits these nanoseconds. */
static const double CROWDED_COST = 5e8;

/* Nanoseconds of sampling with next to no solutions, after which it gives up. */
static const double PATIENCE = 4e9;

static const double VISIT_COST = 300; /* nanoseconds for each solution that the search counts */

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
    Outcome outcomes[LONGEST_ROUND];

    /* Over the populations of this size so far, in units of 10^tens. */
    double count;
    double sum;
    double squares;
    int32_t tens;
} Estimator;

static nq_status run_population(void *job, Worker *worker, uint64_t i) {
    Estimator *const estimator = job;
    return nqi_run_population(&estimator->shares, estimator->size,
                              mix(mix(estimator->options->seed) + estimator->serial + i),
                              nqi_poll_of(worker), &estimator->outcomes[i]);
}

/* Populations that agree exactly show only that they differ by less than one of their boards. */
static double spread_of(const Estimator *estimator) {
    const double count = estimator->count;
    if (estimator->sum <= 0) {
        return count; /* as if one of them had found a solution */
    }
    const double spread =
        (count * estimator->squares / estimator->sum / estimator->sum - 1) * count / (count - 1);
    const double least = 1.0 / estimator->size / estimator->size;
    return spread > least ? spread : least;
}

/* Shows the error as if the populations of this round had the spread of the earlier ones. */
/* NOLINTNEXTLINE(readability-non-const-parameter): it is a Task's tick */
static nq_status tick(void *job, Worker *leader, double *done) {
    const Estimator *const estimator = job;
    nq_progress *const details = estimator->options->details;
    const double more = *done * estimator->round;
    (void)leader;
    if (details != NULL) {
        details->error =
            estimator->count > 0
                ? square_root(spread_of(estimator) / (estimator->count + more - UNCREDITED))
                : 0;
    }
    return NQ_OK;
}

static nq_status run_round(Estimator *estimator) {
    const uint64_t bytes = (uint64_t)estimator->size * 2 * estimator->shares.givens->board->n;
    Stage stage = {estimator->options, .to = 0}; /* nobody knows how many rounds there will be */
    return nqi_run_workers(
        (Task){run_population, tick, estimator, estimator->round}, nqi_stage(&stage),
        nqi_thread_count(estimator->options, estimator->round, SMALL_THREAD + bytes));
}

/* Runs a few populations, and stores whether counting their tails was cheap, but not free. Returns
 * NQ_GAVE_UP if one board's tail was far too dear. */
static nq_status try_tail(Estimator *estimator, bool *cheap) {
    estimator->round = PILOTS;
    const nq_status status = run_round(estimator);
    double cost = 0;
    for (uint32_t i = 0; i < PILOTS; ++i) {
        cost += estimator->outcomes[i].tail_cost / PILOTS / estimator->size;
    }
    estimator->serial += PILOTS;
    *cheap = cost > 0 && cost <= TAIL_COST + TAIL_SHARE * estimator->outcomes[0].sampling_cost /
                                                 estimator->size;
    return status;
}

/* Each row that is counted and not sampled lowers the spread, and multiplies the cost of counting.
 * So the tail grows until it takes a good part of the time. */
static nq_status choose_tail(Estimator *estimator) {
    Shares *const shares = &estimator->shares;
    bool cheap = true;
    nq_status status = NQ_OK;
    while ((status = try_tail(estimator, &cheap)) == NQ_GAVE_UP) {
        shares->tail /= 2;
    }
    while (status == NQ_OK && cheap && shares->tail < LONGEST_TAIL &&
           shares->tail < shares->givens->open) {
        ++shares->tail;
        status = try_tail(estimator, &cheap);
    }
    if (status == NQ_GAVE_UP) {
        --shares->tail;
        return NQ_OK;
    }
    return status;
}

/* Returns the cost of a population, and adds the round to the sums in a fixed order. */
static double take_round(Estimator *estimator) {
    double cost = 0;
    Magnitude counts[LONGEST_ROUND];
    for (uint32_t i = 0; i < estimator->round; ++i) {
        counts[i] = estimator->outcomes[i].count;
        cost += estimator->outcomes[i].sampling_cost + estimator->outcomes[i].tail_cost;
    }
    estimator->tens = estimator->sum > 0 ? estimator->tens : common_tens(counts, estimator->round);
    for (uint32_t i = 0; i < estimator->round; ++i) {
        const double count = in_units_of(counts[i], estimator->tens);
        estimator->sum += count;
        estimator->squares += count * count;
    }
    estimator->count += estimator->round;
    estimator->serial += estimator->round;
    return cost / estimator->round;
}

/* At best, the spread falls in proportion as the populations grow. */
static bool is_hopeless(const Estimator *estimator, double spent) {
    const double spread = spread_of(estimator);
    const bool is_rare = spread > (estimator->shares.narrow > 0 ? 1 : 4) * WIDEST_SPREAD &&
                         !givens_are_empty(estimator->shares.givens);
    return spread * estimator->size > WIDEST_SPREAD * LARGEST_SIZE || (is_rare && spent > PATIENCE);
}

/* How many more populations it needs, if each costs `each`. */
static double missing_from(const Estimator *estimator, double within, double each) {
    const double for_error = spread_of(estimator) / within / within + UNCREDITED;
    const double affordable = givens_are_empty(estimator->shares.givens) ? 0 : CROWDED_COST / each;
    const double for_skew = affordable < LONGEST_ROUND ? affordable : LONGEST_ROUND;
    return (for_error > for_skew ? for_error : for_skew) - estimator->count;
}

/* The search visits each solution, whatever its own forecast says. */
static double cost_of_count(const Estimator *estimator, double foreseen) {
    const Magnitude mean = {estimator->sum / estimator->count, estimator->tens};
    const double visits = mean.tens > 0 ? NO_WAY : VISIT_COST * in_units_of(mean, 0);
    const bool is_by_search = estimator->shares.givens->board->n > NQ_MAX_COUNT_SIZE;
    return is_by_search && visits > foreseen ? visits : foreseen;
}

static nq_status run(Estimator *estimator, double within, Sampling *sampling) {
    const nq_options *const options = estimator->options;
    estimator->round = FIRST_ROUND;
    for (double spent = 0;;) {
        nq_status status = run_round(estimator);
        if (status == NQ_GAVE_UP) { /* the pilots had too few boards that got as far as the tail */
            estimator->shares.tail /= 2;
            estimator->count = estimator->sum = estimator->squares = 0;
            continue;
        }
        if (status != NQ_OK) {
            return status;
        }
        const double each = take_round(estimator);
        const double spread = spread_of(estimator);
        const double missing = missing_from(estimator, within, each);
        const double error = square_root(spread / (estimator->count - UNCREDITED));
        spent += each * estimator->round;
        if (spread <= WIDEST_SPREAD && missing <= 0) {
            sampling->ending = ESTIMATED;
            sampling->result = normalised(
                (nq_approximation){estimator->sum / estimator->count, estimator->tens, error, 0});
            return NQ_OK;
        }
        if (is_hopeless(estimator, spent)) {
            sampling->ending = TOO_RARE;
            return NQ_OK;
        }
        /* A wide spread says little of the cost: larger populations will narrow it. */
        const double ahead = spread > WIDEST_SPREAD ? 0 : each * missing;
        sampling->count_cost = cost_of_count(estimator, sampling->count_cost);
        if (spent + ahead > sampling->count_cost) {
            sampling->ending = COUNT_IS_CHEAPER;
            return NQ_OK;
        }
        status = ahead > 0 ? nqi_foresee(options, (Cost){ahead, 1, LONGEST_ROUND, 0}) : NQ_OK;
        if (status != NQ_OK) {
            return status;
        }
        if (spread > WIDEST_SPREAD) {
            estimator->size *= spread > 2 * WIDEST_SPREAD ? 4 : 2;
            estimator->count = estimator->sum = estimator->squares = 0;
        }
        /* Long rounds, so that a lucky moment seldom decides when to stop. */
        estimator->round = estimator->count == 0 || missing < FIRST_ROUND ? FIRST_ROUND
                           : missing < LONGEST_ROUND                      ? (uint32_t)missing + 1
                                                                          : LONGEST_ROUND;
    }
}

nq_status nqi_estimate(const Givens *givens, const nq_options *options, double within,
                       double count_cost, Sampling *sampling) {
    *sampling = (Sampling){COUNT_IS_CHEAPER, .count_cost = count_cost};
    Estimator estimator = {.options = options, .size = SMALLEST_SIZE};
    within = within < LARGEST_ERROR ? within : LARGEST_ERROR;
    nq_status status = nqi_shares_init(&estimator.shares, givens);
    if (status == NQ_OK) { /* until populations tell, as fitted to empty boards */
        const double rows = givens->open;
        const double guess = 0.64 * (200 + rows) * rows * rows / within / within;
        status = nqi_foresee(options,
                             (Cost){guess < count_cost ? guess : count_cost, 1, LONGEST_ROUND, 0});
    }
    if (status == NQ_OK) {
        status = choose_tail(&estimator);
    }
    if (status == NQ_OK && estimator.shares.tail < givens->open) { /* or it would be a count */
        status = run(&estimator, within, sampling);
    }
    nqi_shares_free(&estimator.shares);
    return status;
}
