/* Arithmetic on vectors of floats. The file that includes body.h first defines KERNEL_NAME, LANES,
 * and for more than one lane, these: AT_MOST and AT_LEAST for the lesser and the greater of two
 * vectors, TOP_BITS for a bit from each lane of a comparison, and ZIP for the lanes of one half of
 * two vectors in turn.
 *
 * Only exactly rounded operations are used, and none is fused, so that all kernels agree. */
#ifndef NQ_WEIGHED_KERNELS_LANES_H
#define NQ_WEIGHED_KERNELS_LANES_H

#include "weighed/weights.h"

_Static_assert(FLT_RADIX == 2 && FLT_MANT_DIG == 24 && sizeof(float) == sizeof(uint32_t),
               "weights are IEEE 754 floats");

#if LANES == 1
typedef float Vec;
typedef uint32_t Bits;
static inline Vec at_most(Vec a, Vec b) { return a < b ? a : b; }
static inline Vec at_least(Vec a, Vec b) { return a > b ? a : b; }
static inline Vec if_below(Vec a, Vec b, Vec yes, Vec no) { return a < b ? yes : no; }
static inline Bits is_positive(Vec a) { return a > 0 ? UINT32_MAX : 0; }
static inline uint32_t positive_lanes(Vec a) { return a > 0; }
static inline Vec to_floats(Bits signed_numbers) { return (Vec)(int32_t)signed_numbers; }
static inline void transpose(Vec *to, const Vec *from) { *to = *from; }
#else
typedef float Vec __attribute__((vector_size(4 * LANES), may_alias));
typedef uint32_t Bits __attribute__((vector_size(4 * LANES)));
typedef int32_t Signed __attribute__((vector_size(4 * LANES)));
static inline Vec at_most(Vec a, Vec b) { return AT_MOST(a, b); }
static inline Vec at_least(Vec a, Vec b) { return AT_LEAST(a, b); }
static inline Vec if_below(Vec a, Vec b, Vec yes, Vec no) {
    return (Vec)(((a < b) & (Signed)yes) | (~(a < b) & (Signed)no));
}
static inline Bits is_positive(Vec a) { return (Bits)(a > 0); }
static inline uint32_t positive_lanes(Vec a) { return (uint32_t)TOP_BITS(a > 0); }
static inline Vec to_floats(Bits signed_numbers) {
    return __builtin_convertvector((Signed)signed_numbers, Vec);
}
/* Of LANES vectors. Each perfect shuffle moves one bit from a float's row to its column. */
static ALWAYS_INLINE void transpose(Vec *to, const Vec *from) {
    UNROLL_ALL for (uint32_t moved = 1; moved < LANES; moved *= 2) {
        Vec old[LANES];
        UNROLL_ALL for (size_t i = 0; i < LANES; ++i) { old[i] = (moved == 1 ? from : to)[i]; }
        UNROLL_ALL for (size_t i = 0; i < LANES / 2; ++i) {
            to[2 * i] = ZIP(old[i], old[i + LANES / 2], 0);
            to[2 * i + 1] = ZIP(old[i], old[i + LANES / 2], 1);
        }
    }
}
#endif

enum { MANTISSA_BITS = 23, BIAS = 127 };

static const uint32_t MANTISSA = (1U << MANTISSA_BITS) - 1;
static const uint32_t ONE = (uint32_t)BIAS << MANTISSA_BITS;
static const float TINY = 0x1p-124F; /* less than any free square weighs */

static inline Vec splat(float number) { return number - (Vec){0}; }

/* A positive float's bits go up nearly as its logarithm does. */
static inline Bits bits_of(Vec vec) {
    return (union {
               Vec vec;
               Bits bits;
           }){.vec = vec}
        .bits;
}
static inline Vec from_bits(Bits bits) {
    return (union {
               Vec vec;
               Bits bits;
           }){.bits = bits}
        .vec;
}
static inline Vec rough_log(Vec vec) { return to_floats(bits_of(vec) - ONE) * 0x1p-23F; }

static inline int32_t exponent_of(float number) {
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return (int32_t)(bits >> MANTISSA_BITS) - BIAS;
}

static inline float power_of_two(int32_t exponent) {
    const uint32_t bits = (uint32_t)(exponent + BIAS) << MANTISSA_BITS;
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* From LIGHTEST to `most`, or 0 where that is. */
static inline Vec clamp(Vec weight, Vec most) {
    return at_most(at_least(weight, splat(LIGHTEST)), most);
}

/* An array of `work` as vectors, and its vector for a line that is multiplied by the lanes. */
#define VECTORS(array) ((Vec *)work->array)
#define AT(array, offset) (*(Vec *)(work->array + (offset)))

/* NOLINTBEGIN(bugprone-macro-parentheses): they declare these names */
/* Over the lines in hand of the groups from `first` up to `end`, over the squares in hand,
 * and over a list's squares in one row. */
#define FOR_EACH_LINE(line, first, end)                                                            \
    for (size_t at_ = work->starts[first], end_ = work->starts[end], line;                         \
         at_ < end_ && (line = work->lines[at_], true); ++at_)
#define FOR_EACH_SQUARE(i, on)                                                                     \
    UNROLL for (size_t i = 0, end_ = work->in_hand.count; i < end_;                                \
                ++i) for (const uint16_t *on = work->in_hand.at[i].crossing.on; on != NULL;        \
                          on = NULL)
#define FOR_EACH_IN_ROW(i, list, row)                                                              \
    for (size_t i = work->list.starts[row], last_ = work->list.starts[(row) + 1]; i < last_; ++i)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline Vec weight_of_square(const Workspace *work, size_t i) {
    const uint16_t *const on = work->in_hand.at[i].crossing.on;
    const float *const weight = work->weight;
    return work->in_hand.at[i].base * *(const Vec *)(weight + on[COLUMN]) *
           *(const Vec *)(weight + on[RISING]) * *(const Vec *)(weight + on[FALLING]);
}

#endif
