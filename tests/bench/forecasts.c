/* Measures forecasts against finished runs, on one thread.
 *   forecasts LEAST MOST RUNS [KIND]
 * It draws random jobs of each kind, and finishes RUNS of those whose first figure is between LEAST
 * and MOST seconds. Each line has the time that a job took, over that figure. */
#include "../support.h"
#include "platform/system.h"

enum { MOST_OVERRUN = 30, MOST_SILENCE = 3 /* seconds */ };

typedef struct {
    double least;
    double most;
    double began;
    double figure; /* the first, or 0 */
    nq_progress details;
} Trial;

static bool goes_on(void *context, double done) {
    Trial *const trial = context;
    const double elapsed = nqi_now() - trial->began;
    (void)done;
    if (trial->details.may_be_lucky) {
        return false;
    }
    trial->figure = trial->figure > 0 ? trial->figure : trial->details.seconds;
    return trial->figure > 0 ? trial->figure >= trial->least && trial->figure <= trial->most &&
                                   elapsed < MOST_OVERRUN * trial->figure
                             : elapsed < MOST_SILENCE;
}

static uint32_t between(Random *random, uint32_t least, uint32_t most) {
    return least + random_below(random, most - least + 1);
}

static nq_board *roomy(Random *random) {
    const uint32_t n = between(random, 12, 24);
    nq_board *const board = nearly_full_board(n, n - between(random, 0, 3), random_next(random));
    for (uint32_t blocks = (1U << between(random, 0, 7)) - 1; blocks > 0; --blocks) {
        mark(board, NQ_BLOCKED, random_below(random, n), random_below(random, n));
    }
    return board;
}

static nq_board *empty(Random *random) { return new_board(between(random, 12, 24)); }

static nq_board *sparse(Random *random) {
    return planted_board(between(random, 24, 128), between(random, 3, 12), random_next(random));
}

static nq_board *filled(Random *random) {
    return nearly_full_board(between(random, 29, 128), between(random, 17, 29),
                             random_next(random));
}

/* The first rows take the first free square, or now and then one further on. */
static nq_board *crowded(Random *random) {
    uint32_t columns[64];
    const uint32_t n = between(random, 29, 50);
    const uint32_t rows = between(random, n / 4, n / 2);
    nq_board *const board = new_board(n);
    for (uint32_t row = 0; row < rows; ++row) {
        columns[row] = random_below(random, 8) == 0 ? random_below(random, 2 * row + 1) % n : 0;
        while (columns[row] < n - 1 && nq_conflict(columns, row, columns[row])) {
            ++columns[row];
        }
        mark(board, NQ_QUEEN, row, columns[row]);
    }
    return board;
}

static nq_status count(const nq_board *board, nq_options *options) {
    return nq_count(board, options, &(uint64_t){0});
}

static nq_status backtrack(const nq_board *board, nq_options *options) {
    options->engine = "backtrack";
    return count(board, options);
}

static nq_status shard(const nq_board *board, nq_options *options) {
    Text record = {0};
    const nq_status status = nq_count_board_shard(board, 7, 20, options, sink_of(&record));
    free(record.bytes);
    return status;
}

static nq_status frequencies(const nq_board *board, nq_options *options) {
    static uint64_t table[128 * 128];
    return nq_frequencies(board, options, table);
}

static bool ignore(void *context, const uint32_t *columns, uint32_t n) {
    (void)context;
    (void)columns;
    (void)n;
    return true;
}

static nq_status uniform(const nq_board *board, nq_options *options) {
    options->pick = NQ_UNIFORM;
    return nq_solve(board, options, ignore, NULL);
}

static nq_status many_uniform(const nq_board *board, nq_options *options) {
    options->limit = 300000;
    return uniform(board, options);
}

static nq_board *large(Random *random) {
    const uint32_t n = between(random, 30, 200);
    return nearly_full_board(n, n - between(random, 0, 10), random_next(random));
}

static nq_status estimate(const nq_board *board, nq_options *options) {
    return nq_estimate(board, options, 0.02, &(nq_approximation){0});
}

static const struct {
    const char *name;
    nq_board *(*make)(Random *random);
    nq_status (*ask)(const nq_board *board, nq_options *options);
} KINDS[] = {
    {"empty", empty, count},
    {"roomy", roomy, count},
    {"sparse", sparse, count},
    {"filled", filled, count},
    {"crowded", crowded, count},
    {"backtrack", roomy, backtrack},
    {"shard", roomy, shard},
    {"sparse-shard", sparse, shard},
    {"frequencies", roomy, frequencies},
    {"sparse-frequencies", sparse, frequencies},
    {"uniform", roomy, uniform},
    {"sparse-uniform", sparse, uniform},
    {"filled-frequencies", filled, frequencies},
    {"many-uniform", roomy, many_uniform},
    {"estimate", large, estimate},
};

/* False if the job's figure is out of range. */
static bool measure(size_t kind, Random *random, Trial trial) {
    nq_board *const board = KINDS[kind].make(random);
    nq_options options = with_threads(1);
    options.progress = goes_on;
    options.context = &trial;
    options.details = &trial.details;
    trial.began = nqi_now();
    const nq_status status = KINDS[kind].ask(board, &options);
    const double seconds = nqi_now() - trial.began;
    const bool is_in_range =
        trial.figure >= trial.least && trial.figure <= trial.most && !trial.details.may_be_lucky;
    if (is_in_range) {
        printf("%-18s N = %3u  %7.1f s  %5.2f%s\n", KINDS[kind].name,
               (unsigned)nq_board_size(board), seconds, seconds / trial.figure,
               status == NQ_OK ? "" : " and unfinished");
        (void)fflush(stdout);
    }
    nq_board_free(board);
    return is_in_range;
}

int main(int argc, char **argv) {
    if (argc < 4) {
        (void)fputs("usage: forecasts LEAST MOST RUNS [KIND]\n", stderr);
        return 2;
    }
    const Trial trial = {strtod(argv[1], NULL), .most = strtod(argv[2], NULL)};
    for (size_t kind = 0; kind < COUNT_OF(KINDS); ++kind) {
        Random random = {kind};
        const bool is_wanted = argc == 4 || strcmp(argv[4], KINDS[kind].name) == 0;
        for (long runs = is_wanted ? strtol(argv[3], NULL, 10) : 0; runs > 0;) {
            runs -= measure(kind, &random, trial);
        }
    }
    return 0;
}
