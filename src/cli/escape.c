#include "cli/escape.h"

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

static void escape(FILE *stream, const char *text, bool json) {
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0';) {
        size_t length = character_length(at);
        const bool control =
            *at < ' ' || *at == 0x7F || (length == 2 && *at == 0xC2 && at[1] < 0xA0);
        if (json && control) {
            (void)fprintf(stream, "\\u%04x", (unsigned)at[length - 1]);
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
