#include "check/check.h"

#include "base/random.h"

#include <string.h>

static void pack(const Seen *seen, const uint32_t *columns, uint8_t *key) {
    uint32_t bits = 1;
    uint32_t held = 1;
    const Givens givens = seen->givens;
    const uint8_t *const choice_of = seen->choice_of;
    const uint32_t width = seen->choice_bits;
    for (uint32_t i = 0; i < givens.open; ++i) {
        bits |= (uint32_t)choice_of[columns[givens.open_rows[i]]] << held;
        held += width;
        if (held >= 8) {
            *key++ = (uint8_t)bits;
            bits >>= 8;
            held -= 8;
        }
    }
    *key = (uint8_t)bits;
}

static uint8_t *slot_at(const Seen *seen, size_t slot) {
    return seen->slots + slot * (seen->key_bytes + sizeof(uint32_t));
}

void nqi_seen_look_up(const Seen *seen, const uint32_t *columns, Lookup *lookup) {
    uint64_t hash = 0;
    memset(lookup->words, 0, sizeof lookup->words);
    pack(seen, columns, lookup->key);
    for (size_t i = 0; 8 * i < seen->key_bytes; ++i) {
        hash = mix(hash + lookup->words[i]);
    }
    lookup->slot = (size_t)((hash >> 32) * seen->slot_count >> 32);
    PREFETCH(slot_at(seen, lookup->slot));
}

uint32_t nqi_seen_mark(Seen *seen, const Lookup *lookup, uint32_t mark) {
    const uint8_t *const key = lookup->key;
    for (size_t slot = lookup->slot;; slot = slot + 1 == seen->slot_count ? 0 : slot + 1) {
        uint8_t *const held = slot_at(seen, slot);
        if (*held == 0) {
            memcpy(held, key, mark != 0 ? seen->key_bytes : 0);
            memcpy(held + seen->key_bytes, &mark, sizeof mark);
            return 0;
        }
        if (*held == *key && memcmp(held, key, seen->key_bytes) == 0) {
            memcpy(&mark, held + seen->key_bytes, sizeof mark);
            return mark;
        }
    }
}

nq_status nqi_seen_init(Seen *seen, const Givens *givens, uint64_t solutions) {
    *seen = (Seen){.givens = *givens};
    while (bit(seen->choice_bits) < givens->open) {
        ++seen->choice_bits;
    }
    seen->key_bytes = givens->open * seen->choice_bits / 8 + 1;
    seen->slot_count = (size_t)(solutions + solutions / 2 + 1);
    seen->slots = calloc(seen->slot_count, seen->key_bytes + sizeof(uint32_t));
    seen->choice_of = malloc(givens->board->n);
    if (seen->slots == NULL || seen->choice_of == NULL) {
        return NQ_NO_MEMORY;
    }
    for (uint32_t i = 0; i < givens->open; ++i) {
        seen->choice_of[givens->open_columns[i]] = (uint8_t)i;
    }
    return NQ_OK;
}

void nqi_seen_free(Seen *seen) {
    free(seen->slots);
    free(seen->choice_of);
}
