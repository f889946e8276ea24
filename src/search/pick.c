/* The filters between a listing and its receiver: a selection of it, or the solutions of some
 * ranks. */
#include "search/search.h"

static nq_status offer(void *context, const uint32_t *columns) {
    Selection *const selection = context;
    if (selection->options->pick == NQ_UNIQUE) {
        uint32_t scratch[2][NQ_MAX_OPEN_ROWS];
        if (columns[0] >
            (selection->n - 1) / 2) { /* from here on, each has a lesser mirror image */
            selection->is_full = true;
            return NQ_STOPPED;
        }
        if (!nqi_least_image(columns, selection->n, scratch[0], scratch[1])) {
            return NQ_OK;
        }
    }
    if (selection->skip > 0) {
        --selection->skip;
        return NQ_OK;
    }
    const nq_status status = selection->receiver.take(selection->receiver.context, columns);
    selection->is_full = ++selection->taken == selection->options->limit && status == NQ_OK;
    return selection->is_full ? NQ_STOPPED : status;
}

static nq_status pass_pause(void *selection) {
    return receiver_pause(((Selection *)selection)->receiver);
}

/* A limit may end long before the listing does. */
static bool pass_progress(void *context, double done) {
    Selection *const selection = context;
    const nq_options *const options = selection->options;
    const double wanted = options->limit != 0 ? (double)options->skip + (double)options->limit : 0;
    const double seen = (double)(options->skip - selection->skip) + (double)selection->taken;
    done = selection->from + selection->width * done;
    done = wanted > 0 && seen / wanted > done ? (seen < wanted ? seen / wanted : 1) : done;
    selection->shown = done > selection->shown ? done : selection->shown;
    return nqi_report(options, selection->shown) == NQ_OK;
}

nq_status nqi_list_into(Selection *selection, const Givens *givens) {
    Stage stage = {selection->options, .progress = pass_progress, .context = selection};
    return nqi_list(givens, nqi_stage(&stage), (Receiver){offer, pass_pause, selection});
}

nq_status nqi_list_picked(const Givens *givens, const nq_options *options, Receiver receiver) {
    Selection selection = selection_of(givens, options, receiver);
    return selection_outcome(&selection, nqi_list_into(&selection, givens));
}

typedef struct {
    const Sample *sample;
    uint32_t next;
    uint64_t rank;
} Picking;

static nq_status pick(void *context, const uint32_t *columns) {
    Picking *const picking = context;
    const Sample *const sample = picking->sample;
    for (; picking->next < sample->count && sample->draws[picking->next].rank == picking->rank;
         ++picking->next) {
        sample_store(sample, sample->draws[picking->next], columns);
    }
    ++picking->rank;
    return picking->next < sample->count ? NQ_OK : NQ_STOPPED;
}

nq_status nqi_sample_by_listing(const Sample *sample, const nq_options *options) {
    Picking picking = {sample, 0, 0};
    const nq_status status = nqi_list(sample->givens, options, (Receiver){pick, NULL, &picking});
    return status == NQ_OK || picking.next == sample->count
               ? nqi_expect(options, sample->count, picking.next, "draws")
               : status;
}
