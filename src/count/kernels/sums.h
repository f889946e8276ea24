/* The dense join's inner loop: for each byte of lanes, how many matches a run of queries has. */
#ifndef NQ_COUNT_KERNELS_SUMS_H
#define NQ_COUNT_KERNELS_SUMS_H

#include "count/kernels/slice.h"

/* Where the sums of one cell of queries belong. */
typedef struct {
    Entry *table;
    const Cell *queries;
    const Cell *lanes;
    const uint32_t *cell; /* of lanes, for each byte */
} Spill;

/* Adds up to 128 to each byte, and keeps it below 128: few sums get that far, and those hand it to
 * the table at once. */
static ALWAYS_INLINE Vec add_bytes(Vec sums, Vec more, Spill spill) {
    sums = vec_add(sums, more);
    if (RARELY(vec_has_top_bit(sums))) {
        const Vec tops = vec_and(sums, vec_splat(0x8080808080808080U));
        for (uint64_t full = vec_nonzero_bytes(tops); full != 0; full &= full - 1) {
            spill.table[spill.queries->offset + spill.lanes[spill.cell[lowest_bit(full)]].offset] +=
                128;
        }
        sums = vec_xor(sums, tops);
    }
    return sums;
}

#ifdef KERNEL_COUNTS_QUICKLY

enum { LONGEST_RUN = 4 * QUARTET }; /* a query adds up to 8 to a byte */

static ALWAYS_INLINE Vec count_two(const Vec *groups, const Query *query) {
    return vec_add(vec_count_bytes(matches(groups, query)),
                   vec_count_bytes(matches(groups, query + 1)));
}

/* Adds the matches of whole quartets of queries. */
static ALWAYS_INLINE Vec add_queries(Vec sums, const Vec *groups, const Query *query,
                                     const Query *end, Spill spill) {
    do {
        const Query *const last = end - query > LONGEST_RUN ? query + LONGEST_RUN : end;
        Vec counts = vec_splat(0);
        do {
            counts =
                vec_add(counts, vec_add(count_two(groups, query), count_two(groups, query + 2)));
            query += QUARTET;
        } while (query != last);
        sums = add_bytes(sums, counts, spill);
    } while (query != end);
    return sums;
}

#else

/* Two bits in each position, as one of them and whether they differ. In this form four bits add to
 * a fifth in 8 operations, where two carry-save adders take 10. */
typedef struct {
    Vec one;
    Vec differ;
} TwoBits;

static ALWAYS_INLINE TwoBits two_matches(const Vec *groups, const Query *query) {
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

static ALWAYS_INLINE TwoBits add_quartet(Vec *ones, const Vec *groups, const Query *query) {
    return add_four(ones, two_matches(groups, query), two_matches(groups, query + 2));
}

/* Each bit position counts in binary. */
typedef struct {
    Vec ones;
    Vec twos;
    Vec fours;
} Digits;

/* Only what carries out of the digits goes to the sums, and a lane seldom has eight matches. */
static ALWAYS_INLINE Vec add_octet(Vec sums, Digits *digits, const Vec *groups, const Query *query,
                                   Spill spill) {
    const TwoBits a = add_quartet(&digits->ones, groups, query);
    const TwoBits b = add_quartet(&digits->ones, groups, query + QUARTET);
    const Vec eights = add_two(&digits->fours, add_four(&digits->twos, a, b));
    return RARELY(vec_nonzero_bytes(eights) != 0)
               ? add_bytes(sums, vec_left(vec_count_bytes(eights), 3), spill)
               : sums;
}

/* As above, with three population counts for all the queries. The first step is apart from the
 * loop, since half of its operations fall away while the digits are 0. */
static ALWAYS_INLINE Vec add_queries(Vec sums, const Vec *groups, const Query *query,
                                     const Query *end, Spill spill) {
    Digits digits = {vec_splat(0), vec_splat(0), vec_splat(0)};
    if ((end - query) % OCTET != 0) {
        digits.fours = add_two(&digits.twos, add_quartet(&digits.ones, groups, query));
        query += QUARTET;
    } else {
        sums = add_octet(sums, &digits, groups, query, spill);
        query += OCTET;
    }
    for (; query != end; query += OCTET) {
        sums = add_octet(sums, &digits, groups, query, spill);
    }
    Vec rest = vec_count_bytes(digits.fours);
    rest = vec_add(vec_add(rest, rest), vec_count_bytes(digits.twos));
    return add_bytes(sums, vec_add(vec_add(rest, rest), vec_count_bytes(digits.ones)), spill);
}

#endif

#endif
