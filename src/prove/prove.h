/* Proofs for nqueens-verify, in the format of docs/formats.md. A second pass on one thread refutes
 * again what the search has refuted, and writes down each step. Nothing here has to be trusted.
 *
 * The checker keeps all that a step closes, and so never has more free squares than we do. */
#ifndef NQ_PROVE_PROVE_H
#define NQ_PROVE_PROVE_H

#include "board/position.h"
#include "write/write.h"

/* ---- proof.c ---- */

/* For a board with at most NQ_MAX_OPEN_ROWS to fill: that `columns` are a solution, or the first as
 * the options ask; or with NULL, that there is none. */
nq_status nqi_prove(const nq_board *board, const uint32_t *columns, const nq_options *options,
                    nq_sink sink);

typedef struct {
    Writer *writer;
    const Geometry *geometry;
    const nq_options *options;
    Poll poll;
    nq_status status; /* NQ_INTERNAL_FAULT if it meets a solution after all */
} Prover;

static inline bool is_proving(Prover *prover) {
    if (prover->status == NQ_OK) {
        prover->status = prover->writer->failed    ? NQ_IO_ERROR
                         : poll_stop(prover->poll) ? NQ_STOPPED
                                                   : NQ_OK;
    }
    return prover->status == NQ_OK;
}

/* ---- text.c: the words of a proof ---- */

void nqi_put_word(Writer *writer, const char *word);

/* After a space, and after a letter unless that is 0. */
void nqi_put_number(Writer *writer, char letter, int64_t number);

/* A line, by its line_through(). */
void nqi_put_line(Writer *writer, Direction direction, uint32_t line);

/* A whole line of the proof. */
void nqi_put_square(Writer *writer, const char *word, Square square);

/* ---- cubes.c ---- */

/* Refutes a position by weights. False if those would not pay: then it has written nothing. */
bool nqi_refute_by_weight(Prover *prover, const Position *position);

#endif
