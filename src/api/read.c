/* The calls that read a puzzle or result records. */
#include "read/read.h"
#include "api/api.h"

nq_status nq_board_read(nq_source source, const nq_options *options, nq_board **board) {
    nq_options settings;
    if (source.read == NULL || board == NULL || !nqi_read_options(options, &settings)) {
        return NQ_BAD_ARGUMENT;
    }
    return nqi_read_puzzle(source, &settings, board);
}

nq_status nq_merge_sized(uint32_t *n, const nq_source *sources, size_t source_count,
                         const nq_options *options, uint64_t *total) {
    nq_options settings;
    if (n == NULL || (sources == NULL && source_count > 0) || total == NULL ||
        !nqi_read_options(options, &settings)) {
        return NQ_BAD_ARGUMENT;
    }
    Merge merge = {.options = &settings, .n = *n};
    nq_status status = NQ_OK;
    for (size_t i = 0; status == NQ_OK && i < source_count; ++i) {
        status = sources[i].read != NULL ? nqi_read_records(sources[i], &merge) : NQ_BAD_ARGUMENT;
    }
    if (status == NQ_OK) {
        status = nqi_merge_total(&merge, n, total);
    }
    free(merge.found.at);
    return status;
}

nq_status nq_merge(uint32_t n, const nq_source *sources, size_t source_count,
                   const nq_options *options, uint64_t *total) {
    return nq_merge_sized(&n, sources, source_count, options, total);
}
