/* --check and --check-all. */
#include "cli/command.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/streams.h"

#include <inttypes.h>

static ExitStatus check_file(const Command *command, const nq_board *board, InputFile *file) {
    const bool all = command->mode == MODE_CHECK_ALL;
    const nq_source source = source_of(file);
    nq_verdict verdict = {0};
    advise(all ? "see the manual for what can be read, or use --check"
               : "see the manual for what can be read");
    const nq_status status =
        (all ? nq_check_all : nq_check)(board, source, &command->options, &verdict);
    close_input(file);
    clear_progress();
    if (status != NQ_OK) {
        return exit_status_of(status);
    }
    const bool empty = verdict.valid + verdict.invalid == 0 && (!all || verdict.missing > 0);
    if (empty) {
        complain("%s holds no solution; check the program that wrote it", source.name);
    }
    if (command->operand_count > 1) {
        print_escaped(stdout, source.name);
        print(": ");
    }
    print("%" PRIu64 " valid, %" PRIu64 " invalid", verdict.valid, verdict.invalid);
    if (all) {
        print(", %" PRIu64 " repeated, %" PRIu64 " missing", verdict.repeated, verdict.missing);
    }
    print("\n");
    return empty || verdict.invalid + verdict.repeated + verdict.missing > 0 ? EXIT_NO : EXIT_DONE;
}

ExitStatus run_check(const Command *command, const nq_board *board) {
    ExitStatus worst = EXIT_DONE;
    for (size_t i = 0; i < command->operand_count && !output_has_failed(); ++i) {
        InputFile file = {.path = command->operands[i]};
        const ExitStatus status = check_file(command, board, &file);
        worst = status > worst ? status : worst;
    }
    return worst;
}
