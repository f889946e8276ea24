#include "cli/options.h"

#include "nqueens.h"

enum {
    PRINTING = MODE_LIST | MODE_ANY | MODE_RANDOM | MODE_UNIFORM,
    STEPPING = MODE_TRACE | MODE_STATS | MODE_WATCH,
    CHECKING = MODE_CHECK | MODE_CHECK_ALL,
    ON_A_BOARD =
        MODE_COUNT | MODE_FREQUENCIES | MODE_ESTIMATE | MODE_SHOW | PRINTING | STEPPING | CHECKING,
    ALWAYS = ON_A_BOARD | MODE_GENERATE | MODE_MERGE,
};

#define DATA (WITH(NQ_FORMAT_CSV) | WITH(NQ_FORMAT_JSON))
#define PICTURES                                                                                   \
    (WITH(NQ_FORMAT_PLAIN) | WITH(NQ_FORMAT_FEN) | WITH(NQ_FORMAT_UNICODE) | WITH(NQ_FORMAT_SVG) | \
     WITH(NQ_FORMAT_GRID))
#define PICKS (WITH(OPT_UNIQUE) | WITH(OPT_LIMIT))
#define BOARD_OPTIONS (WITH(OPT_FROM) | WITH(OPT_QUEEN) | WITH(OPT_BLOCK) | WITH(OPT_PUZZLE))

/* clang-format off */
const Option OPTIONS[OPTION_COUNT] = {
    [OPT_UNIQUE] = {"unique", NULL, "one of each class under rotation and reflection",
        .modes = MODE_COUNT | MODE_LIST | CHECKING, .letter = 'u', .excludes = BOARD_OPTIONS,
        .heading = "Which solutions (all of them by default)"},
    [OPT_LIMIT] = {"limit", "K", "the first K",
        .modes = MODE_COUNT | MODE_LIST | MODE_RANDOM | MODE_UNIFORM | STEPPING, .sets = MODE_LIST,
        .rank = 1, .letter = 'l'},
    [OPT_SKIP] = {"skip", "K", "leave out the first K; past N = 28 it visits each",
        .modes = MODE_LIST, .sets = MODE_LIST, .rank = 1, .excludes = WITH(OPT_UNIQUE)},
    [OPT_ANY] = {"any", NULL, "one, by the quickest way; N up to 100,000,000",
        .modes = MODE_ANY, .sets = MODE_ANY, .rank = 6},
    [OPT_RANDOM] = {"random", NULL, "one at random, or K with --limit; uniform if cheap",
        .modes = MODE_RANDOM, .sets = MODE_RANDOM, .rank = 7},
    [OPT_UNIFORM] = {"uniform", NULL, "as --random, but exactly uniform; it costs a count",
        .modes = MODE_UNIFORM, .sets = MODE_UNIFORM, .rank = 7},
    [OPT_SEED] = {"seed", "S", "make what is random repeatable",
        .modes = MODE_RANDOM | MODE_UNIFORM | MODE_ESTIMATE | MODE_GENERATE, .serves = "random"},

    [OPT_FROM] = {"from", "C,C,...", "the columns of queens already in the first rows",
        .modes = ON_A_BOARD, .single = true,
        .heading = "On which board (SQUARE is ROW,COLUMN from 0, or a chess name such as b4)"},
    [OPT_QUEEN] = {"queen", "SQUARE", "a queen already placed; repeatable",
        .modes = ON_A_BOARD, .letter = 'q'},
    [OPT_BLOCK] = {"block", "SQUARE", "a square that takes no queen; repeatable",
        .modes = ON_A_BOARD},
    [OPT_PUZZLE] = {"puzzle", "FILE", "a grid, FEN or CSPLib file, or a FEN; N is optional",
        .modes = ON_A_BOARD, .letter = 'p', .single = true},

    [OPT_COUNT] = {"count", NULL, "the count, even with --limit; or -f csv, json",
        .modes = MODE_COUNT, .sets = MODE_COUNT, .rank = 5, .letter = 'c', .formats = DATA,
        .heading = "What to print (the count; tuples, if only some are asked for)"},
    [OPT_TUPLES] = {"tuples", NULL, "a column for each row, as (1, 3, 0, 2)",
        .modes = PRINTING | MODE_MERGE, .sets = MODE_LIST, .rank = 4, .letter = 't',
        .excludes = WITH(OPT_BOARDS)},
    [OPT_BOARDS] = {"boards", NULL, "each tuple with its board",
        .modes = PRINTING | MODE_TRACE | MODE_MERGE, .sets = MODE_LIST, .rank = 3, .letter = 'b'},
    [OPT_FORMAT] = {"format", "NAME", "tuple board plain csv json chess fen unicode svg grid",
        .modes = ALWAYS & ~MODE_WATCH, .sets = MODE_LIST, .rank = 2,
        .letter = 'f', .single = true},
    [OPT_ONE_BASED] = {"one-based", NULL, "count rows and columns from 1, in options too",
        .modes = ALWAYS, .letter = '1'},
    [OPT_PROOF] = {"proof", "FILE", "with --limit 1 or --any, a proof for nqueens-verify",
        .modes = MODE_LIST | MODE_ANY, .single = true, .serves = "limit 1 or --any",
        .excludes = WITH(OPT_UNIQUE) | WITH(OPT_SKIP) | WITH(OPT_SHARD)},
    [OPT_FREQUENCIES] = {"frequencies", NULL, "solutions through each square; or -f csv, json, svg",
        .modes = MODE_FREQUENCIES, .sets = MODE_FREQUENCIES, .rank = 7,
        .formats = WITH(NQ_FORMAT_PLAIN) | DATA | WITH(NQ_FORMAT_SVG)},
    [OPT_ESTIMATE] = {"estimate", NULL, "the count and its standard error; N up to 1,000",
        .modes = MODE_ESTIMATE, .sets = MODE_ESTIMATE, .rank = 7, .formats = WITH(NQ_FORMAT_JSON)},
    [OPT_WITHIN] = {"within", "PERCENT", "the error at which --estimate stops (default 1)",
        .modes = MODE_ESTIMATE, .serves = "estimate"},
    [OPT_SHOW] = {"show", NULL, "the board unsolved: a grid, or -f fen, unicode, svg",
        .modes = MODE_SHOW, .sets = MODE_SHOW, .rank = 7, .formats = PICTURES},
    [OPT_GENERATE] = {"generate", NULL, "likewise, a new puzzle with one solution; N <= 32",
        .modes = MODE_GENERATE, .sets = MODE_GENERATE, .rank = 7, .formats = PICTURES},
    [OPT_TRACE] = {"trace", NULL, "the recursive search, a line a step",
        .modes = MODE_TRACE, .sets = MODE_TRACE, .rank = 8, .formats = WITH(NQ_FORMAT_BOARD)},
    [OPT_STATS] = {"stats", NULL, "its squares tried and queens placed, for each row",
        .modes = MODE_STATS, .sets = MODE_STATS, .rank = 8, .formats = WITH(NQ_FORMAT_JSON)},
    [OPT_WATCH] = {"watch", NULL, "its steps on a board redrawn in place",
        .modes = MODE_WATCH, .sets = MODE_WATCH, .rank = 9},
    [OPT_DELAY] = {"delay", "MS", "milliseconds a step for --watch (default 150)",
        .modes = MODE_WATCH, .serves = "watch"},

    [OPT_CHECK] = {"check", NULL, "test the solutions in each FILE, or standard input",
        .modes = MODE_CHECK, .sets = MODE_CHECK, .rank = 10, .formats = WITH(NQ_FORMAT_JSON),
        .heading = "Checking (with -f json, a line for each file)"},
    [OPT_CHECK_ALL] = {"check-all", NULL, "also that each solution for N is there exactly once",
        .modes = MODE_CHECK_ALL, .sets = MODE_CHECK_ALL, .rank = 11,
        .formats = WITH(NQ_FORMAT_JSON)},

    [OPT_THREADS] = {"threads", "T", "default: the processors that this process may use",
        .modes = ALWAYS, .letter = 'j', .heading = "Running"},
    [OPT_PROGRESS] = {"progress", NULL, "show progress even off a terminal",
        .modes = ALWAYS},
    [OPT_NO_PROGRESS] = {"no-progress", NULL, "never show progress",
        .modes = ALWAYS},
    [OPT_ENGINE] = {"engine", "NAME", "auto, backtrack, or a kernel of --version",
        .modes = MODE_COUNT | MODE_LIST | MODE_ANY | MODE_FREQUENCIES | MODE_UNIFORM},
    [OPT_CHECKPOINT] = {"checkpoint", "FILE", "keep a count, --any or --limit 1 in FILE, to resume",
        .modes = MODE_COUNT | MODE_LIST | MODE_ANY, .single = true,
        .excludes = WITH(OPT_UNIQUE) | WITH(OPT_SKIP)},
    [OPT_SHARD] = {"shard", "I/K", "part I of K of a count or --any, as a result record",
        .modes = MODE_COUNT | MODE_ANY, .single = true,
        .excludes = PICKS | WITH(OPT_FORMAT) | WITH(OPT_TUPLES) | WITH(OPT_BOARDS)},
    [OPT_MERGE] = {"merge", NULL, "combine the records in each FILE, or standard input",
        .modes = MODE_MERGE, .sets = MODE_MERGE, .rank = 12},
    [OPT_HELP] = {"help", NULL, "this help",
        .modes = ALWAYS, .letter = 'h'},
    [OPT_VERSION] = {"version", NULL, "the version, and the kernels that can run here",
        .modes = ALWAYS, .letter = 'V'},
};
/* clang-format on */

const char *const FORMAT_NAMES[FORMAT_COUNT] = {
    [NQ_FORMAT_TUPLE] = "tuple", [NQ_FORMAT_BOARD] = "board",     [NQ_FORMAT_PLAIN] = "plain",
    [NQ_FORMAT_CSV] = "csv",     [NQ_FORMAT_JSON] = "json",       [NQ_FORMAT_CHESS] = "chess",
    [NQ_FORMAT_FEN] = "fen",     [NQ_FORMAT_UNICODE] = "unicode", [NQ_FORMAT_SVG] = "svg",
    [NQ_FORMAT_GRID] = "grid",
};

const OptionSet RANGE_OPTIONS =
    WITH(OPT_UNIQUE) | WITH(OPT_COUNT) | WITH(OPT_FORMAT) | WITH(OPT_ONE_BASED) |
    WITH(OPT_THREADS) | WITH(OPT_PROGRESS) | WITH(OPT_NO_PROGRESS) | WITH(OPT_ENGINE) |
    WITH(OPT_CHECK) | WITH(OPT_CHECK_ALL) | WITH(OPT_LIMIT) | WITH(OPT_ANY) | WITH(OPT_TUPLES);
