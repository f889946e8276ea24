#include "store/records.h"

#include <inttypes.h>
#include <stdio.h>

nq_status nqi_merge_add(Merge *merge, Record record, Subject where) {
    const Record first = merge->found.count > 0 ? merge->found.at->record : record;
    if (merge->n != 0 && record.board.n != merge->n) {
        return nqi_say(merge->options, NQ_BAD_INPUT, where,
                       "this record is for N = %" PRIu32 ", not %" PRIu32, record.board.n,
                       merge->n);
    }
    if (record.board.n != first.board.n || record.shard.count != first.shard.count) {
        return nqi_say(merge->options, NQ_BAD_INPUT, where,
                       "a mix of jobs: this record is for N = %" PRIu32 " in %" PRIu32
                       " parts, and the first for N = %" PRIu32 " in %" PRIu32,
                       record.board.n, record.shard.count, first.board.n, first.shard.count);
    }
    if (!masks_are_equal(&record.board, &first.board)) {
        return nqi_say(merge->options, NQ_BAD_INPUT, where,
                       "a mix of jobs: this record's board has other queens or blocked squares "
                       "than the first's");
    }
    return APPEND(merge->found, (Found){record, where}) ? NQ_OK : NQ_NO_MEMORY;
}

static int by_part(const void *a, const void *b) {
    return order_between(((const Found *)a)->record.shard.index,
                         ((const Found *)b)->record.shard.index);
}

/* Lists the gaps between the sorted records as "3,7-9". */
static nq_status say_missing(const Merge *merge) {
    const Found *const found = merge->found.at;
    const uint64_t parts = found->record.shard.count;
    const size_t size = 64 + ((size_t)merge->found.count + 1) * 24;
    char *const text = malloc(size);
    if (text == NULL) {
        return NQ_NO_MEMORY;
    }
    size_t length = (size_t)snprintf(text, size, "missing parts: ");
    for (size_t i = 0; i <= merge->found.count; ++i) {
        const uint64_t first = i == 0 ? 1 : (uint64_t)found[i - 1].record.shard.index + 1;
        const uint64_t last = i == merge->found.count ? parts : found[i].record.shard.index - 1;
        if (first < last) {
            length += (size_t)snprintf(text + length, size - length, "%" PRIu64 "-", first);
        }
        if (first <= last) {
            length += (size_t)snprintf(text + length, size - length, "%" PRIu64 ",", last);
        }
    }
    text[length - 1] = '\0';
    nqi_send(merge->options, NQ_BAD_INPUT, NOWHERE, text);
    free(text);
    return NQ_BAD_INPUT;
}

nq_status nqi_merge_total(Merge *merge, uint32_t *n, uint64_t *total) {
    if (merge->found.count == 0) {
        return nqi_say(merge->options, NQ_BAD_INPUT, NOWHERE, "the input holds no result record");
    }
    Found *const found = merge->found.at;
    qsort(found, merge->found.count, sizeof *found, by_part);
    uint64_t sum = 0;
    uint64_t parts = 0;
    for (size_t i = 0; i < merge->found.count; ++i) {
        const Record *const record = &found[i].record;
        if (i > 0 && record->shard.index == found[i - 1].record.shard.index) {
            if (record->sum != found[i - 1].record.sum) {
                return nqi_say(merge->options, NQ_BAD_INPUT, found[i].where,
                               "a conflict: part %" PRIu32 " has the sums %" PRIu64 " and %" PRIu64,
                               record->shard.index, found[i - 1].record.sum, record->sum);
            }
            continue;
        }
        if (record->sum > UINT64_MAX - sum) {
            return nqi_say(merge->options, NQ_BAD_INPUT, found[i].where,
                           "the sums pass 64 bits, which no count does");
        }
        sum += record->sum;
        ++parts;
    }
    if (parts != found->record.shard.count) {
        return say_missing(merge);
    }
    *n = found->record.board.n;
    *total = sum;
    return NQ_OK;
}
