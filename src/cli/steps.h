/* What --trace and --watch share: running the recursive search, and putting its steps into words.
 */
#ifndef NQ_CLI_STEPS_H
#define NQ_CLI_STEPS_H

#include "cli/command.h"

typedef struct Steps Steps;

struct Steps {
    const Command *command;
    const nq_board *board;
    /* Both return whether to go on. */
    bool (*on_step)(const Steps *steps, const nq_step *step);
    bool (*on_solution)(const Steps *steps, const uint32_t *columns);
    uint64_t tried;
    uint64_t placed;
    uint64_t solutions;
};

nq_status run_steps(Steps *steps);

/* Prints the last line, or explains the failure. */
ExitStatus finish_steps(const Steps *steps, nq_status status);

/* These print no newline. */
bool print_step(const Steps *steps, const nq_step *step);
bool print_tuple(const Steps *steps, const uint32_t *columns);
bool print_totals(const Steps *steps);

#endif
