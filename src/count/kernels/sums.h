/* The dense join's inner loop: for each byte of lanes, how many matches a run of queries has. */
#ifndef NQ_COUNT_KERNELS_SUMS_H
#define NQ_COUNT_KERNELS_SUMS_H

#include "count/kernels/slice.h"

/* 16-bit sums for the even and the odd bytes of a vector. */
typedef struct {
    Vec of[2];
} Sums;

static ALWAYS_INLINE void add_bytes(Sums *sums, Vec bytes, uint32_t shift) {
    const Vec low = vec_splat(0x00FF00FF00FF00FFU);
    sums->of[0] = vec_add(sums->of[0], vec_left(vec_and(bytes, low), shift));
    sums->of[1] = vec_add(sums->of[1], vec_left(vec_and(vec_right(bytes, 8), low), shift));
}

#ifdef KERNEL_COUNTS_QUICKLY

enum { LONGEST_RUN = 7 * QUARTET }; /* a query adds up to 8 to a byte */

static ALWAYS_INLINE Vec count_two(Words *groups, const Query *query) {
    return vec_add(vec_count_bytes(matches(groups, query)),
                   vec_count_bytes(matches(groups, query + 1)));
}

/* Adds the matches of up to LONGEST_RUN queries, in whole quartets. */
static ALWAYS_INLINE void add_queries(Sums *sums, Words *groups, const Query *query,
                                      const Query *end) {
    Vec counts = vec_splat(0);
    do {
        counts = vec_add(counts, vec_add(count_two(groups, query), count_two(groups, query + 2)));
        query += QUARTET;
    } while (query != end);
    add_bytes(sums, counts, 0);
}

#else

enum { LONGEST_RUN = 31 * OCTET }; /* eight queries add up to 8 to a byte of `eights` */

/* Two bits in each position, as one of them and whether they differ. In this form four bits add to
 * a fifth in 8 operations, where two carry-save adders take 10. */
typedef struct {
    Vec one;
    Vec differ;
} TwoBits;

static ALWAYS_INLINE TwoBits two_matches(Words *groups, const Query *query) {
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

static ALWAYS_INLINE TwoBits add_quartet(Vec *ones, Words *groups, const Query *query) {
    return add_four(ones, two_matches(groups, query), two_matches(groups, query + 2));
}

/* As above. Each bit position counts in binary across ones, twos and fours, so that eight queries
 * need one population count between them. */
static ALWAYS_INLINE void add_queries(Sums *sums, Words *groups, const Query *query,
                                      const Query *end) {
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
    add_bytes(sums, rest, 0);
    add_bytes(sums, eights, 3);
}

#endif

#endif
