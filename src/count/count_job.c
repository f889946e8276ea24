#include "count/count_job.h"

#include "base/workers.h"
#include "count/plain.h"
#include "count/tally.h"
#include "store/checkpoint.h"

static const double SAVE_SECONDS = 5;
static const double COMMIT_SECONDS = 0.05;

enum { MAX_BATCH = 512, ENOUGH_BATCHES = 160, FIRST_THREADED_SIZE = 14, FIRST_SCATTERED_SIZE = 19 };

typedef struct {
    const nq_options *options;
    const Kernel *kernel;
    Symmetry symmetry;
    SharedLists lists;
    Unit *units;
    uint32_t threads;
    /* Units differ in cost by orders of magnitude, and neighbours share lists. So they are taken in
     * batches of neighbours, and the batches in a scattered order: whatever is done at any moment
     * is then a fair sample, and its share of the units is its share of the time. */
    uint32_t batch_size;
    uint32_t batches;
    uint32_t stride;
    Checkpoint checkpoint;
    double next_save;
    uint32_t saved; /* the ledger's `finished` at the last save */

    /* Under the lock. */
    uint64_t claimed; /* places in that order */
    Ledger ledger;
} Census;

/* Units first up to end. */
typedef struct {
    uint32_t first;
    uint32_t end;
} Span;

static uint32_t common_factor(uint32_t a, uint32_t b) {
    return b == 0 ? a : common_factor(b, a % b);
}

static void plan_order(Census *census) {
    const uint32_t units = census->ledger.units;
    const uint32_t most =
        census->symmetry.n % 2 == 0 ? MAX_BATCH / 8 : MAX_BATCH; /* longer units */
    census->batch_size = units / ENOUGH_BATCHES < most ? units / ENOUGH_BATCHES + 1 : most;
    if (census->symmetry.n < FIRST_SCATTERED_SIZE) { /* over before any estimate is shown */
        census->batch_size = units;
    }
    census->batches = (units + census->batch_size - 1) / census->batch_size;
    /* Steps of the golden ratio fill a circle most evenly. */
    census->stride = (uint32_t)((uint64_t)census->batches * 618034 / 1000000);
    while (common_factor(census->batches, census->stride) != 1) {
        ++census->stride;
    }
}

/* With the lock: the next run of units that are not done. Runs get shorter towards the end, so that
 * the threads finish together. */
static bool claim(Census *census, Span *span) {
    const uint64_t places = (uint64_t)census->batches * census->batch_size;
    const uint64_t share = (places - census->claimed) / (4 * (uint64_t)census->threads) + 1;
    *span = (Span){0, 0};
    for (; census->claimed < places && span->end - span->first < share; ++census->claimed) {
        const uint64_t turn = census->claimed / census->batch_size + 1;
        const uint32_t unit =
            (uint32_t)(turn * census->stride % census->batches * census->batch_size +
                       census->claimed % census->batch_size);
        const bool wanted = unit < census->ledger.units && !ledger_has(&census->ledger, unit);
        if (span->first != span->end && (!wanted || unit != span->end)) {
            break;
        }
        if (wanted) {
            *span = (Span){span->first == span->end ? unit : span->first, unit + 1};
        }
    }
    return span->first != span->end;
}

/* With the lock. */
static void commit(Ledger *ledger, Span span, uint64_t sum) {
    for (uint32_t unit = span.first; unit < span.end; ++unit) {
        ledger->done[unit / 8] |= (uint8_t)bit(unit % 8);
    }
    ledger->finished += span.end - span.first;
    ledger->sum += sum;
}

/* Evaluates units from the start of `span` for a moment, and commits them. */
static nq_status advance(Census *census, Worker *worker, Tally *tally, Span *span) {
    const double until = nqi_now() + COMMIT_SECONDS;
    Span finished = {span->first, span->first};
    uint64_t sum = 0;
    nq_status status = NQ_OK;
    do {
        const Unit unit = census->units[finished.end];
        uint64_t value = 0;
        status = nqi_should_stop(worker) ? NQ_STOPPED
                 : tally != NULL
                     ? nqi_tally_unit(tally, unit, &value)
                     : nqi_plain_unit(&census->symmetry, unit, nqi_poll_of(worker), &value);
        sum += status == NQ_OK ? value : 0;
        finished.end += status == NQ_OK;
    } while (status == NQ_OK && finished.end < span->end && nqi_now() < until);
    nqi_lock(worker);
    commit(&census->ledger, finished, sum);
    nqi_unlock(worker);
    span->first = finished.end;
    return status;
}

static nq_status work(void *job, Worker *worker) {
    Census *const census = job;
    Tally *tally = NULL;
    nq_status status = NQ_OK;
    for (Span span = {0, 0}; status == NQ_OK; status = advance(census, worker, tally, &span)) {
        nqi_lock(worker);
        const bool more = span.first != span.end || claim(census, &span);
        nqi_unlock(worker);
        if (!more) {
            break;
        }
        if (tally == NULL && census->kernel != NULL) {
            tally = nqi_tally_new(&census->symmetry, census->kernel, &census->lists,
                                  nqi_poll_of(worker));
            if (tally == NULL) {
                return NQ_NO_MEMORY;
            }
        }
    }
    nqi_tally_free(tally);
    return status;
}

static nq_status tick(void *job, Worker *leader) {
    Census *const census = job;
    nqi_lock(leader);
    const uint32_t finished = census->ledger.finished;
    const bool save = census->checkpoint.lock != NULL && finished != census->saved &&
                      nqi_now() >= census->next_save;
    if (save) {
        nqi_ledger_encode(&census->ledger, census->checkpoint.bytes);
    }
    nqi_unlock(leader);
    if (save) {
        census->saved = finished;
        census->next_save = nqi_now() + SAVE_SECONDS;
        const nq_status status = nqi_checkpoint_save(&census->checkpoint);
        if (status != NQ_OK) {
            return status;
        }
    }
    return nqi_report(census->options, (double)finished / census->ledger.units);
}

static nq_status finish_units(Census *census) {
    const Ledger *const ledger = &census->ledger;
    plan_order(census);
    census->saved = ledger->finished;
    census->next_save = nqi_now() + SAVE_SECONDS;
    census->threads = nqi_thread_count(
        census->options, ledger->n < FIRST_THREADED_SIZE ? 1 : ledger->units - ledger->finished);
    const nq_status status = nqi_crew_run((Task){work, tick, census}, census->threads);
    if (census->checkpoint.lock == NULL || ledger->finished == census->saved ||
        status == NQ_IO_ERROR) {
        return status;
    }
    nqi_ledger_encode(ledger, census->checkpoint.bytes);
    const nq_status saved = nqi_checkpoint_save(&census->checkpoint);
    return saved != NQ_OK ? saved : status;
}

nq_status nqi_census(uint32_t n, Shard shard, const Kernel *kernel, const nq_options *options,
                     uint64_t *sum) {
    Census *const census = calloc(1, sizeof *census);
    if (census == NULL) {
        return NQ_NO_MEMORY;
    }
    Ledger *const ledger = &census->ledger;
    census->options = options;
    census->kernel = kernel;
    *ledger = (Ledger){.n = n, .shard = shard};
    nqi_symmetry_init(&census->symmetry, n);
    nq_status status = nqi_units(&census->symmetry, shard, &census->units, &ledger->units);
    if (status == NQ_OK) {
        ledger->done = calloc(ledger_map_size(ledger) + 1, 1);
        status = ledger->done != NULL ? NQ_OK : NQ_NO_MEMORY;
    }
    if (status == NQ_OK && options->checkpoint != NULL) {
        status = nqi_checkpoint_open(&census->checkpoint, ledger, options);
    }
    if (status == NQ_OK && ledger->finished < ledger->units) {
        status = finish_units(census);
    }
    if (status == NQ_OK) {
        *sum = ledger->sum;
    }
    nqi_checkpoint_close(&census->checkpoint);
    nqi_shared_lists_free(&census->lists);
    free(ledger->done);
    free(census->units);
    free(census);
    return status;
}
