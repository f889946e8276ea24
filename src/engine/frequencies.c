/* The solutions through each square. */
#include "engine/engine.h"

/* What all the squares cost by colour, in counts, against a listing's cost in searches. */
static const double TALLY_FACTOR = 12;

typedef struct {
    const Givens *givens;
    uint64_t *table;
    uint64_t total;
} Frequencies;

static nq_status add_solution(void *context, const uint32_t *columns) {
    Frequencies *const tally = context;
    const Givens givens = *tally->givens;
    for (uint32_t i = 0; i < givens.open; ++i) {
        const size_t row = givens.open_rows[i];
        ++tally->table[row * givens.board->n + columns[row]];
    }
    ++tally->total;
    return NQ_OK;
}

static nq_status tally_givens(const Givens *givens, const nq_options *options, Frequencies *tally) {
    const size_t n = givens->board->n;
    Engine engine;
    nq_status status = nqi_choose_engine(givens, options, TALLY_FACTOR, &engine);
    if (status == NQ_OK) {
        status = nqi_foresee_engine(engine, givens, options, TALLY_FACTOR);
    }
    if (status == NQ_OK && engine.method == BY_COLOUR) {
        const Count whole = whole_count(givens, engine);
        status = nqi_tally_by_colour(&whole, options, tally->table, &tally->total);
    } else if (status == NQ_OK) {
        status = nqi_list(givens, options, (Receiver){add_solution, NULL, tally});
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

nq_status nqi_frequencies(const nq_board *board, const nq_options *options, uint64_t *table) {
    Givens givens;
    nq_status status = nqi_prepare(&givens, board, options);
    if (status == NQ_OK) {
        status = tally_givens(&givens, options, &(Frequencies){&givens, table, 0});
    }
    nqi_givens_free(&givens);
    return status == NQ_NO_SOLUTION ? NQ_OK : status;
}
