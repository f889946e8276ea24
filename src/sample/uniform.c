/* Counts the solutions, draws ranks below the count, and fetches those a batch at a time. */
#include "sample/sample.h"

#include "engine/engine.h"

enum { BATCH = THRESHOLD(1 << 17, 50) };

/* In counts by colour: the units that hold a few draws, and a full batch of them. */
static const double FEW_DRAWS_COST = 0.1;
static const double BATCH_COST = 3;

typedef struct {
    const Givens *givens;
    Engine engine;
    Ranks ranks;
    uint64_t total;
    Random for_ranks;
    Random for_images;
    Draw *draws;
    uint32_t *columns;
    uint32_t *state; /* the solution that is being handed over */
} Sampler;

static int by_rank(const void *a, const void *b) {
    return order_between(((const Draw *)a)->rank, ((const Draw *)b)->rank);
}

static nq_status fetch(Sampler *sampler, uint32_t count, const nq_options *options) {
    const Sample sample = {sampler->givens, sampler->draws, count, sampler->columns};
    for (uint32_t i = 0; i < count; ++i) {
        sampler->draws[i] = (Draw){random_below_64(&sampler->for_ranks, sampler->total), i};
    }
    qsort(sampler->draws, count, sizeof *sampler->draws, by_rank);
    if (sampler->engine.method != BY_COLOUR) {
        return nqi_sample_by_listing(&sample, options);
    }
    const Count whole = whole_count(sampler->givens, sampler->engine);
    return nqi_sample_by_colour(&whole, &sampler->ranks, &sample, options);
}

static nq_status hand_over(Sampler *sampler, uint32_t count, Receiver receiver) {
    const Givens *const givens = sampler->givens;
    const uint32_t *column = sampler->columns;
    nq_status status = NQ_OK;
    for (uint32_t place = 0; status == NQ_OK && place < count; ++place) {
        /* A solution of an empty board stands for its images. */
        const uint32_t image =
            givens_are_empty(givens) ? random_below(&sampler->for_images, IMAGES) : 0;
        for (uint32_t i = 0; i < givens->open; ++i) {
            const Square square =
                image_of((Square){givens->open_rows[i], *column++}, givens->board->n, image);
            sampler->state[square.row] = square.column;
        }
        status = receiver.take(receiver.context, sampler->state);
    }
    return status == NQ_OK ? receiver_pause(receiver) : status;
}

static nq_status count_all(Sampler *sampler, const nq_options *options) {
    if (sampler->engine.method != BY_COLOUR) {
        return nqi_run_engine(sampler->engine, sampler->givens, options, &sampler->total);
    }
    const Count whole = whole_count(sampler->givens, sampler->engine);
    const nq_status status = nqi_foresee_engine(sampler->engine, sampler->givens, options, 1);
    return status == NQ_OK ? nqi_rank_units(&whole, &sampler->ranks, options, &sampler->total)
                           : status;
}

static nq_status draw(Sampler *sampler, const nq_options *options, Receiver receiver) {
    const uint64_t wanted = options->limit != 0 ? options->limit : 1;
    const uint32_t batch = wanted < BATCH ? (uint32_t)wanted : BATCH;
    const double batch_cost = sampler->engine.method == BY_COLOUR
                                  ? FEW_DRAWS_COST + BATCH_COST * batch / BATCH
                                  : listing_factor(sampler->givens);
    const double draw_cost = batch_cost / batch;
    const double all_cost = 1 + draw_cost * (double)wanted; /* in counts, as are those two */
    sampler->draws = malloc(batch * sizeof *sampler->draws);
    sampler->columns =
        malloc(((size_t)batch * sampler->givens->open + 1) * sizeof *sampler->columns);
    sampler->state = nqi_givens_state(sampler->givens);
    if (sampler->draws == NULL || sampler->columns == NULL || sampler->state == NULL) {
        return NQ_NO_MEMORY;
    }
    Stage stage = {options, .to = 1 / all_cost};
    nq_status status = count_all(sampler, nqi_stage(&stage));
    if (status == NQ_OK && sampler->total == 0) {
        return NQ_NO_SOLUTION;
    }
    for (uint64_t left = wanted; status == NQ_OK && left > 0;) {
        const uint32_t count = left < batch ? (uint32_t)left : batch;
        left -= count;
        stage = (Stage){options, .from = stage.to,
                        .to = (1 + draw_cost * (double)(wanted - left)) / all_cost};
        status = fetch(sampler, count, nqi_stage(&stage));
        if (status == NQ_OK) {
            status = hand_over(sampler, count, receiver);
        }
    }
    return status;
}

static nq_status draw_uniformly(const Givens *givens, const nq_options *options,
                                Receiver receiver) {
    Sampler sampler = {givens, .for_ranks = {mix(options->seed)},
                       .for_images = {mix(~options->seed)}};
    nq_status status =
        nqi_choose_engine(givens, nqi_stage(&(Stage){options, .limit = 0}), 1, &sampler.engine);
    if (status == NQ_OK) {
        status = draw(&sampler, options, receiver);
    }
    free(sampler.ranks.at);
    free(sampler.draws);
    free(sampler.columns);
    free(sampler.state);
    return status;
}

nq_status nqi_draw_uniformly(const nq_board *board, const nq_options *options, Receiver receiver) {
    Givens givens;
    Stage unlimited = {options, .limit = 0};
    nq_status status = nqi_prepare(&givens, board, nqi_stage(&unlimited));
    if (status == NQ_OK) {
        status = draw_uniformly(&givens, options, receiver);
    }
    nqi_givens_free(&givens);
    return status;
}

/* Whether a uniform draw takes about 50 ms at most: by colour, or else by the search. By colour, a
 * blocked square costs about as much as a further row. */
static nq_status is_cheap(const Givens *givens, bool *cheap) {
    enum { LARGEST_BY_COLOUR = THRESHOLD(16, 6) };
    *cheap = givens->board->n + givens->board->has_blocks <= LARGEST_BY_COLOUR;
    return *cheap || givens->open > NQ_MAX_OPEN_ROWS || givens_are_empty(givens)
               ? NQ_OK
               : nqi_is_quick_to_count(givens, cheap);
}

static nq_status ignore_solution(void *context, const uint32_t *columns) {
    (void)context;
    (void)columns;
    return NQ_OK;
}

/* A draw goes without weights, so it could take for ever to learn that there is nothing to draw. */
static nq_status ask_for_any(const Givens *givens, const nq_options *options) {
    Job job = passing_job(options, ANY_SOLUTION);
    const nq_status status =
        nqi_job_close(&job, nqi_find_one(givens, &job, (Receiver){ignore_solution, NULL, NULL}));
    if (options->details != NULL) { /* its forecast is not that of the draws */
        options->details->seconds = 0;
    }
    return status;
}

nq_status nqi_draw_at_random(const Givens *givens, const nq_options *options, Receiver receiver) {
    bool cheap = false;
    nq_status status = is_cheap(givens, &cheap);
    if (status == NQ_OK && !cheap && !givens_are_empty(givens) &&
        givens->open <= NQ_MAX_OPEN_ROWS) {
        status = ask_for_any(givens, options);
    }
    if (status != NQ_OK) {
        return status;
    }
    return cheap ? draw_uniformly(givens, options, receiver)
                 : nqi_draw(givens, options, options->seed,
                            options->limit != 0 ? options->limit : 1, receiver);
}
