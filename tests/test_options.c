/* The help, the manual page and the completions must name every option of the option table. */
#include "cli/options.h"
#include "support.h"

#include <ctype.h>

static char **paths;

static bool mentions(const char *text, const char *before, const char *name) {
    char word[64];
    assert_in_range(snprintf(word, sizeof word, "%s%s", before, name), 1, sizeof word - 1);
    for (const char *at = strstr(text, word); at != NULL; at = strstr(at + 1, word)) {
        const char after = at[strlen(word)];
        if (!isalnum((unsigned char)after) && after != '-') {
            return true;
        }
    }
    return false;
}

static void check_file(const char *path, const char *before_name, const char *before_letter) {
    const Text text = load(path);
    for (const Option *option = OPTIONS; option != OPTIONS + OPTION_COUNT; ++option) {
        const char letter[] = {option->letter, '\0'};
        if (!mentions(text.bytes, before_name, option->name) ||
            (option->letter != 0 && !mentions(text.bytes, before_letter, letter))) {
            fail_msg("%s lacks --%s or its letter", path, option->name);
        }
    }
    for (size_t i = 0; i < FORMAT_COUNT; ++i) {
        if (FORMAT_NAMES[i] != NULL && !mentions(text.bytes, "", FORMAT_NAMES[i])) {
            fail_msg("%s lacks the format %s", path, FORMAT_NAMES[i]);
        }
    }
    free(text.bytes);
}

static void every_option_is_everywhere(void **state) {
    (void)state;
    assert_int_equal(system("nqueens --help > help.txt"), 0); /* NOLINT(cert-env33-c) */
    check_file("help.txt", " --", "\n  -");
    check_file(paths[0], "Fl -", ".It Fl ");
    check_file(paths[1], " --", " -");
    check_file(paths[2], "--", "{-");
    check_file(paths[3], " -l ", " -s ");
}

/* The arguments are the manual page, and the completions for bash, zsh and fish. */
int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_option_is_everywhere)};
    paths = argv + 1;
    return argc == 5 ? cmocka_run_group_tests(tests, NULL, NULL) : 2;
}
