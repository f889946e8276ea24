#include "count/join.h"

#include "count/tactic.h"

#include <string.h>

/* Where a list's row 0 and column 0 lie on the board. */
typedef struct {
    int32_t row;
    int32_t column;
} Origin;

/* Where only the shape of a list's rows matters, their first becomes its row 0. */
static uint32_t row_shift(const Operand *operand, HalfSet rows) {
    return rows != 0 && operand->board->plain ? lowest_bit(rows) : 0;
}

static Origin origin_of(const Operand *operand, HalfSet rows) {
    return (Origin){(int32_t)(2 * row_shift(operand, rows) + operand->row_parity),
                    (int32_t)operand->column_parity};
}

nq_status nqi_list_of(Joiner *joiner, const Operand *operand, HalfSet rows, const List **list) {
    return nqi_cache_get(&joiner->cache, operand->board, rows >> row_shift(operand, rows), list);
}

/* The bit for one diagonal of an operand's square, in a list at `origin`. A diagonal that passes
 * the list by gets PADDING_BIT, which only padding has. */
static uint8_t diagonal_bit(const Operand *operand, uint32_t row, uint32_t column, Origin origin,
                            bool falling) {
    const int32_t down = (int32_t)(2 * row + operand->row_parity) - origin.row;
    const int32_t right = (int32_t)(2 * column + operand->column_parity) - origin.column;
    const int32_t place = falling ? (down - right) / 2 + MAX_HALF - 1 : (down + right) / 2;
    return (uint8_t)(place >= 0 && place < DIAGONALS ? DIAGONALS * falling + place : PADDING_BIT);
}

static Diagonals diagonals_of(const Operand *operand, uint32_t row, uint32_t column,
                              Origin origin) {
    return bit(diagonal_bit(operand, row, column, origin, false)) |
           bit(diagonal_bit(operand, row, column, origin, true));
}

typedef struct {
    Joiner *joiner;
    const Operand *queries;
    Tactic tactic;
    uint32_t fixed[MAX_HALF]; /* the rows that the sieve takes, in turn */
    HalfSet other_rows;
    const List *others; /* their list */
    Origin others_origin;
    Origin lanes_origin;
    Join join;
} Sieve;

/* What is left after some queens of the queries are placed. */
typedef struct {
    uint32_t depth;
    Sifted lanes;
    Diagonals used;       /* by those queens, in the list of the other rows */
    const Wanted *wanted; /* the cells that hold their columns, without those */
    uint32_t count;
    HalfSet open[MAX_ROWS]; /* by row */
} Branch;

/* Points a side at the wanted cells of a list that are not empty. */
static Side select_cells(const List *list, const ColumnSets *sets, const Wanted *wanted,
                         uint32_t count, Cell *cells) {
    Side side = {list->all.diagonals, list->all.queries, cells, 0, 0};
    for (uint32_t i = 0; i < count; ++i) {
        const Cell cell = list->all.cells[sets->cell[wanted[i].columns]];
        cells[side.count] = (Cell){cell.first, cell.size, wanted[i].offset};
        side.count += cell.size > 0;
        side.room += round_up(cell.size, OCTET);
    }
    return side;
}

static nq_status join_branch(Sieve *sieve, const Branch *branch) {
    Joiner *const joiner = sieve->joiner;
    const SubBoard *const board = sieve->queries->board;
    const Side queries = select_cells(sieve->others, board->sets, branch->wanted, branch->count,
                                      joiner->query_cells);
    Join *const join = &sieve->join;
    if (queries.count == 0) {
        return NQ_OK;
    }
    join->lanes = branch->lanes;
    join->queries = (Sifted){&queries, branch->used};
    for (uint32_t i = 0; i < join->row_count; ++i) {
        join->rows[i].open = branch->open[join->rows[i].row];
    }
    const Kernel *const kernel = joiner->cache.builder.kernel;
    return sieve->tactic.sparse ? kernel->sparse(join) : kernel->dense(join);
}

static Branch place_queen(const Sieve *sieve, const Branch *from, const Side *lanes,
                          uint32_t column, Wanted *wanted) {
    const Operand *const queries = sieve->queries;
    const uint32_t row = sieve->fixed[from->depth];
    Branch to = {.depth = from->depth + 1,
                 .lanes = {lanes, diagonals_of(queries, row, column, sieve->lanes_origin)},
                 .used = from->used | diagonals_of(queries, row, column, sieve->others_origin),
                 .wanted = wanted};
    for (uint32_t i = 0; i < from->count; ++i) {
        wanted[to.count] = (Wanted){from->wanted[i].columns ^ 1U << column, from->wanted[i].offset};
        to.count += from->wanted[i].columns >> column & 1;
    }
    for (HalfSet rows = queries->rows; rows != 0; rows &= rows - 1) {
        const uint32_t other = lowest_bit(rows);
        to.open[other] =
            from->open[other] & ~attacked(column, other > row ? other - row : row - other);
    }
    return to;
}

static nq_status descend(Sieve *sieve, const Branch *branch) {
    if (branch->depth == sieve->tactic.depth) {
        return join_branch(sieve, branch);
    }
    const ListBuilder *const builder = &sieve->joiner->cache.builder;
    Side lanes = *branch->lanes.side;
    const size_t room = branch->lanes.avoid != 0 ? lanes.room + OCTET : 0;
    Diagonals *const memory = buffer_aligned(&sieve->joiner->levels[branch->depth],
                                             room * sizeof(Diagonals) + lanes.count * sizeof(Cell) +
                                                 branch->count * sizeof(Wanted));
    if (memory == NULL) {
        return NQ_NO_MEMORY;
    }
    Cell *const cells = (Cell *)(memory + room);
    Wanted *const wanted = (Wanted *)(cells + lanes.count);
    if (branch->lanes.avoid != 0) {
        lanes = (Side){.diagonals = memory, .cells = cells};
        builder->kernel->sift(&lanes, branch->lanes);
    }
    nq_status status = poll_stop(builder->poll) ? NQ_STOPPED : NQ_OK;
    for (HalfSet open = lanes.count > 0 ? branch->open[sieve->fixed[branch->depth]] : 0;
         status == NQ_OK && open != 0; open &= open - 1) {
        const Branch next = place_queen(sieve, branch, &lanes, lowest_bit(open), wanted);
        status = next.count > 0 ? descend(sieve, &next) : NQ_OK;
    }
    return status;
}

/* Gives the sparse join up to TAGS cells at a time, as one long cell that is quick to sift. */
static nq_status descend_tagged(Sieve *sieve, Branch branch) {
    const Side all = *branch.lanes.side;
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
        branch.lanes.side = &tagged;
        status = descend(sieve, &branch);
    }
    return status;
}

/* The pinned row, and then those nearest the middle of the lanes: they attack the most. */
static void choose_rows(Sieve *sieve, const Operand *lanes) {
    const Operand *const queries = sieve->queries;
    const int32_t count = (int32_t)bit_count(lanes->rows);
    const int32_t sum = moments_of(lines_of(lanes->rows, lanes->row_parity)).sum;
    sieve->other_rows = queries->rows;
    for (uint32_t depth = 0; depth < sieve->tactic.depth; ++depth) {
        int32_t nearest = INT32_MAX;
        for (HalfSet rows = sieve->other_rows; rows != 0; rows &= rows - 1) {
            const uint32_t row = lowest_bit(rows);
            const int32_t distance =
                row == queries->pinned_row
                    ? -1
                    : abs((int32_t)(2 * row + queries->row_parity) * count - sum);
            sieve->fixed[depth] = distance < nearest ? row : sieve->fixed[depth];
            nearest = distance < nearest ? distance : nearest;
        }
        sieve->other_rows ^= 1U << sieve->fixed[depth];
    }
}

static void describe_queries(Sieve *sieve) {
    const Operand *const queries = sieve->queries;
    Join *const join = &sieve->join;
    join->width = queries->board->sets->width;
    for (HalfSet rows = sieve->other_rows; rows != 0; rows &= rows - 1) {
        QueryRow *const row = &join->rows[join->row_count++];
        row->row = lowest_bit(rows);
        for (uint32_t column = 0; column < join->width; ++column) {
            for (uint32_t falling = 0; falling < 2; ++falling) {
                row->diagonal[column][falling] =
                    diagonal_bit(queries, row->row, column, sieve->lanes_origin, falling);
            }
        }
    }
}

nq_status nqi_join(Joiner *joiner, const Operand *lanes, const Operand *queries, Entry *table) {
    const List *list = NULL;
    nq_status status = nqi_list_of(joiner, lanes, lanes->rows, &list);
    if (status != NQ_OK) {
        return status;
    }
    const Side side =
        select_cells(list, lanes->board->sets, lanes->wanted, lanes->count, joiner->lane_cells);
    if (side.count == 0) {
        return NQ_OK;
    }
    const ListBuilder *const builder = &joiner->cache.builder;
    Sieve sieve = {.joiner = joiner,
                   .queries = queries,
                   .tactic = joiner->tactic != NULL
                                 ? nqi_nearest_tactic(*joiner->tactic, lanes, queries)
                                 : nqi_quickest_tactic(builder->kernel, lanes, &side, queries),
                   .lanes_origin = origin_of(lanes, lanes->rows),
                   .join = {.scratch = &joiner->scratch, .poll = builder->poll}};
    sieve.join.table = table;
    choose_rows(&sieve, lanes);
    sieve.others_origin = origin_of(queries, sieve.other_rows);
    status = nqi_list_of(joiner, queries, sieve.other_rows, &sieve.others);
    if (status != NQ_OK) {
        return status;
    }
    describe_queries(&sieve);
    Branch all = {.lanes = {&side, 0}, .wanted = queries->wanted, .count = queries->count};
    for (uint32_t row = 0; row < MAX_ROWS; ++row) {
        all.open[row] = complement(queries->board->closed[row], sieve.join.width) &
                        (row == queries->pinned_row ? 1U << queries->pinned_column : UINT32_MAX);
    }
    return sieve.tactic.sparse ? descend_tagged(&sieve, all) : descend(&sieve, &all);
}

void nqi_joiner_free(Joiner *joiner) {
    nqi_cache_free(&joiner->cache);
    for (size_t depth = 0; depth < MAX_HALF; ++depth) {
        free(joiner->levels[depth].data);
    }
    free(joiner->tagged.data);
    free(joiner->scratch.data);
}
