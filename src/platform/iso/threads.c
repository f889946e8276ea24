/* No threads: the caller does all the work, so there is nothing to lock or to wait for. */
#include "platform/system.h"

#include <stdlib.h>
#include <time.h>

struct Monitor {
    char unused;
};

double nqi_now(void) { return (double)clock() / CLOCKS_PER_SEC; }

Allowance nqi_allowance(void) { return (Allowance){1, UINT64_MAX}; }

Thread *nqi_thread_start(void (*run)(void *argument), void *argument, uint32_t number) {
    (void)number;
    (void)run;
    (void)argument;
    return NULL;
}

void nqi_thread_join(Thread *thread) { (void)thread; }

Monitor *nqi_monitor_new(void) { return malloc(sizeof(Monitor)); }
void nqi_monitor_free(Monitor *monitor) { free(monitor); }
void nqi_monitor_lock(Monitor *monitor) { (void)monitor; }
void nqi_monitor_unlock(Monitor *monitor) { (void)monitor; }
void nqi_monitor_notify(Monitor *monitor) { (void)monitor; }

void nqi_monitor_wait(Monitor *monitor, uint32_t milliseconds) {
    (void)monitor;
    (void)milliseconds;
}
