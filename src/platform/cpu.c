/* Asks the processor, which is the same on every operating system. The built-in also reads XCR0, so
 * it denies an instruction set whose registers the system does not save. */
#include "platform/cpu.h"

bool nqi_cpu_has_avx2(void) {
#ifdef NQ_HAVE_AVX2
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

bool nqi_cpu_has_avx512(void) {
#ifdef NQ_HAVE_AVX512
    return nqi_cpu_has_avx2() && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bitalg");
#else
    return false;
#endif
}
