#include "count/join.h"

#include <string.h>

/* A square of the whole board. */
typedef struct {
    int32_t row;
    int32_t column;
} Point;

static Point place_of(const Operand *operand, uint32_t row, uint32_t column) {
    return (Point){(int32_t)(2 * row + operand->row_parity),
                   (int32_t)(2 * column + operand->column_parity)};
}

/* The bit for one diagonal of a square, in a list whose row 0 and column 0 lie at `origin`. A
 * diagonal that passes the list by gets PADDING_BIT, which only padding has. */
static uint8_t diagonal_bit(Point square, Point origin, bool falling) {
    const int32_t down = square.row - origin.row;
    const int32_t right = square.column - origin.column;
    const int32_t place = falling ? (down - right) / 2 + MAX_HALF - 1 : (down + right) / 2;
    return (uint8_t)(place >= 0 && place < DIAGONALS ? DIAGONALS * falling + place : PADDING_BIT);
}

/* The rows of an operand that the sieve leaves to the kernel. */
typedef struct {
    HalfSet rows;
    const List *list;
    Point origin;
} Rest;

typedef struct {
    Joiner *joiner;
    const Operand *operands;
    bool sparse;
    uint32_t depth;
    uint32_t fixed[1 + MAX_HALF]; /* the rows that the sieve takes, in turn */
    Rest rest[2];
    Join join;
} Sieve;

/* What is left of an operand after some queens are placed. */
typedef struct {
    const Wanted *wanted; /* the cells that hold its queens' columns, without those */
    uint32_t count;
    Diagonals avoid; /* in its list, and not yet sifted out */
} Left;

typedef struct {
    uint32_t depth;
    Left left[2];
    const Side *lanes; /* once they have been gathered */
    LineSet columns;   /* the lines of the queens so far, on the whole board */
    uint64_t rising;
    uint64_t falling;
} Branch;

static HalfSet open_squares(const Operand *operand, const Branch *branch, uint32_t row) {
    const uint32_t line = 2 * row + operand->row_parity;
    const LineSet taken =
        branch->columns | (LineSet)(branch->rising >> line | branch->falling >> (32 - line));
    const HalfSet closed = half_of(taken, operand->column_parity) | operand->board->closed[row];
    return complement(closed, operand->board->sets->width) &
           (row == operand->pinned_row ? 1U << operand->pinned_column : UINT32_MAX);
}

/* Points a side at the wanted cells of an operand's list that are not empty. */
static Side select_cells(const Sieve *sieve, const Branch *branch, Role role) {
    const Side all = sieve->rest[role].list->all;
    const uint16_t *const cell_of = sieve->operands[role].board->sets->cell;
    const Left left = branch->left[role];
    Side side = {all.diagonals, all.queries, sieve->joiner->cells[role], 0, 0};
    for (uint32_t i = 0; i < left.count; ++i) {
        const Cell cell = all.cells[cell_of[left.wanted[i].columns]];
        side.cells[side.count] = (Cell){cell.first, cell.size, left.wanted[i].offset};
        side.count += cell.size > 0;
        side.room += round_up(cell.size, OCTET);
    }
    return side;
}

static nq_status join_branch(Sieve *sieve, const Branch *branch) {
    const Side queries = select_cells(sieve, branch, AS_QUERIES);
    Join *const join = &sieve->join;
    if (queries.count == 0) {
        return NQ_OK;
    }
    join->lanes = (Sifted){branch->lanes, branch->left[AS_LANES].avoid};
    join->queries = (Sifted){&queries, branch->left[AS_QUERIES].avoid};
    for (uint32_t i = 0; i < join->row_count; ++i) {
        join->rows[i].open = open_squares(&sieve->operands[AS_QUERIES], branch, join->rows[i].row);
    }
    const Kernel *const kernel = sieve->joiner->cache.builder.kernel;
    return sieve->sparse ? kernel->sparse(join) : kernel->dense(join);
}

/* `wanted` is room for the operand's cells that hold the column. */
static Branch place_queen(const Sieve *sieve, const Branch *from, Role role, uint32_t column,
                          Wanted *wanted) {
    const Point queen = place_of(&sieve->operands[role], sieve->fixed[from->depth], column);
    const Left left = from->left[role];
    uint32_t count = 0;
    for (uint32_t i = 0; i < left.count; ++i) {
        const Wanted cell = left.wanted[i];
        wanted[count] = (Wanted){cell.columns ^ 1U << column, cell.offset};
        count += cell.columns >> column & 1;
    }
    Branch to = *from;
    ++to.depth;
    to.left[role].wanted = wanted;
    to.left[role].count = count;
    for (Role side = AS_LANES; side <= AS_QUERIES; ++side) {
        to.left[side].avoid |= bit(diagonal_bit(queen, sieve->rest[side].origin, false)) |
                               bit(diagonal_bit(queen, sieve->rest[side].origin, true));
    }
    to.columns |= 1U << queen.column;
    to.rising |= bit((uint32_t)(queen.column + queen.row));
    to.falling |= bit((uint32_t)(queen.column + 32 - queen.row));
    return to;
}

typedef nq_status (*Continuation)(Sieve *sieve, Branch branch);

/* Goes on with a queen on each open square of the sieve's next row. */
static ALWAYS_INLINE nq_status try_row(Sieve *sieve, const Branch *branch, Role role, Wanted *room,
                                       Continuation go_on) {
    nq_status status = poll_stop(sieve->join.poll) ? NQ_STOPPED : NQ_OK;
    for (HalfSet open = open_squares(&sieve->operands[role], branch, sieve->fixed[branch->depth]);
         status == NQ_OK && open != 0; open &= open - 1) {
        const Branch next = place_queen(sieve, branch, role, lowest_bit(open), room);
        status = next.left[role].count > 0 ? go_on(sieve, next) : NQ_OK;
    }
    return status;
}

/* Places the queries' queens, a row at a time, and then calls the kernel. */
static nq_status descend(Sieve *sieve, Branch branch) {
    if (branch.depth == sieve->depth) {
        return join_branch(sieve, &branch);
    }
    /* Sifting the lanes here saves each branch below from doing so. */
    const bool sifts = branch.left[AS_LANES].avoid != 0;
    const size_t room = sifts ? branch.lanes->room + OCTET : 0;
    const size_t cells = sifts ? branch.lanes->count : 0;
    Diagonals *const memory = buffer_aligned(&sieve->joiner->levels[branch.depth],
                                             room * sizeof(Diagonals) + cells * sizeof(Cell) +
                                                 branch.left[AS_QUERIES].count * sizeof(Wanted));
    if (memory == NULL) {
        return NQ_NO_MEMORY;
    }
    Side lanes = {.diagonals = memory, .cells = (Cell *)(memory + room)};
    if (sifts) {
        sieve->joiner->cache.builder.kernel->sift(
            &lanes, (Sifted){branch.lanes, branch.left[AS_LANES].avoid});
        branch.lanes = &lanes;
        branch.left[AS_LANES].avoid = 0;
    }
    return branch.lanes->count > 0
               ? try_row(sieve, &branch, AS_QUERIES, (Wanted *)(lanes.cells + cells), descend)
               : NQ_OK;
}

/* Gives the sparse join up to TAGS cells at a time, as one long cell that is quick to sift. */
static nq_status descend_tagged(Sieve *sieve, Branch branch) {
    const Side all = *branch.lanes;
    const uint32_t tiles = (all.count + TAGS - 1) / TAGS;
    nq_status status = NQ_OK;
    for (uint32_t tile = 0; status == NQ_OK && tile < tiles; ++tile) {
        const uint32_t first = all.count * tile / tiles;
        const uint32_t count = all.count * (tile + 1) / tiles - first;
        const Cell *const cells = all.cells + first;
        Cell whole = {0};
        for (uint32_t tag = 0; tag < count; ++tag) {
            whole.size += cells[tag].size;
        }
        Side tagged = {.cells = &whole, .count = 1, .room = round_up(whole.size, OCTET)};
        Diagonals *next = tagged.diagonals =
            buffer_aligned(&sieve->joiner->tagged, tagged.room * sizeof *next);
        if (next == NULL) {
            return NQ_NO_MEMORY;
        }
        for (uint32_t tag = 0; tag < count; ++tag) {
            const Diagonals *const from = all.diagonals + cells[tag].first;
            for (size_t i = 0; i < cells[tag].size; ++i) {
                *next++ = from[i] | (Diagonals)tag << TAG_BIT;
            }
        }
        memset(next, 0xFF, (tagged.room - whole.size) * sizeof *next);
        sieve->join.tagged = cells;
        branch.lanes = &tagged;
        status = descend(sieve, branch);
    }
    return status;
}

/* Once the lanes have their pinned queen, if any. */
static nq_status gather_lanes(Sieve *sieve, Branch branch) {
    const Side lanes = select_cells(sieve, &branch, AS_LANES);
    branch.lanes = &lanes;
    if (lanes.count == 0) {
        return NQ_OK;
    }
    return sieve->sparse ? descend_tagged(sieve, branch) : descend(sieve, branch);
}

/* The pinned row, and then those nearest the middle of the other side: they attack the most.
 * Returns the rows that are left. */
static HalfSet choose_rows(const Operand *operand, const Operand *other, uint32_t depth,
                           uint32_t *fixed) {
    const int32_t count = (int32_t)bit_count(other->rows);
    const int32_t sum = moments_of(lines_of(other->rows, other->row_parity)).sum;
    HalfSet rest = operand->rows;
    for (uint32_t i = 0; i < depth; ++i) {
        int32_t nearest = INT32_MAX;
        for (HalfSet rows = rest; rows != 0; rows &= rows - 1) {
            const uint32_t row = lowest_bit(rows);
            const int32_t distance =
                row == operand->pinned_row ? -1 : abs(place_of(operand, row, 0).row * count - sum);
            fixed[i] = distance < nearest ? row : fixed[i];
            nearest = distance < nearest ? distance : nearest;
        }
        rest ^= 1U << fixed[i];
    }
    return rest;
}

static nq_status divide_rows(Sieve *sieve, Role role, uint32_t depth) {
    const Operand *const operand = &sieve->operands[role];
    Rest *const rest = &sieve->rest[role];
    rest->rows = choose_rows(operand, &sieve->operands[!role], depth, sieve->fixed + sieve->depth);
    sieve->depth += depth;
    /* Where only the shape of a list's rows matters, their first becomes its row 0. */
    const uint32_t shift = rest->rows != 0 && operand->board->plain ? lowest_bit(rest->rows) : 0;
    rest->origin = place_of(operand, shift, 0);
    return nqi_cache_get(&sieve->joiner->cache, operand->board, rest->rows >> shift, &rest->list);
}

static void describe_queries(Sieve *sieve) {
    const Operand *const queries = &sieve->operands[AS_QUERIES];
    const Point origin = sieve->rest[AS_LANES].origin;
    Join *const join = &sieve->join;
    const uint32_t width = join->width = queries->board->sets->width;
    for (HalfSet rows = sieve->rest[AS_QUERIES].rows; rows != 0; rows &= rows - 1) {
        QueryRow *const row = &join->rows[join->row_count++];
        row->row = lowest_bit(rows);
        for (uint32_t column = 0; column < width; ++column) {
            const Point square = place_of(queries, lowest_bit(rows), column);
            row->diagonal[column][0] = diagonal_bit(square, origin, false);
            row->diagonal[column][1] = diagonal_bit(square, origin, true);
        }
    }
}

nq_status nqi_join(Joiner *joiner, const Operand operands[2], Entry *table) {
    const ListBuilder *const builder = &joiner->cache.builder;
    const Tactic tactic = joiner->tactic != NULL ? nqi_nearest_tactic(*joiner->tactic, operands)
                                                 : nqi_quickest_tactic(builder->kernel, operands);
    Sieve sieve = {.joiner = joiner,
                   .operands = operands,
                   .sparse = tactic.sparse,
                   .join = {.scratch = &joiner->scratch, .poll = builder->poll}};
    sieve.join.table = table;
    const uint32_t depths[] = {is_pinned(&operands[AS_LANES]), tactic.depth};
    for (Role role = AS_LANES; role <= AS_QUERIES; ++role) {
        const nq_status status = divide_rows(&sieve, role, depths[role]);
        if (status != NQ_OK) {
            return status;
        }
    }
    const Branch all = {.left = {{operands[AS_LANES].wanted, operands[AS_LANES].count, 0},
                                 {operands[AS_QUERIES].wanted, operands[AS_QUERIES].count, 0}}};
    describe_queries(&sieve);
    return is_pinned(&operands[AS_LANES])
               ? try_row(&sieve, &all, AS_LANES, joiner->pinned, gather_lanes)
               : gather_lanes(&sieve, all);
}

void nqi_joiner_free(Joiner *joiner) {
    nqi_cache_free(&joiner->cache);
    for (size_t depth = 0; depth < 1 + MAX_HALF; ++depth) {
        free(joiner->levels[depth].data);
    }
    free(joiner->tagged.data);
    free(joiner->scratch.data);
}
