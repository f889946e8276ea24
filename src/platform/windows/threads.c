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

/* The processors that the user has confined this process to, or 0 if it is free. */
static uint32_t confined_to(void) {
    DWORD_PTR mine = 0;
    DWORD_PTR all = 0;
    uint32_t count = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &mine, &all) && mine != all) {
        for (; mine != 0; mine &= mine - 1) {
            ++count;
        }
    }
    return count;
}

Allowance nqi_allowance(void) {
    const uint32_t count =
        confined_to() != 0 ? confined_to() : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    return (Allowance){count > 0 ? count : 1,
                       GlobalMemoryStatusEx(&memory) ? memory.ullTotalPhys : UINT64_MAX};
}

/* Processors come in groups of up to 64, and before Windows 11 a thread stays in the group that it
 * starts in. So the threads of a job are dealt out to the groups, from the caller's on. */
static void choose_group(HANDLE thread, uint32_t number) {
    const WORD groups = GetActiveProcessorGroupCount();
    GROUP_AFFINITY own;
    if (groups < 2 || confined_to() != 0 || !GetThreadGroupAffinity(GetCurrentThread(), &own)) {
        return;
    }
    WORD group = own.Group;
    number %= GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    for (; number >= GetActiveProcessorCount(group); group = (WORD)((group + 1) % groups)) {
        number -= GetActiveProcessorCount(group);
    }
    const GROUP_AFFINITY whole = {.Mask = ~(KAFFINITY)0 >>
                                          (8 * sizeof(KAFFINITY) - GetActiveProcessorCount(group)),
                                  .Group = group};
    SetThreadGroupAffinity(thread, &whole, NULL);
}

static unsigned __stdcall enter(void *argument) {
    const Thread *const thread = argument;
    thread->run(thread->argument);
    return 0;
}

Thread *nqi_thread_start(void (*run)(void *argument), void *argument, uint32_t number) {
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
    choose_group(thread->handle, number);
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
