#include "cli/command.h"

#include <inttypes.h>

static bool observe(void *context, const nq_step *step) {
    Steps *const steps = context;
    steps->tried += step->event != NQ_TAKEN_BACK;
    steps->placed += step->event == NQ_PLACED;
    return steps->on_step(steps, step);
}

static bool stop_at_once(void *context, const uint32_t *columns, uint32_t n) {
    (void)context;
    (void)columns;
    (void)n;
    return false;
}

nq_status run_steps(Steps *steps) {
    const uint64_t limit = steps->command->options.limit;
    nq_search *search = NULL;
    nq_status status = nq_search_new(steps->board, observe, steps, &search);
    while (status == NQ_OK && (limit == 0 || steps->solutions < limit)) {
        const uint32_t *columns = NULL;
        status = nq_search_next(search, &columns);
        if (status == NQ_OK) {
            ++steps->solutions;
            status = steps->on_solution(steps, columns) ? NQ_OK : NQ_STOPPED;
        }
    }
    nq_search_free(search);
    if (status == NQ_NO_SOLUTION && steps->tried + steps->solutions == 0) {
        /* The board's own queens clash. The recursive search has no words for that, but this has.
         */
        status = nq_solve(steps->board, &steps->command->options, stop_at_once, NULL);
    }
    return status == NQ_NO_SOLUTION ? NQ_OK : status;
}

bool print_step(const Steps *steps, const nq_step *step) {
    const uint32_t base = steps->command->options.one_based;
    print("row %" PRIu32 ", column %" PRIu32 ": ", step->row + base, step->column + base);
    if (step->event == NQ_SAME_COLUMN || step->event == NQ_SAME_DIAGONAL) {
        return print("attacked by the queen in row %" PRIu32 " (%s)", step->attacker + base,
                     step->event == NQ_SAME_COLUMN ? "column" : "diagonal");
    }
    return print("%s", step->event == NQ_PLACED       ? "placed"
                       : step->event == NQ_TAKEN_BACK ? "taken back"
                                                      : "blocked");
}

bool print_tuple(const Steps *steps, const uint32_t *columns) {
    const uint32_t n = nq_board_size(steps->board);
    for (uint32_t row = 0; row < n; ++row) {
        print("%s%" PRIu32, row == 0 ? "(" : ", ",
              columns[row] + steps->command->options.one_based);
    }
    return print("%s", n == 1 ? ",)" : ")");
}

bool print_totals(const Steps *steps) {
    return print("%" PRIu64 " tried, %" PRIu64 " placed, %" PRIu64 " solutions", steps->tried,
                 steps->placed, steps->solutions);
}

ExitStatus finish_steps(const Steps *steps, nq_status status) {
    if (status != NQ_OK) {
        return exit_status_of(status);
    }
    return print_totals(steps) && print("\n") ? EXIT_DONE : EXIT_TROUBLE;
}
