#include "read/text/text.h"

#include <string.h>

enum { ESCAPE = 0x1B, REPLACEMENT = 0xFFFD, SOME_LETTER = 0xE9 };
enum { FULL_WIDTH = 0xFEE0 }; /* such a character is this far past its ASCII */

/* What a character outside printable ASCII stands for, or NULL. */
static const char *spelling_of(uint32_t code) {
    static const struct {
        uint32_t first;
        uint32_t last;
        const char *text;
    } SPELLINGS[] = {
        {0x09, 0x09, "\t"},      {0x0B, 0x0C, " "},      {0x1A, 0x1A, " "},
        {ESCAPE, ESCAPE, ""},    {0xA0, 0xA0, " "},      {0xAD, 0xAD, ""},
        {0xB7, 0xB7, "."},       {0xD7, 0xD7, "\x7F"},   {0x2000, 0x200A, " "},
        {0x200B, 0x200F, ""},    {0x2010, 0x2015, "-"},  {0x2018, 0x201F, "\""},
        {0x2026, 0x2026, "..."}, {0x2028, 0x2029, "\n"}, {0x202F, 0x202F, " "},
        {0x2192, 0x2192, "->"},  {0x2212, 0x2212, "-"},  {0x2502, 0x2503, "|"},
        {0x2551, 0x2551, "|"},   {0x2500, 0x2501, "-"},  {0x2550, 0x2550, "-"},
        {0x2504, 0x257F, "+"},   {0x2655, 0x2655, "Q"},  {0x265B, 0x265B, "Q"},
        {0x3000, 0x3000, " "},   {0xFE0E, 0xFE0F, ""},   {0xFEFF, 0xFEFF, ""},
        {0x1F451, 0x1F451, "Q"},
    };
    for (size_t i = 0; i < sizeof SPELLINGS / sizeof *SPELLINGS; ++i) {
        if (code >= SPELLINGS[i].first && code <= SPELLINGS[i].last) {
            return SPELLINGS[i].text;
        }
    }
    return NULL;
}

static char foreign_byte(Decoder *decoder, uint32_t code) {
    const bool letter = (code >= 0xC0 && code < 0x2000) || (code >= 0x3040 && code < 0xD800);
    uint32_t *const known = decoder->foreign + (letter ? 0 : FOREIGN_BYTES);
    size_t i = 0;
    while (i + 1 < FOREIGN_BYTES && known[i] != code && known[i] != 0) {
        ++i;
    }
    known[i] = code;
    return (char)((letter ? FIRST_FOREIGN_LETTER : FIRST_FOREIGN_SYMBOL) + i);
}

static char *put(Decoder *decoder, uint32_t code, char *text) {
    const uint32_t previous = decoder->previous;
    decoder->previous = code;
    if (code == 0) {
        decoder->status = nqi_say(
            decoder->options, NQ_BAD_INPUT, in_file(decoder->source.name, 0), "this is not text%s",
            decoder->may_be_wide ? ", or it is UTF-16 without a byte-order mark" : "");
    } else if (code == '\r' || code == '\n') {
        decoder->in_escape = false;
        *text = '\n';
        text += code == '\r' || previous != '\r';
    } else if (decoder->in_escape || (previous == ESCAPE && code == '[')) {
        decoder->in_escape = previous == ESCAPE || code < '@';
    } else if (code >= ' ' && code <= '~') {
        *text++ = (char)code;
    } else if (code - FULL_WIDTH >= '!' && code - FULL_WIDTH <= '~') {
        *text++ = (char)(code - FULL_WIDTH);
    } else if (spelling_of(code) == NULL) {
        *text++ = foreign_byte(decoder, code);
    } else {
        for (const char *spelling = spelling_of(code); *spelling != '\0'; ++spelling) {
            *text++ = *spelling;
        }
    }
    return text;
}

/* These two read one character, and return its length, or 0 if the rest of it is still to come. */

static size_t read_utf16(const Decoder *decoder, const unsigned char *raw, size_t size,
                         uint32_t *code) {
    const size_t high = decoder->encoding == UTF16_LITTLE;
    const size_t length = size >= 2 && raw[high] >> 2 == 0xD8 >> 2 ? 4 : 2;
    if (size < length) {
        *code = REPLACEMENT;
        return decoder->ended ? size : 0;
    }
    *code = (uint32_t)raw[high] << 8 | raw[1 - high];
    if (length == 2 || raw[2 + high] >> 2 != 0xDC >> 2) {
        return 2;
    }
    *code = 0x10000 + ((*code & 0x3FF) << 10 | (raw[2 + high] & 3U) << 8 | raw[3 - high]);
    return 4;
}

/* A byte that is not UTF-8 is a letter. */
static size_t read_utf8(const Decoder *decoder, const unsigned char *raw, size_t size,
                        uint32_t *code) {
    const size_t length = raw[0] >= 0xF0 ? 4 : raw[0] >= 0xE0 ? 3 : raw[0] >= 0xC2 ? 2 : 1;
    if (size < length && (!decoder->ended || size == 1 || raw[1] >> 6 == 2)) {
        *code = '?';
        return decoder->ended ? size : 0;
    }
    *code = raw[0] & 0xFFU >> (length + 1);
    size_t used = 1;
    for (; used < length && used < size && raw[used] >> 6 == 2; ++used) {
        *code = *code << 6 | (raw[used] & 63U);
    }
    if (length == 1 || used < length || *code < 0x80) {
        *code = raw[0] < 0x80 ? raw[0] : SOME_LETTER;
        return 1;
    }
    return length;
}

static unsigned char is_unusual(unsigned char c) {
    return (unsigned char)((unsigned char)(c - ' ') >= 95) & (unsigned char)(c != '\n');
}

/* How much at the start of `raw` needs no change. Whole blocks are a loop without branches, which
 * compilers vectorise. */
static size_t plain_length(const unsigned char *raw, size_t size) {
    enum { BLOCK = 32 };
    size_t count = 0;
    for (unsigned char other = size >= 2 ? is_unusual(raw[0]) | is_unusual(raw[1]) : 1;
         other == 0 && size - count >= BLOCK; count += other == 0 ? BLOCK : 0) {
        for (size_t i = count; i < count + BLOCK; ++i) {
            other |= is_unusual(raw[i]);
        }
    }
    while (count < size && is_unusual(raw[count]) == 0) {
        ++count;
    }
    return count;
}

static char *convert(Decoder *decoder, size_t size, char *text) {
    const unsigned char *const raw = decoder->raw;
    size_t at = 0;
    if (decoder->encoding == UNKNOWN_ENCODING && (size >= 2 || decoder->ended)) {
        const uint32_t mark = size >= 2 ? (uint32_t)raw[0] << 8 | raw[1] : 0;
        decoder->encoding = mark == 0xFFFE ? UTF16_LITTLE : mark == 0xFEFF ? UTF16_BIG : UTF8;
        decoder->may_be_wide = memchr(raw, 0, size < 4 ? size : 4) != NULL;
    }
    for (size_t length = decoder->encoding != UNKNOWN_ENCODING;
         length > 0 && at < size && decoder->status == NQ_OK; at += length) {
        const bool calm =
            decoder->previous != '\r' && decoder->previous != ESCAPE && !decoder->in_escape;
        length = decoder->encoding == UTF8 && calm ? plain_length(raw + at, size - at) : 0;
        memcpy(text, raw + at, length);
        text += length;
        if (length == 0) {
            uint32_t code = 0;
            length = (decoder->encoding == UTF8 ? read_utf8 : read_utf16)(decoder, raw + at,
                                                                          size - at, &code);
            text = length > 0 ? put(decoder, code, text) : text;
        }
    }
    decoder->held = size - at;
    memmove(decoder->raw, raw + at, decoder->held);
    return text;
}

size_t nqi_decode(Decoder *decoder, char *text) {
    const nq_source source = decoder->source;
    const char *end = text;
    while (end == text && !decoder->ended && decoder->status == NQ_OK) {
        const size_t room = RAW_BYTES - decoder->held;
        size_t size = 0;
        if (!source.read(source.context, (char *)decoder->raw + decoder->held, room, &size) ||
            size > room) {
            decoder->status = NQ_IO_ERROR;
        } else {
            decoder->ended = size == 0;
            end = convert(decoder, decoder->held + size, text);
        }
    }
    return decoder->status == NQ_OK ? (size_t)(end - text) : 0;
}
