#include "read/read.h"

#include "base/scan.h"
#include "read/text.h"

enum { LONGEST_LINE = 1 << 16 }; /* a longer line of a log is searched in pieces */

typedef struct {
    Decoder decoder;
    char text[DECODED_BYTES];
    char line[LONGEST_LINE + 1];
} Log;

static nq_status search_line(Merge *merge, const char *line, Subject where) {
    nq_status status = NQ_OK;
    for (const char *text = line; status == NQ_OK;) {
        Record record = {0};
        const RecordKind kind = nqi_record_parse(&text, &record);
        if (kind == RECORD_NONE) {
            break;
        }
        status = kind == RECORD_WHOLE
                     ? nqi_merge_add(merge, record, where)
                     : nqi_say(merge->options, NQ_BAD_INPUT, where, "%s",
                               kind == RECORD_DAMAGED
                                   ? "this record is damaged"
                                   : "this record is damaged, or from a later release");
    }
    return status;
}

nq_status nqi_read_records(nq_source source, Merge *merge) {
    Log *const log = calloc(1, sizeof *log);
    if (log == NULL) {
        return NQ_NO_MEMORY;
    }
    log->decoder.source = source;
    log->decoder.options = merge->options;
    nq_status status = NQ_OK;
    Subject where = in_file(source.name, 1);
    for (size_t at = 0, size = 0, length = 0, more = 1; status == NQ_OK && more > 0; ++at) {
        if (at == size) {
            at = 0;
            more = size = nqi_decode(&log->decoder, log->text);
        }
        const char c = (char)(more > 0 ? lower_case(log->text[at]) : '\n');
        /* Near the limit a piece ends before a brace, so that no record is cut in two. */
        if (c == '\n' || length == LONGEST_LINE || (c == '{' && length > LONGEST_LINE / 2)) {
            log->line[length] = '\0';
            status = log->decoder.status != NQ_OK ? log->decoder.status
                                                  : search_line(merge, log->line, where);
            length = 0;
        }
        if (c == '\n') {
            ++where.line;
        } else {
            log->line[length++] = c;
        }
    }
    free(log);
    return status;
}
