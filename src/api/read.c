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

static nq_status board_of(const uint32_t *columns, uint32_t n, nq_board **board) {
    nq_status status = nq_board_new(n, board);
    for (uint32_t row = 0; status == NQ_OK && row < n; ++row) {
        status = nq_board_add(*board, NQ_QUEEN, row, columns[row], NQ_FROM_0);
    }
    return status;
}

nq_status nq_merge_any(uint32_t n, const nq_source *sources, size_t source_count,
                       const nq_options *options, nq_merged *merged) {
    nq_options settings;
    if ((sources == NULL && source_count > 0) || merged == NULL ||
        !nqi_read_options(options, &settings)) {
        return NQ_BAD_ARGUMENT;
    }
    Merge merge = {.options = &settings, .n = n};
    nq_merged result = {0};
    nq_status status = NQ_OK;
    for (size_t i = 0; status == NQ_OK && i < source_count; ++i) {
        status = sources[i].read != NULL ? nqi_read_records(sources[i], &merge) : NQ_BAD_ARGUMENT;
    }
    status = status == NQ_OK ? nqi_merge_total(&merge, &result.total) : status;
    if (status == NQ_OK) {
        result.n = merge.found.at->record.job.board.n;
        result.is_search = merge.found.at->record.job.goal == ANY_SOLUTION;
        status =
            merge.solution != NULL ? board_of(merge.solution, result.n, &result.solution) : NQ_OK;
    }
    if (status == NQ_OK) {
        *merged = result;
    } else {
        nq_board_free(result.solution);
    }
    free(merge.found.at);
    free(merge.solution);
    return status;
}

nq_status nq_merge_sized(uint32_t *n, const nq_source *sources, size_t source_count,
                         const nq_options *options, uint64_t *total) {
    nq_merged merged = {0};
    const nq_status status = n != NULL && total != NULL
                                 ? nq_merge_any(*n, sources, source_count, options, &merged)
                                 : NQ_BAD_ARGUMENT;
    nq_board_free(merged.solution);
    if (status == NQ_OK && !merged.is_search) {
        *n = merged.n;
        *total = merged.total;
    }
    return merged.is_search ? NQ_BAD_INPUT : status;
}

nq_status nq_merge(uint32_t n, const nq_source *sources, size_t source_count,
                   const nq_options *options, uint64_t *total) {
    return nq_merge_sized(&n, sources, source_count, options, total);
}
