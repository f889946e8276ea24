/* For qsort(). */
#ifndef NQ_BASE_ORDER_H
#define NQ_BASE_ORDER_H

#include <stdint.h>

static inline int order_between(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static inline int ascending_32(const void *a, const void *b) {
    return order_between(*(const uint32_t *)a, *(const uint32_t *)b);
}

static inline int ascending_64(const void *a, const void *b) {
    return order_between(*(const uint64_t *)a, *(const uint64_t *)b);
}

#endif
