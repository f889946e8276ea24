/* The result of one shard as a line of JSON: the record of docs/formats.md. */
#ifndef NQ_STORE_RECORD_H
#define NQ_STORE_RECORD_H

#include "nqueens.h"
#include "store/shard.h"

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

#endif
