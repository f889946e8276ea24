/* The kernels' body at 512 bits, as avx512.c sets it up, but in plain C: any machine can test it.
 */
#include "wide_kernel.h"

#include <string.h>

#define KERNEL_NAME "wide"
enum { VEC_WORDS = 8 };

typedef union {
    uint64_t word[VEC_WORDS];
    uint8_t part[8 * VEC_WORDS];
} Vec;

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH_WORD(signature, value)                                                                \
    static Vec signature {                                                                         \
        Vec result;                                                                                \
        for (size_t i = 0; i < VEC_WORDS; ++i) {                                                   \
            result.word[i] = value;                                                                \
        }                                                                                          \
        return result;                                                                             \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

EACH_WORD(vec_splat(uint64_t word), word)
EACH_WORD(vec_and(Vec a, Vec b), a.word[i] & b.word[i])
EACH_WORD(vec_or(Vec a, Vec b), a.word[i] | b.word[i])
EACH_WORD(vec_xor(Vec a, Vec b), a.word[i] ^ b.word[i])
EACH_WORD(vec_add(Vec a, Vec b), a.word[i] + b.word[i])
EACH_WORD(vec_multiply(Vec a, Vec b), (a.word[i] & UINT32_MAX) * (b.word[i] & UINT32_MAX))
EACH_WORD(vec_left(Vec a, uint32_t bits), a.word[i] << bits)
EACH_WORD(vec_right(Vec a, uint32_t bits), a.word[i] >> bits)

#define KERNEL_COUNTS_QUICKLY
EACH_WORD(vec_count_bytes(Vec a), byte_counts(a.word[i]))

static uint64_t vec_nonzero_bytes(Vec a) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < VEC_WORDS; ++i) {
        for (size_t byte = 0; byte < 8 && a.word[i] != 0; ++byte) {
            bytes |= (uint64_t)((a.word[i] >> 8 * byte & 0xFF) != 0) << (8 * i + byte);
        }
    }
    return bytes;
}

static bool vec_has_top_bit(Vec a) {
    return vec_nonzero_bytes(vec_and(a, vec_splat(0x8080808080808080U))) != 0;
}

static void vec_transpose(Vec *rows) {
    for (size_t i = 0; i < VEC_WORDS; ++i) {
        for (size_t j = 0; j < i; ++j) {
            const uint64_t word = rows[i].word[j];
            rows[i].word[j] = rows[j].word[i];
            rows[j].word[i] = word;
        }
    }
}

#define KERNEL_ZIPS
static Vec zip(Vec a, Vec b, size_t first) {
    Vec result;
    for (size_t i = 0; i < sizeof result; ++i) {
        result.part[i] = (i % 2 == 0 ? &a : &b)->part[i / 16 * 16 + first + i % 16 / 2];
    }
    return result;
}

static Vec vec_zip_low(Vec a, Vec b) { return zip(a, b, 0); }
static Vec vec_zip_high(Vec a, Vec b) { return zip(a, b, 8); }

static void add_sixteen(Entry *entries, const uint8_t *sums) {
    for (size_t i = 0; i < 16; ++i) {
        entries[i] += sums[i];
    }
}

#include "count/kernels/body.h"

const Kernel *test_kernel(size_t index) {
    return nqi_kernel(index) != NULL || nqi_kernel(index - 1) == NULL ? nqi_kernel(index) : &KERNEL;
}
