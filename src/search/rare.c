/* A count on a crowded board whose solutions are rare. Nearly all of the plain tree is barren
 * there, and weights prove that far sooner. So each large branch is first asked for one solution.
 */
#include "search/exact.h"
#include "weighed/search.h"

static const double LEAST_COST = THRESHOLD(2e9, 0);         /* nanoseconds of the plain count */
static const double NODES_PER_SOLUTION = THRESHOLD(1e6, 0); /* or more */
static const double QUESTION_COST = 1e6;                    /* nanoseconds, at the least */

nq_status nqi_ask_for_one(const Solver *caller, const Position *position,
                          const nq_options *options) {
    Stage stage = {options, .poll = &caller->poll};
    Job job = passing_job(nqi_stage(&stage), ANY_SOLUTION);
    Solver solver = {.geometry = caller->geometry, .poll = caller->poll};
    return nqi_job_close(&job, nqi_decide(&solver, position, &job));
}

nq_status nqi_are_rare(const Solver *solver, const Position *position, Forecast forecast,
                       bool *are_rare) {
    *are_rare = false;
    return forecast.cost > LEAST_COST && forecast.solutions * NODES_PER_SOLUTION < forecast.nodes
               ? nqi_suits_weights(solver->geometry, position, are_rare)
               : NQ_OK;
}

/* Knuth's estimate, by one path through the positions that have a solution. The questions
 * grow dear where most have none, so it ends there. */
nq_status nqi_forecast_rare(const Solver *solver, Position here, const nq_options *options,
                            double enough, double *cost) {
    Random random = {0};
    *cost = 0;
    for (double paths = 1; here.left > ENDGAME_ROWS && paths > 0 && *cost <= enough;) {
        const Position parent = here;
        uint16_t squares[MAX_OPEN];
        const uint32_t count = nqi_squares_on(solver->geometry, &parent,
                                              nqi_choose_line(&solver->failures, &parent), squares);
        uint32_t fertile = 0;
        for (uint32_t i = 0; i < count; ++i) {
            Position child;
            const nq_status status =
                nqi_place(solver->geometry, &parent, squares[i], &child) == NO_LINE
                    ? nqi_ask_for_one(solver, &child, options)
                    : NQ_NO_SOLUTION;
            if (status != NQ_OK && status != NQ_NO_SOLUTION) {
                return status;
            }
            if (status == NQ_OK && random_below(&random, ++fertile) == 0) {
                here = child;
            }
        }
        *cost += paths * count * QUESTION_COST;
        paths *= 2 * fertile > count ? fertile : 0;
    }
    return NQ_OK;
}
