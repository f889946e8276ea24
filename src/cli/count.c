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
        return "leave out --engine backtrack";
    }
    if (n <= NQ_MAX_OPEN_ROWS) {
        return "--estimate gives the count roughly, --limit K lists the first K, and --any gives "
               "one solution";
    }
    return n <= NQ_MAX_TABLE_SIZE
               ? "--estimate gives the count roughly, and --any gives one solution"
               : "--any gives one solution";
}

ExitStatus run_shard(const Command *command, const nq_board *board) {
    advise(command->mode == MODE_ANY ? "without --shard, --any has no such limit"
                                     : advice_for(nq_board_size(board)));
    return exit_status_of(nq_count_board_shard(board, command->part, command->parts,
                                               &command->options, result_sink()));
}

ExitStatus run_count(const Command *command, const nq_board *board) {
    const uint32_t n = nq_board_size(board);
    advise(advice_for(n));
    uint64_t count = 0;
    const nq_status status = nq_count(board, &command->options, &count);
    return status == NQ_OK ? print_count(command, n, count) : exit_status_of(status);
}

static ExitStatus print_merged(const Command *command, nq_merged merged) {
    const nq_format format = command->format;
    if (merged.solution != NULL) {
        return run_print(command, merged.solution);
    }
    if (merged.is_search) {
        complain("no solutions");
        return EXIT_NO;
    }
    if (format != NQ_FORMAT_CSV && format != NQ_FORMAT_JSON &&
        (format != NQ_FORMAT_TUPLE || command->given[OPT_FORMAT] != NULL ||
         command->given[OPT_TUPLES] != NULL)) {
        complain("these records are of a count, which has no such format; choose one of: csv json");
        return EXIT_TROUBLE;
    }
    return print_count(command, merged.n, merged.total);
}

ExitStatus run_merge(const Command *command) {
    InputFile *const files = calloc(command->operand_count, sizeof *files);
    nq_source *const sources = calloc(command->operand_count, sizeof *sources);
    nq_merged merged = {0};
    nq_status status = NQ_NO_MEMORY;
    advise("merge one whole record for each part of one job");
    if (files != NULL && sources != NULL) {
        for (size_t i = 0; i < command->operand_count; ++i) {
            files[i] = (InputFile){command->operands[i], .by_lines = true};
            sources[i] = source_of(&files[i]);
        }
        status =
            nq_merge_any(command->n, sources, command->operand_count, &command->options, &merged);
        for (size_t i = 0; i < command->operand_count; ++i) {
            close_input(&files[i]);
        }
    }
    free(files);
    free(sources);
    const ExitStatus result =
        status == NQ_OK ? print_merged(command, merged) : exit_status_of(status);
    nq_board_free(merged.solution);
    return result;
}
