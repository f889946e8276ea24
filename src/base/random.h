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

static inline uint64_t random_next(Random *random) {
    random->state += 0x9E3779B97F4A7C15U;
    return mix(random->state);
}

/* Both are unbiased: they draw again where the range does not divide evenly. */
static inline uint32_t random_below(Random *random, uint32_t bound) {
    for (;;) {
        const uint64_t scaled = (random_next(random) >> 32) * bound;
        if ((uint32_t)scaled >= bound || (uint32_t)scaled >= (0 - bound) % bound) {
            return (uint32_t)(scaled >> 32);
        }
    }
}

static inline uint64_t random_below_64(Random *random, uint64_t bound) {
    for (;;) {
        const uint64_t value = random_next(random);
        if (value >= (0 - bound) % bound) {
            return value % bound;
        }
    }
}

/* From 0 up to 1. */
static inline double random_fraction(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

#endif
