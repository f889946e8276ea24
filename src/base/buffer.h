/* A heap block that grows on demand. A zeroed Buffer is empty; free(buffer.data) releases it. */
#ifndef NQ_BASE_BUFFER_H
#define NQ_BASE_BUFFER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { CACHE_LINE = 64 };

typedef struct {
    void *data;
    size_t capacity; /* bytes */
} Buffer;

/* Makes room for `count` items of `size` bytes and keeps the contents, also when it fails. */
static inline bool buffer_reserve(Buffer *buffer, size_t count, size_t size) {
    if (count > SIZE_MAX / 2 / size) {
        return false;
    }
    const size_t needed = count * size;
    if (needed <= buffer->capacity && buffer->data != NULL) {
        return true;
    }
    const size_t capacity = needed + (needed < (size_t)1 << 24 ? needed : needed / 4) + 64;
    void *const data = realloc(buffer->data, capacity);
    if (data == NULL) {
        return false;
    }
    *buffer = (Buffer){data, capacity};
    return true;
}

/* A Buffer whose first `count` items are in use. It starts zeroed, and ends by free(array.at). */
#define ARRAY_OF(Item)                                                                             \
    struct {                                                                                       \
        union {                                                                                    \
            Buffer buffer;                                                                         \
            Item *at; /* NOLINT(bugprone-macro-parentheses) */                                     \
        };                                                                                         \
        uint32_t count;                                                                            \
    }

/* False if there is no memory. */
#define APPEND(array, ...)                                                                         \
    ((array).count < UINT32_MAX &&                                                                 \
     buffer_reserve(&(array).buffer, (size_t)(array).count + 1, sizeof *(array).at) &&             \
     ((array).at[(array).count++] = (__VA_ARGS__), true))

static inline void *on_cache_line(void *data) {
    return (char *)data + (CACHE_LINE - (uintptr_t)data % CACHE_LINE) % CACHE_LINE;
}

/* Room that starts on a cache line, or NULL. The contents are not kept. */
static inline void *buffer_aligned(Buffer *buffer, size_t bytes) {
    return buffer_reserve(buffer, bytes + CACHE_LINE, 1) ? on_cache_line(buffer->data) : NULL;
}

/* ---- For qsort() ---- */

static inline int order_between(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static inline int ascending_32(const void *a, const void *b) {
    return order_between(*(const uint32_t *)a, *(const uint32_t *)b);
}

static inline int ascending_64(const void *a, const void *b) {
    return order_between(*(const uint64_t *)a, *(const uint64_t *)b);
}

#endif
