/* The dense join, for when many pairs match and nothing may be spent on a single one. The byte-wise
 * population counts, summed over a cell of queries, are VEC_BYTES table entries at once. */
#ifndef NQ_COUNT_KERNELS_DENSE_H
#define NQ_COUNT_KERNELS_DENSE_H

#include "count/kernels/flush.h"
#include "count/kernels/pour.h"
#include "count/kernels/sift.h"
#include "count/kernels/sums.h"

enum {
    LARGEST_CELL = 720,  /* of queries: six queens have 6! placements at most */
    BLOCKS_PER_SUM = 11, /* a block adds up to 8 * 6! to a 16-bit sum */
};

_Static_assert(BLOCKS_PER_SUM *OCTET *LARGEST_CELL <= UINT16_MAX, "a sum could wrap");

typedef struct {
    Vec block[64];
    Words groups[GROUPS];
    Sums keep; /* clears the sums that went to the table after the last block */
    Flush flush;
    Cursor cursors[VEC_BYTES];
    uint32_t summed[VEC_BYTES]; /* blocks since each byte's sums went to the table */
    Cell cells[2][MAX_CELLS];   /* of the sifted lanes and queries */
} Dense;

/* In the order of their columns: neighbouring cells share most groups, which are then in the cache.
 */
static void run_queries(Dense *dense, Side queries) {
    const Sums keep = dense->keep;

    for (size_t i = 0; i < queries.count; ++i) {
        const Cell cell = queries.cells[i];
        const Query *first = queries.queries + cell.first;
        const Query *const end = first + round_up(cell.size, QUARTET);
        Sums *const own = &dense->flush.sums[dense->flush.slot[i]];
        Sums sums = {{vec_and(own->of[0], keep.of[0]), vec_and(own->of[1], keep.of[1])}};
        for (; end - first > LONGEST_RUN; first += LONGEST_RUN) {
            add_queries(&sums, dense->groups, first, first + LONGEST_RUN);
        }
        add_queries(&sums, dense->groups, first, end);
        own->of[0] = sums.of[0];
        own->of[1] = sums.of[1];
    }
}

/* Moves each byte on by an octet, and hands the sums of every finished cell to the table. */
static void advance(Dense *dense, const Side *lanes, Entry *table, bool last_block) {
    uint64_t due = 0;
    for (uint32_t byte = 0; byte < VEC_BYTES; ++byte) {
        Cursor *const cursor = &dense->cursors[byte];
        const bool busy = cursor->left != 0;
        cursor->next += (size_t)OCTET * busy;
        cursor->left -= busy;
        const bool full = ++dense->summed[byte] == BLOCKS_PER_SUM;
        due |= (uint64_t)(busy & ((cursor->left == 0) | last_block | full)) << byte;
    }
    memset(&dense->keep, 0xFF, sizeof dense->keep);
    turn_sums(&dense->flush);
    for (; due != 0; due &= due - 1) {
        const uint32_t byte = lowest_bit(due);
        Cursor *const cursor = &dense->cursors[byte];
        add_sums(&dense->flush, table + lanes->cells[cursor->cell].offset, byte);
        memset((char *)&dense->keep + place_of_sum(byte), 0, sizeof(uint16_t));
        dense->summed[byte] = 0;
        if (cursor->left == 0) {
            *cursor = cursor_at(lanes, cursor->cell + 1);
        }
    }
}

static nq_status dense_join(const Join *join) {
    Side lanes = *join->lanes.side;
    Side queries = *join->queries.side;
    const size_t lane_room = join->lanes.avoid != 0 ? lanes.room + OCTET : 0;
    const size_t query_room = join->queries.avoid != 0 ? queries.room + OCTET : 0;
    Dense *const dense = buffer_aligned(
        join->scratch, sizeof *dense + lane_room * sizeof(Diagonals) + query_room * sizeof(Query));
    if (dense == NULL) {
        return NQ_NO_MEMORY;
    }
    Diagonals *const room = (Diagonals *)(dense + 1);
    if (query_room != 0) {
        queries = (Side){.queries = (Query *)(room + lane_room), .cells = dense->cells[1]};
        pack_side(&queries, NULL, join->queries, QUARTET, (Packing){.queries = true});
    }
    if (lane_room != 0) {
        lanes = (Side){.diagonals = room, .cells = dense->cells[0]};
        sift(&lanes, join->lanes);
    }
    assign_slots(&dense->flush, &queries);
    memset(&dense->keep, 0, sizeof dense->keep);
    memset(dense->summed, 0, sizeof dense->summed);

    const uint32_t blocks = (uint32_t)((lanes.room + LANES - 1) / LANES);
    place_cursors(dense->cursors, &lanes, blocks);
    for (uint32_t left = queries.count > 0 ? blocks : 0; left > 0; --left) {
        load_block(dense->block, dense->cursors);
        tabulate_groups(dense->groups, dense->block, join);
        run_queries(dense, queries);
        advance(dense, &lanes, join->table, left == 1);
        if (left % 64 == 0 && poll_stop(join->poll)) {
            return NQ_STOPPED;
        }
    }
    return NQ_OK;
}

#endif
