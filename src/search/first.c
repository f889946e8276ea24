/* The first solution in order, as a chain of searches for any one. The best solution so far, the
 * witness, shows that its own start has a completion. So each row only has to try the columns
 * before the witness's. */
#include "search/exact.h"

/* Stage 0 is the search for the first witness. */
static uint64_t stage_of(uint32_t row, uint32_t choice) {
    return 1 + (uint64_t)row * MAX_OPEN + choice;
}

/* Makes any completion of the position the witness. */
static nq_status improve(Solver *solver, const Position *position, Job *job) {
    const nq_status status = nqi_decide(solver, position, job);
    if (status == NQ_OK) {
        memcpy(job->state.solution, solver->solution, sizeof job->state.solution);
    }
    return status;
}

static void show_start(const Job *job, const Givens *givens, Line row, uint32_t choice,
                       uint32_t *state) {
    nqi_apply_choices(givens, job->state.solution, state);
    state[givens->open_rows[row]] = givens->open_columns[choice];
    if (job->options->settled != NULL) {
        *job->options->settled = givens->open_rows[row];
    }
    if (job->options->details != NULL) {
        job->options->details->start = state;
    }
}

/* Gives a row its queen. A start of an earlier stage than the job's has been refuted. */
static nq_status settle_row(Solver *solver, Position *position, Job *job, uint32_t *state) {
    const Givens *const givens = solver->geometry->givens;
    const Line row = first_open_row(position);
    const uint8_t *const witness = job->state.solution;
    for (uint32_t choice = 0; choice < witness[row]; ++choice) {
        const uint64_t stage = stage_of(givens->open_rows[row], choice);
        Position start;
        if (stage >= job->state.stage &&
            nqi_place_at(solver->geometry, position, row, choice, &start)) {
            nqi_job_advance(job, stage);
            show_start(job, givens, row, choice, state);
            const nq_status status = improve(solver, &start, job);
            if (status != NQ_OK && status != NQ_NO_SOLUTION) {
                return status;
            }
        }
    }
    return nqi_place_at(solver->geometry, position, row, witness[row], position)
               ? NQ_OK
               : nqi_say_damaged(job->options);
}

nq_status nqi_find_first(Solver *solver, const Position *position, Job *job, uint32_t *state) {
    Position here = *position;
    nq_status status = job->state.stage == 0 ? improve(solver, position, job) : NQ_OK;
    for (uint32_t row = 0; status == NQ_OK && row < solver->geometry->size; ++row) {
        status = job->state.solution[row] < solver->geometry->size ? NQ_OK
                                                                   : nqi_say_damaged(job->options);
    }
    while (status == NQ_OK && here.left > 0) {
        status = settle_row(solver, &here, job, state);
    }
    if (job->options->details != NULL) {
        job->options->details->start = NULL;
    }
    memcpy(solver->solution, here.choice, sizeof solver->solution);
    return status;
}
