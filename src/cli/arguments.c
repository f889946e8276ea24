/* The syntax of the command line: --name value, --name=value, -abc, and operands anywhere. */
#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char **next;
    char **end;
} Arguments;

static bool store(Command *command, OptionId id, const char *value) {
    const char *const before = command->given[id];
    if (OPTIONS[id].single && before != NULL && strcmp(before, value) != 0) {
        return complain("--%s %s and --%s %s do not go together; give one", OPTIONS[id].name,
                        before, OPTIONS[id].name, value);
    }
    if (id == OPT_QUEEN || id == OPT_BLOCK) {
        command->marks[command->mark_count++] = (Mark){id, value};
    }
    if (id == OPT_PROGRESS || id == OPT_NO_PROGRESS) { /* the later one wins */
        command->given[OPT_PROGRESS] = NULL;
        command->given[OPT_NO_PROGRESS] = NULL;
    }
    command->given[id] = value;
    return true;
}

/* `attached` is the value that came in the same argument, or NULL. */
static bool take_option(Command *command, OptionId id, const char *attached, Arguments *arguments) {
    const Option *const option = &OPTIONS[id];
    if (option->value == NULL) {
        return attached == NULL
                   ? store(command, id, "")
                   : complain("--%s takes no value; leave out =%s", option->name, attached);
    }
    if (attached == NULL && arguments->next == arguments->end) {
        return complain("--%s needs a value; write --%s %s", option->name, option->name,
                        option->value);
    }
    return store(command, id, attached != NULL ? attached : *arguments->next++);
}

static bool take_long(Command *command, const char *argument, Arguments *arguments) {
    const char *const name = argument + 2;
    const size_t length = strcspn(name, "=");
    const char *similar = NULL;
    for (OptionId id = 0; id < OPTION_COUNT; ++id) {
        if (length > 0 && strncmp(OPTIONS[id].name, name, length) == 0) {
            if (OPTIONS[id].name[length] == '\0') {
                return take_option(command, id, name[length] == '=' ? name + length + 1 : NULL,
                                   arguments);
            }
            similar = similar != NULL ? similar : OPTIONS[id].name;
        }
    }
    return complain("unknown option '%s'; try --%s", argument, similar != NULL ? similar : "help");
}

static bool take_letters(Command *command, const char *argument, Arguments *arguments) {
    for (const char *letter = argument + 1; *letter != '\0'; ++letter) {
        OptionId id = 0;
        while (id < OPTION_COUNT && OPTIONS[id].letter != *letter) {
            ++id;
        }
        if (id == OPTION_COUNT) {
            const bool number = argument[1 + strspn(argument + 1, "0123456789")] == '\0';
            return complain(number ? "N cannot be '%s'; give a whole number from 1, such as 8"
                                   : "unknown option '%s'; try --help",
                            argument);
        }
        if (OPTIONS[id].value != NULL) {
            return take_option(command, id, letter[1] != '\0' ? letter + 1 : NULL, arguments);
        }
        store(command, id, argument);
    }
    return true;
}

bool read_arguments(Command *command, int count, char **arguments) {
    *command = (Command){.marks = calloc((size_t)count, sizeof *command->marks),
                         .operands = calloc((size_t)count, sizeof *command->operands),
                         .options = NQ_OPTIONS_INIT};
    if (command->marks == NULL || command->operands == NULL) {
        return report_failure(NQ_NO_MEMORY);
    }
    Arguments left = {arguments + 1, arguments + count};
    bool options_end = false;
    bool ok = true;
    while (ok && left.next != left.end && command->given[OPT_HELP] == NULL &&
           command->given[OPT_VERSION] == NULL) {
        const char *const argument = *left.next++;
        if (options_end || argument[0] != '-' || argument[1] == '\0') {
            command->operands[command->operand_count++] = argument;
        } else if (strcmp(argument, "--") == 0) {
            options_end = true;
        } else {
            ok = argument[1] == '-' ? take_long(command, argument, &left)
                                    : take_letters(command, argument, &left);
        }
    }
    return ok;
}

void free_command(Command *command) {
    free(command->marks);
    free((void *)command->operands);
}
