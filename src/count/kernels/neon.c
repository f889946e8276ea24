/* The NEON kernel, which every AArch64 processor can run. */
#include "count/kernel.h"
#include "platform/cpu.h"

#ifdef NQ_HAVE_NEON
#include <arm_neon.h>

#define KERNEL_NAME "neon"
enum { VEC_WORDS = 2 };
typedef uint64x2_t Vec;

static inline Vec vec_splat(uint64_t word) { return vdupq_n_u64(word); }
static inline Vec vec_and(Vec a, Vec b) { return vandq_u64(a, b); }
static inline Vec vec_or(Vec a, Vec b) { return vorrq_u64(a, b); }
static inline Vec vec_xor(Vec a, Vec b) { return veorq_u64(a, b); }
static inline Vec vec_without(Vec a, Vec b) { return vbicq_u64(a, b); }
static inline Vec vec_add(Vec a, Vec b) { return vaddq_u64(a, b); }
static inline Vec vec_multiply(Vec a, Vec b) { return vmull_u32(vmovn_u64(a), vmovn_u64(b)); }
static inline Vec vec_left(Vec a, uint32_t bits) { return vshlq_u64(a, vdupq_n_s64(bits)); }
static inline Vec vec_right(Vec a, uint32_t bits) {
    return vshlq_u64(a, vdupq_n_s64(-(int64_t)bits));
}

#define KERNEL_COUNTS_QUICKLY
static inline Vec vec_count_bytes(Vec a) {
    return vreinterpretq_u64_u8(vcntq_u8(vreinterpretq_u8_u64(a)));
}

static inline uint64_t vec_nonzero_bytes(Vec a) {
    const uint8x16_t bytes = vreinterpretq_u8_u64(a);
    const uint8x16_t bits =
        vandq_u8(vtstq_u8(bytes, bytes), vreinterpretq_u8_u64(vec_splat(0x8040201008040201U)));
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}

static inline bool vec_has_top_bit(Vec a) { return vmaxvq_u8(vreinterpretq_u8_u64(a)) >= 128; }

static inline void vec_transpose(Vec *rows) {
    const Vec first = vzip1q_u64(rows[0], rows[1]);
    rows[1] = vzip2q_u64(rows[0], rows[1]);
    rows[0] = first;
}

#include "count/kernels/body.h"

const Kernel *nqi_kernel_neon(void) { return &KERNEL; }
#endif
