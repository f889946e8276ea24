/* --stats: the work of the recursive search, without its trace. */
#include "cli/command.h"

#include <inttypes.h>
#include <stdlib.h>

static ExitStatus print_stats(Steps *steps, const nq_effort *rows) {
    const bool json = steps->command->format == NQ_FORMAT_JSON;
    const uint32_t n = nq_board_size(steps->board);
    end_progress();
    if (json) {
        print("{\"n\":%" PRIu32 ",\"rows\":[", n);
    }
    for (uint32_t row = 0; row < n && !output_has_failed(); ++row) {
        print(json ? "%s{\"row\":%" PRIu32 ",\"tried\":%" PRIu64 ",\"placed\":%" PRIu64 "}"
                   : "%srow %" PRIu32 ": %" PRIu64 " tried, %" PRIu64 " placed\n",
              json && row > 0 ? "," : "", row + steps->command->options.one_based, rows[row].tried,
              rows[row].placed);
        steps->tried += rows[row].tried;
        steps->placed += rows[row].placed;
    }
    if (json) {
        print("],\"tried\":%" PRIu64 ",\"placed\":%" PRIu64 ",\"solutions\":%" PRIu64 "}\n",
              steps->tried, steps->placed, steps->solutions);
    }
    return json ? EXIT_DONE : finish_steps(steps, NQ_OK);
}

ExitStatus run_stats(const Command *command, const nq_board *board) {
    Steps steps = {.command = command, .board = board};
    advise(nq_board_size(board) > NQ_MAX_OPEN_ROWS
               ? "--any gives one solution"
               : "--limit K stops at the K-th solution, and --estimate gives the count roughly");
    nq_effort *const rows = calloc(nq_board_size(board), sizeof *rows);
    const nq_status status = rows != NULL
                                 ? nq_search_stats(board, &command->options, rows, &steps.solutions)
                                 : NQ_NO_MEMORY;
    const ExitStatus result = status == NQ_OK ? print_stats(&steps, rows) : exit_status_of(status);
    free(rows);
    return result;
}
