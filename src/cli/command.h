/* A command line, once it has been understood. */
#ifndef NQ_CLI_COMMAND_H
#define NQ_CLI_COMMAND_H

#include "cli/options.h"
#include "cli/screen.h"

#include <stdio.h>

/* The value of one --queen or --block. */
typedef struct {
    OptionId option;
    const char *text;
} Mark;

typedef struct {
    /* Each option's last value, or NULL. One that takes none has "", or its argument, as "-1". */
    const char *given[OPTION_COUNT];
    Mark *marks;
    size_t mark_count;
    const char **operands; /* after parse_command(), only the files */
    size_t operand_count;

    Mode mode;
    uint32_t n;    /* or 0 */
    uint32_t last; /* of a range of sizes that starts at n, or 0 */
    nq_format format;
    uint32_t delay;
    double within; /* percent */
    uint32_t part;
    uint32_t parts;
    nq_options options;
} Command;

/* Each of these explains its failure. */

/* Sorts the arguments into options and operands, and stops at --help or --version. */
bool read_arguments(Command *command, int count, char **arguments);

/* Sets the mode, and refuses options that do not go together. */
bool settle_mode(Command *command);
bool refuse_pair(OptionId a, OptionId b);

/* Takes a range of sizes from the operands, if there is one. Once the values are known,
 * range_fits() tells whether each size will get one line. */
bool parse_range(Command *command);
bool range_fits(const Command *command);

/* Takes N from the operands, and leaves the files. */
bool parse_operands(Command *command);
bool file_exists(const char *name);

/* Settles the mode and the values. */
bool parse_command(Command *command);

/* The board that the command describes: NULL if it has neither N nor a puzzle. */
bool build_board(const Command *command, nq_board **board);

void free_command(Command *command);

/* Reads plain decimal digits, and moves *text past them. False if there are none, or too many. */
bool read_decimal(const char **text, uint64_t *value);

/* The modes. */
ExitStatus run_usage(void);
ExitStatus run_help(void);
ExitStatus run_version(void);
ExitStatus run_count(const Command *command, const nq_board *board);
ExitStatus run_shard(const Command *command, const nq_board *board);
ExitStatus run_print(const Command *command, const nq_board *board);
ExitStatus finish_print(const Command *command, nq_status status);
ExitStatus run_proof(const Command *command, const nq_board *board);
ExitStatus run_table_line(const Command *command, const nq_board *board);
ExitStatus run_frequencies(const Command *command, const nq_board *board);
ExitStatus run_estimate(const Command *command, const nq_board *board);
ExitStatus run_show(const Command *command, const nq_board *board);
ExitStatus run_generate(const Command *command);
ExitStatus run_trace(const Command *command, const nq_board *board);
ExitStatus run_stats(const Command *command, const nq_board *board);
ExitStatus run_watch(const Command *command, const nq_board *board);
ExitStatus run_check(const Command *command, const nq_board *board);
ExitStatus run_merge(const Command *command);

/* ---- progress.c: when to show progress, and what ---- */

/* Sets the command's progress callback. */
void start_progress(Command *command);

/* For a mode that reads files: the library knows nothing of their length. */
void note_bytes_read(size_t bytes);

/* Wipes the bar, and ends the process if a signal or a closed pipe stopped the work. */
void end_progress(void);

/* Whether a closed pipe stopped the work. The caller then says so, and the process goes on. */
bool has_lost_reader(void);

/* Standard output, clear of the bar. */
nq_sink result_sink(void);

/* ---- input.c: input files, with every failure accounted for ---- */

/* Set the first two, and zero the rest. */
typedef struct {
    const char *path; /* may be "-" */
    bool by_lines;    /* from a pipe, a line is passed on as soon as it has come */
    FILE *stream;
    int error; /* why it could not be read, as errno; or 0 */
} InputFile;

/* The file opens at the first read and closes at the last, so any number can wait their turn. */
nq_source source_of(InputFile *file);
void close_input(InputFile *file);

/* ---- steps.c: for --trace and --watch, the recursive search with its steps in words ---- */

typedef struct Steps Steps;

struct Steps {
    const Command *command;
    const nq_board *board;
    /* Both return whether to go on. */
    bool (*on_step)(const Steps *steps, const nq_step *step);
    bool (*on_solution)(const Steps *steps, const uint32_t *columns);
    uint64_t tried;
    uint64_t placed;
    uint64_t solutions;
};

nq_status run_steps(Steps *steps);

/* Prints the last line, or explains the failure. */
ExitStatus finish_steps(const Steps *steps, nq_status status);

/* These print no newline. */
bool print_step(const Steps *steps, const nq_step *step);
bool print_tuple(const Steps *steps, const uint32_t *columns);
bool print_totals(const Steps *steps);

#endif
