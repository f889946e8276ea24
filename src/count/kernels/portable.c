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

static inline bool vec_has_top_bit(Vec a) { return (a & 0x8080808080808080U) != 0; }

/* The sum carries into the top bit of each byte that has a lower one, and the product gathers
 * those. */
static inline uint64_t vec_nonzero_bytes(Vec a) {
    const uint64_t low = 0x7F7F7F7F7F7F7F7FU;
    return ((((a & low) + low) | a) & ~low) * 0x0002040810204081U >> 56;
}

#include "count/kernels/body.h"

const Kernel *nqi_kernel_portable(void) { return &KERNEL; }
