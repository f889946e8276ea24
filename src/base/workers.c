#include "base/workers.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    TICK_MILLISECONDS = 20,
    WORK_BATCH = 1 << 14,
    RESERVE = 80 << 20 /* bytes, for what the threads share */
};

typedef struct {
    Task task;
    const nq_options *options;
    Monitor *monitor;
    uint32_t running;          /* threads, under the lock */
    _Atomic uint64_t taken;    /* items */
    _Atomic uint64_t wanted;   /* items; the later ones are dropped */
    _Atomic uint64_t finished; /* items */
    _Atomic uint64_t work;     /* that the leader has yet to pass on */
    atomic_int status;         /* written once, so polling it costs the other threads nothing */
} Workers;

struct Worker {
    Workers *workers;
    Thread *thread;
    void *room;
    uint64_t item;     /* in hand, or 0 */
    double *next_tick; /* NULL except on the leader */
    uint64_t work;     /* not yet added to the workers' */
    char apart[64];    /* keeps the next thread's off this cache line */
};

uint32_t nqi_threads_within(Allowance allowance, const nq_options *options, uint64_t useful,
                            uint64_t bytes_each) {
    const uint64_t wanted = options->threads != 0 ? options->threads : allowance.processors;
    const uint64_t room =
        (allowance.memory > RESERVE ? allowance.memory - RESERVE : 0) / bytes_each;
    const uint64_t most = useful < room ? useful : room;
    return (uint32_t)(wanted < most ? wanted : most > 0 ? most : 1);
}

uint32_t nqi_thread_count(const nq_options *options, uint64_t useful, uint64_t bytes_each) {
    return useful <= 1 || options->threads == 1
               ? 1
               : nqi_threads_within(nqi_allowance(), options, useful, bytes_each);
}

static void settle(Workers *workers, nq_status status) {
    int expected = NQ_OK;
    if (status != NQ_OK) {
        atomic_compare_exchange_strong(&workers->status, &expected, (int)status);
    }
}

static bool is_stopping(Workers *workers) {
    return atomic_load_explicit(&workers->status, memory_order_relaxed) != NQ_OK;
}

bool nqi_is_leader(const Worker *worker) { return worker->next_tick != NULL; }

void **nqi_room_of(Worker *worker) { return &worker->room; }

static nq_status tick(Workers *workers, Worker *leader) {
    const Task task = workers->task;
    double done = task.items > 0 ? (double)workers->finished / (double)task.items : 0;
    if (workers->options->work != NULL) {
        *workers->options->work += atomic_exchange(&workers->work, 0);
    }
    const nq_status status = task.tick != NULL ? task.tick(task.job, leader, &done) : NQ_OK;
    return status == NQ_OK ? nqi_report(workers->options, done) : status;
}

bool nqi_should_stop(Worker *worker) {
    Workers *const workers = worker->workers;
    if (worker->work >= WORK_BATCH) {
        workers->work += worker->work;
        worker->work = 0;
    }
    if (nqi_is_leader(worker) && !is_stopping(workers) && nqi_now() >= *worker->next_tick) {
        settle(workers, tick(workers, worker));
        *worker->next_tick = nqi_now() + THRESHOLD(TICK_MILLISECONDS / 1000.0, 0);
    }
    return is_stopping(workers) || worker->item >= workers->wanted;
}

bool nqi_drop_later_items(Worker *worker) {
    const bool is_wanted = worker->item < worker->workers->wanted;
    if (is_wanted) {
        worker->workers->wanted = worker->item + 1;
    }
    return is_wanted;
}

static bool poll_worker(void *worker) { return nqi_should_stop(worker); }

Poll nqi_poll_of(Worker *worker) { return (Poll){poll_worker, worker, &worker->work}; }

void nqi_lock(Worker *worker) { nqi_monitor_lock(worker->workers->monitor); }
void nqi_unlock(Worker *worker) { nqi_monitor_unlock(worker->workers->monitor); }
void nqi_notify(Worker *worker) { nqi_monitor_notify(worker->workers->monitor); }

/* Ticks only once the wait is over: a notice that came in between would be missed. */
bool nqi_wait(Worker *worker) {
    if (!is_stopping(worker->workers)) {
        nqi_monitor_wait(worker->workers->monitor, TICK_MILLISECONDS);
    }
    nqi_unlock(worker);
    const bool stop = nqi_should_stop(worker);
    nqi_lock(worker);
    return !stop;
}

static void run_worker(void *argument) {
    Worker *const worker = argument;
    Workers *const workers = worker->workers;
    for (worker->item = nqi_is_leader(worker) ? 0 : workers->taken++;
         worker->item < workers->task.items && !nqi_should_stop(worker);
         worker->item = workers->taken++) {
        const nq_status status = workers->task.work(workers->task.job, worker, worker->item);
        settle(workers, worker->item < workers->wanted ? status : NQ_OK);
        ++workers->finished;
    }
    worker->item = 0;
    free(worker->room);
    nqi_lock(worker);
    --workers->running;
    nqi_notify(worker);
    nqi_unlock(worker);
}

nq_status nqi_run_workers(Task task, const nq_options *options, uint32_t threads) {
    Workers workers = {task,           options,    nqi_monitor_new(),
                       threads,        .taken = 1, .wanted = UINT64_MAX,
                       .status = NQ_OK};
    if (workers.monitor == NULL) {
        return NQ_NO_MEMORY;
    }
    double next_tick = 0;
    Worker leader = {.workers = &workers, .next_tick = &next_tick};
    Worker *const helpers = threads > 1 ? calloc(threads - 1, sizeof *helpers) : NULL;
    uint32_t started = 0;
    for (; !nqi_should_stop(&leader) && helpers != NULL && started < threads - 1; ++started) {
        helpers[started].workers = &workers;
        helpers[started].thread = nqi_thread_start(run_worker, &helpers[started], started + 1);
        if (helpers[started].thread == NULL) {
            break;
        }
    }
    run_worker(&leader);
    nqi_lock(&leader);
    workers.running -= threads - 1 - started;
    while (workers.running > 0 && nqi_wait(&leader)) {
    }
    nqi_unlock(&leader);
    for (uint32_t i = 0; i < started; ++i) {
        nqi_thread_join(helpers[i].thread);
    }
    free(helpers);
    nqi_monitor_free(workers.monitor);
    return (nq_status)atomic_load(&workers.status);
}
