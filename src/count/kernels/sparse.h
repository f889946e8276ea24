/* The sparse join, for when few pairs match and most can be passed over without a look.
 *
 * Both sides are sorted by a key: which of the busiest diagonals a placement uses. The lanes of a
 * block then have several diagonals in common, and only the keys that avoid all of those need
 * testing. The rare hits are visited one by one. */
#ifndef NQ_COUNT_KERNELS_SPARSE_H
#define NQ_COUNT_KERNELS_SPARSE_H

#include "count/kernels/sort.h"

enum {
    SAMPLES = 512,
    BATCH = 64 * QUARTET, /* queries tested before any hit is followed up */
    HIT_BATCH = 512,
};

typedef struct {
    Words diagonals[64];
    uint16_t index[LANES]; /* of each lane's cell, in its Side */
    uint32_t common;       /* the key bits that every lane has */
} Block;

/* A tile of lanes, ready for any queries. This is what a Memo holds. */
typedef struct {
    Key key;
    uint32_t count;
    Block blocks[];
} Sliced;

typedef struct {
    Vec squares[SQUARES];
    Vec pairs[MAX_PAIRS][256]; /* the lanes that each byte of a query leaves alone */
    Tile tile;                 /* of queries, once the lanes are sliced */
    const Block *block;
    const uint32_t *lane_offset;
    Entry *table;
    bool overflow;
    size_t hit_count;
    uint32_t hits[HIT_BATCH + QUARTET * LANES]; /* entries that are still to get 1 more */
} Sparse;

/* Gives a key bit to each of the diagonals that a sample of the lanes uses most, the highest bit to
 * the busiest. A few keys to a block: finer ones would add no diagonal that a whole block shares.
 */
static void choose_key(Key *key, const Side *lanes, size_t count) {
    const List *const list = lanes->list;
    Geometry geometry;
    geometry_init(&geometry, lanes, lanes);
    int32_t use[64] = {0};
    for (uint32_t i = 0; i < SAMPLES; ++i) {
        const uint32_t cell = lanes->cell[i * lanes->count / SAMPLES];
        const uint64_t size = cell_size(list, cell);
        const uint64_t scattered = (uint32_t)(i * 0x9E3779B9U) * size >> 32;
        for (uint32_t row = 0; size > 0 && row < list->queens; ++row) {
            const Placement placement = list->placements[list->start[cell] + scattered];
            ++use[geometry.diagonal[row][placement >> (4 * row) & 15][0]];
            ++use[geometry.diagonal[row][placement >> (4 * row) & 15][1]];
        }
    }
    *key = (Key){.bits = 1};
    while (key->bits < MAX_KEY_BITS && bit(key->bits) * LANES < 4 * count) {
        ++key->bits;
    }
    for (uint32_t place = key->bits; place-- > 0;) {
        size_t best = 0;
        for (size_t d = 1; d < 64; ++d) {
            best = use[d] > use[best] ? d : best;
        }
        key->of[best] = bit(place);
        use[best] = -1;
    }
}

/* The tile's table gives Diagonals by now. */
static ALWAYS_INLINE void slice_block(Block *block, const Tile *tile, uint32_t first,
                                      const Key *key, uint32_t pairs) {
    const Item *const items = tile->items + first;
    const uint32_t count = tile->count - first;
    Diagonals common = UINT64_MAX;
    for (uint32_t i = 0; i < LANES; ++i) {
        const Diagonals used = i < count ? look_up(&tile->table, pairs, items + i) : UINT64_MAX;
        block->diagonals[i % 64].word[i / 64] = used;
        block->index[i] = (uint16_t)(i < count ? items[i] >> PLACEMENT_BITS : 0);
        common &= used;
    }
    slice(block->diagonals);
    for (block->common = 0; common != 0; common &= common - 1) {
        block->common |= (uint32_t)key->of[lowest_bit(common)];
    }
}

/* Slices the tile that starts at cell `first`, and returns where the next one starts. */
static uint32_t slice_lanes(Sliced *sliced, Tile *tile, const Side *lanes, uint32_t first) {
    const uint32_t end = sort_tile(tile, lanes, lanes, first, &sliced->key, true);
    pair_table_init(&tile->table, &tile->geometry, NULL);
    sliced->count = 0;
    for (uint32_t lane = 0; lane < tile->count; lane += LANES) {
        Block *const block = &sliced->blocks[sliced->count++];
        if (tile->pairs == 4) {
            slice_block(block, tile, lane, &sliced->key, 4);
        } else {
            slice_block(block, tile, lane, &sliced->key, tile->pairs);
        }
    }
    return end;
}

static void tabulate_pairs(Sparse *sparse) {
    const Geometry *const geometry = &sparse->tile.geometry;
    const uint32_t width = geometry->width;
    free_squares(sparse->squares, sparse->block->diagonals, geometry);
    for (size_t row = 0; row < geometry->queens; row += 2) {
        const Vec *const upper = sparse->squares + FIRST_SQUARE + 16 * row;
        Vec *const pairs = sparse->pairs[row / 2];
        const bool alone = row + 1 == geometry->queens;
        for (size_t j = 0; j < (alone ? 1 : width); ++j) {
            const Vec lower = alone ? sparse->squares[NO_QUEENS] : upper[16 + j];
            for (size_t i = 0; i < width; ++i) {
                pairs[16 * j + i] = vec_and(upper[i], lower);
            }
        }
    }
}

static ALWAYS_INLINE Vec lanes_matching(const Sparse *sparse, const Item *query, uint32_t pairs) {
    Vec lanes = sparse->pairs[0][pair_of(query, 0)];
    for (uint32_t pair = 1; pair < pairs; ++pair) {
        lanes = vec_and(lanes, sparse->pairs[pair][pair_of(query, pair)]);
    }
    return lanes;
}

/* Hits land all over the table. In a loop of their own, their cache misses overlap. */
static void flush_hits(Sparse *sparse) {
    Entry *const table = sparse->table;
    bool overflow = false;
    for (size_t i = 0; i < sparse->hit_count; ++i) {
        overflow |= ++table[sparse->hits[i]] == 0;
    }
    sparse->overflow |= overflow;
    sparse->hit_count = 0;
}

/* Notes the hits of a quartet of queries, of which `left` or more lie before the end of the run. */
static ALWAYS_INLINE void record_hits(Sparse *sparse, const Item *quartet, size_t left,
                                      uint32_t pairs) {
    Words hits[QUARTET];
    uint32_t words = 0;
    for (uint32_t i = 0; i < QUARTET; ++i) {
        hits[i].vec = lanes_matching(sparse, quartet + i, pairs);
        words |= vec_nonzero_words(hits[i].vec) << (VEC_WORDS * i);
    }
    words &= (uint32_t)low_bits(VEC_WORDS * (uint32_t)(left < QUARTET ? left : QUARTET));
    const uint32_t *const lane_offset = sparse->lane_offset;
    const uint32_t *const query_offset = sparse->tile.side->offset;
    size_t count = sparse->hit_count;
    while (words != 0) {
        const uint32_t i = lowest_bit(words) / VEC_WORDS;
        const uint32_t w = lowest_bit(words) % VEC_WORDS;
        const uint64_t word = hits[i].word[w];
        const uint32_t lane = sparse->block->index[64 * w + lowest_bit(word)];
        sparse->hits[count++] = query_offset[quartet[i] >> PLACEMENT_BITS] + lane_offset[lane];
        hits[i].word[w] = word & (word - 1);
        words &= words - (hits[i].word[w] == 0);
    }
    sparse->hit_count = count;
    if (count >= HIT_BATCH) {
        flush_hits(sparse);
    }
}

/* Tests the block against a run of queries. The last quartet may read up to three past its end. */
static ALWAYS_INLINE void test_run(Sparse *sparse, const Item *query, const Item *end,
                                   uint32_t pairs) {
    while (query < end) {
        const Item *const stop = end - query > BATCH ? query + BATCH : end;
        /* A bit for each quartet: a branch or a store that depends on the test stalls the loop. */
        uint64_t found = 0;
        for (; query < stop; query += QUARTET) {
            Vec any = lanes_matching(sparse, query, pairs);
            for (uint32_t i = 1; i < QUARTET; ++i) {
                any = vec_or(any, lanes_matching(sparse, query + i, pairs));
            }
            found = 2 * found + vec_any(any);
        }
        for (; found != 0; found &= found - 1) {
            const Item *const quartet = query - (size_t)QUARTET * (1 + lowest_bit(found));
            record_hits(sparse, quartet, (size_t)(end - quartet), pairs);
        }
    }
}

/* Tests the block against every query whose key avoids its common diagonals. */
static ALWAYS_INLINE void run_keys(Sparse *sparse, uint32_t keys, uint32_t pairs) {
    const Tile *const queries = &sparse->tile;
    const uint32_t common = sparse->block->common;
    const uint32_t run = common == 0 ? keys : common & (~common + 1); /* keys that stand together */
    const uint32_t choices = (keys - 1) & ~common & ~(run - 1);
    uint32_t key = 0;
    do {
        test_run(sparse, queries->items + queries->start[key],
                 queries->items + queries->start[key + run], pairs);
        key = (key - choices) & choices;
    } while (key != 0);
}

static bool join_tile(Sparse *sparse, const Sliced *sliced, Poll poll) {
    const uint32_t pairs = sparse->tile.pairs;
    const uint32_t keys = 1U << sliced->key.bits;
    for (uint32_t i = 0; i < sliced->count; ++i) {
        sparse->block = &sliced->blocks[i];
        tabulate_pairs(sparse);
        if (pairs == 3) {
            run_keys(sparse, keys, 3);
        } else if (pairs == 4) {
            run_keys(sparse, keys, 4);
        } else {
            run_keys(sparse, keys, pairs);
        }
        if (i % 16 == 0 && poll_stop(poll)) {
            return false;
        }
    }
    return true;
}

static nq_status sparse_join(const Join *join) {
    const size_t most_lanes = largest_tile(join->lanes);
    const size_t most_queries = largest_tile(join->queries);
    const size_t room = (most_lanes > most_queries ? most_lanes : most_queries) + QUARTET;
    Sparse *const sparse =
        aligned_room(join->scratch, sizeof *sparse + room * (sizeof(Item) + sizeof(uint16_t)));
    Sliced *const sliced =
        aligned_room(&join->memo->bytes, sizeof *sliced + (most_lanes / LANES + 1) * sizeof(Block));
    if (sparse == NULL || sliced == NULL) {
        return NQ_NO_MEMORY;
    }
    sparse->tile.items = (Item *)(sparse + 1);
    sparse->tile.keys = (uint16_t *)(sparse->tile.items + room);
    sparse->lane_offset = join->lanes->offset;
    sparse->table = join->table;
    sparse->overflow = false;
    sparse->hit_count = 0;
    if (!join->memo->filled) {
        choose_key(&sliced->key, join->lanes, most_lanes);
    }
    for (uint32_t first = 0, end = 0; first < join->lanes->count; first = end) {
        end = join->memo->filled ? join->lanes->count
                                 : slice_lanes(sliced, &sparse->tile, join->lanes, first);
        join->memo->filled = first == 0 && end == join->lanes->count;
        for (uint32_t query = 0; query < join->queries->count;) {
            query =
                sort_tile(&sparse->tile, join->queries, join->lanes, query, &sliced->key, false);
            if (!join_tile(sparse, sliced, join->poll)) {
                return NQ_STOPPED;
            }
        }
    }
    flush_hits(sparse);
    return sparse->overflow ? NQ_PAST_LIMIT : NQ_OK;
}

#endif
