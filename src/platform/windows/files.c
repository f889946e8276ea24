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

bool nqi_file_replace(const char *path, const char *temporary, const void *data, size_t size) {
    HANDLE file =
        CreateFileA(temporary, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        errno = errno_of(GetLastError());
        return false;
    }
    DWORD written = 0;
    bool ok = WriteFile(file, data, (DWORD)size, &written, NULL) && written == size &&
              FlushFileBuffers(file);
    DWORD error = GetLastError();
    CloseHandle(file);
    if (ok && !MoveFileExA(temporary, path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        ok = false;
        error = GetLastError();
    }
    if (!ok) {
        DeleteFileA(temporary);
        errno = errno_of(error);
    }
    return ok;
}
