/* Adds up shard records, and refuses whatever could make the total wrong. */
#include "base/buffer.h"
#include "read/input.h"
#include "store/record.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_LINE = 1 << 16 }; /* a longer line of a log is searched in pieces */

typedef struct {
    Record record;
    Where where;
} Found;

typedef struct {
    const nq_options *options;
    uint32_t n;
    Buffer found;
    size_t count;
    Input input;
    char line[LONGEST_LINE + 1];
} Merge;

static nq_status add_record(Merge *merge, Record record, Where where) {
    const Record first = merge->count > 0 ? ((const Found *)merge->found.data)->record : record;
    if (merge->n != 0 && record.n != merge->n) {
        return nqi_say(merge->options, NQ_BAD_INPUT, where,
                       "this record is for N = %" PRIu32 ", not %" PRIu32, record.n, merge->n);
    }
    if (record.n != first.n || record.shard.count != first.shard.count) {
        return nqi_say(merge->options, NQ_BAD_INPUT, where,
                       "a mix of jobs: this record is for N = %" PRIu32 " in %" PRIu32
                       " parts, and the first for N = %" PRIu32 " in %" PRIu32,
                       record.n, record.shard.count, first.n, first.shard.count);
    }
    if (!buffer_reserve(&merge->found, merge->count + 1, sizeof(Found))) {
        return NQ_NO_MEMORY;
    }
    ((Found *)merge->found.data)[merge->count++] = (Found){record, where};
    return NQ_OK;
}

static nq_status search_line(Merge *merge, Where where) {
    nq_status status = NQ_OK;
    for (const char *text = merge->line; status == NQ_OK;) {
        Record record = {0};
        const RecordKind kind = nqi_record_parse(&text, &record);
        if (kind == RECORD_NONE) {
            break;
        }
        status = kind == RECORD_WHOLE
                     ? add_record(merge, record, where)
                     : nqi_say(merge->options, NQ_BAD_INPUT, where, "%s",
                               kind == RECORD_DAMAGED
                                   ? "this record is damaged"
                                   : "this record is damaged, or from a later release");
    }
    return status;
}

static nq_status read_source(Merge *merge, nq_source source) {
    Input *const input = &merge->input;
    nqi_input_init(input, source, merge->options);
    nq_status status = NQ_OK;
    Where where = {source.name, 1};
    size_t length = 0;
    for (int c = 0; status == NQ_OK && c != END_OF_INPUT;) {
        c = input_next(input);
        /* Near the limit a piece ends before a brace, so that no record is cut in two. */
        if (c == END_OF_INPUT || c == '\n' || length == LONGEST_LINE ||
            (c == '{' && length > LONGEST_LINE / 2)) {
            merge->line[length] = '\0';
            status = input->status != NQ_OK ? input->status : search_line(merge, where);
            length = 0;
        }
        if (c == '\n') {
            ++where.line;
        } else {
            merge->line[length++] = (char)c;
        }
    }
    return status;
}

static int by_part(const void *a, const void *b) {
    const uint32_t x = ((const Found *)a)->record.shard.index;
    const uint32_t y = ((const Found *)b)->record.shard.index;
    return (x > y) - (x < y);
}

/* Lists the gaps between the sorted records as "3,7-9". */
static nq_status say_missing(const Merge *merge) {
    const Found *const found = merge->found.data;
    const uint64_t parts = found->record.shard.count;
    const size_t size = 64 + (merge->count + 1) * 24;
    char *const text = malloc(size);
    if (text == NULL) {
        return NQ_NO_MEMORY;
    }
    size_t length = (size_t)snprintf(text, size, "missing parts: ");
    for (size_t i = 0; i <= merge->count; ++i) {
        const uint64_t first = i == 0 ? 1 : (uint64_t)found[i - 1].record.shard.index + 1;
        const uint64_t last = i == merge->count ? parts : found[i].record.shard.index - 1;
        if (first < last) {
            length += (size_t)snprintf(text + length, size - length, "%" PRIu64 "-", first);
        }
        if (first <= last) {
            length += (size_t)snprintf(text + length, size - length, "%" PRIu64 ",", last);
        }
    }
    text[length - 1] = '\0';
    if (merge->options->message != NULL) {
        merge->options->message(merge->options->context,
                                &(nq_message){NQ_BAD_INPUT, NULL, 0, text});
    }
    free(text);
    return NQ_BAD_INPUT;
}

static nq_status add_up(Merge *merge, uint64_t *total) {
    if (merge->count == 0) {
        return nqi_say(merge->options, NQ_BAD_INPUT, NOWHERE, "the input holds no result record");
    }
    Found *const found = merge->found.data;
    qsort(found, merge->count, sizeof *found, by_part);
    uint64_t sum = 0;
    uint64_t parts = 0;
    for (size_t i = 0; i < merge->count; ++i) {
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
    *total = sum;
    return NQ_OK;
}

nq_status nq_merge(uint32_t n, const nq_source *sources, size_t source_count,
                   const nq_options *options, uint64_t *total) {
    nq_options settings;
    nq_status status = nqi_options_read(options, &settings);
    if (status != NQ_OK) {
        return status;
    }
    Merge *const merge = calloc(1, sizeof *merge);
    if (merge == NULL) {
        return NQ_NO_MEMORY;
    }
    merge->options = &settings;
    merge->n = n;
    for (size_t i = 0; status == NQ_OK && i < source_count; ++i) {
        status = read_source(merge, sources[i]);
    }
    status = status == NQ_OK ? add_up(merge, total) : status;
    free(merge->found.data);
    free(merge);
    return status;
}
