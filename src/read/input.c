#include "read/input.h"

#include <string.h>

enum { REPLACEMENT = 0xFFFD };

void nqi_input_init(Input *input, nq_source source, const nq_options *options) {
    memset(input, 0, offsetof(Input, raw));
    input->source = source;
    input->options = options;
}

/* What a character outside printable ASCII stands for. */
static const char *spelling_of(uint32_t code) {
    static const struct {
        uint16_t first;
        uint16_t last;
        const char *text;
    } SPELLINGS[] = {
        {0x09, 0x09, "\t"},     {0x0B, 0x0C, " "},      {0x1A, 0x1A, " "},
        {0xA0, 0xA0, " "},      {0xAD, 0xAD, ""},       {0xB7, 0xB7, "."},
        {0xD7, 0xD7, "x"},      {0x2000, 0x200A, " "},  {0x200B, 0x200F, ""},
        {0x2010, 0x2015, "-"},  {0x2018, 0x201F, "\""}, {0x2026, 0x2026, "..."},
        {0x2028, 0x2029, "\n"}, {0x202F, 0x202F, " "},  {0x2212, 0x2212, "-"},
        {0x2500, 0x2501, "-"},  {0x2502, 0x2503, "|"},  {0x2504, 0x257F, "+"},
        {0x25A0, 0x25A1, "~"},  {0x2655, 0x2655, "q"},  {0x265B, 0x265B, "q"},
        {0x2B1B, 0x2B1C, "~"},  {0x3000, 0x3000, " "},  {0xFE0E, 0xFE0F, ""},
        {0xFEFF, 0xFEFF, ""},
    };
    for (size_t i = 0; i < sizeof SPELLINGS / sizeof *SPELLINGS; ++i) {
        if (code >= SPELLINGS[i].first && code <= SPELLINGS[i].last) {
            return SPELLINGS[i].text;
        }
    }
    return "?";
}

static char lower_case(unsigned char c) {
    return (char)((unsigned char)(c - 'A') < 26 ? c + 32 : c);
}

static void put(Input *input, uint32_t code) {
    if (code == 0) {
        input->status = nqi_say(input->options, NQ_BAD_INPUT, (Where){input->source.name, 0},
                                "this is not text, or it is UTF-16 without a byte-order mark");
    } else if (code == '\r' || code == '\n') {
        if (code == '\r' || !input->after_return) {
            input->text[input->end++] = '\n';
        }
    } else if (code >= ' ' && code <= '~') {
        input->text[input->end++] = lower_case((unsigned char)code);
    } else {
        for (const char *text = spelling_of(code); *text != '\0'; ++text) {
            input->text[input->end++] = *text;
        }
    }
    input->after_return = code == '\r';
}

/* Decodes one character, and returns its length, or 0 if the rest of it is still to come. A byte
 * that is not UTF-8 is taken as Latin-1. */
static size_t decode(const Input *input, const unsigned char *raw, size_t size, uint32_t *code) {
    if (input->encoding != UTF8) {
        const size_t high = input->encoding == UTF16_LITTLE;
        *code = size >= 2 ? (uint32_t)raw[high] << 8 | raw[1 - high] : REPLACEMENT;
        return size >= 2 ? 2 : input->ended;
    }
    const size_t length = raw[0] >= 0xF0 ? 4 : raw[0] >= 0xE0 ? 3 : raw[0] >= 0xC2 ? 2 : 1;
    if (size < length && !input->ended) {
        return 0;
    }
    *code = raw[0] & 0xFFU >> (length + 1);
    size_t used = 1;
    for (; used < length && used < size && raw[used] >> 6 == 2; ++used) {
        *code = *code << 6 | (raw[used] & 63U);
    }
    if (length == 1 || used < length || *code < 0x80) {
        *code = raw[0];
        return 1;
    }
    return length;
}

static bool is_plain(unsigned char c) { return (unsigned char)(c - ' ') < 95 || c == '\n'; }

/* Copies the printable ASCII and line feeds at the start of `raw`, and returns their number. Whole
 * blocks are a loop without branches, which compilers vectorise. */
static size_t copy_plain(const unsigned char *restrict raw, size_t size, char *restrict text) {
    enum { BLOCK = 32 };
    size_t count = 0;
    for (unsigned char other = 0; other == 0 && size - count >= BLOCK;
         count += other == 0 ? BLOCK : 0) {
        for (size_t i = count; i < count + BLOCK; ++i) {
            other |= (unsigned char)((unsigned char)(raw[i] - ' ') >= 95) &
                     (unsigned char)(raw[i] != '\n');
            text[i] = lower_case(raw[i]);
        }
    }
    for (; count < size && is_plain(raw[count]); ++count) {
        text[count] = lower_case(raw[count]);
    }
    return count;
}

static void convert(Input *input, size_t size) {
    const unsigned char *const raw = input->raw;
    size_t at = 0;
    if (input->encoding == UNKNOWN_ENCODING && (size >= 2 || input->ended)) {
        const uint32_t mark = size >= 2 ? (uint32_t)raw[0] << 8 | raw[1] : 0;
        input->encoding = mark == 0xFFFE ? UTF16_LITTLE : mark == 0xFEFF ? UTF16_BIG : UTF8;
    }
    while (input->encoding != UNKNOWN_ENCODING && at < size && input->status == NQ_OK) {
        const size_t plain = input->encoding == UTF8 && !input->after_return
                                 ? copy_plain(raw + at, size - at, input->text + input->end)
                                 : 0;
        at += plain;
        input->end += plain;
        uint32_t code = 0;
        const size_t length = at < size ? decode(input, raw + at, size - at, &code) : 0;
        if (length == 0) {
            break;
        }
        put(input, code);
        at += length;
    }
    input->held = size - at;
    memmove(input->raw, raw + at, input->held);
}

bool nqi_input_refill(Input *input) {
    input->next = 0;
    input->end = 0;
    while (input->end == 0 && !input->ended && input->status == NQ_OK) {
        const size_t room = INPUT_BYTES - input->held;
        size_t size = 0;
        if (!input->source.read(input->source.context, (char *)input->raw + input->held, room,
                                &size) ||
            size > room) {
            input->status = NQ_IO_ERROR;
        } else {
            input->ended = size == 0;
            convert(input, input->held + size);
        }
    }
    input->end = input->status == NQ_OK ? input->end : 0;
    return input->end > 0;
}
