/* How the dense join's sums reach the table. They lie by cell of queries, and the table wants one
 * byte's sums at a time: singly, or with zips, a run of sixteen neighbouring entries at once. */
#ifndef NQ_COUNT_KERNELS_FLUSH_H
#define NQ_COUNT_KERNELS_FLUSH_H

#include "count/kernels/slice.h"

#include <string.h>

#ifdef KERNEL_ZIPS
enum { HAS_ZIPS = true };
#else
enum { HAS_ZIPS = false };
#endif

enum { RUN = SPARE_ENTRIES, SLOTS_PER_CELL = 4, MAX_SLOTS = SLOTS_PER_CELL * MAX_CELLS };

typedef struct {
    Vec sums[MAX_SLOTS];        /* a byte for each byte of lanes */
    uint32_t offset[MAX_CELLS]; /* of each slot, or of the first of each run */
    uint16_t slot[MAX_CELLS];   /* of each cell of queries */
    uint32_t slots;
    bool in_runs;
} Flush;

/* A byte whose sums are due, and the entries that they go to. */
typedef struct {
    Entry *entries;
    size_t place;
} Due;

/* Slots go in runs, with zeros in the gaps, unless that would leave them mostly empty. */
static void assign_slots(Flush *flush, const Side *queries) {
    uint32_t runs = 0;
    uint32_t first = UINT32_MAX - RUN;
    for (uint32_t i = 0; i < queries->count; ++i) {
        const uint32_t offset = queries->cells[i].offset;
        const bool fresh = offset - first >= RUN;
        runs += fresh;
        flush->offset[runs - 1] = first = fresh ? offset : first;
        flush->slot[i] = (uint16_t)(RUN * (runs - 1) + offset - first);
    }
    flush->in_runs = HAS_ZIPS && RUN * runs <= SLOTS_PER_CELL * queries->count;
    flush->slots = flush->in_runs ? RUN * runs : queries->count;
    for (uint32_t i = 0; !flush->in_runs && i < queries->count; ++i) {
        flush->offset[i] = queries->cells[i].offset;
        flush->slot[i] = (uint16_t)i;
    }
    memset(flush->sums, 0, flush->slots * sizeof(Vec));
}

#ifdef KERNEL_ZIPS
/* Transposes each square of 16 by 16 bytes: four perfect shuffles do that, and the last three keep
 * to one half of the vectors, which then fits the registers. */
static ALWAYS_INLINE void turn_run(Vec turned[RUN], const Vec sums[RUN]) {
    UNROLL
    for (size_t half = 0; half < 2; ++half) {
        Vec rows[4][8];
        UNROLL_ALL
        for (size_t i = 0; i < 8; ++i) {
            rows[0][i] =
                half == 0 ? vec_zip_low(sums[i], sums[i + 8]) : vec_zip_high(sums[i], sums[i + 8]);
        }
        UNROLL_ALL
        for (size_t i = 0; i < 12; ++i) {
            const Vec *const from = rows[i / 4] + i % 4;
            rows[i / 4 + 1][i % 4 * 2] = vec_zip_low(from[0], from[4]);
            rows[i / 4 + 1][i % 4 * 2 + 1] = vec_zip_high(from[0], from[4]);
        }
        UNROLL_ALL
        for (size_t i = 0; i < 8; ++i) {
            turned[8 * half + i] = rows[3][i];
        }
    }
}

static void add_runs(const Flush *flush, const Due *due, size_t count) {
    Vec turned[RUN];
    const uint8_t *from[VEC_BYTES];
    for (size_t i = 0; i < count; ++i) {
        from[i] = (const uint8_t *)&turned[due[i].place % RUN] + due[i].place / RUN * RUN;
    }
    for (size_t run = 0; run < flush->slots / RUN; ++run) {
        const size_t offset = flush->offset[run];
        turn_run(turned, flush->sums + RUN * run);
        for (size_t i = 0; i < count; ++i) {
            add_sixteen(due[i].entries + offset, from[i]);
        }
    }
}
#endif

static void add_sums(const Flush *flush, const Due *due, size_t count) {
#ifdef KERNEL_ZIPS
    if (flush->in_runs) {
        add_runs(flush, due, count);
        return;
    }
#endif
    const size_t slots = flush->slots;
    for (const Due *end = due + count; due != end; ++due) {
        Entry *const entries = due->entries;
        const uint8_t *const sums = (const uint8_t *)flush->sums + due->place;
        UNROLL
        for (size_t i = 0; i < slots; ++i) {
            entries[flush->offset[i]] += sums[i * sizeof(Vec)];
        }
    }
}

#endif
