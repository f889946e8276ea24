#include "platform/system.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

struct Thread {
    pthread_t id;
    void (*run)(void *argument);
    void *argument;
};

struct Monitor {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

double nqi_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

Allowance nqi_allowance(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    const long pages = sysconf(_SC_PHYS_PAGES);
    Allowance allowance = {count > 0 ? (uint32_t)count : 1,
                           pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE)
                                     : UINT64_MAX};
#ifdef __linux__
    cpu_set_t sets[8]; /* one holds only 1,024 processors */
    if (sched_getaffinity(0, sizeof sets, sets) == 0) {
        allowance.processors = (uint32_t)CPU_COUNT_S(sizeof sets, sets);
    }
    nqi_apply_cgroups(&allowance, "");
#endif
    return allowance;
}

static void *enter(void *argument) {
    const Thread *const thread = argument;
    thread->run(thread->argument);
    return NULL;
}

Thread *nqi_thread_start(void (*run)(void *argument), void *argument, uint32_t number) {
    Thread *const thread = malloc(sizeof *thread);
    pthread_attr_t attributes;
    (void)number;
    if (thread == NULL || pthread_attr_init(&attributes) != 0) {
        free(thread);
        return NULL;
    }
    *thread = (Thread){.run = run, .argument = argument};
    /* The new thread inherits a full mask, so the program's signals stay with its own threads. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started = pthread_attr_setstacksize(&attributes, THREAD_STACK) == 0 &&
                         pthread_create(&thread->id, &attributes, enter, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    if (!started) {
        free(thread);
        return NULL;
    }
    return thread;
}

void nqi_thread_join(Thread *thread) {
    pthread_join(thread->id, NULL);
    free(thread);
}

Monitor *nqi_monitor_new(void) {
    Monitor *const monitor = malloc(sizeof *monitor);
    if (monitor != NULL && pthread_mutex_init(&monitor->mutex, NULL) == 0) {
        if (pthread_cond_init(&monitor->condition, NULL) == 0) {
            return monitor;
        }
        pthread_mutex_destroy(&monitor->mutex);
    }
    free(monitor);
    return NULL;
}

void nqi_monitor_free(Monitor *monitor) {
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->mutex);
    free(monitor);
}

void nqi_monitor_lock(Monitor *monitor) { pthread_mutex_lock(&monitor->mutex); }
void nqi_monitor_unlock(Monitor *monitor) { pthread_mutex_unlock(&monitor->mutex); }
void nqi_monitor_notify(Monitor *monitor) { pthread_cond_broadcast(&monitor->condition); }

void nqi_monitor_wait(Monitor *monitor, uint32_t milliseconds) {
    struct timespec until = {0};
    clock_gettime(CLOCK_REALTIME, &until); /* macOS cannot wait by any other clock */
    const int64_t nanoseconds = until.tv_nsec + (int64_t)milliseconds * 1000000;
    until.tv_sec += (time_t)(nanoseconds / 1000000000);
    until.tv_nsec = (long)(nanoseconds % 1000000000);
    pthread_cond_timedwait(&monitor->condition, &monitor->mutex, &until);
}
