#include "write/write.h"

#include <inttypes.h>

static void write_numbers(Output *output, const uint64_t *table, size_t n, nq_format format) {
    const bool json = format == NQ_FORMAT_JSON;
    int width = 1;
    for (size_t i = 0; format == NQ_FORMAT_PLAIN && i < n * n; ++i) {
        width = digits_of(table[i]) > width ? digits_of(table[i]) : width;
    }
    for (size_t i = 0; i < n * n; ++i) {
        const char *const lead = i % n != 0 ? (format == NQ_FORMAT_PLAIN ? " " : ",")
                                 : !json    ? ""
                                 : i == 0   ? "[["
                                            : ",[";
        const char *const end = i % n != n - 1 ? "" : !json ? "\n" : i == n * n - 1 ? "]]\n" : "]";
        nqi_output_print(output, "%s%*" PRIu64 "%s", lead, width, table[i], end);
    }
}

nq_status nqi_write_frequencies(const nq_board *board, const uint64_t *table, nq_format format,
                                bool one_based, nq_sink sink) {
    Output *const output = calloc(1, sizeof *output);
    if (output == NULL) {
        return NQ_NO_MEMORY;
    }
    output->sink = sink;
    if (format == NQ_FORMAT_SVG) {
        nqi_svg_heat_map(output, board, table, one_based);
    } else {
        write_numbers(output, table, board->n, format);
    }
    const nq_status status = nqi_output_flush(output);
    free(output);
    return status;
}
