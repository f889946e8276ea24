/* A source and a sink in memory. */
#ifndef NQ_TESTS_MEMORY_IO_H
#define NQ_TESTS_MEMORY_IO_H

#include "nqueens.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *bytes;
    size_t size;
    size_t step; /* the most that one read gives, or 0 for no limit */
} Reading;

static inline bool read_memory(void *context, char *bytes, size_t capacity, size_t *size) {
    Reading *const reading = context;
    *size = reading->size < capacity ? reading->size : capacity;
    *size = reading->step != 0 && reading->step < *size ? reading->step : *size;
    if (*size > 0) {
        memcpy(bytes, reading->bytes, *size);
        reading->bytes += *size;
        reading->size -= *size;
    }
    return true;
}

static inline nq_source source_of(Reading *reading) {
    return (nq_source){read_memory, reading, "text"};
}

/* Zero it; free `bytes`, which end in a zero byte. */
typedef struct {
    char *bytes;
    size_t size;
    size_t room;
} Text;

static inline bool write_memory(void *context, const char *bytes, size_t size) {
    Text *const text = context;
    const bool fits = text->bytes != NULL && text->size + size < text->room;
    text->room = fits ? text->room : 2 * (text->size + size) + 1;
    char *const grown = fits ? text->bytes : realloc(text->bytes, text->room);
    if (grown == NULL) {
        return false;
    }
    memcpy(grown + text->size, bytes, size);
    text->bytes = grown;
    text->size += size;
    grown[text->size] = '\0';
    return true;
}

static inline nq_sink sink_of(Text *text) { return (nq_sink){write_memory, text}; }

#endif
