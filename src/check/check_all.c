#include "check/check_all.h"

#include "base/random.h"
#include "board/symmetry.h"
#include "check/check.h"

#include <string.h>

enum {
    WAITING = 32,
    MAX_KEY_BYTES = NQ_MAX_OPEN_ROWS * 6 / 8 + 1,
};

typedef union {
    uint8_t bytes[MAX_KEY_BYTES];
    uint64_t words[MAX_KEY_BYTES / 8 + 1];
} Key;

/* The solutions seen so far: a hash set of their choices, packed tight. It never grows, since only
 * valid solutions enter it and their number is known. */
typedef struct {
    Givens givens;
    bool unique;
    uint8_t *choice_of; /* for each open column of the board, its place among those */
    uint32_t choice_bits;
    size_t key_bytes;
    size_t slots;
    uint8_t *keys; /* the first bit of a key is 1, so a zero byte starts a free slot */
    uint64_t repeated;
    size_t waiting_count;
    Key waiting[WAITING];
} Seen;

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

static void insert(Seen *seen, const Key *key, size_t slot) {
    for (;; slot = slot + 1 == seen->slots ? 0 : slot + 1) {
        uint8_t *const held = seen->keys + slot * seen->key_bytes;
        if (*held == 0) {
            memcpy(held, key->bytes, seen->key_bytes);
            return;
        }
        if (*held == key->bytes[0] && memcmp(held, key->bytes, seen->key_bytes) == 0) {
            ++seen->repeated;
            return;
        }
    }
}

/* Each key lands far from the last. Asking for all their slots first lets the cache misses overlap.
 */
static void insert_waiting(Seen *seen) {
    size_t slots[WAITING];
    for (size_t i = 0; i < seen->waiting_count; ++i) {
        uint64_t hash = 0;
        for (size_t w = 0; 8 * w < seen->key_bytes; ++w) {
            hash = mix(hash + seen->waiting[i].words[w]);
        }
        slots[i] = (size_t)((hash >> 32) * seen->slots >> 32);
        PREFETCH(seen->keys + slots[i] * seen->key_bytes);
    }
    for (size_t i = 0; i < seen->waiting_count; ++i) {
        insert(seen, &seen->waiting[i], slots[i]);
    }
    seen->waiting_count = 0;
}

static void note(void *context, const uint32_t *columns) {
    Seen *const seen = context;
    uint32_t images[2][LARGEST_FOR_UNIQUE];
    if (seen->unique) {
        nqi_least_image(columns, seen->givens.board->n, images[0], images[1]);
        columns = images[1];
    }
    seen->waiting[seen->waiting_count] = (Key){.words = {0}};
    pack(seen, columns, seen->waiting[seen->waiting_count].bytes);
    if (++seen->waiting_count == WAITING) {
        insert_waiting(seen);
    }
}

static nq_status prepare(Seen *seen, uint64_t expected) {
    while (bit(seen->choice_bits) < seen->givens.open) {
        ++seen->choice_bits;
    }
    seen->key_bytes = seen->givens.open * seen->choice_bits / 8 + 1;
    seen->slots = (size_t)(expected + expected / 2 + 1);
    seen->keys = calloc(seen->slots, seen->key_bytes);
    seen->choice_of = malloc(seen->givens.board->n);
    if (seen->keys == NULL || seen->choice_of == NULL) {
        return NQ_NO_MEMORY;
    }
    for (uint32_t i = 0; i < seen->givens.open; ++i) {
        seen->choice_of[seen->givens.open_columns[i]] = (uint8_t)i;
    }
    return NQ_OK;
}

nq_status nqi_check_all(const nq_board *board, const Givens *givens, uint64_t expected,
                        nq_source source, const nq_options *options, nq_verdict *verdict) {
    Seen seen = {.givens = *givens, .unique = options->pick == NQ_UNIQUE};
    nq_options any_member = *options;
    any_member.pick = NQ_ALL;
    nq_verdict result;
    nq_status status = expected > 0 ? prepare(&seen, expected) : NQ_OK;
    status = status == NQ_OK
                 ? nqi_check(board, source, &any_member, (Collector){note, &seen}, &result)
                 : status;
    if (status == NQ_OK) {
        insert_waiting(&seen);
        result.repeated = seen.repeated;
        result.missing = expected - (result.valid - seen.repeated);
        *verdict = result;
    }
    free(seen.keys);
    free(seen.choice_of);
    return status;
}
