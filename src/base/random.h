/* SplitMix64: small, quick, and the same on every platform. */
#ifndef NQ_BASE_RANDOM_H
#define NQ_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state; /* any value is a good seed */
} Random;

/* Spreads every bit of `x` over the whole result; also a hash function. */
static inline uint64_t mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
    x = (x ^ x >> 27) * 0x94D049BB133111EBU;
    return x ^ x >> 31;
}

static inline uint32_t random_below(Random *random, uint32_t bound) {
    random->state += 0x9E3779B97F4A7C15U;
    return (uint32_t)((mix(random->state) >> 32) * bound >> 32);
}

#endif
