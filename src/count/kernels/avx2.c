/* The AVX2 kernel. Only this file is compiled for AVX2, and it runs only where that exists. */
#include "count/join.h"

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
static inline bool vec_any(Vec a) { return !_mm256_testz_si256(a, a); }

/* A shuffle looks up the count of each half byte. */
static inline Vec vec_count_bytes(Vec a) {
    const Vec counts = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, //
                                        0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    const Vec low = _mm256_set1_epi8(15);
    return vec_add(_mm256_shuffle_epi8(counts, vec_and(a, low)),
                   _mm256_shuffle_epi8(counts, vec_and(vec_right(a, 4), low)));
}

static inline uint32_t vec_nonzero_words(Vec a) {
    const Vec zero = _mm256_cmpeq_epi64(a, _mm256_setzero_si256());
    return (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(zero)) ^ 15;
}

#define KERNEL_ZIPS
static inline Vec vec_zip_low(Vec a, Vec b) { return _mm256_unpacklo_epi16(a, b); }
static inline Vec vec_zip_high(Vec a, Vec b) { return _mm256_unpackhi_epi16(a, b); }

static inline void add_eight(Entry *entries, const void *sums) {
    const Vec wide = _mm256_cvtepu16_epi32(_mm_load_si128(sums));
    _mm256_storeu_si256((void *)entries,
                        _mm256_add_epi32(_mm256_loadu_si256((void *)entries), wide));
}

#include "count/kernels/body.h"

const Kernel *nqi_kernel_avx2(void) { return &KERNEL; }
