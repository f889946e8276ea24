/* The dense join, for when many pairs match and nothing may be spent on a single hit.
 *
 * Each byte of a vector belongs to one cell of the lanes, and holds eight of its placements. So
 * the byte-wise population counts, summed over a cell of queries, are VEC_BYTES table entries at
 * once. The octets of all the cells are laid end to end and cut into VEC_BYTES equal stretches, one
 * for each byte, so that only the last octet of a cell holds padding. */
#ifndef NQ_COUNT_KERNELS_DENSE_H
#define NQ_COUNT_KERNELS_DENSE_H

#include "count/kernels/slice.h"

enum {
    MAX_QUARTETS = 720 / QUARTET, /* in a cell: six queens have 6! placements at most */
    LONGEST_RUN = 8 * 31,         /* eight queries add up to 8 to a byte of `eights` */
    BLOCKS_PER_SUM = 11,          /* a block adds up to 8 * 6! to a 16-bit sum */
};

_Static_assert(BLOCKS_PER_SUM *OCTET *QUARTET *MAX_QUARTETS <= UINT16_MAX, "a sum could wrap");

/* One cell of queries against each byte's cell: 16-bit sums for the even and the odd bytes. */
typedef struct {
    Vec of[2];
} Sums;

typedef struct {
    const Group *first;
    const Group *end;
    Sums *sums;
} Run;

/* How far one byte has come along its stretch. */
typedef struct {
    uint32_t index;  /* of the cell, in its Side */
    uint32_t next;   /* the next octet, in the list's lanes */
    uint32_t end;    /* of the cell */
    uint32_t summed; /* blocks since the sums last went to the table */
} Cursor;

typedef struct {
    Words block[64];
    Vec groups[GROUPS]; /* the lanes that each group of queens in the queries leaves alone */
    Sums sums[MAX_CELLS +
              SPARE_ENTRIES]; /* by offset if they go to the table in rows, or else by run */
    Sums turned[MAX_CELLS + SPARE_ENTRIES];
    bool in_rows;
    Sums keep; /* clears the sums that went to the table after the last block */
    Cursor cursors[VEC_BYTES];
    Geometry geometry; /* of the queries */
    /* The cells of queries, by size: then the branch that ends each one is predictable. */
    uint32_t count;
    Run runs[MAX_CELLS];
    uint32_t offset[MAX_CELLS];
} Dense;

static uint32_t quartets_in(const Side *side, uint32_t index) {
    const uint32_t *const start = side->list->query_start + side->cell[index];
    return (start[1] - start[0]) / QUARTET;
}

/* A counting sort, which leaves out the empty cells. */
static void order_queries(Dense *dense, const Side *side) {
    uint32_t next[MAX_QUARTETS + 1] = {0};
    for (uint32_t i = 0; i < side->count; ++i) {
        ++next[quartets_in(side, i)];
    }
    dense->count = 0;
    for (uint32_t size = 1, left = side->count - next[0]; dense->count < left; ++size) {
        const uint32_t cells = next[size];
        next[size] = dense->count;
        dense->count += cells;
    }
    for (uint32_t i = 0; i < side->count; ++i) {
        const size_t size = quartets_in(side, i);
        if (size > 0) {
            const Group *const first = side->list->queries + side->list->query_start[side->cell[i]];
            dense->runs[next[size]] =
                (Run){first, first + size * QUARTET,
                      &dense->sums[dense->in_rows ? side->offset[i] : next[size]]};
            dense->offset[next[size]++] = side->offset[i];
        }
    }
}

/* Moves to the first cell from `index` on that is not empty; past the last, next == end. */
static void enter_cell(Cursor *cursor, const Side *lanes, uint32_t index) {
    *cursor = (Cursor){.index = index};
    for (; cursor->index < lanes->count; ++cursor->index) {
        cursor->next = lanes->list->lane_start[lanes->cell[cursor->index]];
        cursor->end = lanes->list->lane_start[lanes->cell[cursor->index] + 1];
        if (cursor->next != cursor->end) {
            return;
        }
    }
}

/* Starts each byte on its stretch, and returns the length of a stretch. */
static uint32_t place_cursors(Cursor *cursors, const Side *lanes) {
    uint32_t octets = 0;
    for (uint32_t i = 0; i < lanes->count; ++i) {
        octets += (cell_size(lanes->list, lanes->cell[i]) + OCTET - 1) / OCTET;
    }
    const uint32_t blocks = (octets + VEC_BYTES - 1) / VEC_BYTES;
    Cursor cursor;
    enter_cell(&cursor, lanes, 0);
    for (uint32_t byte = 0; byte < VEC_BYTES; ++byte) {
        cursors[byte] = cursor;
        for (uint32_t left = blocks; left > 0 && cursor.next != cursor.end;) {
            const uint32_t here = (cursor.end - cursor.next) / OCTET;
            if (here > left) {
                cursor.next += OCTET * left;
                break;
            }
            left -= here;
            enter_cell(&cursor, lanes, cursor.index + 1);
        }
    }
    return blocks;
}

static void load_block(Words *block, const Cursor *cursors, const Diagonals *lanes) {
    for (uint32_t byte = 0; byte < VEC_BYTES; ++byte) {
        const Cursor cursor = cursors[byte];
        Words *const octet = block + (size_t)byte % 8 * 8;
        for (size_t i = 0; i < OCTET; ++i) {
            octet[i].word[byte / 8] =
                cursor.next != cursor.end ? lanes[cursor.next + i] : UINT64_MAX;
        }
    }
    slice(block);
}

static ALWAYS_INLINE Vec vector_at(const Vec *vectors, size_t scaled_place) {
    const char *const base = (const char *)vectors;
    return *(const Vec *)(const void *)(base + scaled_place * (sizeof(Vec) / PLACE_SCALE));
}

static ALWAYS_INLINE Vec matches(const Vec *groups, const Group *group) {
    return vec_and(vector_at(groups, group->top), vector_at(groups, group->bottom));
}

/* Many queries share each half, so after this a query is two loads and an AND. */
static void tabulate_groups(Dense *dense, const Words *block, const List *queries) {
    free_squares(dense->groups, block, &dense->geometry);
    dense->groups[IMPOSSIBLE] = vec_splat(0);
    for (size_t size = 0; size < 2; ++size) {
        Vec *const vectors = dense->groups + (size == 0 ? FIRST_PAIR : FIRST_TRIPLE);
        const Group *const groups = queries->groups[size];
        const size_t count = queries->group_count[size];
        UNROLL
        for (size_t i = 0; i < count; ++i) {
            vectors[i] = matches(dense->groups, groups + i);
        }
    }
}

/* Two bits in each position, as one of them and whether they differ. In this form four bits add to
 * a fifth in 8 operations, where two carry-save adders take 10. */
typedef struct {
    Vec one;
    Vec differ;
} TwoBits;

static ALWAYS_INLINE TwoBits two_matches(const Vec *groups, const Group *query) {
    const Vec one = matches(groups, query);
    return (TwoBits){one, vec_xor(one, matches(groups, query + 1))};
}

/* Adds two bits to *sum in every position, and returns the carries. */
static ALWAYS_INLINE Vec add_two(Vec *sum, TwoBits a) {
    const Vec mixed = vec_or(a.differ, vec_xor(a.one, *sum)); /* the three are not all alike */
    *sum = vec_xor(*sum, a.differ);
    return vec_xor(mixed, *sum);
}

static ALWAYS_INLINE TwoBits add_four(Vec *sum, TwoBits a, TwoBits b) {
    const Vec mixed = vec_or(a.differ, vec_xor(a.one, *sum));
    const Vec between = vec_xor(*sum, a.differ);
    *sum = vec_xor(between, b.differ);
    return (TwoBits){vec_xor(mixed, between),
                     vec_xor(mixed, vec_without(vec_xor(b.one, between), b.differ))};
}

static ALWAYS_INLINE TwoBits add_quartet(Vec *ones, const Vec *groups, const Group *query) {
    return add_four(ones, two_matches(groups, query), two_matches(groups, query + 2));
}

/* Adds the matches of up to LONGEST_RUN queries. Each bit position counts in binary across
 * ones, twos and fours, so that eight queries need one population count between them. */
static ALWAYS_INLINE void add_queries(Sums *sums, const Vec *groups, const Group *query,
                                      const Group *end) {
    Vec ones = vec_splat(0);
    Vec twos = ones;
    Vec fours = ones;
    Vec eights = ones;
    if ((end - query) % OCTET != 0) {
        fours = add_two(&twos, add_quartet(&ones, groups, query));
        query += QUARTET;
    }
    for (; query != end; query += OCTET) {
        const TwoBits a = add_quartet(&ones, groups, query);
        const TwoBits b = add_quartet(&ones, groups, query + QUARTET);
        eights = vec_add(eights, vec_count_bytes(add_two(&fours, add_four(&twos, a, b))));
    }
    Vec rest = vec_count_bytes(fours);
    rest = vec_add(vec_add(rest, rest), vec_count_bytes(twos));
    rest = vec_add(vec_add(rest, rest), vec_count_bytes(ones));
    const Vec low = vec_splat(0x00FF00FF00FF00FFU);
    const Vec even = vec_add(vec_and(rest, low), vec_left(vec_and(eights, low), 3));
    const Vec odd =
        vec_add(vec_and(vec_right(rest, 8), low), vec_left(vec_and(vec_right(eights, 8), low), 3));
    sums->of[0] = vec_add(sums->of[0], even);
    sums->of[1] = vec_add(sums->of[1], odd);
}

static void run_queries(Dense *dense) {
    const size_t count = dense->count;
    const Sums keep = dense->keep;
    for (size_t i = 0; i < count; ++i) {
        Run run = dense->runs[i];
        Sums sums = {{vec_and(run.sums->of[0], keep.of[0]), vec_and(run.sums->of[1], keep.of[1])}};
        for (; run.end - run.first > LONGEST_RUN; run.first += LONGEST_RUN) {
            add_queries(&sums, dense->groups, run.first, run.first + LONGEST_RUN);
        }
        add_queries(&sums, dense->groups, run.first, run.end);
        *run.sums = sums;
    }
}

/* Where in a Sums one byte's sum lies, in bytes, for either byte order. */
static size_t place_of_sum(uint32_t byte) {
    const union {
        uint64_t word;
        uint16_t part[4];
    } order = {0x0003000200010000U};
    return byte % 2 * sizeof(Vec) + byte / 8 * sizeof(uint64_t) +
           order.part[byte % 8 / 2] * sizeof(uint16_t);
}

static void scatter_sums(const Dense *dense, Entry *entries, uint32_t byte) {
    const size_t count = dense->count;
    const uint32_t *const offset = dense->offset;
    const char *const sums = (const char *)dense->sums + place_of_sum(byte);
    UNROLL
    for (size_t i = 0; i < count; ++i) {
        uint16_t sum = 0;
        memcpy(&sum, sums + i * sizeof(Sums), sizeof sum);
        entries[offset[i]] += sum;
    }
}

#ifdef KERNEL_ZIPS
/* Transposes each square of eight runs by eight sums: three perfect shuffles do that. */
static void turn_sums(Dense *dense, uint32_t span) {
    for (size_t first = 0; first < span; first += 8) {
        for (size_t half = 0; half < 2; ++half) {
            Vec rows[4][8];
            for (size_t i = 0; i < 8; ++i) {
                rows[0][i] = dense->sums[first + i].of[half];
            }
            for (size_t i = 0; i < 12; ++i) {
                const Vec *const from = rows[i / 4] + i % 4;
                rows[i / 4 + 1][i % 4 * 2] = vec_zip_low(from[0], from[4]);
                rows[i / 4 + 1][i % 4 * 2 + 1] = vec_zip_high(from[0], from[4]);
            }
            for (size_t i = 0; i < 8; ++i) {
                dense->turned[first + i].of[half] = rows[3][i];
            }
        }
    }
}

static void add_row(const Dense *dense, Entry *entries, uint32_t byte, uint32_t span) {
    const size_t place = place_of_sum(byte);
    const char *const sums = (const char *)&dense->turned[place % 16 / 2] + place / 16 * 16;
    for (size_t first = 0; first < span; first += 8) {
        add_eight(entries + first, sums + first * sizeof(Sums));
    }
}
#endif

static void flush_sums(Dense *dense, const Join *join, uint32_t byte) {
    Entry *const entries = join->table + join->lanes->offset[dense->cursors[byte].index];
#ifdef KERNEL_ZIPS
    if (dense->in_rows) {
        add_row(dense, entries, byte, join->queries->span);
    } else
#endif
        scatter_sums(dense, entries, byte);
    memset((char *)&dense->keep + place_of_sum(byte), 0, sizeof(uint16_t));
    dense->cursors[byte].summed = 0;
}

/* Moves each byte on by an octet, and hands the sums of every finished cell to the table. */
static void advance(Dense *dense, const Join *join, bool last_block) {
    memset(&dense->keep, 0xFF, sizeof dense->keep);
#ifdef KERNEL_ZIPS
    if (dense->in_rows) {
        turn_sums(dense, join->queries->span);
    }
#endif

    for (uint32_t byte = 0; byte < VEC_BYTES; ++byte) {
        Cursor *const cursor = &dense->cursors[byte];
        if (cursor->next == cursor->end) {
            continue;
        }
        cursor->next += OCTET;
        const bool finished = cursor->next >= cursor->end;
        if (finished || last_block || ++cursor->summed == BLOCKS_PER_SUM) {
            flush_sums(dense, join, byte);
        }
        if (finished) {
            enter_cell(cursor, join->lanes, cursor->index + 1);
        }
    }
}

static nq_status dense_join(const Join *join) {
    Dense *const dense = aligned_room(join->scratch, sizeof *dense);
    if (dense == NULL) {
        return NQ_NO_MEMORY;
    }
    geometry_init(&dense->geometry, join->queries, join->lanes);
#ifdef KERNEL_ZIPS
    dense->in_rows = join->queries->span != 0;
#else
    dense->in_rows = false;
#endif
    memset(dense->sums, 0,
           (dense->in_rows ? join->queries->span + SPARE_ENTRIES : 0) * sizeof(Sums));
    order_queries(dense, join->queries);
    memset(&dense->keep, 0, sizeof dense->keep);
    const uint32_t blocks = place_cursors(dense->cursors, join->lanes);
    Memo *const memo = join->memo;
    Words *block =
        memo != NULL ? aligned_room(&memo->bytes, blocks * sizeof dense->block) : dense->block;
    if (block == NULL) {
        return NQ_NO_MEMORY;
    }
    for (uint32_t left = blocks; left > 0; --left, block += memo != NULL ? 64 : 0) {
        if (memo == NULL || !memo->filled) {
            load_block(block, dense->cursors, join->lanes->list->lanes);
        }
        tabulate_groups(dense, block, join->queries->list);
        run_queries(dense);
        advance(dense, join, left == 1);
        if (left % 64 == 0 && poll_stop(join->poll)) {
            return NQ_STOPPED;
        }
    }
    if (memo != NULL) {
        memo->filled = true;
    }
    return NQ_OK;
}

#endif
