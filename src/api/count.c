/* The calls that count. */
#include "api/api.h"

#include "sample/sample.h"

static bool suits_record(const nq_options *options) {
    return options->pick == NQ_ALL && options->limit == 0 && options->skip == 0;
}

nq_status nq_count(const nq_board *board, const nq_options *options, uint64_t *count) {
    nq_options settings;
    if (board == NULL || count == NULL || !nqi_read_options(options, &settings) ||
        !suits_count(board, &settings) ||
        (settings.checkpoint != NULL && !suits_record(&settings))) {
        return NQ_BAD_ARGUMENT;
    }
    JobResult result = {0};
    const nq_status status = settings.checkpoint != NULL
                                 ? nqi_run_kept(board, THE_COUNT, NULL, &settings, &result)
                                 : nqi_count(board, &settings, &result.record.sum);
    const uint64_t sum = result.record.sum;
    if (status == NQ_OK) {
        *count = settings.limit != 0 && settings.limit < sum ? settings.limit : sum;
    }
    free_job_result(&result);
    return status;
}

nq_status nq_count_board_shard(const nq_board *board, uint32_t part, uint32_t parts,
                               const nq_options *options, nq_sink sink) {
    nq_options settings;
    const Kernel *kernel = NULL;
    if (board == NULL || sink.write == NULL || part == 0 || part > parts ||
        !nqi_read_options(options, &settings) || !nqi_find_kernel(&settings, &kernel) ||
        !(suits_record(&settings) || (settings.pick == NQ_ANY && settings.skip == 0))) {
        return NQ_BAD_ARGUMENT;
    }
    JobResult result = {0};
    nq_status status = nqi_run_kept(board, settings.pick == NQ_ANY ? ANY_SOLUTION : THE_COUNT,
                                    &(Shard){part, parts}, &settings, &result);
    if (status == NQ_OK) {
        status = nqi_write_record(&result.record, &result.givens, sink);
    }
    free_job_result(&result);
    return status;
}

nq_status nq_count_shard(uint32_t n, uint32_t part, uint32_t parts, const nq_options *options,
                         nq_sink sink) {
    return nq_count_board_shard(n != 0 ? &(nq_board){.n = n} : NULL, part, parts, options, sink);
}

nq_status nq_estimate(const nq_board *board, const nq_options *options, double within,
                      nq_approximation *result) {
    nq_options settings;
    if (board == NULL || result == NULL || !(within > 0) || !nqi_read_options(options, &settings) ||
        !asks_about_all(&settings)) {
        return NQ_BAD_ARGUMENT;
    }
    if (board->n > NQ_MAX_TABLE_SIZE) {
        return nqi_say(&settings, NQ_PAST_LIMIT, NOWHERE, "an estimate goes up to N = 1,000");
    }
    Givens givens;
    nq_status status = nqi_deduce(&givens, board, NQ_MAX_TABLE_SIZE, &settings);
    if (status == NQ_OK) {
        status = nqi_estimate_or_count(&givens, &settings, within, result);
    }
    nqi_givens_free(&givens);
    if (status == NQ_NO_SOLUTION) {
        *result = (nq_approximation){0};
        return NQ_OK;
    }
    return status;
}
