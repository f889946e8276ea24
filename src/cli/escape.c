#include "cli/screen.h"

#include <inttypes.h>
#include <stdbool.h>

/* Reads a UTF-8 character, and returns its length; or 0, also for an overlong one, a surrogate, or
 * one past U+10FFFF. */
static size_t read_character(const unsigned char *text, uint32_t *code) {
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    const size_t length = 1U + (*text >= 0xC0) + (*text >= 0xE0) + (*text >= 0xF0);
    *code = *text & (length == 1 ? 0x7FU : 0xFFU >> length);
    for (size_t i = 1; i < length; ++i) {
        if (text[i] >> 6 != 2) {
            return 0;
        }
        *code = *code << 6 | (text[i] & 0x3FU);
    }
    const bool is_valid = *text >> 6 != 2 && *code >= LEAST[length] && *code <= 0x10FFFF &&
                          *code >> 11 != 0xD800 >> 11;
    return is_valid ? length : 0;
}

/* Also the characters that end a line, or set the direction in which text is shown. */
static bool is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code < 0xA0) || code == 0x61C || code == 0x200E ||
           code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

static void escape(FILE *stream, const char *text, bool json) {
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0';) {
        uint32_t code = 0;
        size_t length = read_character(at, &code);
        const bool control = length > 0 && is_control(code);
        if (json && control) {
            (void)fprintf(stream, "\\u%04" PRIx32, code);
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
