#include "api/count.h"

#include "api/options.h"
#include "count/count_job.h"
#include "search/listing.h"
#include "search/parallel_exact.h"
#include "search/plain_count.h"
#include "store/record.h"

#include <string.h>

/* Finds the kernel that the options name: NULL for "backtrack". */
static nq_status find_kernel(const nq_options *options, const Kernel **kernel) {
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

static nq_status count_one(void *count, const uint32_t *columns) {
    (void)columns;
    ++*(uint64_t *)count;
    return NQ_OK;
}

static nq_status count_by_search(Givens *givens, const nq_options *options, bool backtrack,
                                 uint64_t *count) {
    const uint64_t limit = options->limit != 0 ? options->limit : UINT64_MAX;
    return backtrack ? nqi_plain_count(givens, options, limit, count)
           : options->pick == NQ_UNIQUE
               ? nqi_list_picked(givens, options, (Taker){count_one, NULL, count})
               : nqi_parallel_count(givens, options, limit, count);
}

/* Whether a search would take longer to reach the limit than the full count takes. That is about
 * 5^(n - 10) solutions' worth of searching. */
static bool full_count_is_quicker(uint32_t n, uint64_t limit) {
    for (; n > 10 && limit > 0; --n) {
        limit /= 5;
    }
    return limit > 0;
}

static nq_status count_givens(Givens *givens, const nq_options *options, const Kernel *kernel,
                              uint64_t *count) {
    const nq_board *const board = givens->board;
    const bool by_colour = (kernel != NULL || options->checkpoint != NULL) &&
                           board_is_empty(board) && board->n <= NQ_MAX_COUNT_SIZE &&
                           (options->limit == 0 || full_count_is_quicker(board->n, options->limit));
    if (!by_colour) {
        return count_by_search(givens, options, kernel == NULL, count);
    }
    const nq_status status = nqi_count_job(board->n, (Shard){1, 1}, kernel, options, count);
    return status == NQ_OK && options->pick == NQ_UNIQUE
               ? nqi_count_classes(board->n, *count, options, count)
               : status;
}

nq_status nqi_count(const nq_board *board, const nq_options *options, Givens *givens,
                    uint64_t *count) {
    const Kernel *kernel = NULL;
    const bool full = board_is_empty(board) && options->limit == 0;
    if (find_kernel(options, &kernel) != NQ_OK || options->pick > NQ_UNIQUE ||
        (options->pick == NQ_UNIQUE && !board_is_empty(board)) ||
        (options->checkpoint != NULL && (!full || options->pick != NQ_ALL))) {
        return NQ_BAD_ARGUMENT;
    }
    if (full && board->n > NQ_MAX_COUNT_SIZE) {
        return say_too_large(options);
    }
    uint64_t result = 0;
    nq_status status = nqi_givens_init(givens, board, NQ_MAX_OPEN_ROWS, options);
    status = status == NQ_OK ? count_givens(givens, options, kernel, &result) : status;
    if (status != NQ_OK && status != NQ_NO_SOLUTION) {
        return status;
    }
    *count = options->limit != 0 && options->limit < result ? options->limit : result;
    return NQ_OK;
}

nq_status nq_count(const nq_board *board, const nq_options *options, uint64_t *count) {
    nq_options settings;
    Givens givens = {0};
    nq_status status = nqi_options_read(board != NULL && count != NULL, options, &settings);
    status = status == NQ_OK ? nqi_count(board, &settings, &givens, count) : status;
    nqi_givens_free(&givens);
    return status;
}

nq_status nq_count_shard(uint32_t n, uint32_t part, uint32_t parts, const nq_options *options,
                         nq_sink sink) {
    nq_options settings;
    const Kernel *kernel = NULL;
    if (nqi_options_read(sink.write != NULL, options, &settings) != NQ_OK ||
        find_kernel(&settings, &kernel) != NQ_OK || settings.pick != NQ_ALL ||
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
