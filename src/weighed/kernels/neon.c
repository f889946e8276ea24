#include "platform/cpu.h"

#ifdef NQ_HAVE_NEON
#include <arm_neon.h>

#define KERNEL_NAME "neon"
#define LANES 4
#define AT_MOST(a, b) (Vec) vminq_f32((float32x4_t)(a), (float32x4_t)(b))
#define AT_LEAST(a, b) (Vec) vmaxq_f32((float32x4_t)(a), (float32x4_t)(b))
#define TOP_BITS(lanes) vaddvq_s32((int32x4_t)((lanes) & (Signed){1, 2, 4, 8}))
#define ZIP(a, b, half) (Vec) vzipq_f32((float32x4_t)(a), (float32x4_t)(b)).val[half]
#include "weighed/kernels/body.h"

const Weigher *nqi_weigher_neon(void) { return &WEIGHER; }
#endif
