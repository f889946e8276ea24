/* A job's progress, and the file that keeps it. */
#ifndef NQ_STORE_CHECKPOINT_H
#define NQ_STORE_CHECKPOINT_H

#include "platform/system.h"
#include "store/records.h"

/* ---- checkpoint_format.c ----
 * How far a job has come, and its stored form: the checkpoint of docs/formats.md. */

/* A part of a search's tree that is still open, named by the steps that lead to it. */
typedef struct {
    uint32_t round; /* the earliest goes first */
    uint32_t unit;  /* the same for neighbours that are what is left of one unit */
    double share;   /* of the search */
    double size;    /* in nodes, projected */
    bool is_solution;
    bool is_in_hand; /* not stored */
    uint32_t length;
    uint32_t steps[];
} Branch;

typedef ARRAY_OF(Branch *) Branches;

/* Appends a zeroed branch with room for its steps. NULL if there is no memory. */
Branch *nqi_new_branch(Branches *branches, uint32_t length);

typedef enum { UNCHOSEN, BY_UNITS, AROUND_BLOCKS, BY_BRANCHES, FINISHED, WAYS } Way;

typedef struct {
    Identity job;
    Way way;
    uint64_t stage;    /* a job may be a chain of counts or of searches */
    uint32_t finished; /* units of this stage */
    uint64_t sum;      /* of the finished units; or 1 if there is a solution */

    /* A count by colour. */
    uint32_t units;   /* in this shard */
    uint8_t *done;    /* a bit for each unit, lowest bit first */
    uint64_t eighths; /* of solutions, that are yet to be taken from the sum */

    /* A search. */
    Branches open; /* in the order of the tree; none unless a stage is under way */
    double closed; /* the shares of the finished ones */
    uint64_t nodes;
    uint32_t dealt;                     /* the sum of the CRCs of every shard's branches */
    uint8_t solution[NQ_MAX_OPEN_ROWS]; /* as choices among the open columns */
} JobState;

static inline size_t state_map_size(const JobState *state) {
    return ((size_t)state->units + 7) / 8;
}

static inline bool state_has(const JobState *state, uint32_t unit) {
    return (state->done[unit / 8] >> unit % 8 & 1) != 0;
}

/* Frees the units and the branches, and leaves none. */
void nqi_state_clear(JobState *state);

/* Returns the number of bytes, or 0 if there is no memory. */
size_t nqi_state_encode(JobState *state, Buffer *bytes);

/* Takes over the progress in `bytes`, if they are whole and of the state's job. */
nq_status nqi_state_decode(JobState *state, const uint8_t *bytes, size_t size,
                           const nq_options *options);

nq_status nqi_say_damaged(const nq_options *options);

/* ---- checkpoint.c ----
 * The file that keeps a job's progress: claiming it, loading it and replacing it. */

typedef struct {
    const nq_options *options; /* whose `checkpoint` is the path */
    char *lock_path;
    char *temporary_path;
    FileLock lock;
    bool is_held;
    bool exists;
    Buffer bytes;
    size_t size;
} Checkpoint;

/* Loads the file, if there is one, into a state that has only its job. Unless that is finished, it
 * also claims the file. Close it whatever this returns. */
nq_status nqi_checkpoint_open(Checkpoint *checkpoint, JobState *state, const nq_options *options);

/* Writes the bytes. It is slow, and so does not look at the state. */
nq_status nqi_checkpoint_save(Checkpoint *checkpoint);

void nqi_checkpoint_close(Checkpoint *checkpoint);

#endif
