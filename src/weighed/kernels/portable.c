/* Weighing for any processor. In ISO C a vector is one float; every x86-64 has four lanes. */
#include "platform/cpu.h"

#define KERNEL_NAME "portable"
#if defined(NQ_HAVE_AVX2) && defined(__SSE2_MATH__)
#include <xmmintrin.h>
#define LANES 4
#define AT_MOST(a, b) _mm_min_ps(a, b)
#define AT_LEAST(a, b) _mm_max_ps(a, b)
#define TOP_BITS(lanes) _mm_movemask_ps((__m128)(lanes))
#define ZIP(a, b, half) ((half) ? _mm_unpackhi_ps(a, b) : _mm_unpacklo_ps(a, b))
#else
#define LANES 1
#endif
#include "weighed/kernels/body.h"

const Weigher *nqi_weigher_portable(void) { return &WEIGHER; }
