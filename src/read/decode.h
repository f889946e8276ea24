/* Stage 1: bytes to characters. Whatever the encoding, a character is one byte afterwards, and a
 * line ends in LF. Terminal escapes are dropped. */
#ifndef NQ_READ_DECODE_H
#define NQ_READ_DECODE_H

#include "base/message.h"

enum {
    RAW_BYTES = 1 << 16,
    DECODED_BYTES = 2 * RAW_BYTES,
    /* Characters that ASCII has no spelling for get a byte each, as they first appear. */
    FIRST_FOREIGN_LETTER = 0x80,
    FIRST_FOREIGN_SYMBOL = 0xC0,
    FOREIGN_BYTES = 0x40, /* of each kind; any more share the last */
};

typedef enum { UNKNOWN_ENCODING, UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

/* Set the first two fields, and zero the rest. */
typedef struct {
    nq_source source;
    const nq_options *options;
    nq_status status; /* a failure ends the input, and has been explained */
    Encoding encoding;
    bool ended;
    bool in_escape;
    uint32_t previous;
    uint32_t foreign[2 * FOREIGN_BYTES];
    size_t held; /* raw bytes of a character that the last read cut in two */
    unsigned char raw[RAW_BYTES];
} Decoder;

/* Stores up to DECODED_BYTES characters, none of them 0, and returns their number: 0 at the end. */
size_t nqi_decode(Decoder *decoder, char *text);

#endif
