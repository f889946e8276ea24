/* The modes that print a number or a record: the count, --shard and --merge. */
#include "cli/command.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/streams.h"

#include <inttypes.h>
#include <stdlib.h>

static ExitStatus print_total(nq_status status, uint64_t total) {
    if (status != NQ_OK) {
        report_failure(status);
        return EXIT_TROUBLE;
    }
    end_progress();
    print("%" PRIu64 "\n", total);
    return EXIT_DONE;
}

ExitStatus run_count(const Command *command, const nq_board *board) {
    const uint32_t n = nq_board_size(board);
    advise(n > NQ_MAX_TABLE_SIZE ? "--any gives one solution"
           : n > NQ_MAX_OPEN_ROWS
               ? "--estimate gives the count roughly, and --any gives one solution"
           : n > NQ_MAX_COUNT_SIZE ? "--estimate gives the count roughly, --limit K lists the "
                                     "first K, and --any gives one solution"
                                   : "fix that and run again, or give --checkpoint another file");
    if (command->parts != 0) {
        const nq_status status = nq_count_board_shard(board, command->part, command->parts,
                                                      &command->options, final_sink());
        return status == NQ_OK ? EXIT_DONE : print_total(status, 0);
    }
    uint64_t count = 0;
    const nq_status status = nq_count(board, &command->options, &count);
    return print_total(status, count);
}

ExitStatus run_merge(const Command *command) {
    InputFile *const files = calloc(command->operand_count, sizeof *files);
    nq_source *const sources = calloc(command->operand_count, sizeof *sources);
    uint64_t total = 0;
    nq_status status = NQ_NO_MEMORY;
    advise("merge one whole record for each part of one count");
    if (files != NULL && sources != NULL) {
        for (size_t i = 0; i < command->operand_count; ++i) {
            files[i].path = command->operands[i];
            sources[i] = source_of(&files[i]);
        }
        status = nq_merge(command->n, sources, command->operand_count, &command->options, &total);
        for (size_t i = 0; i < command->operand_count; ++i) {
            close_input(&files[i]);
        }
    }
    free(files);
    free(sources);
    return print_total(status, total);
}
