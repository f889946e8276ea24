/* The kernel in ISO C: a vector is one 64-bit word. */
#include "count/join.h"

#define KERNEL_NAME "portable"
enum { VEC_WORDS = 1 };
typedef uint64_t Vec;

static inline Vec vec_splat(uint64_t word) { return word; }
static inline Vec vec_and(Vec a, Vec b) { return a & b; }
static inline Vec vec_or(Vec a, Vec b) { return a | b; }
static inline Vec vec_xor(Vec a, Vec b) { return a ^ b; }
static inline Vec vec_without(Vec a, Vec b) { return a & ~b; }
static inline Vec vec_add(Vec a, Vec b) { return a + b; }
static inline Vec vec_multiply(Vec a, Vec b) { return (a & UINT32_MAX) * (b & UINT32_MAX); }
static inline Vec vec_left(Vec a, uint32_t bits) { return a << bits; }
static inline Vec vec_right(Vec a, uint32_t bits) { return a >> bits; }
static inline bool vec_any(Vec a) { return a != 0; }
static inline uint32_t vec_nonzero_words(Vec a) { return a != 0; }
static inline Vec vec_count_bytes(Vec a) { return byte_counts(a); }

#include "count/kernels/body.h"

const Kernel *nqi_kernel_portable(void) { return &KERNEL; }
