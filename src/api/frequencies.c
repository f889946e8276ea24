/* The calls that count the solutions through each square. */
#include "api/api.h"
#include "count/count.h"
#include "engine/engine.h"
#include "search/search.h"
#include "write/write.h"

/* What all the squares cost by colour, in counts, against a listing's cost in searches. */
static const double TALLY_FACTOR = 12;

typedef struct {
    const Givens *givens;
    uint64_t *table;
    uint64_t total;
} Frequencies;

static nq_status tally_solution(void *context, const uint32_t *columns) {
    Frequencies *const tally = context;
    const Givens givens = *tally->givens;
    for (uint32_t i = 0; i < givens.open; ++i) {
        ++tally
              ->table[(size_t)givens.open_rows[i] * givens.board->n + columns[givens.open_rows[i]]];
    }
    ++tally->total;
    return NQ_OK;
}

static nq_status tally_givens(const Givens *givens, const nq_options *options, Frequencies *tally) {
    const size_t n = givens->board->n;
    Engine engine;
    nq_status status = nqi_choose_engine(givens, options, TALLY_FACTOR, &engine);
    if (status == NQ_OK && engine.method == BY_COLOUR) {
        const Count whole = whole_count(givens, engine);
        status = nqi_tally_by_colour(&whole, NULL, options, tally->table, &tally->total);
    } else if (status == NQ_OK) {
        status = nqi_list(givens, options, (Taker){tally_solution, NULL, tally});
    }
    for (size_t row = 0, open = 0; row < n; ++row) {
        if (open < givens->open && givens->open_rows[open] == row) {
            ++open;
        } else {
            tally->table[row * n + givens->columns[row]] = tally->total;
        }
    }
    return status;
}

/* Makes a table that the caller frees. */
static nq_status find_frequencies(const nq_board *board, const nq_options *options,
                                  uint64_t **table) {
    const Kernel *kernel = NULL;
    if (!asks_about_all(options) || nqi_find_kernel(options, &kernel) != NQ_OK) {
        return NQ_BAD_ARGUMENT;
    }
    if (board->n > NQ_MAX_TABLE_SIZE) {
        return nqi_say(options, NQ_PAST_LIMIT, NOWHERE,
                       "a table of frequencies goes up to N = 1,000");
    }
    Givens givens;
    nq_status status = nqi_prepare(&givens, board, options);
    if (status == NQ_OK || status == NQ_NO_SOLUTION) {
        *table = calloc((size_t)board->n * board->n, sizeof **table);
        status = *table == NULL ? NQ_NO_MEMORY
                 : status == NQ_OK
                     ? tally_givens(&givens, options, &(Frequencies){&givens, *table, 0})
                     : NQ_OK;
    }
    nqi_givens_free(&givens);
    return status;
}

nq_status nq_frequencies(const nq_board *board, const nq_options *options, uint64_t *frequencies) {
    nq_options settings;
    uint64_t *table = NULL;
    if (read_options(board != NULL && frequencies != NULL, options, &settings) != NQ_OK) {
        return NQ_BAD_ARGUMENT;
    }
    const nq_status status = find_frequencies(board, &settings, &table);
    if (status == NQ_OK && table != NULL) {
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
    if (read_options(board != NULL && sink.write != NULL && suits, options, &settings) != NQ_OK) {
        return NQ_BAD_ARGUMENT;
    }
    Writer *const writer = nqi_writer_new(board, format, &settings, sink);
    if (writer == NULL) {
        return NQ_NO_MEMORY;
    }
    uint64_t *table = NULL;
    const nq_status status = find_frequencies(board, &settings, &table);
    if (status == NQ_OK) {
        nqi_write_frequencies(writer, table);
    }
    free(table);
    return nqi_writer_close(writer, status);
}
