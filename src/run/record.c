#include "run/record.h"

#include "base/crc32.h"
#include "text/scan.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Over the values, not the line, so that a tool which respaces JSON does no harm. */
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

static bool scan_field(const char **text, const char *name, uint64_t most, uint64_t *value) {
    return scan_literal(text, ",") && scan_literal(text, name) && scan_literal(text, ":") &&
           scan_number(text, value) && *value <= most;
}

RecordKind nqi_record_parse(const char **text, Record *record) {
    const char *const start = strstr(*text, "\"nqueens_shard\"");
    if (start == NULL) { /* but the damage may be in just that word */
        return strstr(*text, "\"parts\"") != NULL && strstr(*text, "\"crc32\"") != NULL
                   ? RECORD_DAMAGED
                   : RECORD_NONE;
    }
    uint64_t version = 0;
    uint64_t n = 0;
    uint64_t part = 0;
    uint64_t parts = 0;
    uint64_t checksum = 0;
    *text = start + strlen("\"nqueens_shard\"");
    if (!scan_literal(text, ":") || !scan_number(text, &version) || version == 0) {
        return RECORD_DAMAGED;
    }
    if (version > UNITS_VERSION) {
        return RECORD_TOO_NEW;
    }
    const bool complete =
        scan_field(text, "\"n\"", NQ_MAX_COUNT_SIZE, &n) &&
        scan_field(text, "\"part\"", UINT32_MAX, &part) &&
        scan_field(text, "\"parts\"", UINT32_MAX, &parts) && scan_literal(text, ",") &&
        scan_literal(text, "\"sum\"") && scan_literal(text, ":") && scan_literal(text, "\"") &&
        scan_number(text, &record->sum) && scan_literal(text, "\"") &&
        scan_field(text, "\"crc32\"", UINT32_MAX, &checksum) && scan_literal(text, "}");
    record->n = (uint32_t)n;
    record->shard = (Shard){(uint32_t)part, (uint32_t)parts};
    return complete && n > 0 && part > 0 && part <= parts && record->sum != UINT64_MAX &&
                   checksum == checksum_of(record)
               ? RECORD_WHOLE
               : RECORD_DAMAGED;
}
