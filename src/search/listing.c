/* Listing in order on several threads. One walk cuts the board into jobs, in lexicographic order.
 * Each job fills a slot of a ring with its solutions, and the leader empties the slots in turn. A
 * full slot or a full ring makes a thread wait, which bounds the memory for any reader.
 *
 * A hard position on that walk needs every thread for itself. So the others finish their jobs and
 * end, the walk passes it with threads of its own, and then they start again. */
#include "base/workers.h"
#include "search/exact.h"
#include "search/search.h"

#include <string.h>

enum {
    MOST_THREADS = 16, /* more would only wait for the leader, which does all the writing */
    STRIDE = 32,       /* bytes that are copied at a time */
    SLOTS_PER_THREAD = THRESHOLD(8, 1),
    PARCEL_BYTES = THRESHOLD(1 << 15, MAX_OPEN + 36),
    SLOT_BYTES = THRESHOLD(1 << 17, 60),
};

static const double PARCEL_SECONDS = 0.02;
static const double HARD_SECONDS = THRESHOLD(0.2, 1e-5);

/* Solutions as the choices of their open rows, a byte each. */
typedef struct {
    Buffer bytes;
    size_t count;
    double share; /* of the walk, at the start of its job */
    bool finished;
} Slot;

typedef struct {
    const Givens *givens;
    const nq_options *options;
    Receiver receiver;
    Geometry *geometry;
    Job *job; /* for a hard position */
    uint32_t threads;
    uint32_t job_rows;
    uint32_t slot_count;
    Slot emptied; /* the leader's own, as are the state and the share */
    uint32_t *state;
    double share;
    Walk walk; /* belongs to the thread that set `walking` */

    /* Under the lock. */
    bool walking;
    bool walked; /* to the end, or to a hard position */
    bool is_stuck;
    uint64_t head; /* the job whose turn it is */
    uint64_t jobs;
    Slot slots[MOST_THREADS * SLOTS_PER_THREAD];
} Listing;

/* One thread's own. */
typedef struct {
    Listing *listing;
    Worker *worker;
    Slot *slot;
    nq_status status;
    double send_by;
    double stuck_at; /* a time, while it has the listing's walk; or 0 */
    Stage stage;     /* and a job, to look ahead on this thread alone */
    Job job;
    size_t count;
    uint8_t parcel[PARCEL_BYTES];
    Walk walk;
    Endgame endgame;
} Lister;

/* On the leader, without the lock: gives the receiver whatever is next in order. */
static nq_status deliver(Listing *listing, Worker *leader) {
    const size_t size = listing->geometry->size;
    for (bool finished = true; finished;) {
        nqi_lock(leader);
        Slot *const slot = &listing->slots[listing->head % listing->slot_count];
        const Slot taken = *slot;
        finished = taken.finished;
        if (finished || taken.count > 0) {
            *slot = (Slot){.bytes = listing->emptied.bytes, .share = taken.share};
            listing->emptied = taken;
            listing->head += finished;
            listing->share = taken.share;
            nqi_notify(leader);
        }
        nqi_unlock(leader);
        for (size_t i = 0; i < taken.count; ++i) {
            nqi_apply_choices(listing->givens, (const uint8_t *)taken.bytes.data + i * size,
                              listing->state);
            const nq_status status =
                listing->receiver.take(listing->receiver.context, listing->state);
            if (status != NQ_OK) {
                return status;
            }
        }
    }
    return NQ_OK;
}

/* With the lock: waits for a change. The leader brings one about if it can. */
static nq_status await(Lister *lister) {
    Listing *const listing = lister->listing;
    const Slot *const head = &listing->slots[listing->head % listing->slot_count];
    if (!nqi_is_leader(lister->worker) || (!head->finished && head->count == 0)) {
        return nqi_wait(lister->worker) ? NQ_OK : NQ_STOPPED;
    }
    nqi_unlock(lister->worker);
    const nq_status status =
        nqi_should_stop(lister->worker) ? NQ_STOPPED : deliver(listing, lister->worker);
    nqi_lock(lister->worker);
    return status;
}

/* Moves the parcel into the job's slot. */
static nq_status send(Lister *lister, bool finished) {
    const size_t size = lister->listing->geometry->size;
    Slot *const slot = lister->slot;
    nq_status status = NQ_OK;
    nqi_lock(lister->worker);
    while (status == NQ_OK && slot->count * size > SLOT_BYTES) {
        status = await(lister);
    }
    if (status == NQ_OK && !buffer_reserve(&slot->bytes, (slot->count + lister->count) * size, 1)) {
        status = NQ_NO_MEMORY;
    }
    if (status == NQ_OK) {
        memcpy((uint8_t *)slot->bytes.data + slot->count * size, lister->parcel,
               lister->count * size);
        slot->count += lister->count;
        slot->finished = finished;
        nqi_notify(lister->worker);
    }
    nqi_unlock(lister->worker);
    lister->count = 0;
    lister->send_by = nqi_now() + PARCEL_SECONDS;
    return status == NQ_OK && nqi_is_leader(lister->worker)
               ? deliver(lister->listing, lister->worker)
               : status;
}

/* The poll of a job's search: a solution must not sit in the parcel through a long barren stretch.
 */
static bool send_if_due(void *context) {
    Lister *const lister = context;
    if (lister->status == NQ_OK && lister->count > 0 && nqi_now() >= lister->send_by) {
        lister->status = send(lister, false);
    }
    return lister->status != NQ_OK || nqi_should_stop(lister->worker) ||
           (lister->stuck_at > 0 && nqi_now() > lister->stuck_at);
}

static nq_status pack_endgame(Lister *lister, const Position *position) {
    const size_t size = lister->listing->geometry->size;
    nq_status status = NQ_OK;
    for (uint32_t i = 0; status == NQ_OK && i < lister->endgame.found; ++i) {
        uint8_t *const choice = lister->parcel + lister->count++ * size;
        for (size_t done = 0; done < size; done += STRIDE) {
            memcpy(choice + done, position->choice + done, STRIDE);
        }
        endgame_choices(&lister->endgame, i, choice);
        if (lister->count * size + MAX_OPEN > PARCEL_BYTES) {
            status = send(lister, false);
        }
    }
    return status;
}

static nq_status do_job(Lister *lister) {
    for (;;) {
        const Position *position = NULL;
        nq_status status = nqi_walk_next(&lister->walk, ENDGAME_ROWS, &position);
        if (lister->status != NQ_OK || status != NQ_OK) {
            return lister->status != NQ_OK ? lister->status : status;
        }
        if (position == NULL) {
            return send(lister, true);
        }
        if (!nqi_endgame_solve(&lister->endgame, lister->listing->geometry, position, true)) {
            nqi_walk_enter(&lister->walk);
        } else if ((status = pack_endgame(lister, position)) != NQ_OK) {
            return status;
        }
    }
}

/* With the lock: does the next job, if there is one. The walk to it may look far ahead, so that
 * runs unlocked too. */
static nq_status take_job(Lister *lister) {
    Listing *const listing = lister->listing;
    const Position *position = NULL;
    listing->walking = true;
    nqi_unlock(lister->worker);
    listing->walk.solver.poll = lister->walk.solver.poll;
    listing->walk.job = &lister->job;
    lister->stuck_at = listing->threads > 1 ? nqi_now() + HARD_SECONDS : 0;
    nq_status status = nqi_walk_next(&listing->walk, listing->job_rows, &position);
    lister->stuck_at = 0;
    nqi_lock(lister->worker);
    listing->walking = false;
    listing->walked = status != NQ_OK || position == NULL;
    listing->is_stuck = status == NQ_STOPPED;
    nqi_notify(lister->worker);
    if (listing->walked) {
        return listing->is_stuck ? NQ_OK : status;
    }
    nqi_walk_start(&lister->walk, position);
    lister->slot = &listing->slots[listing->jobs++ % listing->slot_count];
    lister->slot->share = nqi_walk_share(&listing->walk);
    nqi_unlock(lister->worker);
    status = do_job(lister);
    nqi_lock(lister->worker);
    return status;
}

/* An item is all the work of one thread, since the walk finds the jobs as it goes. The leader stays
 * until it has delivered the last. */
static nq_status work(void *job, Worker *worker, uint64_t item) {
    Listing *const listing = job;
    (void)item;
    Lister *const lister = calloc(1, sizeof *lister);
    if (lister == NULL) {
        return NQ_NO_MEMORY;
    }
    lister->listing = listing;
    lister->worker = worker;
    lister->walk.job = &lister->job;
    lister->walk.solver = (Solver){.geometry = listing->geometry,
                                   .poll = {send_if_due, lister, nqi_poll_of(worker).work}};
    lister->stage = (Stage){listing->options, .poll = &lister->walk.solver.poll};
    lister->job = passing_job(nqi_stage(&lister->stage), ANY_SOLUTION);
    nq_status status = NQ_OK;
    nqi_lock(worker);
    while (status == NQ_OK &&
           (!listing->walked || (nqi_is_leader(worker) && listing->head != listing->jobs))) {
        const bool must_wait = listing->walked || listing->walking ||
                               listing->jobs - listing->head == listing->slot_count;
        status = must_wait ? await(lister) : take_job(lister);
    }
    nqi_unlock(worker);
    nqi_job_close(&lister->job, status);
    free(lister);
    return status;
}

static nq_status tick(void *job, Worker *leader, double *done) {
    Listing *const listing = job;
    const nq_status status = deliver(listing, leader);
    *done = listing->share;
    return status == NQ_OK ? receiver_pause(listing->receiver) : status;
}

static nq_status lead(void *context, Worker *leader, uint64_t item) {
    Listing *const listing = context;
    nq_status status = NQ_OK;
    (void)item;
    for (listing->is_stuck = true; status == NQ_OK && listing->is_stuck;) {
        const Position *position = NULL;
        listing->walk.solver.poll = nqi_poll_of(leader);
        listing->walk.job = listing->job;
        listing->job->from = listing->job->to = listing->share;
        status = receiver_pause(listing->receiver);
        status =
            status == NQ_OK ? nqi_walk_next(&listing->walk, listing->job_rows, &position) : status;
        listing->walk.repeats = true;
        listing->walked = listing->is_stuck = false;
        if (status == NQ_OK && position != NULL) {
            status = nqi_run_workers((Task){work, tick, listing, listing->threads},
                                     listing->options, listing->threads);
        }
    }
    return status;
}

nq_status nqi_list(const Givens *givens, const nq_options *options, Receiver receiver) {
    if (goes_by_recursion(givens, options)) {
        return nqi_list_by_recursion(givens, options, receiver);
    }
    Listing *const listing = calloc(1, sizeof *listing);
    if (listing == NULL) {
        return NQ_NO_MEMORY;
    }
    Job job = passing_job(options, ANY_SOLUTION);
    listing->job = &job;
    listing->threads =
        nqi_thread_count(options, givens->open > ENDGAME_ROWS ? MOST_THREADS : 1, SMALL_THREAD);
    listing->givens = givens;
    listing->options = options;
    listing->receiver = receiver;
    listing->slot_count = listing->threads * SLOTS_PER_THREAD;
    /* About a thousand solutions to a job: the last rows of a larger board have fewer free squares.
     */
    listing->job_rows = ENDGAME_ROWS + (givens->open > 14 ? (givens->open - 14) / 3 : 0);
    Position start;
    listing->state = nqi_givens_state(givens);
    listing->walk.solver.geometry = listing->geometry = nqi_geometry_new(givens, &start);
    nq_status status = listing->state != NULL && listing->geometry != NULL ? NQ_OK : NQ_NO_MEMORY;
    if (status == NQ_OK) {
        nqi_walk_start(&listing->walk, &start);
        status = nqi_job_close(&job, nqi_job_run(&job, (Task){lead, NULL, listing, 1}, 1));
    }
    for (uint32_t i = 0; i < listing->slot_count; ++i) {
        free(listing->slots[i].bytes.data);
    }
    free(listing->emptied.bytes.data);
    free(listing->state);
    nqi_geometry_free(listing->geometry);
    free(listing);
    return status;
}
