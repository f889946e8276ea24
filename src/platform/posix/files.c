#include "platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool is_still_at(int descriptor, const char *path) {
    struct stat held;
    struct stat named;
    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

/* Processes on two hosts can have one number, but hardly the same nanosecond too. */
static uint64_t fresh_tag(const FileLock *lock) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return (((uint64_t)now.tv_nsec ^ (uintptr_t)lock) << 32 ^ (uint64_t)getpid()) << 1 | 1;
}

LockState nqi_file_lock(FileLock *lock, const char *path) {
    /* A holder removes the file as it lets go, so a lock won on a removed file is worth nothing. */
    for (int attempt = 0; attempt < 100; ++attempt) {
        lock->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
        if (lock->descriptor < 0) {
            return LOCK_FAILED;
        }
        /* Some cluster file systems have no locks at all. A count goes on there without one. */
        const bool locked = flock(lock->descriptor, LOCK_EX | LOCK_NB) == 0;
        if (locked ? is_still_at(lock->descriptor, path) : errno != EWOULDBLOCK) {
            lock->tag = locked ? 0 : fresh_tag(lock);
            return LOCK_HELD;
        }
        close(lock->descriptor);
        if (!locked) {
            break;
        }
    }
    return LOCK_BUSY;
}

void nqi_file_unlock(FileLock *lock, const char *path) {
    unlink(path);
    close(lock->descriptor);
}

static bool write_all(int descriptor, const char *data, size_t size) {
    while (size > 0) {
        const ssize_t written = write(descriptor, data, size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        data += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

/* On macOS fsync() only reaches the drive's cache. Some file systems there refuse the full sync. */
static bool sync_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
    if (fcntl(descriptor, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(descriptor) == 0;
}

/* Makes a rename last through a power cut. Where that fails, the cut brings back the file before,
 * which is whole too. */
static void sync_folder_of(const char *path) {
    char folder[4096] = ".";
    const char *const slash = strrchr(path, '/');
    if (slash != NULL && (size_t)(slash - path) + 1 < sizeof folder) {
        memcpy(folder, path, (size_t)(slash - path) + 1);
    }
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        sync_to_disk(descriptor);
        close(descriptor);
    }
}

bool nqi_file_replace(const char *path, const char *temporary, const void *data, size_t size) {
    unlink(temporary); /* left by a killed run; O_EXCL then follows no link */
    const int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return false;
    }
    int error = write_all(descriptor, data, size) && sync_to_disk(descriptor) ? 0 : errno;
    if (close(descriptor) != 0 && error == 0) {
        error = errno;
    }
    if (error == 0 && rename(temporary, path) != 0) {
        error = errno;
    }
    if (error != 0) {
        unlink(temporary);
        errno = error;
        return false;
    }
    sync_folder_of(path);
    return true;
}
