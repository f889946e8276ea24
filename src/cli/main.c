#include "cli/command.h"
#include "platform/console.h"

#include <string.h>

static ExitStatus run_mode(const Command *command, const nq_board *board) {
    if (command->parts != 0) {
        return run_shard(command, board);
    }
    switch (command->mode) {
    case MODE_COUNT:
        return run_count(command, board);
    case MODE_FREQUENCIES:
        return run_frequencies(command, board);
    case MODE_ESTIMATE:
        return run_estimate(command, board);
    case MODE_SHOW:
        return run_show(command, board);
    case MODE_GENERATE:
        return run_generate(command);
    case MODE_TRACE:
        return run_trace(command, board);
    case MODE_STATS:
        return run_stats(command, board);
    case MODE_WATCH:
        return run_watch(command, board);
    case MODE_CHECK:
    case MODE_CHECK_ALL:
        return run_check(command, board);
    case MODE_MERGE:
        return run_merge(command);
    default:
        return (command->last != 0                  ? run_table_line
                : command->given[OPT_PROOF] != NULL ? run_proof
                                                    : run_print)(command, board);
    }
}

static ExitStatus run_on_board(Command *command) {
    nq_board *board = NULL;
    ExitStatus status = EXIT_TROUBLE;
    if (build_board(command, &board)) {
        start_progress(command);
        status = run_mode(command, board);
    }
    nq_board_free(board);
    return status;
}

static ExitStatus run(Command *command) {
    if (command->given[OPT_HELP] != NULL) {
        return run_help();
    }
    if (command->given[OPT_VERSION] != NULL) {
        return run_version();
    }
    if (!parse_command(command)) {
        return EXIT_TROUBLE;
    }
    const uint32_t threads = command->options.threads;
    describe_run((RunKind){(command->mode & THREADED_MODES) != 0 &&
                               (threads != 0 ? threads : nq_default_threads()) > 1,
                           command->mode == MODE_RANDOM, command->options.engine != NULL,
                           command->options.checkpoint});
    ExitStatus status = run_on_board(command);
    /* A range is answered size by size, but checked at once. */
    const bool checks = (command->mode & (MODE_CHECK | MODE_CHECK_ALL)) != 0;
    while (status == EXIT_DONE && !checks && command->n++ < command->last) {
        status = run_on_board(command);
    }
    return status;
}

/* Flushes standard output. If any write failed it says so and returns false; or, if the reader has
 * gone, it ends the process in silence. */
static bool finish_output(void) {
    if (flush_output()) {
        return true;
    }
    if (console_is_closed_pipe(output_error())) {
        console_die(0);
    }
    return complain("cannot write to standard output (%s); the results are incomplete",
                    strerror(output_error()));
}

int main(int count, char **arguments) {
    static char messages[BUFSIZ]; /* so that a message is one write, and parallel runs do not mix */
    console_init();
    (void)setvbuf(stderr, messages, _IOFBF, sizeof messages);
    if (count <= 1) {
        return (int)run_usage();
    }
    Command command;
    const ExitStatus status =
        read_arguments(&command, count, arguments) ? run(&command) : EXIT_TROUBLE;
    free_command(&command);
    end_progress();
    return (int)(finish_output() ? status : EXIT_TROUBLE);
}
