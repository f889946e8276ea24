/* Writes a table of frequencies, as numbers or as a heat map. */
#ifndef NQ_WRITE_FREQUENCIES_H
#define NQ_WRITE_FREQUENCIES_H

#include "board/board.h"

static inline bool suits_frequencies(nq_format format) {
    return format == NQ_FORMAT_PLAIN || format == NQ_FORMAT_CSV || format == NQ_FORMAT_JSON ||
           format == NQ_FORMAT_SVG;
}

nq_status nqi_write_frequencies(const nq_board *board, const uint64_t *table, nq_format format,
                                bool one_based, nq_sink sink);

#endif
