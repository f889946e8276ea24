#include "platform/system.h"

#include <errno.h>
#include <windows.h>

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

LockState nqi_file_lock(FileLock *lock, const char *path) {
    lock->handle =
        CreateFileA(path, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (lock->handle != INVALID_HANDLE_VALUE) {
        return LOCK_HELD;
    }
    const DWORD error = GetLastError();
    errno = errno_of(error);
    return error == ERROR_SHARING_VIOLATION ? LOCK_BUSY : LOCK_FAILED;
}

void nqi_file_unlock(FileLock *lock, const char *path) {
    (void)path; /* closing removes it */
    CloseHandle(lock->handle);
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
