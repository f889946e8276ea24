/* The results of shards, and their sum. */
#ifndef NQ_STORE_RECORDS_H
#define NQ_STORE_RECORDS_H

#include "base/message.h"
#include "board/givens.h"

#include <stddef.h>
#include <stdint.h>

/* The CRC-32 of zlib, gzip and PNG, continued from that of the bytes before, or from 0. It catches
 * any damage within four adjacent bytes. */
static inline uint32_t crc32_after(uint32_t before, const void *data, size_t size) {
    uint32_t crc = ~before;
    for (size_t i = 0; i < size; ++i) {
        crc ^= ((const uint8_t *)data)[i];
        for (int shift = 0; shift < 8; ++shift) {
            crc = crc >> 1 ^ (0xEDB88320U & (0 - (crc & 1)));
        }
    }
    return ~crc;
}

static inline uint32_t crc32_of(const void *data, size_t size) {
    return crc32_after(0, data, size);
}

/* The same, of a number as four bytes, the lowest first. */
static inline uint32_t crc32_with(uint32_t before, uint32_t number) {
    const uint8_t bytes[] = {(uint8_t)number, (uint8_t)(number >> 8), (uint8_t)(number >> 16),
                             (uint8_t)(number >> 24)};
    return crc32_after(before, bytes, sizeof bytes);
}

/* ---- Which job a checkpoint or a record is of ---- */

enum { LATEST_RECORD = 3 };

/* Part `index` of `count`, from 1. */
typedef struct {
    uint32_t index;
    uint32_t count;
} Shard;

typedef enum { THE_COUNT, ANY_SOLUTION, FIRST_SOLUTION, GOALS } Goal;

typedef struct {
    Goal goal;
    Masks board;          /* the size, and the masks too if it has_masks() */
    uint32_t fingerprint; /* of a board of any size, in version 3 */
    Shard shard;
} Identity;

/* Whether versions 1 and 2 can describe the job, and so say what its shards hold. */
static inline bool has_masks(const Identity *job) {
    return job->goal == THE_COUNT && job->board.n <= NQ_MAX_COUNT_SIZE;
}

static inline uint32_t version_for(const Masks *board) { return masks_are_empty(board) ? 1 : 2; }

/* ---- record.c: the result of one shard as a line of JSON: the record of docs/formats.md ---- */

typedef struct {
    Identity job;
    uint64_t sum;   /* of a search for any solution, 0 or 1 */
    uint64_t nodes; /* these two as in a JobState */
    uint32_t dealt;
    uint32_t *solution; /* its columns, or NULL; the record's owner frees them */
} Record;

/* One line. `givens` are needed only with a solution. */
nq_status nqi_write_record(const Record *record, const Givens *givens, nq_sink sink);

typedef enum {
    RECORD_NONE,
    RECORD_WHOLE,
    RECORD_DAMAGED,
    RECORD_TOO_NEW,
    RECORD_NO_MEMORY
} RecordKind;

/* Reads the next record in a line of text, and moves *text past it. A whole one's solution has been
 * checked against its board. The caller frees that of any kind. */
RecordKind nqi_record_parse(const char **text, Record *record);

/* ---- merge.c: adds up shard records, and refuses whatever could make the total wrong ---- */

typedef struct {
    Record record;
    Subject where;
} Found;

/* Set the first two fields and zero the rest; free `found.at` and `solution` afterwards. */
typedef struct {
    const nq_options *options;
    uint32_t n; /* that the records must have, or 0 */
    ARRAY_OF(Found) found;
    uint32_t *solution; /* the first that a record had. It settles the merge, */
    RecordKind damage;  /* and otherwise the first record that was not whole does */
    Subject damaged;
} Merge;

/* Takes over the record's solution. */
nq_status nqi_merge_add(Merge *merge, Record record, Subject where);
nq_status nqi_merge_total(Merge *merge, uint64_t *total);

#endif
