/* The weighing's body with 16 lanes, as avx512.c sets it up, but for any machine that GCC or Clang
 * compiles for. */
#define KERNEL_NAME "wide"
#define LANES 16
#define AT_MOST(a, b) (Vec)((((a) < (b)) & (Signed)(a)) | (~((a) < (b)) & (Signed)(b)))
#define AT_LEAST(a, b) (Vec)((((a) > (b)) & (Signed)(a)) | (~((a) > (b)) & (Signed)(b)))
#define TOP_BITS(lanes) top_bits(&(Signed[]){lanes})
#define ZIP(a, b, half)                                                                            \
    *(Vec *)zip(&(Vec){0}, (float *)&(a) + LANES / 2L * (half), (float *)&(b) + LANES / 2L * (half))

static void *zip(void *to, const float *a, const float *b) {
    for (unsigned lane = 0; lane < LANES; ++lane) {
        ((float *)to)[lane] = (lane % 2 == 0 ? a : b)[lane / 2];
    }
    return to;
}

static unsigned top_bits(const void *lanes) {
    unsigned bits = 0;
    for (unsigned lane = 0; lane < LANES; ++lane) {
        bits |= ((const unsigned char *)lanes)[4UL * lane] != 0 ? 1U << lane : 0;
    }
    return bits;
}

#include "weighed/kernels/body.h"

const Weigher *wide_weigher(void) { return &WEIGHER; }
