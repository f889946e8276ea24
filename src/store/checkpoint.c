#include "store/checkpoint.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double SAVE_SECONDS = 5;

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

static nq_status load(const Checkpoint *checkpoint, CountState *state, bool *exists) {
    FILE *const file = fopen(checkpoint->options->checkpoint, "rb");
    *exists = file != NULL;
    if (file == NULL) {
        return errno == ENOENT ? NQ_OK : say_failure(checkpoint, "read", "");
    }
    const size_t size = fread(checkpoint->bytes, 1, checkpoint->size + 1, file);
    const nq_status status =
        ferror(file) != 0 ? say_failure(checkpoint, "read", "")
                          : nqi_state_decode(state, checkpoint->bytes, size, checkpoint->options);
    (void)fclose(file);
    return status;
}

static bool replace(const Checkpoint *checkpoint) {
    return nqi_file_replace(checkpoint->options->checkpoint, checkpoint->temporary_path,
                            checkpoint->bytes, checkpoint->size);
}

static void encode(Checkpoint *checkpoint, const CountState *state) {
    nqi_state_encode(state, checkpoint->bytes);
    checkpoint->finished = state->finished;
    checkpoint->next_save = nqi_now() + SAVE_SECONDS;
}

bool nqi_checkpoint_take(Checkpoint *checkpoint, const CountState *state, bool last) {
    const bool is_due = checkpoint->is_held && state->finished != checkpoint->finished &&
                        (last || nqi_now() >= checkpoint->next_save);
    if (is_due) {
        encode(checkpoint, state);
    }
    return is_due;
}

nq_status nqi_checkpoint_open(Checkpoint *checkpoint, CountState *state,
                              const nq_options *options) {
    *checkpoint = (Checkpoint){.options = options,
                               .lock_path = with_suffix(options->checkpoint, ".nqueens-lock"),
                               .bytes = malloc(nqi_state_size(state) + 1),
                               .size = nqi_state_size(state)};
    if (checkpoint->lock_path == NULL || checkpoint->bytes == NULL) {
        return NQ_NO_MEMORY;
    }
    /* A look without the lock first: a finished or foreign file needs no folder to write in. */
    bool exists = false;
    nq_status status = load(checkpoint, state, &exists);
    if (status != NQ_OK || (exists && state->finished == state->units)) {
        return status;
    }
    const LockState lock = nqi_file_lock(&checkpoint->lock, checkpoint->lock_path);
    checkpoint->is_held = lock == LOCK_HELD;
    if (!checkpoint->is_held) {
        return lock == LOCK_BUSY ? nqi_say(options, NQ_IO_ERROR, in_file(options->checkpoint, 0),
                                           "a running count holds this checkpoint")
                                 : say_failure(checkpoint, "write", "");
    }
    /* Runs that no lock keeps apart must not write to one temporary file. */
    const uint64_t tag = checkpoint->lock.tag;
    char suffix[32] = ".nqueens-new";
    if (tag != 0) {
        (void)snprintf(suffix, sizeof suffix, ".nqueens-new-%" PRIx64, tag);
    }
    checkpoint->temporary_path = with_suffix(options->checkpoint, suffix);
    status = checkpoint->temporary_path != NULL ? load(checkpoint, state, &exists) : NQ_NO_MEMORY;
    if (status != NQ_OK) {
        return status;
    }
    encode(checkpoint, state);
    if (exists) {
        return nqi_checkpoint_save(checkpoint);
    }
    return replace(checkpoint) ? NQ_OK : say_failure(checkpoint, "write", "");
}

nq_status nqi_checkpoint_save(const Checkpoint *checkpoint) {
    return replace(checkpoint) ? NQ_OK
                               : say_failure(checkpoint, "write", ", but the last one is whole");
}

void nqi_checkpoint_close(Checkpoint *checkpoint) {
    if (checkpoint->is_held) {
        nqi_file_unlock(&checkpoint->lock, checkpoint->lock_path);
    }
    free(checkpoint->lock_path);
    free(checkpoint->temporary_path);
    free(checkpoint->bytes);
}
