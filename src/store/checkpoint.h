/* The file that keeps a count's progress: claiming it, loading it and replacing it. */
#ifndef NQ_STORE_CHECKPOINT_H
#define NQ_STORE_CHECKPOINT_H

#include "platform/system.h"
#include "store/checkpoint_format.h"

typedef struct {
    const nq_options *options; /* whose `checkpoint` is the path */
    char *lock_path;
    char *temporary_path;
    FileLock *lock;
    uint8_t *bytes; /* room for the file, and one byte more */
    size_t size;
} Checkpoint;

/* Loads the file into `progress`, or creates it. Unless the count is finished, it also claims the
 * file and proves that it can be written. Close it whatever this returns. */
nq_status nqi_checkpoint_open(Checkpoint *checkpoint, Progress *progress,
                              const nq_options *options);

/* Writes `bytes`, where the caller has encoded the progress. */
nq_status nqi_checkpoint_save(const Checkpoint *checkpoint);

void nqi_checkpoint_close(Checkpoint *checkpoint);

#endif
