#include "api/api.h"

#include "board/deduce.h"
#include "engine/engine.h"
#include "store/records.h"

/* A job that is kept or shared is always counted by colour, since a search has no units. */
static nq_status count_units(const nq_board *board, Shard shard, const nq_options *options,
                             Record *record) {
    Count count = {.shard = shard};
    if (nqi_find_kernel(options, &count.kernel) != NQ_OK || options->pick != NQ_ALL ||
        options->limit != 0 || options->skip != 0) {
        return NQ_BAD_ARGUMENT;
    }
    if (board->n > NQ_MAX_COUNT_SIZE) {
        return nqi_say(options, NQ_PAST_LIMIT, NOWHERE, "checkpoints and shards go up to N = %d",
                       NQ_MAX_COUNT_SIZE);
    }
    Givens givens;
    nq_status status = nqi_givens_init(&givens, board, NQ_MAX_OPEN_ROWS, options);
    if (status == NQ_OK) {
        status = nqi_settle_forced(&givens, options);
    }
    count.board = status == NQ_OK ? masks_of(&givens) : impossible_masks(board->n);
    nqi_givens_free(&givens);
    *record = (Record){count.board, shard, 0};
    return status == NQ_OK || status == NQ_NO_SOLUTION
               ? nqi_count_job(&count, NULL, options, &record->sum)
               : status;
}

static nq_status prepare_and_count(const nq_board *board, const nq_options *options, Givens *givens,
                                   uint64_t *count) {
    Engine engine;
    nq_status status = nqi_prepare(givens, board, options);
    if (status == NQ_OK) {
        status = nqi_choose_engine(givens, options, 1, &engine);
    }
    return status == NQ_OK ? nqi_run_engine(engine, givens, options, count) : status;
}

nq_status nqi_count(const nq_board *board, const nq_options *options, Givens *givens,
                    uint64_t *count) {
    const Kernel *kernel = NULL;
    if (nqi_find_kernel(options, &kernel) != NQ_OK || options->pick > NQ_UNIQUE ||
        options->skip != 0 || options->checkpoint != NULL ||
        (options->pick == NQ_UNIQUE && !board_is_empty(board))) {
        return NQ_BAD_ARGUMENT;
    }
    uint64_t result = 0;
    const nq_status status = prepare_and_count(board, options, givens, &result);
    if (status != NQ_OK && status != NQ_NO_SOLUTION) {
        return status;
    }
    *count = options->limit != 0 && options->limit < result ? options->limit : result;
    return NQ_OK;
}

nq_status nq_count(const nq_board *board, const nq_options *options, uint64_t *count) {
    nq_options settings;
    if (read_options(board != NULL && count != NULL, options, &settings) != NQ_OK) {
        return NQ_BAD_ARGUMENT;
    }
    if (settings.checkpoint != NULL) {
        Record record = {0};
        const nq_status status = count_units(board, (Shard){1, 1}, &settings, &record);
        if (status == NQ_OK) {
            *count = record.sum;
        }
        return status;
    }
    Givens givens = {0};
    const nq_status status = nqi_count(board, &settings, &givens, count);
    nqi_givens_free(&givens);
    return status;
}

nq_status nq_count_board_shard(const nq_board *board, uint32_t part, uint32_t parts,
                               const nq_options *options, nq_sink sink) {
    nq_options settings;
    Record record;
    if (read_options(board != NULL && sink.write != NULL && part != 0 && part <= parts, options,
                     &settings) != NQ_OK) {
        return NQ_BAD_ARGUMENT;
    }
    const nq_status status = count_units(board, (Shard){part, parts}, &settings, &record);
    if (status != NQ_OK) {
        return status;
    }
    const RecordText line = nqi_record_text(&record);
    return sink.write(sink.context, line.text, strlen(line.text)) ? NQ_OK : NQ_IO_ERROR;
}

nq_status nq_count_shard(uint32_t n, uint32_t part, uint32_t parts, const nq_options *options,
                         nq_sink sink) {
    return nq_count_board_shard(n != 0 ? &(nq_board){.n = n} : NULL, part, parts, options, sink);
}
