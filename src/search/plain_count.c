#include "search/search.h"

#include "backtrack/search.h"

typedef struct {
    const nq_options *options;
    nq_effort *efforts;
    uint32_t n;
    uint32_t steps;
} StepCounter;

enum { REPORT_STEPS = THRESHOLD(1 << 18, 8) };

static bool observe(void *context, const nq_step *step) {
    StepCounter *const counter = context;
    if (counter->efforts != NULL) {
        counter->efforts[step->row].tried += step->event != NQ_TAKEN_BACK;
        counter->efforts[step->row].placed += step->event == NQ_PLACED;
    }
    if (counter->steps++ % REPORT_STEPS != 0) {
        return true;
    }
    if (counter->options->work != NULL) {
        *counter->options->work += REPORT_STEPS / (counter->n + 1); /* each queen tries a row */
    }
    double done = 0;
    for (uint32_t row = step->row < 4 ? step->row : 4; row-- > 0;) {
        done = (step->columns[row] + done) / counter->n;
    }
    return nqi_report(counter->options, done) == NQ_OK;
}

nq_status nqi_plain_count(const Givens *givens, const nq_options *options, uint64_t limit,
                          nq_effort *efforts, uint64_t *count) {
    StepCounter counter = {options, efforts, givens->board->n, 0};
    nq_search search =
        search_of(givens, options->progress != NULL || efforts != NULL ? observe : NULL, &counter);
    const uint32_t *columns = NULL;
    nq_status status = search.columns != NULL ? NQ_OK : NQ_NO_MEMORY;
    for (*count = 0; status == NQ_OK && *count < limit;) {
        uint32_t scratch[2][NQ_MAX_OPEN_ROWS];
        status = nq_search_next(&search, &columns);
        *count += status == NQ_OK && (options->pick == NQ_ALL ||
                                      nqi_least_image(columns, search.n, scratch[0], scratch[1]));
    }
    free(search.columns);
    return status;
}
