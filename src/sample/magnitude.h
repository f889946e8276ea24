/* Numbers from 0 up, far past the range of a double. Only the four operations are used, so every
 * platform with IEEE arithmetic rounds alike, and no maths library is needed. */
#ifndef NQ_SAMPLE_MAGNITUDE_H
#define NQ_SAMPLE_MAGNITUDE_H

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

static inline Magnitude product_of(Magnitude x, Magnitude y) {
    return times((Magnitude){x.fraction, x.tens + y.tens}, y.fraction);
}

/* x / 10^tens, for `tens` not far below x's own. */
static inline double in_units_of(Magnitude x, int32_t tens) {
    for (; x.tens != tens && x.fraction > 0; x.tens += x.tens < tens ? 50 : -50) {
        x.fraction *= x.tens < tens ? 1e-50 : 1e50;
    }
    return x.fraction;
}

/* For x above 0, by Newton's method. */
static inline double square_root(double x) {
    double root = 1;
    while (root * root < x) {
        root *= 4;
    }
    while (root * root > 16 * x) {
        root /= 4;
    }
    for (uint32_t i = 0; i < 7; ++i) {
        root = (root + x / root) / 2;
    }
    return root;
}

static inline Magnitude root_of(Magnitude x) {
    const int32_t odd = x.tens % 100 != 0 ? 50 : 0;
    const double fraction = in_units_of(x, x.tens - odd);
    return (Magnitude){fraction > 0 ? square_root(fraction) : 0, (x.tens - odd) / 2};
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
