/* A count's progress, and the file that keeps it. */
#ifndef NQ_STORE_CHECKPOINT_H
#define NQ_STORE_CHECKPOINT_H

#include "platform/system.h"
#include "store/records.h"

/* ---- checkpoint_format.c ----
 * How far a count has come, and its stored form: the checkpoint of docs/formats.md. */

typedef struct {
    Masks board;
    Shard shard;
    uint32_t units; /* in this shard */
    uint32_t finished;
    uint64_t sum;  /* of the finished units */
    uint8_t *done; /* a bit for each unit, lowest bit first */
} CountState;

static inline size_t state_map_size(const CountState *state) {
    return ((size_t)state->units + 7) / 8;
}

static inline bool state_has(const CountState *state, uint32_t unit) {
    return (state->done[unit / 8] >> unit % 8 & 1) != 0;
}

size_t nqi_state_size(const CountState *state);

void nqi_state_encode(const CountState *state, uint8_t *bytes);

/* Takes over the progress in `bytes`, if they are whole and of the job that `state` describes.
 * They may be the start of a longer file. */
nq_status nqi_state_decode(CountState *state, const uint8_t *bytes, size_t size,
                           const nq_options *options);

/* ---- checkpoint.c ----
 * The file that keeps a count's progress: claiming it, loading it and replacing it. */

typedef struct {
    const nq_options *options; /* whose `checkpoint` is the path */
    char *lock_path;
    char *temporary_path;
    FileLock lock;
    bool is_held;
    uint8_t *bytes; /* room for the file, and one byte more */
    size_t size;
    uint32_t finished; /* units, in those bytes */
    double next_save;
} Checkpoint;

/* Loads the file into `state`, or creates it. Unless the count is finished, it also claims the
 * file and proves that it can be written. Close it whatever this returns. */
nq_status nqi_checkpoint_open(Checkpoint *checkpoint, CountState *state, const nq_options *options);

/* Encodes the state, and returns true, if it has news and is the `last` or the time has come. Then
 * call nqi_checkpoint_save(), which is slow, and so does not look at the state. */
bool nqi_checkpoint_take(Checkpoint *checkpoint, const CountState *state, bool last);
nq_status nqi_checkpoint_save(const Checkpoint *checkpoint);

void nqi_checkpoint_close(Checkpoint *checkpoint);

#endif
