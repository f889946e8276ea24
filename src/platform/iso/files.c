/* ISO C can neither sync a file nor tie a lock to a process. So a lock is a file that only one run
 * can create, and a killed run leaves it for the user to remove. */
#include "platform/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

struct FileLock {
    FILE *file;
};

FileLock *nqi_file_lock(const char *path, bool *busy) {
    FileLock *const lock = malloc(sizeof *lock);
    *busy = false;
    if (lock == NULL) {
        return NULL;
    }
    lock->file = fopen(path, "wx");
    if (lock->file != NULL) {
        return lock;
    }
    const int error = errno;
    FILE *const held = fopen(path, "r");
    *busy = held != NULL && fclose(held) == 0;
    free(lock);
    errno = error;
    return NULL;
}

uint64_t nqi_file_lock_tag(const FileLock *lock) {
    (void)lock;
    return 0;
}

void nqi_file_unlock(FileLock *lock, const char *path) {
    (void)fclose(lock->file);
    (void)remove(path);
    free(lock);
}

bool nqi_file_replace(const char *path, const char *temporary, const void *data, size_t size) {
    FILE *const file = fopen(temporary, "wb");
    if (file == NULL) {
        return false;
    }
    const bool written = fwrite(data, 1, size, file) == size;
    if (fclose(file) == 0 && written && rename(temporary, path) == 0) {
        return true;
    }
    const int error = errno;
    (void)remove(temporary);
    errno = error;
    return false;
}
