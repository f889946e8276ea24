/* The head of a proof, its earlier starts, and the steps of the plain search. */
#include "prove/prove.h"

#include "base/workers.h"
#include "search/exact.h"

enum { GLANCE_NODES = THRESHOLD(64, 2), POLL_NODES = 1024 };

typedef struct {
    Prover prover;
    const uint32_t *columns;
    Givens givens;
    Solver solver;
    uint64_t nodes;
    Position here;
    Position below[MAX_OPEN + 2];
    uint16_t squares[MAX_OPEN + 1][MAX_OPEN];
} Proof;

/* Blocked squares count only where they could have had a queen, or have a given one. */
static void write_head(const Proof *proof, bool can_stand) {
    Writer *const writer = proof->prover.writer;
    const nq_board *const board = writer->board;
    const Square *const queens = board->queens.at;
    nqi_print(writer, "nqueens proof 1\nsize %lu\n", (unsigned long)board->n);
    for (uint32_t i = 0; i < board->queens.count; ++i) {
        nqi_put_square(writer, "given", queens[i]);
    }
    const uint32_t open = can_stand ? proof->givens.open : 0;
    for (uint32_t i = 0; board->has_blocks && i < board->queens.count + open * open; ++i) {
        const Square square = i < open * open ? open_square(&proof->givens, ROW, i / open, i % open)
                                              : queens[i - open * open];
        if (nqi_board_blocks(board, square.row, square.column)) {
            nqi_put_square(writer, "blocked", square);
        }
    }
    nqi_put_word(writer, proof->columns == NULL                  ? "none"
                         : proof->prover.options->pick == NQ_ANY ? "solution"
                                                                 : "first");
    for (uint32_t row = 0; proof->columns != NULL && row < board->n; ++row) {
        nqi_put_number(writer, 0, proof->columns[row]);
    }
    nqi_put_word(writer, "\n");
}

static void write_narrow(void *context, Line line) {
    const Proof *const proof = context;
    const Direction direction = line < MAX_OPEN ? ROW : COLUMN;
    nqi_put_word(proof->prover.writer, "narrow");
    nqi_put_line(
        proof->prover.writer, direction,
        (direction == ROW ? proof->givens.open_rows : proof->givens.open_columns)[line % MAX_OPEN]);
    nqi_put_word(proof->prover.writer, "\n");
}

/* Writes what follows from a queen. False if that leaves a line without a square. */
static bool place(Proof *proof, const Position *position, uint32_t square, Position *next) {
    return nqi_place_noting(proof->prover.geometry, position, square, next,
                            (Notes){write_narrow, proof}) == NO_LINE;
}

static void refute_plainly(Proof *proof, const Position *position, uint32_t depth) {
    Prover *const prover = &proof->prover;
    uint16_t *const squares = proof->squares[depth];
    if (position->left == 0) {
        prover->status = NQ_INTERNAL_FAULT;
        return;
    }
    if (++proof->nodes % POLL_NODES == 0 &&
        (poll_after(prover->poll, POLL_NODES) || !is_proving(prover))) {
        prover->status = prover->status == NQ_OK ? NQ_STOPPED : prover->status;
    }
    for (uint32_t i = nqi_rank_squares(prover->geometry, position, &proof->solver.random, squares);
         i-- > 0 && prover->status == NQ_OK;) {
        nqi_put_square(prover->writer, "queen", board_square(prover->geometry, squares[i]));
        if (place(proof, position, squares[i], &proof->below[depth + 1])) {
            refute_plainly(proof, &proof->below[depth + 1], depth + 1);
        }
        nqi_put_word(prover->writer, "end\n");
    }
}

/* By the means that the search would choose. */
static void refute(Proof *proof, const Position *position) {
    const nq_status glance = nqi_exact_count(&proof->solver, position, 1, GLANCE_NODES);
    if (glance != NQ_OK && glance != NQ_GAVE_UP) {
        proof->prover.status = glance;
    } else if (glance == NQ_OK || !nqi_refute_by_weight(&proof->prover, position)) {
        refute_plainly(proof, position, 0);
    }
}

/* Places the queens that the board itself forces. False if a line has no square. */
static bool settle_forced(Proof *proof) {
    const Geometry *const geometry = proof->prover.geometry;
    for (Line line = 0; line < MAX_LINES;) {
        uint16_t *const squares = proof->squares[0];
        if (!has_bit(proof->here.open, line) || proof->here.count[line] > 1) {
            ++line;
            continue;
        }
        write_narrow(proof, line);
        proof->below[0] = proof->here;
        if (nqi_squares_on(geometry, &proof->below[0], line, squares) == 0 ||
            !place(proof, &proof->below[0], squares[0], &proof->here)) {
            return false;
        }
        line = 0;
    }
    return true;
}

/* Where some rows or columns have too few partners between them, each partner weighs -1; or the
 * columns weigh 1. */
static bool refute_by_matching(Proof *proof) {
    Writer *const writer = proof->prover.writer;
    Givens forced;
    Crowd crowd = {0};
    nq_status status = nqi_givens_init(&forced, writer->board, MAX_OPEN, &UNHEARD);
    status = status == NQ_OK ? nqi_settle_forced(&forced, &UNHEARD) : status;
    status = status == NQ_OK ? nqi_find_crowd(&forced, &UNHEARD, &crowd) : status;
    nqi_givens_free(&forced);
    proof->prover.status = status == NQ_NO_MEMORY ? status : proof->prover.status;
    nqi_put_word(writer, crowd.count > 0 ? "weights" : "");
    for (uint32_t i = 0; i < crowd.count; ++i) {
        if (crowd.seekers == COLUMN) {
            nqi_put_line(writer, COLUMN, crowd.seeker[i]);
            nqi_put_number(writer, 0, 1);
        }
        if (crowd.partners != ROW && i + 1 < crowd.count) {
            nqi_put_line(writer, crowd.partners, crowd.partner[i]);
            nqi_put_number(writer, 0, -1);
        }
    }
    nqi_put_word(writer, crowd.count > 0 ? "\n" : "");
    return crowd.count > 0;
}

static void refute_board(Proof *proof) {
    if (settle_forced(proof) && !refute_by_matching(proof)) {
        refute(proof, &proof->here);
    }
}

/* The checker has only the queens of the earlier rows, so `here` has those and nothing that follows
 * from them. */
static void refute_starts(Proof *proof) {
    Prover *const prover = &proof->prover;
    const Geometry *const geometry = prover->geometry;
    for (Line row = 0; row < geometry->size; ++row) {
        uint16_t squares[MAX_OPEN];
        const uint32_t count = nqi_squares_on(geometry, &proof->here, row, squares);
        uint32_t i = 0;
        for (; i < count && is_proving(prover); ++i) {
            const Square square = board_square(geometry, squares[i]);
            if (square.column == proof->columns[square.row]) {
                break;
            }
            nqi_put_square(prover->writer, "start", square);
            if (place(proof, &proof->here, squares[i], &proof->below[0])) {
                refute(proof, &proof->below[0]);
            }
            nqi_put_word(prover->writer, "end\n");
        }
        if (i == count || !is_proving(prover)) {
            prover->status = prover->status == NQ_OK ? NQ_INTERNAL_FAULT : prover->status;
            return;
        }
        nqi_put_queen(geometry, &proof->here, squares[i]);
    }
}

static nq_status write_proof(void *context, Worker *worker, uint64_t item) {
    Proof *const proof = context;
    Prover *const prover = &proof->prover;
    (void)item;
    const nq_status status =
        nqi_givens_init(&proof->givens, prover->writer->board, MAX_OPEN, &UNHEARD);
    if (status != NQ_OK && status != NQ_NO_SOLUTION) {
        return status;
    }
    write_head(proof, status == NQ_OK);
    if (status == NQ_OK && (proof->columns == NULL || prover->options->pick != NQ_ANY)) {
        Geometry *const geometry = nqi_geometry_new(&proof->givens, &proof->here);
        prover->geometry = proof->solver.geometry = geometry;
        prover->poll = proof->solver.poll = nqi_poll_of(worker);
        if (geometry == NULL) {
            return NQ_NO_MEMORY;
        }
        (proof->columns == NULL ? refute_board : refute_starts)(proof);
        nqi_geometry_free(geometry);
    }
    nqi_put_word(prover->writer, proof->columns == NULL && prover->status == NQ_OK ? "end\n" : "");
    return prover->status;
}

nq_status nqi_prove(const nq_board *board, const uint32_t *columns, const nq_options *options,
                    nq_sink sink) {
    Proof *const proof = calloc(1, sizeof *proof);
    Writer *const writer =
        proof != NULL ? nqi_writer_new(board, NQ_FORMAT_PLAIN, options, sink) : NULL;
    if (writer == NULL) {
        free(proof);
        return NQ_NO_MEMORY;
    }
    proof->prover = (Prover){writer, .options = options};
    proof->columns = columns;
    const nq_status status = nqi_run_workers((Task){write_proof, NULL, proof, 1}, options, 1);
    nqi_givens_free(&proof->givens);
    free(proof);
    return nqi_writer_close(writer,
                            status == NQ_INTERNAL_FAULT
                                ? nqi_say(options, status, NOWHERE,
                                          "the proof met a solution that the search had missed")
                                : status);
}
