/* The sparse join, for when few pairs match and most can be passed over without a look.
 *
 * Both sides are sorted by a key: which of the busiest diagonals a placement uses. The lanes of a
 * block then have several diagonals in common, and only the keys that avoid all of those need
 * testing. The rare hits are visited one by one. */
#ifndef NQ_COUNT_KERNELS_SPARSE_H
#define NQ_COUNT_KERNELS_SPARSE_H

#include "count/kernels/slice.h"

enum {
    MAX_KEY_BITS = 14,
    TILE = 1 << 22, /* placements sorted at a time, to bound the memory; a cell may add more */
    MAX_PAIRS = 7,  /* of rows in a Placement */
    SAMPLES = 128,
    HIT_BATCH = 512,
    BATCH = 64 * QUARTET, /* queries tested before any hit is followed up */
};

/* A Placement, with the index of its cell in its Side above PLACEMENT_BITS. */
typedef uint64_t Item;

/* What each value of each byte of a Placement contributes: two rows in one look-up. */
typedef struct {
    uint64_t of[MAX_PAIRS][256];
} PairTable;

/* Some cells of one side, sorted by key. */
typedef struct {
    const Side *side;
    Geometry geometry;
    uint32_t pairs; /* of rows */
    PairTable keys;
    uint32_t start[(1 << MAX_KEY_BITS) + 2];
    Item *items;
    uint32_t count;
} Tile;

typedef struct {
    Words block[64];
    Vec squares[SQUARES];
    Vec pairs[MAX_PAIRS][256]; /* the lanes that each byte of a query leaves alone */
    PairTable diagonals;
    Tile lanes;
    Tile queries;
    uint32_t key_bits;
    uint64_t key_of[64]; /* the key bit of each diagonal, or 0 */
    uint16_t *keys;      /* of the tile being sorted */
    const Item *block_items;
    Entry *table;
    bool overflow;
    size_t hit_count;
    uint32_t hits[HIT_BATCH + QUARTET * LANES]; /* entries that are still to get 1 more */
} Sparse;

/* Fills `table` so that a look-up gives the OR of value[d] over the placement's diagonals d, or
 * with `value` NULL, the Diagonals themselves. */
static void pair_table_init(PairTable *table, const Geometry *geometry, const uint64_t *value) {
    for (uint32_t row = 0; row < geometry->queens; ++row) {
        uint64_t *const of = table->of[row / 2];
        /* Downwards, since an odd row adds itself to the first 16 entries and overwrites them. */
        for (uint32_t j = geometry->width; j-- > 0;) {
            const uint8_t *const d = geometry->diagonal[row][j];
            const uint64_t queen =
                value != NULL ? value[d[0]] | value[d[1]] : bit(d[0]) | bit(d[1]);
            if (row % 2 == 0) {
                of[j] = queen;
                continue;
            }
            for (uint32_t i = 0; i < geometry->width; ++i) {
                of[16 * j + i] = of[i] | queen;
            }
        }
    }
}

/* Read from memory, in either byte order: one load is cheaper than a shift and a mask. */
static ALWAYS_INLINE size_t pair_of(const Item *item, uint32_t pair) {
    const union {
        uint64_t word;
        uint8_t place[8];
    } order = {0x0706050403020100U};
    return ((const uint8_t *)item)[order.place[pair]];
}

static ALWAYS_INLINE uint64_t look_up(const PairTable *table, uint32_t pairs, const Item *item) {
    uint64_t sum = 0;
    for (uint32_t pair = 0; pair < pairs; ++pair) {
        sum |= table->of[pair][pair_of(item, pair)];
    }
    return sum;
}

/* Estimates how often a side uses each diagonal, from a sample of its placements. */
static void sample_use(const Tile *tile, uint32_t use[64]) {
    const Side *const side = tile->side;
    memset(use, 0, 64 * sizeof *use);
    for (uint32_t i = 0; i < SAMPLES; ++i) {
        const uint32_t cell = side->cell[(uint64_t)i * side->count / SAMPLES];
        const uint64_t size = cell_size(side->list, cell);
        const uint64_t scattered = (uint32_t)(i * 0x9E3779B9U) * size >> 32;
        for (uint32_t row = 0; size > 0 && row < tile->geometry.queens; ++row) {
            const Placement placement = side->list->placements[side->list->start[cell] + scattered];
            const uint8_t *const d = tile->geometry.diagonal[row][placement >> (4 * row) & 15];
            ++use[d[0]];
            ++use[d[1]];
        }
    }
}

/* Gives a key bit to each of the busiest diagonals, the highest bit to the busiest. */
static void choose_key(Sparse *sparse) {
    uint64_t *const key_of = sparse->key_of;
    uint32_t lanes[64];
    uint32_t queries[64];
    sample_use(&sparse->lanes, lanes);
    sample_use(&sparse->queries, queries);
    memset(key_of, 0, 64 * sizeof *key_of);
    for (uint32_t key = sparse->key_bits; key-- > 0;) {
        uint32_t best = 0;
        uint32_t most = 0;
        for (uint32_t d = 0; d < 64; ++d) {
            const uint32_t clashes = lanes[d] * queries[d];
            if (key_of[d] == 0 && clashes >= most) {
                best = d;
                most = clashes;
            }
        }
        key_of[best] = bit(key);
    }
}

/* The end of the tile that starts at cell `first`, and in *size its placements. */
static uint32_t tile_end(const Side *side, uint32_t first, size_t *size) {
    for (*size = 0; first < side->count && *size < TILE; ++first) {
        *size += cell_size(side->list, side->cell[first]);
    }
    return first;
}

static size_t largest_tile(const Side *side) {
    size_t largest = 0;
    size_t size = 0;
    for (uint32_t first = 0; first < side->count;) {
        first = tile_end(side, first, &size);
        largest = size > largest ? size : largest;
    }
    return largest;
}

static ALWAYS_INLINE void find_keys(const Tile *tile, uint32_t first, uint32_t end, uint16_t *keys,
                                    uint32_t pairs) {
    const List *const list = tile->side->list;
    for (uint32_t index = first; index < end; ++index) {
        const uint32_t cell = tile->side->cell[index];
        const Placement *const stop = list->placements + list->start[cell + 1];
        for (const Placement *p = list->placements + list->start[cell]; p != stop; ++p) {
            *keys++ = (uint16_t)look_up(&tile->keys, pairs, p);
        }
    }
}

/* Turns the size of each key into its start. Lanes go in Gray code order, where a block that spans
 * two keys loses only one common diagonal. */
static void find_starts(uint32_t *next, uint32_t key_count, bool gray) {
    for (uint32_t i = 0, start = 0; i < key_count; ++i) {
        uint32_t *const slot = &next[gray ? i ^ i >> 1 : i];
        const uint32_t size = *slot;
        *slot = start;
        start += size;
    }
}

/* Loads the tile that starts at cell `first`, and returns where the next one starts. After this
 * counting sort, the queries of key k are items[start[k]] up to items[start[k + 1]]. */
static uint32_t load_tile(Sparse *sparse, Tile *tile, uint32_t first) {
    size_t size = 0;
    const uint32_t end = tile_end(tile->side, first, &size);
    const uint32_t key_count = 1U << sparse->key_bits;
    const uint16_t *keys = sparse->keys;
    uint32_t *const next = tile->start + 1;
    /* The keys first and apart: a counter whose address comes late holds up the next one. */
    if (tile->pairs == 3) {
        find_keys(tile, first, end, sparse->keys, 3);
    } else if (tile->pairs == 4) {
        find_keys(tile, first, end, sparse->keys, 4);
    } else {
        find_keys(tile, first, end, sparse->keys, tile->pairs);
    }
    memset(tile->start, 0, (key_count + 1) * sizeof *tile->start);
    UNROLL
    for (size_t i = 0; i < size; ++i) {
        ++next[keys[i]];
    }
    find_starts(next, key_count, tile == &sparse->lanes);
    const List *const list = tile->side->list;
    Item *const items = tile->items;
    for (uint32_t index = first; index < end; ++index) {
        const uint32_t cell = tile->side->cell[index];
        const Placement *const stop = list->placements + list->start[cell + 1];
        for (const Placement *p = list->placements + list->start[cell]; p != stop; ++p) {
            items[next[*keys++]++] = *p | (Item)index << PLACEMENT_BITS;
        }
    }
    memset(items + size, 0, QUARTET * sizeof *items);
    tile->count = (uint32_t)size;
    return end;
}

/* Slices the block that starts at lane `first`, and returns the key bits common to all of it. */
static ALWAYS_INLINE uint32_t load_lanes(Sparse *sparse, uint32_t first, uint32_t pairs) {
    const Tile *const lanes = &sparse->lanes;
    const uint32_t count = lanes->count - first < LANES ? lanes->count - first : LANES;
    const Item *const items = lanes->items + first;
    Diagonals common = UINT64_MAX;
    sparse->block_items = items;
    for (uint32_t i = 0; i < LANES; ++i) {
        const Diagonals used =
            i < count ? look_up(&sparse->diagonals, pairs, items + i) : UINT64_MAX;
        sparse->block[i % 64].word[i / 64] = used;
        common &= used;
    }
    slice(sparse->block);
    uint64_t key = 0;
    for (; common != 0; common &= common - 1) {
        key |= sparse->key_of[lowest_bit(common)];
    }
    return (uint32_t)key;
}

static void tabulate_pairs(Sparse *sparse) {
    const Geometry *const geometry = &sparse->queries.geometry;
    const uint32_t width = geometry->width;
    free_squares(sparse->squares, sparse->block, geometry);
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
    const uint32_t *const lane_offset = sparse->lanes.side->offset;
    const uint32_t *const query_offset = sparse->queries.side->offset;
    size_t count = sparse->hit_count;
    while (words != 0) {
        const uint32_t i = lowest_bit(words) / VEC_WORDS;
        const uint32_t w = lowest_bit(words) % VEC_WORDS;
        const uint64_t word = hits[i].word[w];
        const Item lane = sparse->block_items[64 * w + lowest_bit(word)];
        sparse->hits[count++] =
            query_offset[quartet[i] >> PLACEMENT_BITS] + lane_offset[lane >> PLACEMENT_BITS];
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

/* Tests the block against every query whose key avoids `common`. */
static ALWAYS_INLINE void run_keys(Sparse *sparse, uint32_t common, uint32_t pairs) {
    const Tile *const queries = &sparse->queries;
    const uint32_t keys = 1U << sparse->key_bits;
    const uint32_t run = common == 0 ? keys : common & (~common + 1); /* keys that stand together */
    const uint32_t choices = (keys - 1) & ~common & ~(run - 1);
    uint32_t key = 0;
    do {
        test_run(sparse, queries->items + queries->start[key],
                 queries->items + queries->start[key + run], pairs);
        key = (key - choices) & choices;
    } while (key != 0);
}

static bool join_tiles(Sparse *sparse, Poll poll) {
    const uint32_t pairs = sparse->queries.pairs;
    for (uint32_t first = 0; first < sparse->lanes.count; first += LANES) {
        const uint32_t common = sparse->lanes.pairs == 4
                                    ? load_lanes(sparse, first, 4)
                                    : load_lanes(sparse, first, sparse->lanes.pairs);
        tabulate_pairs(sparse);
        if (pairs == 3) {
            run_keys(sparse, common, 3);
        } else if (pairs == 4) {
            run_keys(sparse, common, 4);
        } else {
            run_keys(sparse, common, pairs);
        }
        if (first / LANES % 16 == 0 && poll_stop(poll)) {
            return false;
        }
    }
    return true;
}

static nq_status sparse_join(const Join *join) {
    const size_t lane_room = largest_tile(join->lanes) + QUARTET;
    const size_t room = lane_room + largest_tile(join->queries) + QUARTET;
    Sparse *const sparse =
        scratch_of(join, sizeof *sparse + room * (sizeof(Item) + sizeof(uint16_t)));
    if (sparse == NULL) {
        return NQ_NO_MEMORY;
    }
    Tile *const lanes = &sparse->lanes;
    Tile *const queries = &sparse->queries;
    lanes->side = join->lanes;
    lanes->items = (Item *)(sparse + 1);
    queries->side = join->queries;
    queries->items = lanes->items + lane_room;
    sparse->keys = (uint16_t *)(lanes->items + room);
    sparse->table = join->table;
    sparse->overflow = false;
    sparse->hit_count = 0;
    /* A few keys to a block: finer keys would add no diagonal that a whole block shares. */
    sparse->key_bits = 1;
    while (sparse->key_bits < MAX_KEY_BITS && bit(sparse->key_bits) * LANES < 3 * lane_room) {
        ++sparse->key_bits;
    }
    geometry_init(&lanes->geometry, join->lanes, join->lanes);
    geometry_init(&queries->geometry, join->queries, join->lanes);
    lanes->pairs = (lanes->geometry.queens + 1) / 2;
    queries->pairs = (queries->geometry.queens + 1) / 2;
    choose_key(sparse);
    pair_table_init(&sparse->diagonals, &lanes->geometry, NULL);
    pair_table_init(&lanes->keys, &lanes->geometry, sparse->key_of);
    pair_table_init(&queries->keys, &queries->geometry, sparse->key_of);
    for (uint32_t lane = 0; lane < join->lanes->count;) {
        lane = load_tile(sparse, lanes, lane);
        for (uint32_t query = 0; query < join->queries->count;) {
            query = load_tile(sparse, queries, query);
            if (!join_tiles(sparse, join->poll)) {
                return NQ_STOPPED;
            }
        }
    }
    flush_hits(sparse);
    return sparse->overflow ? NQ_PAST_LIMIT : NQ_OK;
}

#endif
