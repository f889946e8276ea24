/* The filters between a listing and its taker: a page of it, or the solutions of some ranks. */
#include "search/search.h"

static nq_status offer(void *context, const uint32_t *columns) {
    Page *const page = context;
    if (page->options->pick == NQ_UNIQUE) {
        uint32_t scratch[2][NQ_MAX_OPEN_ROWS];
        if (columns[0] > (page->n - 1) / 2) { /* from here on, each has a lesser mirror image */
            page->is_full = true;
            return NQ_STOPPED;
        }
        if (!nqi_least_image(columns, page->n, scratch[0], scratch[1])) {
            return NQ_OK;
        }
    }
    if (page->skip > 0) {
        --page->skip;
        return NQ_OK;
    }
    const nq_status status = page->taker.take(page->taker.context, columns);
    page->is_full = ++page->taken == page->options->limit && status == NQ_OK;
    return page->is_full ? NQ_STOPPED : status;
}

static nq_status pass_pause(void *page) { return taker_pause(((Page *)page)->taker); }

/* A limit may end long before the listing does. */
static bool pass_progress(void *context, double done) {
    Page *const page = context;
    const nq_options *const options = page->options;
    const double wanted = options->limit != 0 ? (double)options->skip + (double)options->limit : 0;
    const double seen = (double)(options->skip - page->skip) + (double)page->taken;
    done = page->from + page->width * done;
    done = wanted > 0 && seen / wanted > done ? (seen < wanted ? seen / wanted : 1) : done;
    page->shown = done > page->shown ? done : page->shown;
    return nqi_report(options, page->shown) == NQ_OK;
}

nq_status nqi_list_into(Page *page, const Givens *givens) {
    nq_options options = *page->options;
    options.progress = pass_progress;
    options.message = NULL;
    options.context = page;
    return nqi_list(givens, &options, (Taker){offer, pass_pause, page});
}

nq_status nqi_list_picked(const Givens *givens, const nq_options *options, Taker taker) {
    Page page = page_of(givens, options, taker);
    return page_outcome(&page, nqi_list_into(&page, givens));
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
    const nq_status status = nqi_list(sample->givens, options, (Taker){pick, NULL, &picking});
    return status == NQ_OK || picking.next == sample->count
               ? nqi_expect(options, sample->count, picking.next, "draws")
               : status;
}
