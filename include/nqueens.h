/* nqueens: count, list, complete and check solutions of the N-queens problem.
 *
 * A solution is a column for each row, top row first, counted from 0.
 *
 * The library never prints, exits or keeps mutable globals. Any calls may run at once on several
 * threads, and may share a board that none of them changes. Every callback runs on the thread that
 * made the call, and the pointers that it is given last until it returns. No call needs more than
 * 64 kB of that thread's stack, besides what its callbacks take. A result is written only with
 * NQ_OK. No pointer may be NULL unless its comment says so. */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(NQ_BUILDING_SHARED)
#define NQ_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(NQ_BUILDING_SHARED)
#define NQ_API __attribute__((visibility("default")))
#else
#define NQ_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define NQ_VERSION "1.4.0"

#define NQ_MAX_SIZE 100000000     /* of any board */
#define NQ_MAX_COUNT_SIZE 28      /* to count by colour: the next count passes 64 bits */
#define NQ_MAX_TABLE_SIZE 1000    /* for frequencies and estimates */
#define NQ_MAX_OPEN_ROWS 128      /* rows without a queen, for an exact search */
#define NQ_MAX_CHESS_SIZE 26      /* for chess names */
#define NQ_MAX_PICTURE_SIZE 10000 /* for formats that draw the board */
#define NQ_MAX_SVG_BOARDS 1000
#define NQ_MAX_THREADS 4096
#define NQ_NO_QUEEN UINT32_MAX /* in a state, the column of a row that is still empty */

/* Later versions may add statuses; treat one that you do not know as a failure. */
typedef enum nq_status {
    NQ_OK = 0,
    NQ_NO_SOLUTION = 1,  /* proved: there is none, or no further one */
    NQ_STOPPED = 2,      /* a callback returned false */
    NQ_GAVE_UP = 3,      /* local search ended with neither a solution nor a proof */
    NQ_BAD_ARGUMENT = 4, /* a value out of range, or options that do not go together */
    NQ_PAST_LIMIT = 5,
    NQ_NO_MEMORY = 6,
    NQ_BAD_INPUT = 7,      /* text or a checkpoint that is damaged, ambiguous or another job's */
    NQ_IO_ERROR = 8,       /* a source, a sink or a checkpoint file failed */
    NQ_KERNEL_FAULT = 9,   /* a kernel failed the check before a long count; choose another */
    NQ_INTERNAL_FAULT = 10 /* two stages of the library disagreed, so it gives no answer */
} nq_status;

/* These three return static strings. */
NQ_API const char *nq_status_text(nq_status status);
NQ_API const char *nq_version(void);
/* The counting kernels that this processor can run, fastest first; NULL past the last. */
NQ_API const char *nq_kernel_name(size_t index);

/* ---- Boards ---- */

/* A board size, with any queens already placed and any squares that take none. */
typedef struct nq_board nq_board;

typedef enum nq_content { NQ_FREE = 0, NQ_QUEEN = 1, NQ_BLOCKED = 2 } nq_content;

/* How messages name a square: "4,1", "5,2" or "b4". A board uses that of its last queen. */
typedef enum nq_notation { NQ_FROM_0 = 0, NQ_FROM_1 = 1, NQ_CHESS = 2 } nq_notation;

/* An empty board, 1 <= n <= NQ_MAX_SIZE. Memory grows with what is added, not with n. */
NQ_API nq_status nq_board_new(uint32_t n, nq_board **board);
NQ_API void nq_board_free(nq_board *board); /* takes NULL too */
NQ_API uint32_t nq_board_size(const nq_board *board);

/* Adds NQ_QUEEN or NQ_BLOCKED; `row` and `column` count from 0 whatever the notation. Queens that
 * attack each other or stand on a blocked square are no error: such a board has no solution. */
NQ_API nq_status nq_board_add(nq_board *board, nq_content content, uint32_t row, uint32_t column,
                              nq_notation notation);

/* NQ_BLOCKED for a square that is off the board, or blocked with or without a queen. */
NQ_API nq_content nq_board_at(const nq_board *board, uint32_t row, uint32_t column);

/* ---- The recursive search: plain, lazy and observable, but not fast ---- */

/* Whether a queen in `column` of row `row` is attacked by those in columns[0] to columns[row - 1]:
 * the same column, or a column distance equal to the row distance. */
NQ_API bool nq_conflict(const uint32_t *columns, uint32_t row, uint32_t column);

typedef enum nq_event {
    NQ_PLACED = 0,
    NQ_SAME_COLUMN = 1,
    NQ_SAME_DIAGONAL = 2,
    NQ_SQUARE_BLOCKED = 3,
    NQ_TAKEN_BACK = 4 /* every other event is a square tried */
} nq_event;

typedef struct nq_step {
    nq_event event;
    uint32_t row;
    uint32_t column;
    uint32_t attacker;       /* for NQ_SAME_COLUMN and NQ_SAME_DIAGONAL: the row of that queen */
    const uint32_t *columns; /* the state after the step, with NQ_NO_QUEEN in its empty rows */
} nq_step;

/* Return false to end the search for good, with NQ_STOPPED. */
typedef bool (*nq_observer)(void *context, const nq_step *step);

typedef struct nq_search nq_search;

/* Starts a search of a board with at most NQ_MAX_OPEN_ROWS rows to fill. It holds one state, and
 * `board` must outlive it unchanged. `observer` may be NULL. */
NQ_API nq_status nq_search_new(const nq_board *board, nq_observer observer, void *context,
                               nq_search **search);

/* Points *columns at the next solution in lexicographic order, which lasts until the next call.
 * After the last one it returns NQ_NO_SOLUTION. */
NQ_API nq_status nq_search_next(nq_search *search, const uint32_t **columns);
NQ_API void nq_search_free(nq_search *search); /* takes NULL too */

/* ---- Options of the calls below ---- */

typedef enum nq_pick {
    NQ_ALL = 0,    /* in lexicographic order, the same for any number of threads */
    NQ_UNIQUE = 1, /* the least of each class under rotation and reflection; empty boards only */
    NQ_ANY = 2,    /* one, by the quickest way; the same one every time within a version */
    NQ_RANDOM = 3, /* `limit` independent ones, or one; uniform only where that is quick */
    NQ_UNIFORM = 4 /* the same, exactly uniform; with the cost and the limits of a count */
} nq_pick;

/* What a note of a check has found. For each size, it names ten repeated and ten missing ones. */
typedef enum nq_finding {
    NQ_NO_FINDING = 0,
    NQ_REPEATED = 1,
    NQ_MISSING = 2,
    NQ_STATED_TOTAL = 3, /* it is neither the number of the text's solutions nor the true count */
    NQ_ONLY_A_COUNT = 4  /* the text has no solution, but a count that is not known to be wrong */
} nq_finding;

/* Words for a person. `status` is NQ_OK for a note, NQ_NO_SOLUTION for an invalid solution that
 * nq_check() read, and otherwise the failure that the call is about to return. */
typedef struct nq_message {
    nq_status status;
    const char *name; /* of the source or file, or NULL */
    uint64_t line;    /* from 1, or 0 */
    const char *text; /* printable ASCII */
    nq_finding finding;
    const char *cause; /* of an invalid solution: static text such as "column"; or NULL */
} nq_message;

/* What a long call knows of its work, besides the share that is done. Each is 0 where it does not
 * apply, or is not known yet. */
typedef struct nq_progress {
    uint64_t units; /* of the count or the search in hand */
    uint64_t units_done;
    double seconds;    /* forecast; the time that is left is this times the share that is left */
    bool may_be_lucky; /* so it may end at any time, and the forecast may be far out */
    double error;      /* of an estimate so far, as in nq_approximation */
    /* For a first solution: the columns of the settled rows, and of the one that is being tried. */
    const uint32_t *start;
} nq_progress;

/* Start from NQ_OPTIONS_INIT or nq_options_init(), or pass NULL for the same defaults. Later
 * versions add fields only at the end, and `size` tells them which ones your program has. */
typedef struct nq_options {
    size_t size;
    nq_pick pick;
    uint32_t threads;   /* 0: one for each processor; fewer if memory lacks, or they cannot start */
    uint64_t limit;     /* stop after this many solutions; 0: none */
    uint64_t seed;      /* for draws and estimates; the same solutions on every platform */
    bool one_based;     /* rows and columns count from 1 in text and messages */
    const char *engine; /* NULL, "auto", "backtrack" (the recursive search), or a kernel */
    /* NULL, or a file that keeps a full count, NQ_ANY, or NQ_ALL with a limit of 1. */
    const char *checkpoint;
    /* NULL, or called many times a second with the share of the work that is done, from 0 to 1.
     * Return false to cancel: the call saves its checkpoint and returns NQ_STOPPED. */
    bool (*progress)(void *context, double done);
    void (*message)(void *context, const nq_message *message); /* or NULL */
    void *context;                                             /* for both */
    /* NQ_ALL leaves out this many solutions first. Up to NQ_MAX_COUNT_SIZE it counts them where
     * that is quicker; on a larger board it visits each one. */
    uint64_t skip;
    /* NULL, or a number that searches and estimates add their work to, for `progress` to show where
     * the share is unknown: roughly, the queens that they have placed. */
    uint64_t *work;
    /* NULL, or where a listing keeps, for `progress`, how many rows it has proved of the solution
     * that it is looking for. */
    uint32_t *settled;
    nq_progress *details; /* NULL, or a zeroed struct that the call keeps up, for `progress` */
} nq_options;

#define NQ_OPTIONS_INIT                                                                            \
    {                                                                                              \
        sizeof(nq_options), NQ_ALL, 0, 0, 0, false, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL,   \
            NULL                                                                                   \
    }

/* The same defaults, for a language without the macro. `size` is that of your struct. It may end in
 * spare bytes, up to 4,096 in all, which must stay 0. */
NQ_API nq_status nq_options_init(nq_options *options, size_t size);

/* The processors that this process may use, within its affinity and its cgroup's quota. */
NQ_API uint32_t nq_default_threads(void);

/* ---- Counting and solving ---- */

/* Counts NQ_ALL or NQ_UNIQUE solutions, up to `limit`. Queens or blocked squares can make it
 * slower than on the empty board; docs/performance.md has times. Past
 * NQ_MAX_COUNT_SIZE a count visits each solution, within NQ_MAX_OPEN_ROWS, and an empty board needs
 * a limit. Like every call that must finish to answer, it returns NQ_PAST_LIMIT if it foresees over
 * a million core-hours. */
NQ_API nq_status nq_count(const nq_board *board, const nq_options *options, uint64_t *count);

typedef struct nq_effort {
    uint64_t tried;  /* squares */
    uint64_t placed; /* queens */
} nq_effort;

/* Counts as nq_count() does with "backtrack", but on the board as it was given, and stores the work
 * of the recursive search in each of its n rows. */
NQ_API nq_status nq_search_stats(const nq_board *board, const nq_options *options, nq_effort *rows,
                                 uint64_t *count);

/* Stores how many solutions have a queen on each square, as n rows of n numbers. It has a count's
 * limits and n <= NQ_MAX_TABLE_SIZE, and costs up to about sixty counts. */
NQ_API nq_status nq_frequencies(const nq_board *board, const nq_options *options,
                                uint64_t *frequencies);

/* A count that may be too large for any integer: mantissa * 10^exponent. */
typedef struct nq_approximation {
    double mantissa; /* from 1 up to 10, or 0 */
    int32_t exponent;
    double error;   /* the standard error, as a share of the count; 0 if it is exact */
    uint64_t count; /* if it is exact */
} nq_approximation;

/* Estimates the count for n <= NQ_MAX_TABLE_SIZE until the error is at most `within`, which is
 * above 0; one above 0.125 counts as that. Half the error costs four times as much. Where counting
 * is quicker, it counts. A seed gives the same result on any number of threads. It returns
 * NQ_GAVE_UP if solutions are too rare to sample, and a count takes over five seconds. */
NQ_API nq_status nq_estimate(const nq_board *board, const nq_options *options, double within,
                             nq_approximation *result);

/* Return false to stop, with NQ_STOPPED. */
typedef bool (*nq_visitor)(void *context, const uint32_t *columns, uint32_t n);

/* Visits the solutions that `pick`, `skip` and `limit` choose, or returns NQ_NO_SOLUTION. NQ_ALL
 * and NQ_UNIQUE need at most NQ_MAX_OPEN_ROWS rows to fill. Past that, NQ_ANY and NQ_RANDOM take
 * time and memory linear in n, and on a board that is not empty they may return NQ_GAVE_UP. */
NQ_API nq_status nq_solve(const nq_board *board, const nq_options *options, nq_visitor visitor,
                          void *context);

/* Makes a new board of placed queens that has exactly one solution, and more if any queen is taken
 * away. It takes the options' seed, and 4 <= n <= 32. */
NQ_API nq_status nq_generate(uint32_t n, const nq_options *options, nq_board **board);

/* ---- Text ---- */

/* `write` takes all `size` bytes and passes them on at once, or returns false. */
typedef struct nq_sink {
    bool (*write)(void *context, const char *bytes, size_t size);
    void *context;
} nq_sink;

/* `read` stores up to `capacity` bytes and their number, 0 at the end, or returns false. */
typedef struct nq_source {
    bool (*read)(void *context, char *bytes, size_t capacity, size_t *size);
    void *context;
    const char *name; /* for messages, or NULL */
} nq_source;

typedef enum nq_format {
    NQ_FORMAT_TUPLE = 0,
    NQ_FORMAT_BOARD = 1, /* n <= 10,000, as for unicode, svg and grid */
    NQ_FORMAT_PLAIN = 2,
    NQ_FORMAT_CSV = 3,
    NQ_FORMAT_JSON = 4,
    NQ_FORMAT_CHESS = 5, /* n <= 26 */
    NQ_FORMAT_FEN = 6,
    NQ_FORMAT_UNICODE = 7,
    NQ_FORMAT_UNICODE_COLOUR = 8, /* with terminal escapes */
    NQ_FORMAT_SVG = 9,            /* at most 1,000 boards */
    NQ_FORMAT_GRID = 10           /* rows of Q and dots */
} nq_format;

/* Writes the solutions that nq_solve() would visit, each within 0.1 s of its turn. NQ_ANY on an
 * empty board streams in constant memory. */
NQ_API nq_status nq_print(const nq_board *board, const nq_options *options, nq_format format,
                          nq_sink sink);

/* For NQ_ANY, or NQ_ALL with a limit of 1, within NQ_MAX_OPEN_ROWS: prints to `answer` as
 * nq_print() does, unless its `write` is NULL. Then it writes to `proof` why that is a solution, or
 * the first, for the program nqueens-verify. With NQ_NO_SOLUTION it has written why there is none.
 * That takes a few times as long as the search on one thread, and can come to gigabytes. */
NQ_API nq_status nq_prove(const nq_board *board, const nq_options *options, nq_sink proof,
                          nq_format format, nq_sink answer);

/* Writes the table of nq_frequencies(): as NQ_FORMAT_PLAIN, CSV, JSON, or SVG for a heat map. */
NQ_API nq_status nq_print_frequencies(const nq_board *board, const nq_options *options,
                                      nq_format format, nq_sink sink);

/* Writes the board itself, for n <= 10,000: as NQ_FORMAT_GRID or PLAIN for a grid that
 * nq_board_read() takes, FEN, UNICODE, UNICODE_COLOUR or SVG. A board that the format cannot show
 * is NQ_BAD_ARGUMENT. */
NQ_API nq_status nq_print_board(const nq_board *board, const nq_options *options, nq_format format,
                                nq_sink sink);

/* Reads a new board from a grid, a FEN position or a CSPLib parameter file of at most 128 MB. */
NQ_API nq_status nq_board_read(nq_source source, const nq_options *options, nq_board **board);

typedef struct nq_verdict {
    uint64_t valid; /* repeats included */
    uint64_t invalid;
    uint64_t repeated; /* these two are 0 after nq_check() */
    uint64_t missing;
} nq_verdict;

/* Judges each solution in `source`, in linear time and with memory for one. With `board` NULL, the
 * first valid solution sets the size. With NQ_UNIQUE, each must be the least of its class. */
NQ_API nq_status nq_check(const nq_board *board, nq_source source, const nq_options *options,
                          nq_verdict *verdict);

/* As nq_check(), and compares with all the solutions of `board`, which is not NULL and may have
 * 100,000,000. With NQ_UNIQUE, any one member stands for its class. */
NQ_API nq_status nq_check_all(const nq_board *board, nq_source source, const nq_options *options,
                              nq_verdict *verdict);

/* As nq_check(), or with `all` nq_check_all(), for the empty boards of a range of sizes. */
NQ_API nq_status nq_check_sizes(uint32_t least, uint32_t most, bool all, nq_source source,
                                const nq_options *options, nq_verdict *verdict);

/* ---- One count or search on many machines ---- */

/* Counts part `part` of `parts`, from 1, or with NQ_ANY looks there for a solution, and writes its
 * one-line record. What a part holds depends on the board and these two numbers alone; but for a
 * search, or with n > NQ_MAX_COUNT_SIZE, on the version too. */
NQ_API nq_status nq_count_board_shard(const nq_board *board, uint32_t part, uint32_t parts,
                                      const nq_options *options, nq_sink sink);

/* The same for the empty board of size n. */
NQ_API nq_status nq_count_shard(uint32_t n, uint32_t part, uint32_t parts,
                                const nq_options *options, nq_sink sink);

/* Adds up the records in `sources`, which it reads in turn. Unless they are all the parts of one
 * count, of size n if that is not 0, it returns NQ_BAD_INPUT. */
NQ_API nq_status nq_merge(uint32_t n, const nq_source *sources, size_t source_count,
                          const nq_options *options, uint64_t *total);

/* The same, and it also stores the records' size in *n. */
NQ_API nq_status nq_merge_sized(uint32_t *n, const nq_source *sources, size_t source_count,
                                const nq_options *options, uint64_t *total);

typedef struct nq_merged {
    uint32_t n;
    bool is_search;     /* the records are of NQ_ANY */
    uint64_t total;     /* of a search, 1 if it has a solution */
    nq_board *solution; /* NULL, or a new board with all the queens of that */
} nq_merged;

/* As nq_merge(), but it also takes the records of a search. One that has a solution is enough: the
 * solution is checked, and its source is read no further. */
NQ_API nq_status nq_merge_any(uint32_t n, const nq_source *sources, size_t source_count,
                              const nq_options *options, nq_merged *merged);

#ifdef __cplusplus
}
#endif

#endif
