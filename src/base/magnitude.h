/* Numbers from 0 up, far past the range of a double. Only the four operations are used, so every
 * platform with IEEE arithmetic rounds alike, and no maths library is needed. */
#ifndef NQ_BASE_MAGNITUDE_H
#define NQ_BASE_MAGNITUDE_H

#include <stdint.h>

/* fraction * 10^tens, where tens is a multiple of 50. */
typedef struct {
    double fraction;
    int32_t tens;
} Magnitude;

static inline Magnitude times(Magnitude x, double factor) {
    for (x.fraction *= factor; x.fraction > 1e50; x.tens += 50) {
        x.fraction *= 1e-50;
    }
    for (; x.fraction < 1e-50 && x.fraction > 0; x.tens -= 50) {
        x.fraction *= 1e50;
    }
    return x;
}

/* x / 10^tens, for `tens` not far below x's own. */
static inline double in_units_of(Magnitude x, int32_t tens) {
    for (; x.tens != tens && x.fraction > 0; x.tens += x.tens < tens ? 50 : -50) {
        x.fraction *= x.tens < tens ? 1e-50 : 1e50;
    }
    return x.fraction;
}

/* A `tens` that suits all of `count` numbers. */
static inline int32_t common_tens(const Magnitude *numbers, uint32_t count) {
    int32_t tens = INT32_MIN;
    for (uint32_t i = 0; i < count; ++i) {
        tens = numbers[i].fraction > 0 && numbers[i].tens > tens ? numbers[i].tens : tens;
    }
    return tens == INT32_MIN ? 0 : tens;
}

#endif
