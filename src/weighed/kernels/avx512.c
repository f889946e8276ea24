#include "platform/cpu.h"

#ifdef NQ_HAVE_AVX512
#include <immintrin.h>

#define KERNEL_NAME "avx512"
#define LANES 16
#define AT_MOST(a, b) _mm512_min_ps(a, b)
#define AT_LEAST(a, b) _mm512_max_ps(a, b)
#define TOP_BITS(lanes) _mm512_movepi32_mask((__m512i)(lanes))
#define ZIP(a, b, half)                                                                            \
    _mm512_permutex2var_ps(                                                                        \
        a, (__m512i)((Bits){0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23} + 8 * (half)), \
        b)
#include "weighed/kernels/body.h"

const Weigher *nqi_weigher_avx512(void) { return &WEIGHER; }
#endif
