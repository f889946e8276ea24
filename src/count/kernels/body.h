/* The one body of every kernel. The file that includes it first defines KERNEL_NAME, a type Vec of
 * VEC_WORDS 64-bit words, and these primitives; portable.c is the model.
 *
 *   vec_splat(word)              every word the same
 *   vec_and, vec_or, vec_xor     bitwise
 *   vec_without(a, b)            a & ~b
 *   vec_add(a, b)                word by word
 *   vec_multiply(a, b)           the low 32 bits of each word, into 64
 *   vec_left, vec_right(a, n)    each word shifted by n bits
 *   vec_count_bytes(a)           the population count of each byte
 *   vec_nonzero_bytes(a)         a bit for each byte that is not 0
 *   vec_has_top_bit(a)           whether any byte is 128 or more
 *   vec_transpose(rows)          turns VEC_WORDS vectors, as a square of words
 *
 * Where the instruction set has them, it may define these too.
 *
 *   KERNEL_COUNTS_QUICKLY        vec_count_bytes() is one instruction
 *   KERNEL_PACKS                 its own fill_octet() and pack_octet(), as in sift.h
 *   KERNEL_ZIPS                  vec_zip_low() and vec_zip_high() interleave the bytes of a half of
 *                                each 128 bits, and add_sixteen() adds that many bytes to entries
 */
#ifndef NQ_COUNT_KERNELS_BODY_H
#define NQ_COUNT_KERNELS_BODY_H

#include "count/kernels/dense.h"
#include "count/kernels/sparse.h"

static ALWAYS_INLINE Vec entries_at(const Entry *entries) {
    Vec vec;
    memcpy(&vec, entries, sizeof vec);
    return vec;
}

static ALWAYS_INLINE Vec products(Vec a, Vec b) {
    return vec_add(vec_multiply(a, b), vec_multiply(vec_right(a, 32), vec_right(b, 32)));
}

/* The sum counts solutions of one board, so it fits 64 bits. */
static uint64_t dot(const Entry *a, const Entry *b, Rectangle area) {
    enum { STEP = sizeof(Vec) / sizeof(Entry) };
    const size_t whole = area.columns / STEP * STEP;
    Vec tail = vec_splat(0); /* keeps the entries that are left of a row */
    memset(&tail, 0xFF, area.columns % STEP * sizeof(Entry));
    Vec sums = vec_splat(0);
    for (size_t row = 0; row < area.rows; ++row, a += area.stride, b += area.stride) {
        for (size_t i = 0; i < whole; i += STEP) {
            sums = vec_add(sums, products(entries_at(a + i), entries_at(b + i)));
        }
        sums = vec_add(sums, products(vec_and(entries_at(a + whole), tail), entries_at(b + whole)));
    }
    uint64_t words[VEC_WORDS];
    memcpy(words, &sums, sizeof sums);
    uint64_t sum = 0;
    for (size_t w = 0; w < VEC_WORDS; ++w) {
        sum += words[w];
    }
    return sum;
}

static const Kernel KERNEL = {KERNEL_NAME, LANES, extend, sift, dense_join, sparse_join, dot};

#endif
