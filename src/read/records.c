#include "read/read.h"

#include "read/text.h"

enum { LONGEST_LINE = 1 << 16 }; /* a longer line of a log is searched in pieces */

typedef struct {
    Decoder decoder;
    Subject where;
    size_t length; /* of the line */
    char text[DECODED_BYTES];
    char line[LONGEST_LINE + 1];
} Log;

/* Adds the records of the line so far, and empties it. */
static nq_status search_line(Log *log, Merge *merge) {
    const char *text = log->line;
    log->line[log->length] = '\0';
    log->length = 0;
    for (;;) {
        Record record = {0};
        const RecordKind kind = nqi_record_parse(&text, &record);
        if (kind == RECORD_NONE) {
            return NQ_OK;
        }
        if (kind != RECORD_WHOLE) {
            return nqi_say(merge->options, NQ_BAD_INPUT, log->where, "this record is damaged%s",
                           kind == RECORD_TOO_NEW ? ", or from a later release" : "");
        }
        const nq_status status = nqi_merge_add(merge, record, log->where);
        if (status != NQ_OK) {
            return status;
        }
    }
}

static nq_status read_log(Log *log, Merge *merge) {
    for (size_t size = 0; (size = nqi_decode(&log->decoder, log->text)) > 0;) {
        for (const char *c = log->text; c != log->text + size; ++c) {
            /* Near the limit a piece ends before a brace, so that no record is cut in two. */
            const bool ends_piece = *c == '\n' || log->length == LONGEST_LINE ||
                                    (*c == '{' && log->length > LONGEST_LINE / 2);
            const nq_status status = ends_piece ? search_line(log, merge) : NQ_OK;
            if (status != NQ_OK) {
                return status;
            }
            if (*c == '\n') {
                ++log->where.line;
            } else {
                log->line[log->length++] = lower_case(*c);
            }
        }
    }
    return log->decoder.status == NQ_OK ? search_line(log, merge) : log->decoder.status;
}

nq_status nqi_read_records(nq_source source, Merge *merge) {
    Log *const log = calloc(1, sizeof *log);
    if (log == NULL) {
        return NQ_NO_MEMORY;
    }
    log->decoder.source = source;
    log->decoder.options = merge->options;
    log->where = in_file(source.name, 1);
    const nq_status status = read_log(log, merge);
    free(log);
    return status;
}
