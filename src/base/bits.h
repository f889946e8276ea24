/* Bit counting: one instruction where the compiler offers it, and ISO C elsewhere. */
#ifndef NQ_BASE_BITS_H
#define NQ_BASE_BITS_H

#include "base/compiler.h"

#include <stdbool.h>
#include <stdint.h>

/* Each byte of the result is the number of bits set in that byte. */
static inline uint64_t byte_counts(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU;
}

/* Written out, since the built-in becomes a library call on baseline x86-64. */
static inline uint32_t bit_count(uint64_t bits) {
    return (uint32_t)((byte_counts(bits) * 0x0101010101010101U) >> 56);
}

/* The index of the lowest set bit; `bits` is not 0. */
static inline uint32_t lowest_bit(uint64_t bits) {
#ifdef NQ_GNU_C
    return (uint32_t)__builtin_ctzll(bits);
#else
    return bit_count(~bits & (bits - 1));
#endif
}

/* A word with only bit `index` set; `index` is below 64. */
static inline uint64_t bit(uint32_t index) { return (uint64_t)1 << (index & 63); }

/* A word with its lowest `count` bits set. */
static inline uint64_t low_bits(uint32_t count) {
    return count >= 64 ? UINT64_MAX : bit(count) - 1;
}

/* An array of words as a set of numbers. */
static inline bool has_bit(const uint64_t *set, uint64_t index) {
    return (set[index / 64] >> index % 64 & 1) != 0;
}

static inline void set_bit(uint64_t *set, uint64_t index) {
    set[index / 64] |= (uint64_t)1 << index % 64;
}

#endif
