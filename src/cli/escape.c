#include "cli/screen.h"

#include <inttypes.h>
#include <stdbool.h>

/* The length of the UTF-8 character at `text`, or 0: also for an overlong one, a surrogate, or one
 * past U+10FFFF. */
static size_t character_length(const unsigned char *text) {
    const size_t length = text[0] < 0x80   ? 1
                          : text[0] < 0xC2 ? 0
                          : text[0] < 0xE0 ? 2
                          : text[0] < 0xF0 ? 3
                          : text[0] < 0xF5 ? 4
                                           : 0;
    for (size_t i = 1; i < length; ++i) {
        if (text[i] >> 6 != 2) {
            return 0;
        }
    }
    const unsigned least = text[0] == 0xE0 ? 0xA0 : text[0] == 0xF0 ? 0x90 : 0;
    const unsigned most = text[0] == 0xED ? 0x9F : text[0] == 0xF4 ? 0x8F : 0xFF;
    return length > 0 && text[1] >= least && text[1] <= most ? length : 0;
}

static uint32_t code_of(const unsigned char *text, size_t length) {
    uint32_t code = text[0] & (length == 1 ? 0x7FU : 0x7FU >> length);
    for (size_t i = 1; i < length; ++i) {
        code = code << 6 | (text[i] & 0x3FU);
    }
    return code;
}

/* Also the characters that end a line, or set the direction in which text is shown. */
static bool is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0) || code == 0x61C || code == 0x200E ||
           code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

static void escape(FILE *stream, const char *text, bool json) {
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0';) {
        size_t length = character_length(at);
        const bool control = length > 0 && is_control(code_of(at, length));
        if (json && control) {
            (void)fprintf(stream, "\\u%04" PRIx32, code_of(at, length));
        } else if (length == 0 || control) {
            (void)fprintf(stream, "%s\\x%02x", json ? "\\" : "", (unsigned)*at);
            length = 1;
        } else {
            (void)fprintf(stream, "%s%.*s", json && (*at == '"' || *at == '\\') ? "\\" : "",
                          (int)length, (const char *)at);
        }
        at += length;
    }
}

void print_escaped(FILE *stream, const char *text) { escape(stream, text, false); }

void print_json_string(const char *text) {
    (void)fputc('"', stdout);
    escape(stdout, text, true);
    (void)fputc('"', stdout);
}
