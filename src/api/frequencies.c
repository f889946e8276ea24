/* The calls that count the solutions through each square. */
#include "api/api.h"
#include "write/write.h"

/* Makes a table that the caller frees. */
static nq_status find_frequencies(const nq_board *board, const nq_options *options,
                                  uint64_t **table) {
    const Kernel *kernel = NULL;
    if (!asks_about_all(options) || !nqi_find_kernel(options, &kernel)) {
        return NQ_BAD_ARGUMENT;
    }
    if (board->n > NQ_MAX_TABLE_SIZE) {
        nqi_say(options, NQ_PAST_LIMIT, NOWHERE, "a table of frequencies goes up to N = 1,000");
        return NQ_PAST_LIMIT;
    }
    *table = calloc((size_t)board->n * board->n, sizeof **table);
    return *table != NULL ? nqi_frequencies(board, options, *table) : NQ_NO_MEMORY;
}

nq_status nq_frequencies(const nq_board *board, const nq_options *options, uint64_t *frequencies) {
    nq_options settings;
    uint64_t *table = NULL;
    if (board == NULL || frequencies == NULL || !nqi_read_options(options, &settings)) {
        return NQ_BAD_ARGUMENT;
    }
    const nq_status status = find_frequencies(board, &settings, &table);
    if (status == NQ_OK) {
        memcpy(frequencies, table, (size_t)board->n * board->n * sizeof *table);
    }
    free(table);
    return status;
}

nq_status nq_print_frequencies(const nq_board *board, const nq_options *options, nq_format format,
                               nq_sink sink) {
    const bool suits =
        (format >= NQ_FORMAT_PLAIN && format <= NQ_FORMAT_JSON) || format == NQ_FORMAT_SVG;
    nq_options settings;
    if (board == NULL || sink.write == NULL || !suits || !nqi_read_options(options, &settings)) {
        return NQ_BAD_ARGUMENT;
    }
    Writer *const writer = nqi_writer_new(board, format, &settings, sink);
    if (writer == NULL) {
        return NQ_NO_MEMORY;
    }
    uint64_t *table = NULL;
    const nq_status status = find_frequencies(board, &settings, &table);
    if (status == NQ_OK) {
        (format == NQ_FORMAT_SVG ? nqi_write_heat_map : nqi_write_frequencies)(writer, table);
    }
    free(table);
    return nqi_writer_close(writer, status);
}
