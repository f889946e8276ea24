#include "search/search.h"

#include "base/message.h"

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
