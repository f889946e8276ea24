/* The option table: each option's names, its help, and what it goes with. */
#ifndef NQ_CLI_OPTIONS_H
#define NQ_CLI_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    MODE_COUNT = 1 << 0,
    MODE_LIST = 1 << 1,
    MODE_ANY = 1 << 2,
    MODE_RANDOM = 1 << 3,
    MODE_TRACE = 1 << 4,
    MODE_WATCH = 1 << 5,
    MODE_CHECK = 1 << 6,
    MODE_CHECK_ALL = 1 << 7,
    MODE_MERGE = 1 << 8,
    MODE_UNIFORM = 1 << 9,
    MODE_FREQUENCIES = 1 << 10,
    MODE_ESTIMATE = 1 << 11,
    MODE_STATS = 1 << 12,
    MODE_SHOW = 1 << 13,
    MODE_GENERATE = 1 << 14,
} Mode;

enum {
    THREADED_MODES =
        MODE_COUNT | MODE_LIST | MODE_ANY | MODE_UNIFORM | MODE_FREQUENCIES | MODE_ESTIMATE
};

/* In the order of the help. */
typedef enum {
    OPT_UNIQUE,
    OPT_LIMIT,
    OPT_SKIP,
    OPT_ANY,
    OPT_RANDOM,
    OPT_UNIFORM,
    OPT_SEED,
    OPT_FROM,
    OPT_QUEEN,
    OPT_BLOCK,
    OPT_PUZZLE,
    OPT_COUNT,
    OPT_TUPLES,
    OPT_BOARDS,
    OPT_FORMAT,
    OPT_ONE_BASED,
    OPT_PROOF,
    OPT_FREQUENCIES,
    OPT_ESTIMATE,
    OPT_WITHIN,
    OPT_SHOW,
    OPT_GENERATE,
    OPT_TRACE,
    OPT_STATS,
    OPT_WATCH,
    OPT_DELAY,
    OPT_CHECK,
    OPT_CHECK_ALL,
    OPT_THREADS,
    OPT_PROGRESS,
    OPT_NO_PROGRESS,
    OPT_ENGINE,
    OPT_CHECKPOINT,
    OPT_SHARD,
    OPT_MERGE,
    OPT_HELP,
    OPT_VERSION,
    OPTION_COUNT
} OptionId;

/* A set of options. */
typedef uint64_t OptionSet;
#define WITH(id) ((OptionSet)1 << (id))

typedef struct {
    const char *name;
    const char *value; /* what the help calls it, or NULL if it takes none */
    const char *help;
    uint32_t modes;      /* the Modes that take it */
    Mode sets;           /* the mode that it asks for, or 0 */
    uint64_t formats;    /* if its mode takes only some: WITH() each of them */
    OptionSet excludes;  /* within those modes */
    const char *heading; /* on the first option of each group */
    const char *serves;  /* if a plain count does not take it: the option to add */
    uint8_t rank;        /* of those that ask for a mode, the highest wins */
    char letter;         /* or 0 */
    bool single;         /* two different values are an error; otherwise the last one wins */
} Option;

extern const Option OPTIONS[OPTION_COUNT];

/* Those that go with a range of sizes. */
extern const OptionSet RANGE_OPTIONS;

enum { FORMAT_COUNT = 11 };

/* By nq_format; NULL for one that has no name of its own. */
extern const char *const FORMAT_NAMES[FORMAT_COUNT];

#endif
