#include "cli/command.h"

static const char EXAMPLES[] =
    "Count, list, complete and check solutions of the N-queens problem.\n"
    "\n"
    "  nqueens 8                    count the solutions\n"
    "  nqueens 4-12                 a table of counts\n"
    "  nqueens 8 --boards           show the solutions\n"
    "  nqueens 8 -q b4 -q d5 -t     finish a board that has two queens\n"
    "  nqueens 4 --trace            follow the backtracking step by step\n"
    "  nqueens 1000000 --any        one solution of a huge board\n"
    "  ./mine | nqueens --check     test your own program's solutions\n"
    "\n"
    "Usage: nqueens N [OPTION...]\n"
    "       nqueens [N] --check|--check-all|--merge [FILE...]\n";

ExitStatus run_usage(void) {
    (void)fprintf(stderr, "%s\nRun 'nqueens --help' for the options.\n", EXAMPLES);
    return EXIT_TROUBLE;
}

ExitStatus run_help(void) {
    print("%s", EXAMPLES);
    for (const Option *option = OPTIONS; option != OPTIONS + OPTION_COUNT; ++option) {
        char names[32];
        (void)snprintf(names, sizeof names, "--%s %s", option->name,
                       option->value != NULL ? option->value : "");
        if (option->heading != NULL) {
            print("\n%s:\n", option->heading);
        }
        print(option->letter != 0 ? "  -%c," : "    %c",
              option->letter != 0 ? option->letter : ' ');
        print(" %-19s%s\n", names, option->help);
    }
    print("\nThe format json is JSON Lines: one value a line.\n");
    print("Exit status: 0 done, 1 the answer is no, 2 trouble. See also 'man nqueens'.\n");
    return EXIT_DONE;
}

ExitStatus run_version(void) {
    print("nqueens %s\nkernels:", nq_version());
    for (size_t i = 0; nq_kernel_name(i) != NULL; ++i) {
        print(" %s", nq_kernel_name(i));
    }
    print("\n");
    return EXIT_DONE;
}
