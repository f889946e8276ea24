/* Runs the command lines of a table, or of the README, through the shell:
 *
 *     $ command
 *     its standard output, exactly
 *     ! part of its standard error, which must otherwise be empty
 *     ? its exit status, if that is not 0
 *
 * A blank line or a code fence ends a case. `nqueens` comes from PATH. */
#include "support.h"

#include <sys/wait.h>

static const char *table_path;

typedef struct {
    const char *command;
    Text output;
    const char *message;
    int status;
} Case;

static bool passes(const Case *c) {
    save("case.sh", c->command, strlen(c->command));
    const int result =
        system("sh case.sh </dev/null >case.out 2>case.err"); /* NOLINT(cert-env33-c) */
    const Text output = load("case.out");
    const Text errors = load("case.err");
    const char *const newline = strchr(errors.bytes, '\n');
    const bool one_line = c->status != 2 || strncmp(errors.bytes, "nqueens: ", 9) != 0 ||
                          newline == errors.bytes + errors.size - 1;
    const bool ok =
        WIFEXITED(result) && WEXITSTATUS(result) == c->status &&
        strcmp(output.bytes, c->output.bytes) == 0 && one_line &&
        (c->message != NULL ? strstr(errors.bytes, c->message) != NULL : errors.size == 0);
    if (!ok) {
        print_error("$ %s\n%.400s! %.400s\n? %d\n\n", c->command, output.bytes, errors.bytes,
                    WEXITSTATUS(result));
    }
    free(output.bytes);
    free(errors.bytes);
    return ok;
}

static void every_case_holds(void **state) {
    (void)state;
    const Text table = load(table_path);
    Case c = {0};
    size_t cases = 0;
    size_t failures = 0;
    for (char *line = table.bytes, *end = line; end != NULL; line = end != NULL ? end + 1 : NULL) {
        end = strchr(line, '\n');
        line[strcspn(line, "\n")] = '\0';
        const bool starts = strncmp(line, "$ ", 2) == 0;
        if (c.command != NULL && (starts || *line == '\0' || strncmp(line, "```", 3) == 0)) {
            failures += !passes(&c);
            ++cases;
            free(c.output.bytes);
            c = (Case){0};
        }
        if (starts) {
            c.command = line + 2;
            assert_true(write_memory(&c.output, "", 0));
        } else if (c.command != NULL && strncmp(line, "! ", 2) == 0) {
            c.message = line + 2;
        } else if (c.command != NULL && strncmp(line, "? ", 2) == 0) {
            c.status = (int)strtol(line + 2, NULL, 10);
        } else if (c.command != NULL) {
            assert_true(write_memory(&c.output, line, strlen(line)) &&
                        write_memory(&c.output, "\n", 1));
        }
    }
    print_message("%u command lines\n", (unsigned)cases);
    assert_true(cases > 0 && c.command == NULL);
    assert_int_equal(failures, 0);
    free(table.bytes);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_case_holds)};
    table_path = argv[argc - 1];
    return cmocka_run_group_tests(tests, NULL, NULL);
}
