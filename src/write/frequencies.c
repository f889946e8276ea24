#include "write/write.h"

#include <inttypes.h>

void nqi_write_frequencies(Writer *writer, const uint64_t *table) {
    const size_t n = writer->board->n;
    const nq_format format = writer->format;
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
        nqi_print(writer, "%s%*" PRIu64 "%s", lead, width, table[i], end);
    }
}
