#include "store/checkpoint.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { READ_BYTES = 1 << 16, MOST_BYTES = 1 << 30 };

static char *with_suffix(const char *path, const char *suffix) {
    const size_t size = strlen(path) + strlen(suffix) + 1;
    char *const joined = malloc(size);
    if (joined != NULL) {
        (void)snprintf(joined, size, "%s%s", path, suffix);
    }
    return joined;
}

/* Explains errno. */
static nq_status say_failure(const Checkpoint *checkpoint, const char *verb, const char *comfort) {
    const int error = errno;
    if (error == ENOMEM) {
        return NQ_NO_MEMORY;
    }
    return nqi_say(checkpoint->options, NQ_IO_ERROR, in_file(checkpoint->options->checkpoint, 0),
                   "cannot %s the checkpoint (%s)%s", verb, nqi_error_text(error).text, comfort);
}

static nq_status load(Checkpoint *checkpoint, JobState *state) {
    FILE *const file = fopen(checkpoint->options->checkpoint, "rb");
    checkpoint->exists = file != NULL;
    if (file == NULL) {
        return errno == ENOENT ? NQ_OK : say_failure(checkpoint, "read", "");
    }
    Buffer *const bytes = &checkpoint->bytes;
    size_t size = 0;
    bool has_room = true;
    while (feof(file) == 0 && ferror(file) == 0 && size < MOST_BYTES &&
           (size == 0 || memcmp(bytes->data, "nqueens", 7) == 0) &&
           (has_room = buffer_reserve(bytes, size + READ_BYTES, 1))) {
        size += fread((char *)bytes->data + size, 1, READ_BYTES, file);
    }
    const nq_status status = ferror(file) != 0 ? say_failure(checkpoint, "read", "")
                             : has_room
                                 ? nqi_state_decode(state, bytes->data, size, checkpoint->options)
                                 : NQ_NO_MEMORY;
    (void)fclose(file);
    return status;
}

nq_status nqi_checkpoint_open(Checkpoint *checkpoint, JobState *state, const nq_options *options) {
    *checkpoint = (Checkpoint){.options = options,
                               .lock_path = with_suffix(options->checkpoint, ".nqueens-lock")};
    /* A look without the lock first: a finished or foreign file needs no folder to write in. */
    const nq_status status = checkpoint->lock_path != NULL ? load(checkpoint, state) : NQ_NO_MEMORY;
    if (status != NQ_OK || state->way == FINISHED ||
        (state->way == BY_UNITS && state->finished == state->units)) {
        return status;
    }
    const LockState lock = nqi_file_lock(&checkpoint->lock, checkpoint->lock_path);
    checkpoint->is_held = lock == LOCK_HELD;
    if (!checkpoint->is_held) {
        return lock == LOCK_BUSY ? nqi_say(options, NQ_IO_ERROR, in_file(options->checkpoint, 0),
                                           "a running job holds this checkpoint")
                                 : say_failure(checkpoint, "write", "");
    }
    /* Runs that no lock keeps apart must not write to one temporary file. */
    const uint64_t tag = checkpoint->lock.tag;
    char suffix[32] = ".nqueens-new";
    if (tag != 0) {
        (void)snprintf(suffix, sizeof suffix, ".nqueens-new-%" PRIx64, tag);
    }
    checkpoint->temporary_path = with_suffix(options->checkpoint, suffix);
    return checkpoint->temporary_path != NULL ? load(checkpoint, state) : NQ_NO_MEMORY;
}

nq_status nqi_checkpoint_save(Checkpoint *checkpoint) {
    if (!nqi_file_replace(checkpoint->options->checkpoint, checkpoint->temporary_path,
                          checkpoint->bytes.data, checkpoint->size)) {
        return say_failure(checkpoint, "write",
                           checkpoint->exists ? ", but the last one is whole" : "");
    }
    checkpoint->exists = true;
    return NQ_OK;
}

void nqi_checkpoint_close(Checkpoint *checkpoint) {
    if (checkpoint->is_held) {
        nqi_file_unlock(&checkpoint->lock, checkpoint->lock_path);
    }
    free(checkpoint->lock_path);
    free(checkpoint->temporary_path);
    free(checkpoint->bytes.data);
}
