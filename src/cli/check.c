/* --check and --check-all. */
#include "cli/command.h"
#include "cli/escape.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/streams.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PROBLEMS = 100 };

typedef struct {
    uint64_t line; /* or 0 */
    char *text;
} Problem;

/* What JSON has to hold back until the totals are known. */
typedef struct {
    size_t counts[2]; /* the invalid solutions, and the findings */
    Problem problems[2][MOST_PROBLEMS];
    bool no_memory;
} Problems;

static void hold_problem(void *context, const nq_message *message) {
    Problems *const held = context;
    const bool finding = message->finding != NQ_NO_FINDING;
    if (message->status != NQ_NO_SOLUTION) {
        print_message(NULL, message);
    }
    if ((finding || message->status == NQ_NO_SOLUTION) && held->counts[finding] < MOST_PROBLEMS) {
        const size_t size = strlen(message->text) + 1;
        char *const text = malloc(size);
        held->no_memory |= text == NULL;
        held->problems[finding][held->counts[finding]++] =
            (Problem){message->line, text != NULL ? memcpy(text, message->text, size) : NULL};
    }
}

static void print_json(const char *name, nq_verdict verdict, bool all, const Problems *held) {
    print("{\"file\":");
    print_json_string(name);
    print(",\"valid\":%" PRIu64 ",\"invalid\":%" PRIu64, verdict.valid, verdict.invalid);
    if (all) {
        print(",\"repeated\":%" PRIu64 ",\"missing\":%" PRIu64, verdict.repeated, verdict.missing);
    }
    print(",\"problems\":[");
    const size_t room = MOST_PROBLEMS - held->counts[1];
    const size_t invalid = held->counts[0] < room ? held->counts[0] : room;
    for (size_t i = 0; i < invalid + held->counts[1]; ++i) {
        const Problem problem = i < invalid ? held->problems[0][i] : held->problems[1][i - invalid];
        print("%s{\"line\":%s,\"text\":", i > 0 ? "," : "",
              problem.line != 0 ? decimal(problem.line).text : "null");
        print_json_string(problem.text);
        print("}");
    }
    print("]}\n");
}

/* `name` may be NULL. */
static void print_words(const char *name, nq_verdict verdict, bool all) {
    if (name != NULL) {
        print_escaped(stdout, name);
        print(": ");
    }
    print("%" PRIu64 " valid, %" PRIu64 " invalid", verdict.valid, verdict.invalid);
    if (all) {
        print(", %" PRIu64 " repeated, %" PRIu64 " missing", verdict.repeated, verdict.missing);
    }
    print("\n");
}

static ExitStatus check_file(const Command *command, const nq_board *board, InputFile *file,
                             Problems *held) {
    const bool all = command->mode == MODE_CHECK_ALL;
    const nq_source source = source_of(file);
    const bool json = command->format == NQ_FORMAT_JSON;
    nq_verdict verdict = {0};
    nq_options options = command->options;
    options.message = json ? hold_problem : print_message;
    options.context = held;
    advise(all ? "see the manual for what can be read, or use --check"
               : "see the manual for what can be read");
    const nq_status status = (all ? nq_check_all : nq_check)(board, source, &options, &verdict);
    close_input(file);
    clear_progress();
    if (status != NQ_OK || held->no_memory) {
        return exit_status_of(status != NQ_OK ? status : NQ_NO_MEMORY);
    }
    const bool empty = verdict.valid + verdict.invalid == 0 && (!all || verdict.missing > 0);
    if (empty) {
        complain("%s holds no solution; check the program that wrote it", source.name);
    }
    if (json) {
        print_json(source.name, verdict, all, held);
    } else {
        print_words(command->operand_count > 1 ? source.name : NULL, verdict, all);
    }
    return empty || verdict.invalid + verdict.repeated + verdict.missing > 0 ? EXIT_NO : EXIT_DONE;
}

ExitStatus run_check(const Command *command, const nq_board *board) {
    ExitStatus worst = EXIT_DONE;
    for (size_t i = 0; i < command->operand_count && !output_has_failed(); ++i) {
        InputFile file = {.path = command->operands[i]};
        Problems held = {0};
        const ExitStatus status = check_file(command, board, &file, &held);
        for (size_t j = 0; j < MOST_PROBLEMS; ++j) {
            free(held.problems[0][j].text);
            free(held.problems[1][j].text);
        }
        worst = status > worst ? status : worst;
    }
    return worst;
}
