/* Chooses how to count. */
#include "base/options.h"
#include "base/workers.h"
#include "board/symmetry.h"
#include "count/count_job.h"
#include "search/parallel_exact.h"
#include "search/solve.h"
#include "store/record.h"

#include <string.h>

/* Reads the options, and finds the kernel that they name: NULL for "backtrack". */
static nq_status read_options(const nq_options *given, nq_options *options, const Kernel **kernel) {
    const nq_status status = nqi_options_read(given, options);
    if (status != NQ_OK || (options->pick != NQ_ALL && options->pick != NQ_UNIQUE)) {
        return NQ_BAD_ARGUMENT;
    }
    const char *const name = options->engine != NULL ? options->engine : "auto";
    for (size_t i = 0; (*kernel = nqi_kernel(i)) != NULL; ++i) {
        if (strcmp(name, "auto") == 0 || strcmp(name, (*kernel)->name) == 0) {
            return NQ_OK;
        }
    }
    return strcmp(name, "backtrack") == 0 ? NQ_OK : NQ_BAD_ARGUMENT;
}

static nq_status say_too_large(const nq_options *options) {
    return nqi_say(options, NQ_PAST_LIMIT, NOWHERE,
                   "a full count goes up to N = %d, since the next would not fit 64 bits",
                   NQ_MAX_COUNT_SIZE);
}

typedef struct {
    const nq_options *options;
    uint32_t n;
    uint32_t steps;
} Watch;

static bool report_now_and_then(void *context, const nq_step *step) {
    Watch *const watch = context;
    if (watch->steps++ % (1 << 18) != 0) {
        return true;
    }
    double done = 0;
    for (uint32_t row = step->row < 4 ? step->row : 4; row-- > 0;) {
        done = (step->columns[row] + done) / watch->n;
    }
    return nqi_report(watch->options, done) == NQ_OK;
}

static nq_status count_by_backtracking(const nq_board *board, const nq_options *options,
                                       uint64_t limit, uint64_t *count) {
    Watch watch = {options, board->n, 0};
    nq_search *search = NULL;
    const uint32_t *columns = NULL;
    nq_status status = nq_search_new(board, options->progress != NULL ? report_now_and_then : NULL,
                                     &watch, &search);
    while (status == NQ_OK && *count < limit) {
        uint32_t scratch[2][NQ_MAX_OPEN_ROWS];
        status = nq_search_next(search, &columns);
        *count += status == NQ_OK && (options->pick == NQ_ALL ||
                                      nqi_least_image(columns, board->n, scratch[0], scratch[1]));
    }
    nq_search_free(search);
    return status;
}

static nq_status count_one(void *count, const uint32_t *columns) {
    (void)columns;
    ++*(uint64_t *)count;
    return NQ_OK;
}

static nq_status count_by_search(const nq_board *board, const nq_options *options, bool backtrack,
                                 uint64_t *count) {
    const uint64_t limit = options->limit != 0 ? options->limit : UINT64_MAX;
    Givens givens;
    nq_status status = nqi_givens_init(&givens, board, NQ_MAX_OPEN_ROWS, options);
    if (status == NQ_OK) {
        status = backtrack ? count_by_backtracking(board, options, limit, count)
                 : options->pick == NQ_UNIQUE
                     ? nqi_solve(board, options, (Taker){count_one, NULL, count})
                     : nqi_parallel_count(&givens, options, limit, count);
        nqi_givens_free(&givens);
    }
    return status == NQ_NO_SOLUTION ? NQ_OK : status;
}

/* Whether a search would take longer to reach the limit than the full count takes. That is about
 * 5^(n - 10) solutions' worth of searching. */
static bool full_count_is_quicker(uint32_t n, uint64_t limit) {
    for (; n > 10 && limit > 0; --n) {
        limit /= 5;
    }
    return limit > 0;
}

nq_status nq_count(const nq_board *board, const nq_options *options, uint64_t *count) {
    nq_options settings;
    const Kernel *kernel = NULL;
    nq_status status = read_options(options, &settings, &kernel);
    const bool full = board_is_empty(board) && settings.limit == 0;
    if (status != NQ_OK || (settings.pick == NQ_UNIQUE && !board_is_empty(board)) ||
        (settings.checkpoint != NULL && (!full || settings.pick != NQ_ALL))) {
        return NQ_BAD_ARGUMENT;
    }
    if (full && board->n > NQ_MAX_COUNT_SIZE) {
        return say_too_large(&settings);
    }
    const bool by_colour = (kernel != NULL || settings.checkpoint != NULL) &&
                           board_is_empty(board) && board->n <= NQ_MAX_COUNT_SIZE &&
                           (full || full_count_is_quicker(board->n, settings.limit));
    uint64_t result = 0;
    status = by_colour ? nqi_count_job(board->n, (Shard){1, 1}, kernel, &settings, &result)
                       : count_by_search(board, &settings, kernel == NULL, &result);
    if (status == NQ_OK && by_colour && settings.pick == NQ_UNIQUE) {
        status = nqi_count_classes(board->n, result, &settings, &result);
    }
    if (status == NQ_OK) {
        *count = settings.limit != 0 && settings.limit < result ? settings.limit : result;
    }
    return status;
}

nq_status nq_count_shard(uint32_t n, uint32_t part, uint32_t parts, const nq_options *options,
                         nq_sink sink) {
    nq_options settings;
    const Kernel *kernel = NULL;
    if (read_options(options, &settings, &kernel) != NQ_OK || settings.pick != NQ_ALL ||
        settings.limit != 0 || n == 0 || part == 0 || part > parts) {
        return NQ_BAD_ARGUMENT;
    }
    if (n > NQ_MAX_COUNT_SIZE) {
        return say_too_large(&settings);
    }
    Record record = {.n = n, .shard = {part, parts}};
    const nq_status status = nqi_count_job(n, record.shard, kernel, &settings, &record.sum);
    if (status != NQ_OK) {
        return status;
    }
    const RecordText line = nqi_record_text(&record);
    return sink.write(sink.context, line.text, strlen(line.text)) ? NQ_OK : NQ_IO_ERROR;
}
