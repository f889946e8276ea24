/* The values of the options. */
#include "cli/command.h"

#include "platform/console.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_DELAY = 150, LONGEST_DELAY = 3600000 };

/* Leaves *value alone if the option was not given. */
static bool parse_number(const Command *command, OptionId id, uint64_t least, uint64_t most,
                         uint64_t *value) {
    const char *text = command->given[id];
    if (text == NULL ||
        (read_decimal(&text, value) && *text == '\0' && *value >= least && *value <= most)) {
        return true;
    }
    char range[48];
    (void)snprintf(range, sizeof range, "%" PRIu64 " to %" PRIu64, least, most);
    return complain("--%s cannot be '%s'; give a whole number from %s", OPTIONS[id].name,
                    command->given[id], range);
}

/* Digits with an optional point, and an optional per cent sign. */
static bool parse_within(Command *command) {
    const char *const text = command->given[OPT_WITHIN] != NULL ? command->given[OPT_WITHIN] : "1";
    char *end = NULL;
    command->within = strtod(text, &end);
    return (end == text + strspn(text, "0123456789.") && (*end == '\0' || strcmp(end, "%") == 0) &&
            command->within >= 0.0001 && command->within <= 100) ||
           complain("--within cannot be '%s'; give a percentage from 0.0001 to 100, such as 0.5",
                    text);
}

static bool refuse_format(const Command *command, OptionId id, const char *name) {
    char names[64] = "";
    for (size_t format = 0; format < FORMAT_COUNT; ++format) {
        if ((OPTIONS[id].formats & WITH(format)) != 0) {
            (void)snprintf(names + strlen(names), sizeof names - strlen(names), " %s",
                           FORMAT_NAMES[format]);
        }
    }
    if (command->last != 0 && id == OPT_COUNT) {
        return complain("a range of counts has no format '%s'; add --limit 1, or choose one of:%s",
                        name, names);
    }
    return complain("--%s and --format do not go together with '%s'; choose one of:%s",
                    OPTIONS[id].name, name, names);
}

static bool parse_format(Command *command) {
    const char *const name = command->given[OPT_FORMAT];
    const OptionId flag = command->given[OPT_BOARDS] != NULL ? OPT_BOARDS : OPT_TUPLES;
    const bool grid = (command->mode & (MODE_FREQUENCIES | MODE_SHOW | MODE_GENERATE)) != 0;
    command->format = flag == OPT_BOARDS ? NQ_FORMAT_BOARD
                      : grid             ? NQ_FORMAT_PLAIN
                                         : NQ_FORMAT_TUPLE;
    if (name == NULL) {
        return true;
    }
    nq_format format = NQ_FORMAT_TUPLE;
    while (FORMAT_NAMES[format] == NULL || strcmp(FORMAT_NAMES[format], name) != 0) {
        if (format++ == FORMAT_COUNT - 1) {
            return complain("unknown format '%s'; choose one of: %s", name,
                            OPTIONS[OPT_FORMAT].help);
        }
    }
    if (command->given[flag] != NULL && format != command->format) {
        return refuse_pair(flag, OPT_FORMAT);
    }
    command->format =
        format == NQ_FORMAT_UNICODE && output_takes_colour() ? NQ_FORMAT_UNICODE_COLOUR : format;
    for (OptionId id = 0; id < OPTION_COUNT; ++id) {
        if (OPTIONS[id].sets == command->mode && OPTIONS[id].formats != 0 &&
            command->given[id] != NULL && (OPTIONS[id].formats & WITH(format)) == 0) {
            return refuse_format(command, id, name);
        }
    }
    return true;
}

static bool parse_engine(const Command *command) {
    const char *const name = command->options.engine;
    if (command->mode == MODE_ANY && name != NULL && strcmp(name, "backtrack") == 0) {
        return complain("the recursive search finds the first solution, and --any takes a kernel; "
                        "use --limit 1");
    }
    bool known = name == NULL || strcmp(name, "auto") == 0 || strcmp(name, "backtrack") == 0;
    for (size_t i = 0; !known && nq_kernel_name(i) != NULL; ++i) {
        known = strcmp(name, nq_kernel_name(i)) == 0;
    }
    return known || complain("there is no engine '%s' on this processor; choose auto, backtrack, "
                             "or a kernel that --version lists",
                             name);
}

static bool parse_shard(Command *command) {
    const char *text = command->given[OPT_SHARD];
    uint64_t part = 0;
    uint64_t parts = 0;
    if (text != NULL &&
        !(read_decimal(&text, &part) && *text++ == '/' && read_decimal(&text, &parts) &&
          *text == '\0' && part >= 1 && part <= parts && parts <= UINT32_MAX)) {
        return complain(
            "--shard cannot be '%s'; give I/K with 1 <= I <= K <= 4294967295, such as 3/64",
            command->given[OPT_SHARD]);
    }
    command->part = (uint32_t)part;
    command->parts = (uint32_t)parts;
    return true;
}

/* A first solution is a chain of searches, and only each of those can be shared out. */
static bool shard_fits(const Command *command) {
    const char *const *const given = command->given;
    if (given[OPT_SHARD] == NULL || given[OPT_LIMIT] == NULL ||
        strcmp(given[OPT_LIMIT], "1") != 0 || given[OPT_COUNT] != NULL) {
        return true;
    }
    return complain(
        "a first solution cannot be sharded, but each start that its --progress shows can; "
        "run 'nqueens %s%s --from %s --any --shard %s'",
        command->operand_count > 0 ? command->operands[0] : "N",
        given[OPT_ONE_BASED] != NULL ? " -1" : "",
        given[OPT_FROM] != NULL ? given[OPT_FROM] : "START", given[OPT_SHARD]);
}

static bool checkpoint_fits(const Command *command) {
    const nq_options *const options = &command->options;
    if (options->checkpoint == NULL) {
        return true;
    }
    if (command->mode == MODE_LIST && options->limit != 1) {
        return complain(
            "--checkpoint keeps a listing only up to its first solution; use --limit 1");
    }
    if (command->mode == MODE_COUNT && options->limit != 0) {
        return refuse_pair(OPT_CHECKPOINT, OPT_LIMIT);
    }
    return *options->checkpoint != '\0' ||
           complain("--checkpoint has an empty name; give it a file");
}

static bool proof_fits(const Command *command) {
    const char *const path = command->given[OPT_PROOF];
    if (path == NULL) {
        return true;
    }
    if (command->mode == MODE_LIST && command->options.limit != 1) {
        return complain("--proof is for one solution; use --limit 1");
    }
    const OptionId inputs[] = {OPT_PUZZLE, OPT_CHECKPOINT};
    for (size_t i = 0; i < 2 && strcmp(path, "-") != 0; ++i) {
        if (command->given[inputs[i]] != NULL && strcmp(path, command->given[inputs[i]]) == 0) {
            return complain("--proof would overwrite the file of --%s; give it another",
                            OPTIONS[inputs[i]].name);
        }
    }
    return true;
}

bool parse_command(Command *command) {
    nq_options *const options = &command->options;
    uint64_t threads = 0;
    uint64_t delay = DEFAULT_DELAY;
    options->message = print_message;
    options->seed = console_entropy();
    options->one_based = command->given[OPT_ONE_BASED] != NULL;
    options->engine = command->given[OPT_ENGINE];
    options->checkpoint = command->given[OPT_CHECKPOINT];
    options->pick = command->given[OPT_UNIQUE] != NULL    ? NQ_UNIQUE
                    : command->given[OPT_ANY] != NULL     ? NQ_ANY
                    : command->given[OPT_RANDOM] != NULL  ? NQ_RANDOM
                    : command->given[OPT_UNIFORM] != NULL ? NQ_UNIFORM
                                                          : NQ_ALL;
    const bool ok = parse_range(command) && shard_fits(command) && settle_mode(command) &&
                    parse_operands(command) && parse_format(command) &&
                    parse_number(command, OPT_LIMIT, 1, UINT64_MAX, &options->limit) &&
                    parse_number(command, OPT_SKIP, 0, UINT64_MAX, &options->skip) &&
                    parse_within(command) &&
                    parse_number(command, OPT_SEED, 0, UINT64_MAX, &options->seed) &&
                    parse_number(command, OPT_THREADS, 1, NQ_MAX_THREADS, &threads) &&
                    parse_number(command, OPT_DELAY, 0, LONGEST_DELAY, &delay) &&
                    parse_engine(command) && parse_shard(command) && range_fits(command) &&
                    checkpoint_fits(command) && proof_fits(command);
    options->threads = (uint32_t)threads;
    command->delay = (uint32_t)delay;
    return ok;
}
