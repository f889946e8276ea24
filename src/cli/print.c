/* The modes whose result the library writes: a listing, --any, --random, --uniform, --frequencies,
 * --show and --generate. */
#include "cli/command.h"

static bool format_fits(nq_format format, uint32_t n) {
    const bool picture = format == NQ_FORMAT_BOARD || format >= NQ_FORMAT_UNICODE;
    return format == NQ_FORMAT_CHESS ? n <= NQ_MAX_CHESS_SIZE
                                     : !picture || n <= NQ_MAX_PICTURE_SIZE;
}

/* A command may be past two limits at once, and the advice has to get it past both. */
static const char *advice_on_limits(const Command *command, uint32_t n) {
    const bool fits = format_fits(command->format, n);
    if (command->mode == MODE_LIST && n > NQ_MAX_OPEN_ROWS) {
        return fits ? "--any gives one solution" : "--any --format plain gives one solution";
    }
    if (command->options.skip != 0 && n > NQ_MAX_COUNT_SIZE && fits &&
        command->format != NQ_FORMAT_SVG) {
        return "--from gives a later start, and --random a solution from anywhere";
    }
    if (command->mode == MODE_UNIFORM && n > NQ_MAX_COUNT_SIZE) {
        const bool too_many =
            command->format == NQ_FORMAT_SVG && command->options.limit > NQ_MAX_SVG_BOARDS;
        return fits && !too_many ? "--random has no such limit, but is not uniform"
                                 : "--random --format plain has no such limit, but is not uniform";
    }
    return fits ? "use --limit 1000, or --format plain" : "use --format plain";
}

ExitStatus finish_print(const Command *command, nq_status status) {
    if (status == NQ_NO_SOLUTION) {
        if (command->options.skip == 0) { /* the library has said how many a skip passed */
            complain("no solutions");
        }
        return command->mode == MODE_LIST ? EXIT_DONE : EXIT_NO;
    }
    return exit_status_of(status);
}

ExitStatus run_print(const Command *command, const nq_board *board) {
    advise(advice_on_limits(command, nq_board_size(board)));
    return finish_print(command,
                        nq_print(board, &command->options, command->format, result_sink()));
}

ExitStatus run_frequencies(const Command *command, const nq_board *board) {
    advise(nq_board_size(board) <= NQ_MAX_TABLE_SIZE
               ? "place more queens, or use --estimate with --queen for one square"
               : "--any gives one solution");
    const nq_status status =
        nq_print_frequencies(board, &command->options, command->format, result_sink());
    return exit_status_of(status);
}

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
