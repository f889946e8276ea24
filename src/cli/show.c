/* The modes that print an unsolved board: --show and --generate. */
#include "cli/command.h"

ExitStatus run_show(const Command *command, const nq_board *board) {
    advise(nq_board_size(board) > NQ_MAX_PICTURE_SIZE ? "show a smaller board"
                                                      : "--format svg shows any board");
    return exit_status_of(nq_print_board(board, &command->options, command->format, result_sink()));
}

ExitStatus run_generate(const Command *command) {
    nq_board *puzzle = NULL;
    advise("choose such an N");
    const nq_status status = nq_generate(command->n, &command->options, &puzzle);
    const ExitStatus result = status == NQ_OK ? run_show(command, puzzle) : exit_status_of(status);
    nq_board_free(puzzle);
    return result;
}
