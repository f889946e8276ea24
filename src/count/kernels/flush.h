/* How the dense join's sums reach the table. They lie by cell of queries, and the table wants one
 * byte's sums at a time: singly, or with zips, eight neighbouring entries at once. */
#ifndef NQ_COUNT_KERNELS_FLUSH_H
#define NQ_COUNT_KERNELS_FLUSH_H

#include "count/kernels/sums.h"

#include <string.h>

#ifdef KERNEL_ZIPS
enum { HAS_ZIPS = true };
#else
enum { HAS_ZIPS = false };
#endif

enum { SLOTS_PER_CELL = 2, MAX_SLOTS = SLOTS_PER_CELL * MAX_CELLS };

typedef struct {
    Sums sums[MAX_SLOTS];
    Sums turned[MAX_SLOTS];
    uint32_t offset[MAX_CELLS]; /* of each slot, or of the first of each eight */
    uint16_t slot[MAX_CELLS];   /* of each cell of queries */
    uint32_t slots;
    bool in_eights;
} Flush;

/* Slots go in eights, with zeros in the gaps, unless that would leave them mostly empty. */
static void assign_slots(Flush *flush, const Side *queries) {
    uint32_t eights = 0;
    uint32_t first = UINT32_MAX - 8;
    for (uint32_t i = 0; i < queries->count; ++i) {
        const uint32_t offset = queries->cells[i].offset;
        const bool fresh = offset - first >= 8;
        eights += fresh;
        flush->offset[eights - 1] = first = fresh ? offset : first;
        flush->slot[i] = (uint16_t)(8 * (eights - 1) + offset - first);
    }
    flush->in_eights = HAS_ZIPS && 8 * eights <= SLOTS_PER_CELL * queries->count;
    flush->slots = flush->in_eights ? 8 * eights : queries->count;
    for (uint32_t i = 0; !flush->in_eights && i < queries->count; ++i) {
        flush->offset[i] = queries->cells[i].offset;
        flush->slot[i] = (uint16_t)i;
    }
    memset(flush->sums, 0, flush->slots * sizeof(Sums));
}

/* Where in a Sums one byte's sum lies, in bytes. */
static size_t place_of_sum(uint32_t byte) {
    return byte % 2 * sizeof(Vec) + place_of_byte(byte) / 2 * sizeof(uint16_t);
}

/* Transposes each square of eight slots by eight sums: three perfect shuffles do that. */
static void turn_sums(Flush *flush) {
    for (size_t first = 0; flush->in_eights && first < flush->slots; first += 8) {
#ifdef KERNEL_ZIPS
        for (size_t half = 0; half < 2; ++half) {
            Vec rows[4][8];
            UNROLL_ALL
            for (size_t i = 0; i < 8; ++i) {
                rows[0][i] = flush->sums[first + i].of[half];
            }
            UNROLL_ALL
            for (size_t i = 0; i < 12; ++i) {
                const Vec *const from = rows[i / 4] + i % 4;
                rows[i / 4 + 1][i % 4 * 2] = vec_zip_low(from[0], from[4]);
                rows[i / 4 + 1][i % 4 * 2 + 1] = vec_zip_high(from[0], from[4]);
            }
            UNROLL_ALL
            for (size_t i = 0; i < 8; ++i) {
                flush->turned[first + i].of[half] = rows[3][i];
            }
        }
#endif
    }
}

/* Adds one byte's sums, after turn_sums(). */
static void add_sums(const Flush *flush, Entry *entries, uint32_t byte) {
    const size_t place = place_of_sum(byte);
    const size_t slots = flush->slots;
#ifdef KERNEL_ZIPS
    if (flush->in_eights) {
        const char *const sums = (const char *)&flush->turned[place % 16 / 2] + place / 16 * 16;
        for (size_t i = 0; i < slots / 8; ++i) {
            add_eight(entries + flush->offset[i], sums + 8 * i * sizeof(Sums));
        }
        return;
    }
#endif
    UNROLL
    for (size_t i = 0; i < slots; ++i) {
        uint16_t sum = 0;
        memcpy(&sum, (const char *)&flush->sums[i] + place, sizeof sum);
        entries[flush->offset[i]] += sum;
    }
}

#endif
