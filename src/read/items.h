/* The first three stages as one loop, for solutions and puzzles alike. */
#ifndef NQ_READ_ITEMS_H
#define NQ_READ_ITEMS_H

#include "read/parse.h"

typedef struct {
    /* Gets each item with its phrase: the fields of ITEM_SEVERAL come one by one. */
    nq_status (*take)(void *context, const Phrase *phrase, Item *item);
    nq_status (*end_phrase)(void *context, const Phrase *phrase);
    void *context;
    uint64_t most_bytes; /* a multiple of 2^20, or 0 for no limit */
} Assembler;

nq_status nqi_read_items(nq_source source, const nq_options *options, Assembler assembler);

/* Some of the user's text, as printable ASCII. Zeroed, it is empty. */
typedef struct {
    char text[48];
} Quote;

void nqi_quote(Quote *quote, Span span);

/* A growing array of numbers. */
typedef struct {
    Buffer buffer;
    uint32_t count;
} Numbers;

static inline uint32_t *values_of(const Numbers *numbers) { return numbers->buffer.data; }

static inline bool numbers_add(Numbers *numbers, const uint32_t *values, uint32_t count) {
    if (!buffer_reserve(&numbers->buffer, (size_t)numbers->count + count, sizeof *values)) {
        return false;
    }
    memcpy(values_of(numbers) + numbers->count, values, count * sizeof *values);
    numbers->count += count;
    return true;
}

/* Whether three or more numbers count up or down by one, as coordinates do. */
static inline bool is_counting(const uint32_t *values, uint32_t count) {
    bool counting = count >= 3 && (values[1] == values[0] + 1 || values[0] == values[1] + 1);
    for (uint32_t i = 2; counting && i < count; ++i) {
        counting = values[i] - values[i - 1] == values[1] - values[0];
    }
    return counting;
}

#endif
