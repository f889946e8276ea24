#include "platform/cpu.h"

#ifdef NQ_HAVE_AVX2
#include <immintrin.h>

#define KERNEL_NAME "avx2"
#define LANES 8
#define AT_MOST(a, b) _mm256_min_ps(a, b)
#define AT_LEAST(a, b) _mm256_max_ps(a, b)
#define TOP_BITS(lanes) _mm256_movemask_ps((__m256)(lanes))
#define ZIP(a, b, half)                                                                            \
    _mm256_permute2f128_ps(_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b), 0x20 + 0x11 * (half))
#include "weighed/kernels/body.h"

const Weigher *nqi_weigher_avx2(void) { return &WEIGHER; }
#endif
