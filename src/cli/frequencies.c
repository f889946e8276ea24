/* --frequencies. */
#include "cli/command.h"

ExitStatus run_frequencies(const Command *command, const nq_board *board) {

    advise(nq_board_size(board) <= NQ_MAX_TABLE_SIZE
               ? "place more queens, or use --estimate with --queen for one square"
               : "--any gives one solution");
    const nq_status status =
        nq_print_frequencies(board, &command->options, command->format, result_sink());
    return exit_status_of(status);
}
