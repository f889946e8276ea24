/* --check and --check-all. */
#include "cli/command.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PRINTED = 10, MOST_PROBLEMS = 100, MOST_CAUSES = 24 };

typedef struct {
    uint64_t line; /* or 0 */
    char *text;
} Problem;

typedef struct {
    const char *name;
    uint64_t count;
} Cause;

/* What is said of one file once its totals are known. */
typedef struct {
    uint64_t invalid;
    Cause causes[MOST_CAUSES];
    size_t counts[2]; /* for JSON: the invalid solutions, and the other problems */
    Problem problems[2][MOST_PROBLEMS];
    nq_finding total; /* NQ_STATED_TOTAL, NQ_ONLY_A_COUNT or none */
    bool is_unreadable;
    bool no_memory;
} Problems;

static void print_first_problems(void *context, const nq_message *message) {
    Problems *const held = context;
    held->total = message->finding >= NQ_STATED_TOTAL ? message->finding : held->total;
    if (message->cause == NULL || ++held->invalid <= MOST_PRINTED) {
        print_message(NULL, message);
        flush_output(); /* the rest may take long, and print nothing */
    }
    for (Cause *cause = held->causes; message->cause != NULL && cause != held->causes + MOST_CAUSES;
         ++cause) {
        if (cause->name == NULL || strcmp(cause->name, message->cause) == 0) {
            *cause = (Cause){message->cause, cause->count + 1};
            return;
        }
    }
}

static void print_causes(const char *name, const Problems *held) {
    print_escaped(stdout, name);
    print(": and %" PRIu64 " more; all by cause: ", held->invalid - MOST_PRINTED);
    for (size_t i = 0; i < MOST_CAUSES && held->causes[i].name != NULL; ++i) {
        print("%s%s %" PRIu64, i > 0 ? ", " : "", held->causes[i].name, held->causes[i].count);
    }
    print("\n");
}

static void hold(Problems *held, bool is_invalid, uint64_t line, const char *text) {
    size_t *const count = &held->counts[!is_invalid];
    if (*count < MOST_PROBLEMS) {
        const size_t size = strlen(text) + 1;
        char *const copy = malloc(size);
        held->no_memory |= copy == NULL;
        held->problems[!is_invalid][(*count)++] =
            (Problem){line, copy != NULL ? memcpy(copy, text, size) : NULL};
    }
}

static void hold_problem(void *context, const nq_message *message) {
    Problems *const held = context;
    held->total = message->finding >= NQ_STATED_TOTAL ? message->finding : held->total;
    const bool is_invalid = message->status == NQ_NO_SOLUTION;
    const bool is_refusal = !is_invalid && message->status != NQ_OK && message->name != NULL;
    if (!is_invalid) {
        print_message(NULL, message);
    }
    if (is_invalid || is_refusal ||
        (message->finding != NQ_NO_FINDING && message->finding != NQ_ONLY_A_COUNT)) {
        hold(held, is_invalid, message->line, message->text);
    }
    held->is_unreadable |= is_refusal;
}

static void print_json(const char *name, nq_verdict verdict, bool all, bool passed,
                       const Problems *held) {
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
    print("],\"passed\":%s}\n", passed ? "true" : "false");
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

static nq_status check(const Command *command, const nq_board *board, nq_source source,
                       Problems *held, nq_verdict *verdict) {
    const bool all = command->mode == MODE_CHECK_ALL;
    nq_options options = command->options;
    options.message = command->format == NQ_FORMAT_JSON ? hold_problem : print_first_problems;
    options.context = held;
    advise(all ? "see the manual for what can be read, or use --check"
               : "see the manual for what can be read");
    const nq_status status =
        command->last != 0
            ? nq_check_sizes(command->n, command->last, all, source, &options, verdict)
            : (all ? nq_check_all : nq_check)(board, source, &options, verdict);
    clear_progress();
    return status;
}

static ExitStatus check_file(const Command *command, const nq_board *board, InputFile *file,
                             Problems *held) {
    const bool all = command->mode == MODE_CHECK_ALL;
    const nq_source source = source_of(file);
    nq_verdict verdict = {0};
    const nq_status status = check(command, board, source, held, &verdict);
    close_input(file);
    if (file->error != 0) {
        hold(held, false, 0, strerror(file->error));
    }
    if (held->no_memory || (status != NQ_OK && !held->is_unreadable && file->error == 0)) {
        return exit_status_of(status != NQ_OK ? status : NQ_NO_MEMORY);
    }
    const bool empty =
        status == NQ_OK && verdict.valid + verdict.invalid == 0 && (!all || verdict.missing > 0);
    const bool passed = status == NQ_OK && !empty && held->total != NQ_STATED_TOTAL &&
                        verdict.invalid + verdict.repeated + verdict.missing == 0;
    if (empty) {
        hold(held, false, 0, "it holds no solution");
        complain("%s holds no solution; %s", source.name,
                 held->total != NQ_NO_FINDING
                     ? "to test a count, compare it with what 'nqueens N' prints"
                     : "check the program that wrote it");
    }
    if (held->no_memory) {
        return exit_status_of(NQ_NO_MEMORY);
    }
    if (held->invalid > MOST_PRINTED) {
        print_causes(source.name, held);
    }
    if (command->format == NQ_FORMAT_JSON) {
        print_json(source.name, verdict, all, passed, held);
    } else if (status == NQ_OK) {
        print_words(command->operand_count > 1 ? source.name : NULL, verdict, all);
    }
    return status != NQ_OK ? exit_status_of(status) : passed ? EXIT_DONE : EXIT_NO;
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
