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
 *   vec_transpose(rows)          turns VEC_WORDS vectors, as a square of words
 *
 * Where the instruction set has them, it may define these too.
 *
 *   KERNEL_COUNTS_QUICKLY        vec_count_bytes() is one instruction
 *   KERNEL_PACKS                 its own fill_octet() and pack_octet(), as in sift.h
 *   KERNEL_ZIPS                  vec_zip_low() and vec_zip_high() interleave the 16-bit parts of a
 *                                half of each 128 bits, and add_eight() adds eight of those to
 * entries
 */
#ifndef NQ_COUNT_KERNELS_BODY_H
#define NQ_COUNT_KERNELS_BODY_H

#include "count/kernels/dense.h"
#include "count/kernels/sparse.h"

/* The sum counts solutions of one board, so it fits 64 bits. */
static uint64_t dot(const Entry *a, const Entry *b, size_t count) {
    const size_t step = sizeof(Vec) / sizeof(Entry);
    Words sums = {vec_splat(0)};
    size_t i = 0;
    for (; i + step <= count; i += step) {
        Vec x;
        Vec y;
        memcpy(&x, a + i, sizeof x);
        memcpy(&y, b + i, sizeof y);
        const Vec high = vec_multiply(vec_right(x, 32), vec_right(y, 32));
        sums.vec = vec_add(sums.vec, vec_add(vec_multiply(x, y), high));
    }
    uint64_t sum = 0;
    for (; i < count; ++i) {
        sum += (uint64_t)a[i] * b[i];
    }
    for (size_t w = 0; w < VEC_WORDS; ++w) {
        sum += sums.word[w];
    }
    return sum;
}

static const Kernel KERNEL = {KERNEL_NAME, LANES, extend, sift, dense_join, sparse_join, dot};

#endif
