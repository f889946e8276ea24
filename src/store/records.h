/* The results of shards, and their sum. */
#ifndef NQ_STORE_RECORDS_H
#define NQ_STORE_RECORDS_H

#include "base/message.h"
#include "board/givens.h"

#include <stddef.h>
#include <stdint.h>

/* The CRC-32 of zlib, gzip and PNG. It catches any damage within four adjacent bytes. */
static inline uint32_t crc32_of(const void *data, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; ++i) {
        crc ^= ((const uint8_t *)data)[i];
        for (int shift = 0; shift < 8; ++shift) {
            crc = crc >> 1 ^ (0xEDB88320U & (0 - (crc & 1)));
        }
    }
    return ~crc;
}

/* ---- Which units of a count a checkpoint or a record stands for ---- */

enum { LATEST_VERSION = 2 };

static inline uint32_t version_for(const Masks *board) { return masks_are_empty(board) ? 1 : 2; }

/* Part `index` of `count` holds the units whose number, from 0, is index - 1 modulo count. */
typedef struct {
    uint32_t index;
    uint32_t count;
} Shard;

/* ---- record.c: the result of one shard as a line of JSON: the record of docs/formats.md ---- */

typedef struct {
    Masks board;
    Shard shard;
    uint64_t sum;
} Record;

typedef struct {
    char text[384];
} RecordText;

/* With its newline. */
RecordText nqi_record_text(const Record *record);

typedef enum { RECORD_NONE, RECORD_WHOLE, RECORD_DAMAGED, RECORD_TOO_NEW } RecordKind;

/* Reads the next record in a line of text, and moves *text past it. */
RecordKind nqi_record_parse(const char **text, Record *record);

/* ---- merge.c: adds up shard records, and refuses whatever could make the total wrong ---- */

typedef struct {
    Record record;
    Subject where;
} Found;

/* Set the first two fields and zero the rest; free `found.at` afterwards. */
typedef struct {
    const nq_options *options;
    uint32_t n; /* that the records must have, or 0 */
    ARRAY_OF(Found) found;
} Merge;

nq_status nqi_merge_add(Merge *merge, Record record, Subject where);
nq_status nqi_merge_total(Merge *merge, uint32_t *n, uint64_t *total);

#endif
