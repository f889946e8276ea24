#include "read/read.h"

#include "read/text/text.h"

enum { LONGEST_LINE = 1 << 16 }; /* a longer line of a log is searched in pieces */

typedef struct {
    Decoder decoder;
    Subject where;
    char text[DECODED_BYTES];
    ARRAY_OF(char) line;
} Log;

static bool end_line(Log *log) { return APPEND(log->line, '\0') && --log->line.count < UINT32_MAX; }

/* Adds the records of the line so far, and empties it. */
static nq_status search_line(Log *log, Merge *merge) {
    nq_status status = end_line(log) ? NQ_OK : NQ_NO_MEMORY;
    log->line.count = 0;
    for (const char *text = log->line.at; status == NQ_OK;) {
        Record record = {0};
        const RecordKind kind = nqi_record_parse(&text, &record);
        if (kind != RECORD_WHOLE) {
            free(record.solution);
            if (merge->damage == RECORD_NONE) {
                merge->damage = kind;
                merge->damaged = log->where;
            }
            return kind == RECORD_NO_MEMORY ? NQ_NO_MEMORY : NQ_OK;
        }
        status = nqi_merge_add(merge, record, log->where);
    }
    return status;
}

/* A piece ends before a brace, so that no record is cut in two. Only a record may pass the limit.
 */
static bool ends_piece(Log *log, char next) {
    if (next == '\n' || (next == '{' && log->line.count > LONGEST_LINE / 2)) {
        return true;
    }
    return log->line.count == LONGEST_LINE && end_line(log) &&
           strstr(log->line.at, "\"nqueens_shard\"") == NULL;
}

/* Once a solution is in hand it waits for no more of this source. */
static nq_status read_log(Log *log, Merge *merge) {
    for (size_t size = 0; (size = nqi_decode(&log->decoder, log->text)) > 0;) {
        for (const char *c = log->text; c != log->text + size; ++c) {
            const nq_status status = ends_piece(log, *c) ? search_line(log, merge) : NQ_OK;
            if (status != NQ_OK) {
                return status;
            }
            if (*c == '\n') {
                ++log->where.line;
            } else if (!APPEND(log->line, lower_case(*c))) {
                return NQ_NO_MEMORY;
            }
        }
        if (merge->solution != NULL) {
            return NQ_OK;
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
    free(log->line.at);
    free(log);
    return status;
}
