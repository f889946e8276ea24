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

/* Over the values, not the line, so that a tool which respaces or reorders JSON does no harm. */
static uint32_t checksum_of(const Record *record) {
    RecordText values;
    const int length =
        snprintf(values.text, sizeof values.text,
                 "%" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu64 "%s",
                 version_for(&record->board), record->board.n, record->shard.index,
                 record->shard.count, record->sum, board_text(&record->board, " ").text);
    return crc32_of(values.text, length > 0 ? (size_t)length : 0);
}

RecordText nqi_record_text(const Record *record) {
    const bool empty = masks_are_empty(&record->board);
    RecordText line;
    (void)snprintf(line.text, sizeof line.text,
                   "{\"nqueens_shard\":%" PRIu32 ",\"n\":%" PRIu32 "%s%s%s,\"part\":%" PRIu32
                   ",\"parts\":%" PRIu32 ",\"sum\":\"%" PRIu64 "\",\"crc32\":%" PRIu32 "}\n",
                   version_for(&record->board), record->board.n,
                   empty ? "" : ",\"board\":", board_text(&record->board, "\"").text,
                   empty ? "" : "\"", record->shard.index, record->shard.count, record->sum,
                   checksum_of(record));
    return line;
}

typedef enum { VERSION, SIZE, PART, PARTS, SUM, CHECKSUM, BOARD, FIELDS } Field;

static const char *const KEYS[FIELDS] = {"\"nqueens_shard\"", "\"n\"",     "\"part\"", "\"parts\"",
                                         "\"sum\"",           "\"crc32\"", "\"board\""};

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

/* Reads the rest of an object that has each field once, in any order; but the board may be absent.
 */
static bool scan_fields(const char **text, uint64_t values[FIELDS], Masks *board) {
    uint64_t seen = 0;
    do {
        Field field = VERSION;
        while (field < FIELDS && !scan_literal(text, KEYS[field])) {
            ++field;
        }
        const char *const quote = field == SUM || field == BOARD ? "\"" : "";
        if (field == FIELDS || has_bit(&seen, field) || !scan_literal(text, ":") ||
            !scan_literal(text, quote) ||
            !(field == BOARD ? scan_board(text, board, &values[field])
                             : scan_number(text, &values[field])) ||
            !scan_literal(text, quote)) {
            return false;
        }
        seen |= bit(field);
    } while (scan_literal(text, ","));
    return scan_literal(text, "}") && (seen | bit(BOARD)) == low_bits(FIELDS);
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
    Masks board = {0};
    const bool complete = scan_literal(text, "{") && scan_fields(text, values, &board);
    if (values[VERSION] > LATEST_VERSION) {
        return RECORD_TOO_NEW;
    }
    board.n = (uint32_t)values[SIZE];
    *record = (Record){board, {(uint32_t)values[PART], (uint32_t)values[PARTS]}, values[SUM]};
    const bool possible = values[VERSION] == version_for(&board) &&
                          values[BOARD] == (masks_are_empty(&board) ? 0 : values[SIZE]) &&
                          values[SIZE] >= 1 && values[SIZE] <= NQ_MAX_COUNT_SIZE &&
                          values[PART] >= 1 && values[PART] <= values[PARTS] &&
                          values[PARTS] <= UINT32_MAX && values[SUM] != UINT64_MAX;
    return complete && possible && values[CHECKSUM] == checksum_of(record) ? RECORD_WHOLE
                                                                           : RECORD_DAMAGED;
}
