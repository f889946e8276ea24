/* Connects a search to a format. */
#include "api/api.h"
#include "search/construct.h"
#include "write/write.h"

#include <string.h>

typedef struct {
    Formatter formatter;
    const nq_options *options;
    Buffer kept; /* for svg, whose first line needs the number of boards */
    uint32_t kept_count;
} Printing;

static nq_status keep(Printing *printing, const uint32_t *columns) {
    const size_t n = printing->formatter.board->n;
    if (printing->kept_count == NQ_MAX_SVG_BOARDS) {
        return nqi_say(printing->options, NQ_PAST_LIMIT, NOWHERE,
                       "one svg picture holds at most 1,000 boards");
    }
    if (!buffer_reserve(&printing->kept, (printing->kept_count + 1) * n, sizeof *columns)) {
        return NQ_NO_MEMORY;
    }
    memcpy((uint32_t *)printing->kept.data + printing->kept_count++ * n, columns,
           n * sizeof *columns);
    return NQ_OK;
}

static nq_status take(void *context, const uint32_t *columns) {
    Printing *const printing = context;
    if (printing->formatter.format == NQ_FORMAT_SVG) {
        return keep(printing, columns);
    }
    nqi_format_solution(&printing->formatter, columns);
    return printing->formatter.output.failed ? NQ_IO_ERROR : NQ_OK;
}

static nq_status flush(void *context) {
    return nqi_output_flush(&((Printing *)context)->formatter.output);
}

/* The construction needs no array, so it is written in stretches. */
static nq_status stream_construction(Formatter *formatter) {
    const uint32_t n = formatter->board->n;
    uint32_t columns[1024];
    for (uint32_t first = 0; first < n && !formatter->output.failed; first += 1024) {
        const uint32_t count = n - first < 1024 ? n - first : 1024;
        for (uint32_t i = 0; i < count; ++i) {
            columns[i] = constructed_column(n, first + i);
        }
        nqi_format_rows(formatter, columns, first, count);
    }
    return NQ_OK;
}

nq_status nq_print(const nq_board *board, const nq_options *options, nq_format format,
                   nq_sink sink) {
    nq_options settings;
    if (read_options(board != NULL && sink.write != NULL, options, &settings) != NQ_OK) {
        return NQ_BAD_ARGUMENT;
    }
    nq_status status = nqi_format_check(format, board->n, &settings);
    if (status != NQ_OK) {
        return status;
    }
    Printing *const printing = calloc(1, sizeof *printing);
    if (printing == NULL) {
        return NQ_NO_MEMORY;
    }
    printing->options = &settings;
    nqi_formatter_init(&printing->formatter, board, format, settings.one_based, sink);
    if (settings.pick == NQ_ANY && board_is_empty(board) && board->n > NQ_MAX_PICTURE_SIZE &&
        settings.checkpoint == NULL && settings.skip == 0) {
        status = stream_construction(&printing->formatter);
    } else {
        status = nqi_solve(board, &settings, (Taker){take, flush, printing});
    }
    if (status == NQ_OK && format == NQ_FORMAT_SVG) {
        nqi_svg(&printing->formatter.output, board, printing->kept.data, printing->kept_count,
                settings.one_based);
    }
    const nq_status flushed = flush(printing);
    free(printing->kept.data);
    free(printing);
    return flushed != NQ_OK ? flushed : status;
}
