#include "read/records.h"

#include "read/input.h"

enum { LONGEST_LINE = 1 << 16 }; /* a longer line of a log is searched in pieces */

static nq_status search_line(Merge *merge, const char *line, Where where) {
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
    Input *const input = malloc(sizeof *input + LONGEST_LINE + 1);
    if (input == NULL) {
        return NQ_NO_MEMORY;
    }
    char *const line = (char *)(input + 1);
    nqi_input_init(input, source, merge->options);
    nq_status status = NQ_OK;
    Where where = {source.name, 1};
    size_t length = 0;
    for (int c = 0; status == NQ_OK && c != END_OF_INPUT;) {
        c = input_next(input);
        /* Near the limit a piece ends before a brace, so that no record is cut in two. */
        if (c == END_OF_INPUT || c == '\n' || length == LONGEST_LINE ||
            (c == '{' && length > LONGEST_LINE / 2)) {
            line[length] = '\0';
            status = input->status != NQ_OK ? input->status : search_line(merge, line, where);
            length = 0;
        }
        if (c == '\n') {
            ++where.line;
        } else {
            line[length++] = (char)c;
        }
    }
    free(input);
    return status;
}
