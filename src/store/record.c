#include "store/record.h"

#include "base/crc32.h"
#include "base/scan.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Over the values, not the line, so that a tool which respaces or reorders JSON does no harm. */
static uint32_t checksum_of(const Record *record) {
    char text[80];
    const int length =
        snprintf(text, sizeof text, "%d %" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu64,
                 UNITS_VERSION, record->n, record->shard.index, record->shard.count, record->sum);
    return crc32_of(text, length > 0 ? (size_t)length : 0);
}

RecordText nqi_record_text(const Record *record) {
    RecordText line;
    (void)snprintf(line.text, sizeof line.text,
                   "{\"nqueens_shard\":%d,\"n\":%" PRIu32 ",\"part\":%" PRIu32 ",\"parts\":%" PRIu32
                   ",\"sum\":\"%" PRIu64 "\",\"crc32\":%" PRIu32 "}\n",
                   UNITS_VERSION, record->n, record->shard.index, record->shard.count, record->sum,
                   checksum_of(record));
    return line;
}

typedef enum { VERSION, SIZE, PART, PARTS, SUM, CHECKSUM, FIELDS } Field;

static const char *const KEYS[FIELDS] = {"\"nqueens_shard\"", "\"n\"",   "\"part\"",
                                         "\"parts\"",         "\"sum\"", "\"crc32\""};

/* Reads the rest of an object that has each field once, in any order. */
static bool scan_fields(const char **text, uint64_t values[FIELDS]) {
    bool seen[FIELDS] = {false};
    for (size_t count = 1; count <= FIELDS; ++count) {
        Field field = VERSION;
        while (field < FIELDS && !scan_literal(text, KEYS[field])) {
            ++field;
        }
        const char *const quote = field == SUM ? "\"" : "";
        if (field == FIELDS || seen[field] || !scan_literal(text, ":") ||
            !scan_literal(text, quote) || !scan_number(text, &values[field]) ||
            !scan_literal(text, quote) || !scan_literal(text, count < FIELDS ? "," : "}")) {
            return false;
        }
        seen[field] = true;
    }
    return true;
}

RecordKind nqi_record_parse(const char **text, Record *record) {
    const char *start = strstr(*text, KEYS[VERSION]);
    if (start == NULL) { /* but the damage may be in just that word */
        return strstr(*text, KEYS[PARTS]) != NULL && strstr(*text, KEYS[CHECKSUM]) != NULL
                   ? RECORD_DAMAGED
                   : RECORD_NONE;
    }
    while (start != *text && *start != '{') {
        --start;
    }
    uint64_t values[FIELDS] = {0};
    *text = start;
    const bool complete = scan_literal(text, "{") && scan_fields(text, values);
    if (values[VERSION] > UNITS_VERSION) {
        return RECORD_TOO_NEW;
    }
    *record = (Record){
        (uint32_t)values[SIZE], {(uint32_t)values[PART], (uint32_t)values[PARTS]}, values[SUM]};
    const bool possible = values[VERSION] == UNITS_VERSION && values[SIZE] >= 1 &&
                          values[SIZE] <= NQ_MAX_COUNT_SIZE && values[PART] >= 1 &&
                          values[PART] <= values[PARTS] && values[PARTS] <= UINT32_MAX &&
                          values[SUM] != UINT64_MAX;
    return complete && possible && values[CHECKSUM] == checksum_of(record) ? RECORD_WHOLE
                                                                           : RECORD_DAMAGED;
}
