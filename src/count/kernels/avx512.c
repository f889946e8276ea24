/* The AVX-512 kernel. It needs byte population counts, which came with Ice Lake and Zen 4. */
#include "count/kernel.h"
#include "platform/cpu.h"

#ifdef NQ_HAVE_AVX512
#include <immintrin.h>

#define KERNEL_NAME "avx512"
enum { VEC_WORDS = 8 };
typedef __m512i Vec;

static inline Vec vec_splat(uint64_t word) { return _mm512_set1_epi64((long long)word); }
static inline Vec vec_and(Vec a, Vec b) { return _mm512_and_si512(a, b); }
static inline Vec vec_or(Vec a, Vec b) { return _mm512_or_si512(a, b); }
static inline Vec vec_xor(Vec a, Vec b) { return _mm512_xor_si512(a, b); }
static inline Vec vec_add(Vec a, Vec b) { return _mm512_add_epi64(a, b); }
static inline Vec vec_multiply(Vec a, Vec b) { return _mm512_mul_epu32(a, b); }
static inline Vec vec_left(Vec a, uint32_t bits) {
    return bits == 0 ? a : _mm512_slli_epi64(a, bits);
}
static inline Vec vec_right(Vec a, uint32_t bits) { return _mm512_srli_epi64(a, bits); }
static inline uint64_t vec_nonzero_bytes(Vec a) { return _mm512_test_epi8_mask(a, a); }
static inline bool vec_has_top_bit(Vec a) { return _mm512_movepi8_mask(a) != 0; }

#define KERNEL_COUNTS_QUICKLY
static inline Vec vec_count_bytes(Vec a) { return _mm512_popcnt_epi8(a); }

/* Three perfect shuffles. */
static ALWAYS_INLINE void vec_transpose(Vec *rows) {
    const Vec low = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
    const Vec high = _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15);
    UNROLL
    for (size_t round = 0; round < 3; ++round) {
        const Vec from[] = {rows[0], rows[1], rows[2], rows[3], rows[4], rows[5], rows[6], rows[7]};
        UNROLL_ALL
        for (size_t i = 0; i < VEC_WORDS; ++i) {
            rows[i] =
                _mm512_permutex2var_epi64(from[i / 2], i % 2 == 0 ? low : high, from[i / 2 + 4]);
        }
    }
}

#define KERNEL_PACKS
static inline void fill_octet(uint32_t *to, uint32_t value) {
    _mm256_storeu_si256((void *)to, _mm256_set1_epi32((int)value));
}

/* In a register: compressing straight into memory is many times slower on Zen 4. */
static ALWAYS_INLINE size_t pack_octet(Diagonals *diagonals, Query *queries, const Diagonals *from,
                                       const Query *from_queries, Packing packing) {
    const Vec used = _mm512_loadu_si512(from);
    const __mmask8 keep = _mm512_testn_epi64_mask(used, vec_splat(packing.avoid));
    if (packing.diagonals) {
        _mm512_storeu_si512(diagonals, vec_or(_mm512_mask_compress_epi64(used, keep, used),
                                              vec_splat(packing.more_diagonals)));
    }
    if (packing.queries) {
        const __m256i all = _mm256_add_epi32(_mm256_loadu_si256((const void *)from_queries),
                                             _mm256_set1_epi32((int)packing.more_query));
        _mm256_storeu_si256((void *)queries, _mm256_mask_compress_epi32(all, keep, all));
    }
    return (size_t)_mm_popcnt_u32(keep);
}

#define KERNEL_ZIPS
static inline Vec vec_zip_low(Vec a, Vec b) { return _mm512_unpacklo_epi8(a, b); }
static inline Vec vec_zip_high(Vec a, Vec b) { return _mm512_unpackhi_epi8(a, b); }

static inline void add_sixteen(Entry *entries, const uint8_t *sums) {
    const Vec wide = _mm512_cvtepu8_epi32(_mm_load_si128((const void *)sums));
    _mm512_storeu_si512(entries, _mm512_add_epi32(_mm512_loadu_si512(entries), wide));
}

#include "count/kernels/body.h"

const Kernel *nqi_kernel_avx512(void) { return &KERNEL; }
#endif
