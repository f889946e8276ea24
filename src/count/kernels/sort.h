/* The sparse join's sort: placements by key, which says which of a few chosen diagonals they use.
 */
#ifndef NQ_COUNT_KERNELS_SORT_H
#define NQ_COUNT_KERNELS_SORT_H

#include "count/kernels/slice.h"

enum {
    MAX_KEY_BITS = 14,
    MAX_PAIRS = 7,  /* of rows in a Placement */
    TILE = 1 << 22, /* placements sorted at a time, to bound the memory; a cell may add more */
};

/* A Placement, with the index of its cell in its Side above PLACEMENT_BITS. */
typedef uint64_t Item;

typedef struct {
    uint32_t bits;
    uint64_t of[64]; /* the key bit of each diagonal, or 0 */
} Key;

/* What each value of each byte of a Placement contributes: two rows in one look-up. */
typedef struct {
    uint64_t of[MAX_PAIRS][256];
} PairTable;

/* Some cells of one side, sorted by key. */
typedef struct {
    const Side *side;
    Geometry geometry;
    uint32_t pairs; /* of rows */
    PairTable table;
    uint32_t start[(1 << MAX_KEY_BITS) + 1];
    Item *items;    /* room for the largest tile and a quartet more */
    uint16_t *keys; /* and as many of these */
    uint32_t count;
} Tile;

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
            *keys++ = (uint16_t)look_up(&tile->table, pairs, p);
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

/* Loads the tile that starts at cell `first`, and returns where the next one starts. Without
 * `gray`, key k then has items[start[k]] up to items[start[k + 1]]. */
static uint32_t sort_tile(Tile *tile, const Side *side, const Side *lanes, uint32_t first,
                          const Key *key, bool gray) {
    size_t size = 0;
    const uint32_t end = tile_end(side, first, &size);
    const uint32_t key_count = 1U << key->bits;
    const uint16_t *keys = tile->keys;
    uint32_t *const next = tile->start + 1;
    tile->side = side;
    tile->pairs = (side->list->queens + 1) / 2;
    geometry_init(&tile->geometry, side, lanes);
    pair_table_init(&tile->table, &tile->geometry, key->of);
    /* The keys first and apart: a counter whose address comes late holds up the next one. */
    if (tile->pairs == 3) {
        find_keys(tile, first, end, tile->keys, 3);
    } else if (tile->pairs == 4) {
        find_keys(tile, first, end, tile->keys, 4);
    } else {
        find_keys(tile, first, end, tile->keys, tile->pairs);
    }
    memset(tile->start, 0, (key_count + 1) * sizeof *tile->start);
    UNROLL
    for (size_t i = 0; i < size; ++i) {
        ++next[keys[i]];
    }
    find_starts(next, key_count, gray);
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

#endif
