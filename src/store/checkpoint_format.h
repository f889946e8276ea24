/* How far a count has come, and its stored form: the checkpoint of docs/formats.md. */
#ifndef NQ_STORE_CHECKPOINT_FORMAT_H
#define NQ_STORE_CHECKPOINT_FORMAT_H

#include "base/options.h"
#include "count/units.h"

typedef struct {
    uint32_t n;
    Shard shard;
    uint32_t units; /* in this shard */
    uint32_t finished;
    uint64_t sum;  /* of the finished units */
    uint8_t *done; /* a bit for each unit, lowest bit first */
} Ledger;

static inline size_t ledger_map_size(const Ledger *ledger) {
    return ((size_t)ledger->units + 7) / 8;
}

static inline bool ledger_has(const Ledger *ledger, uint32_t unit) {
    return (ledger->done[unit / 8] >> unit % 8 & 1) != 0;
}

size_t nqi_ledger_size(const Ledger *ledger);

void nqi_ledger_encode(const Ledger *ledger, uint8_t *bytes);

/* Takes over the progress in `bytes`, if they are whole and of the job that `ledger` describes.
 * They may be the start of a longer file. */
nq_status nqi_ledger_decode(Ledger *ledger, const uint8_t *bytes, size_t size,
                            const nq_options *options);

#endif
