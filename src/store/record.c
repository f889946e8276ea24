#include "store/records.h"

#include "base/scan.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char text[8 * NQ_MAX_COUNT_SIZE + 1];
} BoardText;

/* The masks in hexadecimal, each after `lead` or a slash; nothing for the empty board. */
static BoardText board_text(const Masks *board, const char *lead) {
    BoardText result = {""};
    for (uint32_t row = 0; row < board->n && !masks_are_empty(board); ++row) {
        const size_t length = strlen(result.text);
        (void)snprintf(result.text + length, sizeof result.text - length, "%s%" PRIx32,
                       row == 0 ? lead : "/", board->closed[row]);
    }
    return result;
}

static uint32_t version_of(const Record *record) {
    return has_masks(&record->job) ? version_for(&record->job.board) : 3;
}

/* Over the values, not the line, so that a tool which respaces or reorders JSON does no harm. */
static uint32_t checksum_of(const Record *record) {
    const Identity *const job = &record->job;
    char values[384];
    int length = snprintf(values, sizeof values,
                          "%" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu64 "%s",
                          version_of(record), job->board.n, job->shard.index, job->shard.count,
                          record->sum, board_text(&job->board, " ").text);
    if (version_of(record) == 3) {
        length += snprintf(values + length, sizeof values - (size_t)length,
                           " %d %" PRIu32 " %" PRIu32 " %" PRIu64, (int)job->goal, job->fingerprint,
                           record->dealt, record->nodes);
    }
    return crc32_of(values, (size_t)length);
}

/* With the free squares of each open row, so that a merge can check it. */
static char *put_solution(char *text, const uint32_t *columns, const Givens *givens) {
    const uint32_t n = givens->board->n;
    for (uint32_t row = 0; row < n; ++row) {
        text += snprintf(text, 32, "%s%" PRIu32, row == 0 ? ",\"solution\":[" : ",", columns[row]);
    }
    text += snprintf(text, 32, "],\"free\":\"");
    for (uint32_t row = 0; row < n; ++row) {
        for (uint32_t j = 0; givens->columns[row] == NQ_NO_QUEEN && j < givens->open; ++j) {
            *text++ = givens_allow(givens, row, givens->open_columns[j]) ? '1' : '0';
        }
        *text++ = row + 1 < n ? '/' : '"';
    }
    return text;
}

nq_status nqi_write_record(const Record *record, const Givens *givens, nq_sink sink) {
    enum { MOST = 384 }; /* bytes, for any part but the solution */
    const Identity *const job = &record->job;
    const bool has_solution = job->goal == ANY_SOLUTION && record->sum > 0;
    char *const line = malloc(
        (size_t)4 * MOST +
        (has_solution ? 11 * (size_t)job->board.n + (size_t)givens->open * givens->open : 0));
    if (line == NULL) {
        return NQ_NO_MEMORY;
    }
    char *end = line + snprintf(line, MOST, "{\"nqueens_shard\":%" PRIu32 ",\"n\":%" PRIu32,
                                version_of(record), job->board.n);
    if (version_of(record) == 2) {
        end += snprintf(end, MOST, ",\"board\":%s\"", board_text(&job->board, "\"").text);
    } else if (version_of(record) == 3) {
        end += snprintf(end, MOST,
                        ",\"any\":%d,\"fingerprint\":%" PRIu32 ",\"list\":%" PRIu32
                        ",\"nodes\":\"%" PRIu64 "\"",
                        (int)job->goal, job->fingerprint, record->dealt, record->nodes);
    }
    end += snprintf(end, MOST,
                    ",\"part\":%" PRIu32 ",\"parts\":%" PRIu32 ",\"sum\":\"%" PRIu64
                    "\",\"crc32\":%" PRIu32,
                    job->shard.index, job->shard.count, record->sum, checksum_of(record));
    end = has_solution ? put_solution(end, record->solution, givens) : end;
    end += snprintf(end, MOST, "}\n");
    const bool is_written = sink.write(sink.context, line, (size_t)(end - line));
    free(line);
    return is_written ? NQ_OK : NQ_IO_ERROR;
}

/* Versions 1, 2 and 3 have the fields before BOARD; then 2 has that, and 3 the others. */
typedef enum {
    VERSION,
    SIZE,
    PART,
    PARTS,
    SUM,
    CHECKSUM,
    BOARD,
    ANY,
    FINGERPRINT,
    LIST,
    NODES,
    SOLUTION,
    FREE,
    FIELDS
} Field;

static const char *const KEYS[FIELDS] = {
    "\"nqueens_shard\"", "\"n\"",        "\"part\"", "\"parts\"",       "\"sum\"",
    "\"crc32\"",         "\"board\"",    "\"any\"",  "\"fingerprint\"", "\"list\"",
    "\"nodes\"",         "\"solution\"", "\"free\""};

typedef struct {
    uint64_t seen; /* a bit for each */
    uint64_t values[FIELDS];
    const char *texts[FIELDS];
    Masks board;
} Fields;

/* Reads masks, and how many there are. */
static bool scan_board(const char **text, Masks *board, uint64_t *rows) {
    do {
        const size_t digits = strspn(*text, "0123456789abcdef");
        if (digits == 0 || digits > 7 || (*text)[digits] == 'x' || *rows == NQ_MAX_COUNT_SIZE) {
            return false;
        }
        board->closed[(*rows)++] = (uint32_t)strtoul(*text, NULL, 16);
        *text += digits;
    } while (scan_literal(text, "/"));
    return true;
}

static bool scan_value(const char **text, Field field, Fields *fields) {
    const bool is_string = field == SUM || field == BOARD || field == NODES || field == FREE;
    if (!scan_literal(text, field == SOLUTION ? "[" : is_string ? "\"" : "")) {
        return false;
    }
    fields->texts[field] = *text;
    if (field >= SOLUTION) {
        *text += fields->values[field] = strspn(*text, field == FREE ? "01/" : "0123456789, ");
    } else if (!(field == BOARD ? scan_board(text, &fields->board, &fields->values[field])
                                : scan_number(text, &fields->values[field]))) {
        return false;
    }
    return scan_literal(text, field == SOLUTION ? "]" : is_string ? "\"" : "");
}

/* Reads the rest of an object that has no field twice, in any order. */
static bool scan_fields(const char **text, Fields *fields) {
    do {
        Field field = VERSION;
        while (field < FIELDS && !scan_literal(text, KEYS[field])) {
            ++field;
        }
        if (field == FIELDS || has_bit(&fields->seen, field) || !scan_literal(text, ":") ||
            !scan_value(text, field, fields)) {
            return false;
        }
        fields->seen |= bit(field);
    } while (scan_literal(text, ","));
    return scan_literal(text, "}");
}

/* Whether the queens attack none of each other, and complete the board that has the job's
 * fingerprint. `scratch` is for nqi_has_clash(). */
static bool scan_solution(const Fields *fields, const Identity *job, uint32_t *columns,
                          uint64_t *scratch) {
    const uint32_t n = job->board.n;
    const char *numbers = fields->texts[SOLUTION];
    const char *marks = fields->texts[FREE];
    struct {
        uint32_t column;
        const char *marks;
    } rows[NQ_MAX_OPEN_ROWS]; /* the open ones */
    uint32_t open = 0;
    uint32_t crc = 0;
    for (uint32_t row = 0; row < n; ++row) {
        uint64_t column = 0;
        const size_t length = strspn(marks, "01");
        if (!scan_number(&numbers, &column) || column >= n ||
            !scan_literal(&numbers, row + 1 < n ? "," : "]") ||
            marks[length] != (row + 1 < n ? '/' : '"') ||
            (length > 0 && open == NQ_MAX_OPEN_ROWS)) {
            return false;
        }
        columns[row] = (uint32_t)column;
        crc = crc32_with(crc, length > 0 ? NQ_NO_QUEEN : columns[row]);
        if (length > 0) {
            rows[open].column = columns[row];
            rows[open++].marks = marks;
        }
        marks += length + 1;
    }
    for (uint32_t i = 0; i < open; ++i) {
        uint32_t place = 0; /* among the open columns */
        for (uint32_t j = 0; j < open; ++j) {
            place += rows[j].column < rows[i].column;
        }
        if (strspn(rows[i].marks, "01") != open || rows[i].marks[place] != '1') {
            return false;
        }
        crc = crc32_after(crc, rows[i].marks, open);
    }
    return crc == job->fingerprint && !nqi_has_clash(columns, n, scratch);
}

static RecordKind read_solution(const Fields *fields, Record *record) {
    const uint32_t n = record->job.board.n;
    if (fields->values[SOLUTION] < n) {
        return RECORD_DAMAGED;
    }
    uint32_t *const columns = malloc(n * sizeof *columns);
    uint64_t *const scratch = malloc(taken_words(n) * sizeof *scratch);
    const RecordKind kind = columns == NULL || scratch == NULL ? RECORD_NO_MEMORY
                            : scan_solution(fields, &record->job, columns, scratch)
                                ? RECORD_WHOLE
                                : RECORD_DAMAGED;
    free(scratch);
    record->solution = columns;
    return kind;
}

/* Whether it has the fields of its version, and values that fit them. */
static bool is_possible(const Fields *fields, const Record *record) {
    const uint64_t *const values = fields->values;
    const uint32_t version = version_of(record);
    const bool has_solution = values[ANY] == 1 && values[SUM] > 0;
    const uint64_t due = version == 3 ? low_bits(has_solution ? FIELDS : SOLUTION) ^ bit(BOARD)
                                      : low_bits(version == 2 ? ANY : BOARD);
    return fields->seen == due && values[VERSION] == version &&
           (version != 2 || values[BOARD] == values[SIZE]) && values[SIZE] >= 1 &&
           values[SIZE] <= NQ_MAX_SIZE && values[PART] >= 1 && values[PART] <= values[PARTS] &&
           (values[PARTS] | values[FINGERPRINT] | values[LIST]) <= UINT32_MAX && values[ANY] <= 1 &&
           values[SUM] != UINT64_MAX;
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
    Fields fields = {0};
    const uint64_t *const values = fields.values;
    *text = start;
    const bool complete = scan_literal(text, "{") && scan_fields(text, &fields);
    if (values[VERSION] > LATEST_RECORD) {
        return RECORD_TOO_NEW;
    }
    fields.board.n = (uint32_t)values[SIZE];
    *record = (Record){{values[ANY] == 1 ? ANY_SOLUTION : THE_COUNT,
                        fields.board,
                        (uint32_t)values[FINGERPRINT],
                        {(uint32_t)values[PART], (uint32_t)values[PARTS]}},
                       values[SUM],
                       values[NODES],
                       (uint32_t)values[LIST],
                       NULL};
    if (!complete || !is_possible(&fields, record) || values[CHECKSUM] != checksum_of(record)) {
        return RECORD_DAMAGED;
    }
    return has_bit(&fields.seen, SOLUTION) ? read_solution(&fields, record) : RECORD_WHOLE;
}
