/* The kernel in ISO C: a vector is one 64-bit word. */
#include "count/kernel.h"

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
static inline Vec vec_count_bytes(Vec a) { return byte_counts(a); }

static inline void vec_transpose(const Vec *rows) { (void)rows; }

/* The product gathers them. */
static inline uint64_t vec_top_bits(Vec a) {
    return (a & 0x8080808080808080U) * 0x0002040810204081U >> 56;
}

/* The sum carries into the top bit of each byte that has a lower one. */
static inline uint64_t vec_nonzero_bytes(Vec a) {
    const uint64_t low = 0x7F7F7F7F7F7F7F7FU;
    return vec_top_bits(((a & low) + low) | a);
}

#include "count/kernels/body.h"

const Kernel *nqi_kernel_portable(void) { return &KERNEL; }
