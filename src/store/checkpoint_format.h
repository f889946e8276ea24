/* How far a count has come, and its stored form: the checkpoint of docs/formats.md. */
#ifndef NQ_STORE_CHECKPOINT_FORMAT_H
#define NQ_STORE_CHECKPOINT_FORMAT_H

#include "base/message.h"
#include "store/shard.h"

typedef struct {
    Masks board;
    Shard shard;
    uint32_t units; /* in this shard */
    uint32_t finished;
    uint64_t sum;  /* of the finished units */
    uint8_t *done; /* a bit for each unit, lowest bit first */
} Progress;

static inline size_t progress_map_size(const Progress *progress) {
    return ((size_t)progress->units + 7) / 8;
}

static inline bool progress_has(const Progress *progress, uint32_t unit) {
    return (progress->done[unit / 8] >> unit % 8 & 1) != 0;
}

size_t nqi_progress_size(const Progress *progress);

void nqi_progress_encode(const Progress *progress, uint8_t *bytes);

/* Takes over the progress in `bytes`, if they are whole and of the job that `progress` describes.
 * They may be the start of a longer file. */
nq_status nqi_progress_decode(Progress *progress, const uint8_t *bytes, size_t size,
                              const nq_options *options);

#endif
