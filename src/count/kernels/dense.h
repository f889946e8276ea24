/* The dense join, for when many pairs match and nothing may be spent on a single one. The byte-wise
 * population counts, summed over a cell of queries, are VEC_BYTES table entries at once.
 *
 * Each byte of a vector belongs to one cell, and holds eight of its placements. The octets of all
 * the cells lie end to end and are cut into VEC_BYTES equal stretches, one for each byte, so that
 * only the last octet of a cell holds padding. A block takes the next octet of every stretch. */
#ifndef NQ_COUNT_KERNELS_DENSE_H
#define NQ_COUNT_KERNELS_DENSE_H

#include "count/kernels/flush.h"
#include "count/kernels/sift.h"
#include "count/kernels/sums.h"

typedef struct {
    Vec block[64];
    Vec groups[GROUPS];
    Vec keep; /* clears the sums that went to the table after the last block */
    Flush flush;
    uint32_t cell[VEC_BYTES + 1]; /* of lanes, that each byte is in */
    Cell cells[2][MAX_CELLS];     /* of the sifted lanes and queries */
} Dense;

/* Finds the cell where each byte starts, and for each block the bytes that leave a cell there. */
static void cut_stretches(const Side *lanes, uint32_t blocks, uint32_t cell[VEC_BYTES + 1],
                          uint64_t *ends) {
    memset(cell, 0, (VEC_BYTES + 1) * sizeof *cell);
    memset(ends, 0, blocks * sizeof *ends);
    for (uint32_t i = 0; i < lanes->count; ++i) {
        const uint32_t last = (lanes->cells[i].first + lanes->cells[i].size - 1) / OCTET;
        ends[last % blocks] |= bit(last / blocks);
        cell[last / blocks + 1] = i + 1;
    }
    for (uint32_t byte = 0; byte < VEC_BYTES; ++byte) {
        cell[byte + 1] = cell[byte + 1] > cell[byte] ? cell[byte + 1] : cell[byte];
    }
    ends[blocks - 1] = low_bits((uint32_t)(lanes->room / OCTET / blocks)); /* all that are busy */
}

/* Slices one octet from each stretch. They are `stride` placements apart. */
static void load_block(Vec block[64], const Diagonals *first, size_t stride) {
    for (size_t byte = 0; byte < 8; ++byte) { /* of each word */
        Vec rows[OCTET];
        UNROLL_ALL
        for (size_t i = 0; i < OCTET; ++i) {
            const size_t word = i % VEC_WORDS;
            memcpy(&rows[i], first + (8 * word + byte) * stride + (i - word), sizeof(Vec));
        }
        UNROLL_ALL
        for (size_t i = 0; i < OCTET; i += VEC_WORDS) {
            vec_transpose(rows + i);
        }
        slice_octets(block + 8 * byte, rows);
    }
    finish_slicing(block);
}

/* In the order of their columns: neighbouring cells share most groups, which are then in the cache.
 */
static void run_queries(Dense *dense, Side queries, const Join *join) {
    Entry *const table = join->table;
    const Vec keep = dense->keep;
    for (size_t i = 0; i < queries.count; ++i) {
        const Cell *const cell = &queries.cells[i];
        const Query *const first = queries.queries + cell->first;
        const Spill spill = {table, cell, dense->cells[0], dense->cell};
        Vec *const sums = &dense->flush.sums[dense->flush.slot[i]];
        *sums = add_queries(vec_and(*sums, keep), dense->groups, first,
                            first + round_up(cell->size, QUARTET), spill);
    }
}

/* Hands the sums of some bytes to the table, and moves those bytes on to their next cell. */
static void end_cells(Dense *dense, uint64_t bytes, const Join *join) {
    Due due[VEC_BYTES];
    size_t count = 0;
    memset(&dense->keep, 0xFF, sizeof dense->keep);
    for (; bytes != 0; bytes &= bytes - 1) {
        const uint32_t byte = lowest_bit(bytes);
        due[count++] =
            (Due){join->table + dense->cells[0][dense->cell[byte]++].offset, place_of_byte(byte)};
        ((uint8_t *)&dense->keep)[place_of_byte(byte)] = 0;
    }
    if (count > 0) {
        add_sums(&dense->flush, due, count);
    }
}

static nq_status dense_join(const Join *join) {
    Side queries = *join->queries.side;
    const size_t lane_room = join->lanes.side->room + LANES;
    const size_t query_room = join->queries.avoid != 0 ? queries.room + OCTET : 0;
    Dense *const dense = buffer_aligned(
        join->scratch, sizeof *dense + lane_room * sizeof(Diagonals) +
                           lane_room / LANES * sizeof(uint64_t) + query_room * sizeof(Query));
    if (dense == NULL) {
        return NQ_NO_MEMORY;
    }
    Side lanes = {.diagonals = (Diagonals *)(dense + 1), .cells = dense->cells[0]};
    uint64_t *const ends = lanes.diagonals + lane_room;
    if (query_room != 0) {
        queries = (Side){.queries = (Query *)(ends + lane_room / LANES), .cells = dense->cells[1]};
        pack_side(&queries, NULL, join->queries, QUARTET, (Packing){.queries = true});
    }
    const uint32_t blocks = queries.count > 0 ? sift_into_blocks(&lanes, join->lanes) : 0;
    if (blocks == 0) {
        return NQ_OK;
    }
    cut_stretches(&lanes, blocks, dense->cell, ends);
    assign_slots(&dense->flush, &queries);
    dense->keep = vec_splat(0);
    for (size_t block = 0; block < blocks; ++block) {
        load_block(dense->block, lanes.diagonals + block * OCTET, (size_t)blocks * OCTET);
        tabulate_groups(dense->groups, dense->block, join);
        run_queries(dense, queries, join);
        end_cells(dense, ends[block], join);
        if (block % 64 == 63 && poll_stop(join->poll)) {
            return NQ_STOPPED;
        }
    }
    return NQ_OK;
}

#endif
