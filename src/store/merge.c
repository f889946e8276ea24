#include "store/records.h"

#include <inttypes.h>
#include <stdio.h>

nq_status nqi_merge_add(Merge *merge, Record record, Subject where) {
    const Record first = merge->found.count > 0 ? merge->found.at->record : record;
    if (merge->solution == NULL) {
        merge->solution = record.solution;
    } else {
        free(record.solution);
    }
    if (merge->n != 0 && record.job.board.n != merge->n) {
        return nqi_say(merge->options, NQ_BAD_INPUT, where,
                       "this record is for N = %" PRIu32 ", not %" PRIu32, record.job.board.n,
                       merge->n);
    }
    if (record.job.board.n != first.job.board.n ||
        record.job.shard.count != first.job.shard.count) {
        return nqi_say(merge->options, NQ_BAD_INPUT, where,
                       "a mix of jobs: this record is for N = %" PRIu32 " in %" PRIu32
                       " parts, and the first for N = %" PRIu32 " in %" PRIu32,
                       record.job.board.n, record.job.shard.count, first.job.board.n,
                       first.job.shard.count);
    }
    if (record.job.goal != first.job.goal) {
        return nqi_say(
            merge->options, NQ_BAD_INPUT, where,
            "a mix of jobs: there are records of a count, and of a search for any solution");
    }
    if (!masks_are_equal(&record.job.board, &first.job.board) ||
        record.job.fingerprint != first.job.fingerprint) {
        return nqi_say(merge->options, NQ_BAD_INPUT, where,
                       "a mix of jobs: this record's board has other queens or blocked squares "
                       "than the first's");
    }
    return APPEND(merge->found, (Found){record, where}) ? NQ_OK : NQ_NO_MEMORY;
}

static int by_part(const void *a, const void *b) {
    return order_between(((const Found *)a)->record.job.shard.index,
                         ((const Found *)b)->record.job.shard.index);
}

/* Lists the gaps between the sorted records as "3,7-9". */
static nq_status say_missing(const Merge *merge) {
    const Found *const found = merge->found.at;
    const uint64_t parts = found->record.job.shard.count;
    const size_t size = 64 + ((size_t)merge->found.count + 1) * 24;
    char *const text = malloc(size);
    if (text == NULL) {
        return NQ_NO_MEMORY;
    }
    size_t length = (size_t)snprintf(text, size, "missing parts: ");
    for (size_t i = 0; i <= merge->found.count; ++i) {
        const uint64_t first = i == 0 ? 1 : (uint64_t)found[i - 1].record.job.shard.index + 1;
        const uint64_t last = i == merge->found.count ? parts : found[i].record.job.shard.index - 1;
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

nq_status nqi_merge_total(Merge *merge, uint64_t *total) {
    if (merge->solution != NULL) {
        *total = 1;
        return NQ_OK;
    }
    if (merge->damage != RECORD_NONE) {
        return nqi_say(merge->options, NQ_BAD_INPUT, merge->damaged, "this record is damaged%s",
                       merge->damage == RECORD_TOO_NEW ? ", or from a later release" : "");
    }
    if (merge->found.count == 0) {
        return nqi_say(merge->options, NQ_BAD_INPUT, NOWHERE, "the input holds no result record");
    }
    Found *const found = merge->found.at;
    qsort(found, merge->found.count, sizeof *found, by_part);
    uint64_t sum = 0;
    uint64_t parts = 0;
    for (size_t i = 0; i < merge->found.count; ++i) {
        const Record *const record = &found[i].record;
        if (record->dealt != found->record.dealt) {
            return nqi_say(merge->options, NQ_BAD_INPUT, found[i].where,
                           "parts %" PRIu32 " and %" PRIu32
                           " divided the search in different ways, as "
                           "different releases may",
                           found->record.job.shard.index, record->job.shard.index);
        }
        if (i > 0 && record->job.shard.index == found[i - 1].record.job.shard.index) {
            if (record->sum != found[i - 1].record.sum) {
                return nqi_say(merge->options, NQ_BAD_INPUT, found[i].where,
                               "a conflict: part %" PRIu32 " has the sums %" PRIu64 " and %" PRIu64,
                               record->job.shard.index, found[i - 1].record.sum, record->sum);
            }
            if (record->nodes != found[i - 1].record.nodes) {
                return nqi_say(merge->options, NQ_BAD_INPUT, found[i].where,
                               "a conflict: part %" PRIu32 " took %" PRIu64 " and %" PRIu64
                               " nodes",
                               record->job.shard.index, found[i - 1].record.nodes, record->nodes);
            }
            continue;
        }
        if (record->sum > UINT64_MAX - sum) {
            return nqi_say(merge->options, NQ_BAD_INPUT, found[i].where, "the sums pass 64 bits");
        }
        sum += record->sum;
        ++parts;
    }
    if (parts != found->record.job.shard.count) {
        return say_missing(merge);
    }
    *total = sum;
    return NQ_OK;
}
