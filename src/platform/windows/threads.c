#include "platform/system.h"

#include <process.h>
#include <stdlib.h>
#include <windows.h>

struct Thread {
    HANDLE handle;
    void (*run)(void *argument);
    void *argument;
};

struct Monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

double nqi_now(void) { return (double)GetTickCount64() / 1000; }

uint32_t nqi_processor_count(void) {
    DWORD_PTR mine = 0;
    DWORD_PTR all = 0;
    uint32_t count = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &mine, &all)) {
        for (; mine != 0; mine &= mine - 1) {
            ++count;
        }
    }
    return count > 0 ? count : 1;
}

static unsigned __stdcall enter(void *argument) {
    const Thread *const thread = argument;
    thread->run(thread->argument);
    return 0;
}

Thread *nqi_thread_start(void (*run)(void *argument), void *argument) {
    Thread *const thread = malloc(sizeof *thread);
    if (thread == NULL) {
        return NULL;
    }
    *thread = (Thread){.run = run, .argument = argument};
    const uintptr_t handle = _beginthreadex(NULL, THREAD_STACK, enter, thread, 0, NULL);
    if (handle == 0) {
        free(thread);
        return NULL;
    }
    thread->handle = (HANDLE)handle; /* NOLINT(performance-no-int-to-ptr) */
    return thread;
}

void nqi_thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

Monitor *nqi_monitor_new(void) {
    Monitor *const monitor = malloc(sizeof *monitor);
    if (monitor != NULL) {
        InitializeSRWLock(&monitor->lock);
        InitializeConditionVariable(&monitor->condition);
    }
    return monitor;
}

void nqi_monitor_free(Monitor *monitor) { free(monitor); }
void nqi_monitor_lock(Monitor *monitor) { AcquireSRWLockExclusive(&monitor->lock); }
void nqi_monitor_unlock(Monitor *monitor) { ReleaseSRWLockExclusive(&monitor->lock); }
void nqi_monitor_notify(Monitor *monitor) { WakeAllConditionVariable(&monitor->condition); }

void nqi_monitor_wait(Monitor *monitor, uint32_t milliseconds) {
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, milliseconds, 0);
}
