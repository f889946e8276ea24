/* The modes that print a number or a record: the count, --shard and --merge. */
#include "cli/command.h"

#include <inttypes.h>
#include <stdlib.h>

static ExitStatus print_count(const Command *command, uint32_t n, uint64_t count) {
    end_progress();
    if (command->format == NQ_FORMAT_JSON) {
        print("{\"n\":%" PRIu32 ",\"count\":\"%" PRIu64 "\"}\n", n, count);
    } else if (command->format == NQ_FORMAT_CSV || command->last != 0) {
        print("%" PRIu32 "%c%" PRIu64 "\n", n, command->format == NQ_FORMAT_CSV ? ',' : '\t',
              count);
    } else {
        print("%" PRIu64 "\n", count);
    }
    return flush_output() ? EXIT_DONE : EXIT_TROUBLE;
}

static const char *advice_for(uint32_t n) {
    if (n <= NQ_MAX_COUNT_SIZE) {
        return "fix that and run again, or give --checkpoint another file";
    }
    if (n <= NQ_MAX_OPEN_ROWS) {
        return "--estimate gives the count roughly, --limit K lists the first K, and --any gives "
               "one solution";
    }
    return n <= NQ_MAX_TABLE_SIZE
               ? "--estimate gives the count roughly, and --any gives one solution"
               : "--any gives one solution";
}

ExitStatus run_count(const Command *command, const nq_board *board) {
    const uint32_t n = nq_board_size(board);
    advise(advice_for(n));
    if (command->parts != 0) {
        return exit_status_of(nq_count_board_shard(board, command->part, command->parts,
                                                   &command->options, result_sink()));
    }
    uint64_t count = 0;
    const nq_status status = nq_count(board, &command->options, &count);
    return status == NQ_OK ? print_count(command, n, count) : exit_status_of(status);
}

ExitStatus run_merge(const Command *command) {
    InputFile *const files = calloc(command->operand_count, sizeof *files);
    nq_source *const sources = calloc(command->operand_count, sizeof *sources);
    uint32_t n = command->n;
    uint64_t total = 0;
    nq_status status = NQ_NO_MEMORY;
    advise("merge one whole record for each part of one count");
    if (files != NULL && sources != NULL) {
        for (size_t i = 0; i < command->operand_count; ++i) {
            files[i].path = command->operands[i];
            sources[i] = source_of(&files[i]);
        }
        status = nq_merge_sized(&n, sources, command->operand_count, &command->options, &total);
        for (size_t i = 0; i < command->operand_count; ++i) {
            close_input(&files[i]);
        }
    }
    free(files);
    free(sources);
    return status == NQ_OK ? print_count(command, n, total) : exit_status_of(status);
}
