/* The AVX2 kernel. Only this file is compiled for AVX2, and it runs only where that exists. */
#include "count/kernel.h"
#include "platform/cpu.h"

#ifdef NQ_HAVE_AVX2
#include <immintrin.h>

#define KERNEL_NAME "avx2"
enum { VEC_WORDS = 4 };
typedef __m256i Vec;

static inline Vec vec_splat(uint64_t word) { return _mm256_set1_epi64x((long long)word); }
static inline Vec vec_and(Vec a, Vec b) { return _mm256_and_si256(a, b); }
static inline Vec vec_or(Vec a, Vec b) { return _mm256_or_si256(a, b); }
static inline Vec vec_xor(Vec a, Vec b) { return _mm256_xor_si256(a, b); }
static inline Vec vec_without(Vec a, Vec b) { return _mm256_andnot_si256(b, a); }
static inline Vec vec_add(Vec a, Vec b) { return _mm256_add_epi64(a, b); }
static inline Vec vec_multiply(Vec a, Vec b) { return _mm256_mul_epu32(a, b); }
static inline Vec vec_left(Vec a, uint32_t bits) { return _mm256_slli_epi64(a, (int)bits); }
static inline Vec vec_right(Vec a, uint32_t bits) { return _mm256_srli_epi64(a, (int)bits); }

/* A shuffle looks up the count of each half byte. */
static inline Vec vec_count_bytes(Vec a) {
    const Vec counts = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, //
                                        0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    const Vec low = _mm256_set1_epi8(15);
    return vec_add(_mm256_shuffle_epi8(counts, vec_and(a, low)),
                   _mm256_shuffle_epi8(counts, vec_and(vec_right(a, 4), low)));
}

static inline bool vec_has_top_bit(Vec a) { return _mm256_movemask_epi8(a) != 0; }

static inline uint64_t vec_nonzero_bytes(Vec a) {
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, _mm256_setzero_si256()));
}

static ALWAYS_INLINE void vec_transpose(Vec *rows) {
    const Vec pairs[] = {
        _mm256_unpacklo_epi64(rows[0], rows[1]), _mm256_unpackhi_epi64(rows[0], rows[1]),
        _mm256_unpacklo_epi64(rows[2], rows[3]), _mm256_unpackhi_epi64(rows[2], rows[3])};
    rows[0] = _mm256_permute2x128_si256(pairs[0], pairs[2], 0x20);
    rows[1] = _mm256_permute2x128_si256(pairs[1], pairs[3], 0x20);
    rows[2] = _mm256_permute2x128_si256(pairs[0], pairs[2], 0x31);
    rows[3] = _mm256_permute2x128_si256(pairs[1], pairs[3], 0x31);
}

#define KERNEL_PACKS
static inline void fill_octet(uint32_t *to, uint32_t value) {
    _mm256_storeu_si256((void *)to, _mm256_set1_epi32((int)value));
}

/* For each set of four bits, the places of those that are set: of 32-bit parts, and of words. */
#define PARTS(a, b, c, d)                                                                          \
    { a, b, c, d }
#define WORDS(a, b, c, d)                                                                          \
    { 2 * (a), 2 * (a) + 1, 2 * (b), 2 * (b) + 1, 2 * (c), 2 * (c) + 1, 2 * (d), 2 * (d) + 1 }
#define SET_BITS(AS)                                                                               \
    {                                                                                              \
        AS(0, 0, 0, 0), AS(0, 0, 0, 0), AS(1, 0, 0, 0), AS(0, 1, 0, 0), AS(2, 0, 0, 0),            \
            AS(0, 2, 0, 0), AS(1, 2, 0, 0), AS(0, 1, 2, 0), AS(3, 0, 0, 0), AS(0, 3, 0, 0),        \
            AS(1, 3, 0, 0), AS(0, 1, 3, 0), AS(2, 3, 0, 0), AS(0, 2, 3, 0), AS(1, 2, 3, 0),        \
            AS(0, 1, 2, 3)                                                                         \
    }
static _Alignas(32) const int32_t KEPT_PARTS[16][4] = SET_BITS(PARTS);
static _Alignas(32) const int32_t KEPT_WORDS[16][8] = SET_BITS(WORDS);

static ALWAYS_INLINE size_t pack_octet(Diagonals *diagonals, Query *queries, const Diagonals *from,
                                       const Query *from_queries, Packing packing) {
    size_t count = 0;
    UNROLL
    for (size_t i = 0; i < OCTET; i += VEC_WORDS) {
        const Vec used = _mm256_loadu_si256((const void *)(from + i));
        const Vec clear = _mm256_cmpeq_epi64(vec_and(used, vec_splat(packing.avoid)), vec_splat(0));
        const uint32_t keep = (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(clear));
        if (packing.diagonals) {
            const Vec kept = _mm256_permutevar8x32_epi32(
                used, _mm256_load_si256((const void *)KEPT_WORDS[keep]));
            _mm256_storeu_si256((void *)(diagonals + count),
                                vec_or(kept, vec_splat(packing.more_diagonals)));
        }
        if (packing.queries) {
            const __m128 kept = _mm_permutevar_ps(
                _mm_castsi128_ps(_mm_loadu_si128((const void *)(from_queries + i))),
                _mm_load_si128((const void *)KEPT_PARTS[keep]));
            _mm_storeu_si128(
                (void *)(queries + count),
                _mm_add_epi32(_mm_castps_si128(kept), _mm_set1_epi32((int)packing.more_query)));
        }
        count += (size_t)_mm_popcnt_u32(keep);
    }
    return count;
}

#define KERNEL_ZIPS
static inline Vec vec_zip_low(Vec a, Vec b) { return _mm256_unpacklo_epi8(a, b); }
static inline Vec vec_zip_high(Vec a, Vec b) { return _mm256_unpackhi_epi8(a, b); }

static inline void add_sixteen(Entry *entries, const uint8_t *sums) {
    for (size_t i = 0; i < 16; i += 8) {
        const Vec wide = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)(sums + i)));
        _mm256_storeu_si256((void *)(entries + i),
                            _mm256_add_epi32(_mm256_loadu_si256((void *)(entries + i)), wide));
    }
}

#include "count/kernels/body.h"

const Kernel *nqi_kernel_avx2(void) { return &KERNEL; }
#endif
