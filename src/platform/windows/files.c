#include "platform/system.h"

#include <errno.h>
#include <stdlib.h>
#include <windows.h>

struct FileLock {
    HANDLE handle;
};

static int errno_of(DWORD error) {
    switch (error) {
    case ERROR_PATH_NOT_FOUND:
    case ERROR_FILE_NOT_FOUND:
        return ENOENT;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        return EACCES;
    default:
        return EIO;
    }
}

FileLock *nqi_file_lock(const char *path, bool *busy) {
    FileLock *const lock = malloc(sizeof *lock);
    *busy = false;
    if (lock == NULL) {
        errno = ENOMEM;
        return NULL;
    }
    lock->handle =
        CreateFileA(path, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (lock->handle != INVALID_HANDLE_VALUE) {
        return lock;
    }
    const DWORD error = GetLastError();
    *busy = error == ERROR_SHARING_VIOLATION;
    free(lock);
    errno = errno_of(error);
    return NULL;
}

uint64_t nqi_file_lock_tag(const FileLock *lock) {
    (void)lock;
    return 0;
}

void nqi_file_unlock(FileLock *lock, const char *path) {
    (void)path; /* closing removes it */
    CloseHandle(lock->handle);
    free(lock);
}

/* A virus scanner or an indexer holds a new file for a moment. Waits, and says whether to try
 * again; all the waits come to five seconds. */
static bool may_clear(DWORD *pause) {
    const DWORD error = GetLastError();
    if ((error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION &&
         error != ERROR_LOCK_VIOLATION) ||
        *pause > 2560) {
        return false;
    }
    Sleep(*pause);
    *pause *= 2;
    return true;
}

bool nqi_file_replace(const char *path, const char *temporary, const void *data, size_t size) {
    DWORD pause = 10;
    HANDLE file = NULL;
    do {
        file = CreateFileA(temporary, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL,
                           NULL);
    } while (file == INVALID_HANDLE_VALUE && may_clear(&pause));
    if (file == INVALID_HANDLE_VALUE) {
        errno = errno_of(GetLastError());
        return false;
    }
    DWORD written = 0;
    bool ok = WriteFile(file, data, (DWORD)size, &written, NULL) && written == size &&
              FlushFileBuffers(file);
    DWORD error = GetLastError();
    CloseHandle(file);
    while (ok &&
           !MoveFileExA(temporary, path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        error = GetLastError();
        ok = may_clear(&pause);
    }
    if (!ok) {
        DeleteFileA(temporary);
        errno = errno_of(error);
    }
    return ok;
}
