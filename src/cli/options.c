#include "cli/options.h"

#include "nqueens.h"

enum {
    PRINTING = MODE_LIST | MODE_ANY | MODE_RANDOM,
    STEPPING = MODE_TRACE | MODE_WATCH,
    CHECKING = MODE_CHECK | MODE_CHECK_ALL,
    ON_A_BOARD = MODE_COUNT | PRINTING | STEPPING | CHECKING,
    ALWAYS = ON_A_BOARD | MODE_MERGE,
};

/* clang-format off */
const Option OPTIONS[OPTION_COUNT] = {
    [OPT_UNIQUE] = {"unique", NULL, "one of each class under rotation and reflection",
        "Which solutions (all of them by default)", MODE_COUNT | MODE_LIST | CHECKING, 'u'},
    [OPT_LIMIT] = {"limit", "K", "the first K",
        NULL, MODE_COUNT | MODE_LIST | MODE_RANDOM | STEPPING, 'l'},
    [OPT_ANY] = {"any", NULL, "one, by the quickest way; N up to 100,000,000",
        NULL, MODE_ANY, 0},
    [OPT_RANDOM] = {"random", NULL, "one at random, or K with --limit; not uniform",
        NULL, MODE_RANDOM, 0},
    [OPT_SEED] = {"seed", "S", "make --random repeatable",
        NULL, MODE_RANDOM, 0},

    [OPT_FROM] = {"from", "C,C,...", "the columns of queens already in the first rows",
        "On which board (SQUARE is ROW,COLUMN from 0, or a chess name such as b4)", ON_A_BOARD, 0},
    [OPT_QUEEN] = {"queen", "SQUARE", "a queen already placed; repeatable",
        NULL, ON_A_BOARD, 'q'},
    [OPT_BLOCK] = {"block", "SQUARE", "a square that takes no queen; repeatable",
        NULL, ON_A_BOARD, 0},
    [OPT_PUZZLE] = {"puzzle", "FILE", "a grid, FEN or CSPLib file, or -; N may be left out",
        NULL, ON_A_BOARD, 'p'},

    [OPT_COUNT] = {"count", NULL, "the count, even with --limit",
        "What to print (the count; with --limit, --any or --random, tuples)", MODE_COUNT, 'c'},
    [OPT_TUPLES] = {"tuples", NULL, "a column for each row, as (1, 3, 0, 2)",
        NULL, PRINTING, 't'},
    [OPT_BOARDS] = {"boards", NULL, "each tuple with its board",
        NULL, PRINTING | MODE_TRACE, 'b'},
    [OPT_FORMAT] = {"format", "NAME", "tuple board plain csv json chess fen unicode svg",
        NULL, PRINTING | MODE_TRACE, 'f'},
    [OPT_ONE_BASED] = {"one-based", NULL, "count rows and columns from 1, in options too",
        NULL, ALWAYS, '1'},
    [OPT_TRACE] = {"trace", NULL, "the recursive search, a line a step",
        NULL, MODE_TRACE, 0},
    [OPT_WATCH] = {"watch", NULL, "the same steps on a board redrawn in place",
        NULL, MODE_WATCH, 0},
    [OPT_DELAY] = {"delay", "MS", "milliseconds a step for --watch (default 150)",
        NULL, MODE_WATCH, 0},

    [OPT_CHECK] = {"check", NULL, "test the solutions in each FILE, or standard input",
        "Checking", MODE_CHECK, 0},
    [OPT_CHECK_ALL] = {"check-all", NULL, "also that each solution for N is there exactly once",
        NULL, MODE_CHECK_ALL, 0},

    [OPT_THREADS] = {"threads", "T", "default: the processors that this process may use",
        "Running", ALWAYS, 'j'},
    [OPT_PROGRESS] = {"progress", NULL, "show progress even off a terminal",
        NULL, ALWAYS, 0},
    [OPT_NO_PROGRESS] = {"no-progress", NULL, "never show progress",
        NULL, ALWAYS, 0},
    [OPT_ENGINE] = {"engine", "NAME", "count with auto, backtrack, or a kernel of --version",
        NULL, MODE_COUNT, 0},
    [OPT_CHECKPOINT] = {"checkpoint", "FILE", "keep a count in FILE; the same command resumes it",
        NULL, MODE_COUNT, 0},
    [OPT_SHARD] = {"shard", "I/K", "count part I of K, and print a result record",
        NULL, MODE_COUNT, 0},
    [OPT_MERGE] = {"merge", NULL, "add up the records in each FILE, or standard input",
        NULL, MODE_MERGE, 0},
    [OPT_HELP] = {"help", NULL, "this help",
        NULL, ALWAYS, 'h'},
    [OPT_VERSION] = {"version", NULL, "the version, and the kernels that can run here",
        NULL, ALWAYS, 'V'},
};
/* clang-format on */

const char *const FORMAT_NAMES[FORMAT_COUNT] = {
    [NQ_FORMAT_TUPLE] = "tuple", [NQ_FORMAT_BOARD] = "board",     [NQ_FORMAT_PLAIN] = "plain",
    [NQ_FORMAT_CSV] = "csv",     [NQ_FORMAT_JSON] = "json",       [NQ_FORMAT_CHESS] = "chess",
    [NQ_FORMAT_FEN] = "fen",     [NQ_FORMAT_UNICODE] = "unicode", [NQ_FORMAT_SVG] = "svg",
};
