/* The modes that print solutions: a listing, --any, --random and --uniform. */
#include "cli/command.h"
#include "cli/progress.h"
#include "cli/report.h"

ExitStatus run_print(const Command *command, const nq_board *board) {
    const nq_format format = command->format;

    const bool too_open = command->mode == MODE_LIST && nq_board_size(board) > NQ_MAX_OPEN_ROWS;
    advise(command->mode == MODE_UNIFORM && nq_board_size(board) > NQ_MAX_COUNT_SIZE
               ? "--random has no such limit, but is not uniform"
           : too_open                ? "--any gives one solution, as a tuple"
           : format == NQ_FORMAT_SVG ? "use --limit 1000, or --format plain"
                                     : "use --tuples or --format plain");
    const nq_status status = nq_print(board, &command->options, format, result_sink());
    if (status == NQ_NO_SOLUTION) {
        complain("no solutions");
        return command->mode == MODE_LIST ? EXIT_DONE : EXIT_NO;
    }
    return exit_status_of(status);
}
