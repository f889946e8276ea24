/* The sparse join, for when few pairs match. It pads no cell and keeps no sums, but visits each
 * match. */
#ifndef NQ_COUNT_KERNELS_SPARSE_H
#define NQ_COUNT_KERNELS_SPARSE_H

#include "count/kernels/sift.h"
#include "count/kernels/slice.h"

enum {
    BATCH = 1024, /* queries that are tested before their matches are visited */
    AT_ONCE = LANES < 512 ? QUARTET : 2, /* in one test; the more lanes, the likelier a match */
};

typedef struct {
    Vec block[64];
    Vec groups[GROUPS];
    uint64_t bytes[BATCH]; /* for each query: the bytes of lanes with matches still to visit */
    uint16_t found[BATCH]; /* the queries that have any */
    Entry *hits[BATCH];    /* entries that are to get 1 more */
} Sparse;

/* Bit i of byte j of word w gets lane VEC_BYTES * i + VEC_WORDS * j + w. Neighbours are alike, and
 * would often match together; like this a byte seldom holds two matches. */
static void slice_lanes(Vec block[64], const Diagonals *lanes) {
    for (size_t first = 0; first < 64; first += 8) {
        Vec rows[8];
        UNROLL_ALL
        for (size_t i = 0; i < 8; ++i) {
            memcpy(&rows[i], lanes + (first / 8 + 8 * i) * VEC_WORDS, sizeof(Vec));
        }
        slice_octets(block + first, rows);
    }
    finish_slicing(block);
}

/* Fills `found` and `bytes`, and returns how many it found. Padding follows the queries. */
static size_t find_matches(Sparse *sparse, const Query *queries, size_t count) {
    size_t found = 0;
    for (size_t next = 0; next < count;) {
        const size_t end =
            count - next > (size_t)64 * AT_ONCE ? next + (size_t)64 * AT_ONCE : count;
        uint64_t tests =
            0; /* a bit for each: a branch or a store that depends on one stalls the loop */
        for (; next < end; next += AT_ONCE) {
            Vec any = matches(sparse->groups, queries + next);
            UNROLL
            for (size_t i = 1; i < AT_ONCE; ++i) {
                any = vec_or(any, matches(sparse->groups, queries + next + i));
            }
            tests = 2 * tests + (vec_nonzero_bytes(any) != 0);
        }
        for (; tests != 0; tests &= tests - 1) {
            const size_t first = next - AT_ONCE * ((size_t)lowest_bit(tests) + 1);
            UNROLL
            for (size_t i = 0; i < AT_ONCE; ++i) {
                const uint64_t bytes =
                    vec_nonzero_bytes(matches(sparse->groups, queries + first + i));
                sparse->bytes[first + i] = bytes;
                sparse->found[found] = (uint16_t)(first + i);
                found += bytes != 0;
            }
        }
    }
    return found;
}

static ALWAYS_INLINE uint32_t matches_in_byte(const Vec *groups, Query query, size_t byte) {
    const uint8_t *const top = (const uint8_t *)group_at(groups, query & 0xFFFF);
    const uint8_t *const bottom = (const uint8_t *)group_at(groups, query >> 16);
    return top[place_of_byte(byte)] & bottom[place_of_byte(byte)];
}

/* Each round takes one byte from every query that has any left: a loop over each query's own would
 * end in a mispredicted branch. Returns whether an entry wrapped. */
static bool add_matches(Sparse *sparse, size_t count, const Query *queries, const uint32_t *offsets,
                        const Diagonals *lanes, const Join *join) {
    Entry *const table = join->table;
    const Cell *const cells = join->tagged;
    bool wrapped = false;
    while (count > 0) {
        for (size_t i = 0; i < count; ++i) {
            const size_t number = sparse->found[i];
            const size_t byte = lowest_bit(sparse->bytes[number]);
            const Diagonals *const own = lanes + byte % 8 * VEC_WORDS + byte / 8;
            Entry *const entries = table + offsets[number];
            uint32_t bits = matches_in_byte(sparse->groups, queries[number], byte);
            sparse->hits[i] =
                entries + cells[own[(size_t)lowest_bit(bits) * VEC_BYTES] >> TAG_BIT].offset;
            PREFETCH(sparse->hits[i]);
            while ((bits &= bits - 1) != 0) {
                wrapped |=
                    ++entries[cells[own[(size_t)lowest_bit(bits) * VEC_BYTES] >> TAG_BIT].offset] ==
                    0;
            }
        }
        size_t left = 0;
        for (size_t i = 0; i < count; ++i) {
            wrapped |= ++*sparse->hits[i] == 0;
            const size_t number = sparse->found[i];
            const uint64_t bytes = sparse->bytes[number] &= sparse->bytes[number] - 1;
            sparse->found[left] = (uint16_t)number;
            left += bytes != 0;
        }
        count = left;
    }
    return wrapped;
}

static nq_status sparse_join(const Join *join) {
    const size_t lane_room = join->lanes.side->room + LANES;
    const size_t query_room = join->queries.side->room + OCTET;
    Sparse *const sparse =
        buffer_aligned(join->scratch, sizeof *sparse + lane_room * sizeof(Diagonals) +
                                          query_room * (sizeof(Query) + sizeof(uint32_t)));
    if (sparse == NULL) {
        return NQ_NO_MEMORY;
    }
    Cell whole;
    Side lanes = {.diagonals = (Diagonals *)(sparse + 1), .cells = &whole};
    uint32_t *const offsets = (uint32_t *)(lanes.diagonals + lane_room);
    Side queries = {.queries = offsets + query_room};
    pack_side(&queries, offsets, join->queries, 1, (Packing){.queries = true, .offsets = true});
    if (queries.room == 0) {
        return NQ_OK;
    }
    fill_octet(queries.queries + queries.room, PADDING_QUERY);
    sift_into_blocks(&lanes, join->lanes);
    bool wrapped = false;
    for (size_t lane = 0; lane < lanes.room; lane += LANES) {
        slice_lanes(sparse->block, lanes.diagonals + lane);
        tabulate_groups(sparse->groups, sparse->block, join);
        for (size_t first = 0; first < queries.room; first += BATCH) {
            const size_t count = queries.room - first < BATCH ? queries.room - first : BATCH;
            const size_t found = find_matches(sparse, queries.queries + first, count);
            wrapped |= add_matches(sparse, found, queries.queries + first, offsets + first,
                                   lanes.diagonals + lane, join);
        }
        if (lane / LANES % 64 == 63 && poll_stop(join->poll)) {
            return NQ_STOPPED;
        }
    }
    return wrapped ? NQ_PAST_LIMIT : NQ_OK;
}

#endif
