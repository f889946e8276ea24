/* Asks the processor, which is the same on every operating system. */
#include "platform/system.h"

bool nqi_cpu_has_avx2(void) {
#ifdef NQ_HAVE_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}
