/* A count's progress, and the file that keeps it. */
#ifndef NQ_STORE_CHECKPOINT_H
#define NQ_STORE_CHECKPOINT_H

#include "base/message.h"
#include "platform/system.h"
#include "store/records.h"

/* ---- checkpoint_format.c ---- */

/* How far a count has come, and its stored form: the checkpoint of docs/formats.md. */

typedef struct {
    Masks board;
    Shard shard;
    uint32_t units; /* in this shard */
    uint32_t finished;
    uint64_t sum;  /* of the finished units */
    uint8_t *done; /* a bit for each unit, lowest bit first */
} CountState;

static inline size_t progress_map_size(const CountState *progress) {
    return ((size_t)progress->units + 7) / 8;
}

static inline bool progress_has(const CountState *progress, uint32_t unit) {
    return (progress->done[unit / 8] >> unit % 8 & 1) != 0;
}

size_t nqi_progress_size(const CountState *progress);

void nqi_progress_encode(const CountState *progress, uint8_t *bytes);

/* Takes over the progress in `bytes`, if they are whole and of the job that `progress` describes.
 * They may be the start of a longer file. */
nq_status nqi_progress_decode(CountState *progress, const uint8_t *bytes, size_t size,
                              const nq_options *options);

/* ---- checkpoint.c ---- */

/* The file that keeps a count's progress: claiming it, loading it and replacing it. */

typedef struct {
    const nq_options *options; /* whose `checkpoint` is the path */
    char *lock_path;
    char *temporary_path;
    FileLock lock;
    bool is_held;
    uint8_t *bytes; /* room for the file, and one byte more */
    size_t size;
} Checkpoint;

/* Loads the file into `progress`, or creates it. Unless the count is finished, it also claims the
 * file and proves that it can be written. Close it whatever this returns. */
nq_status nqi_checkpoint_open(Checkpoint *checkpoint, CountState *progress,
                              const nq_options *options);

/* Writes `bytes`, where the caller has encoded the progress. */
nq_status nqi_checkpoint_save(const Checkpoint *checkpoint);

void nqi_checkpoint_close(Checkpoint *checkpoint);

#endif
