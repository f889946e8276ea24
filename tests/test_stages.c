/* The first three stages of the reader, each alone. */
#include "read/items.h"
#include "support.h"

static void decoding_gives_a_byte_for_each_character(void **state) {
    (void)state;
    static const struct {
        const char *raw;
        size_t size;
        const char *text;
    } CASES[] = {
        {"a\r\nb\rc\n", 7, "a\nb\nc\n"},
        {"\xEF\xBB\xBF\xE2\x99\x9B\xC2\xA0\xF0\x9F\x91\x91", 12, "Q Q"},
        {"\xFF\xFE\x3D\xD8\x51\xDC.\0", 8, "Q."},
        {"\xFE\xFF\xFF\x08\0"
         "1",
         6, "(1"},
        {"\033[1;31mQ\033[0m.", 13, "Q."},
        {"\xE2\x97\x8F\xE2\x97\x8B\xE2\x97\x8F\xE9 ", 11, "\xC0\xC1\xC0\x80 "},
    };
    static char text[2 * DECODED_BYTES];
    for (size_t i = 0; i < 2 * COUNT_OF(CASES); ++i) {
        Reading reading = {CASES[i / 2].raw, CASES[i / 2].size, i % 2};
        Decoder *const decoder = calloc(1, sizeof *decoder);
        assert_non_null(decoder);
        decoder->source = source_of(&reading);
        size_t length = 0;
        for (size_t size = 1; size > 0; length += size) {
            size = nqi_decode(decoder, text + length);
        }
        text[length] = '\0';
        assert_string_equal(text, CASES[i / 2].text);
        free(decoder);
    }
}

/* Each token is written as its gap, if it has one, and a letter for its kind. */
static void tokens_have_their_kinds_and_gaps(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"\n3 3. 3.0,-3;2.50e+01", "n n n,n;n"},
        {"\n0.5 2026-12-25 10:31:40 1-3", "f f f nsn"},
        {"\nNaN ? #N/A none2", "h h h hn"},
        {"\n[ ][Q] (1, 3) \"a b\"", " b w (n,n) ( w w)"},
        {"\n1 # a note\n# . Q\n#1 // x\n", "n $s s w$sn $"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); ++i) {
        Lexer lexer = {.at = CASES[i][0] + 1};
        char found[64] = "";
        Token token;
        for (size_t length = 0; nqi_lex(&lexer, &token), token.kind != TOKEN_END;) {
            found[length] = token.gap;
            length += token.gap != 0;
            found[length++] = "nhfwsb()$"[token.kind];
        }
        assert_string_equal(found, CASES[i][1]);
    }
}

static nq_status describe(void *text, const Phrase *phrase, Item *item) {
    static const char *const NAMES[] = {"prose", "broken", "lone",  "numbers", "pairs",
                                        "chess", "fen",    "cells", "rule"};
    char line[64];
    (void)phrase;
    assert_true(write_memory(text, NAMES[item->kind], strlen(NAMES[item->kind])));
    for (uint32_t i = 0; item->kind >= ITEM_LONE && item->kind <= ITEM_CELLS && i < item->count;
         ++i) {
        const int length =
            item->kind == ITEM_CELLS
                ? snprintf(line, sizeof line, "%s%c", i == 0 ? " " : "", item->cells[i])
                : snprintf(line, sizeof line, " %u", (unsigned)item->numbers[i]);
        assert_true(write_memory(text, line, (size_t)length));
    }
    return write_memory(text, ";", 1) ? NQ_OK : NQ_NO_MEMORY;
}

static nq_status ignore(void *context, const Phrase *phrase) {
    (void)context;
    (void)phrase;
    return NQ_OK;
}

static void a_phrase_is_one_item(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"Solution 7: 2 4 1 3", "numbers 2 4 1 3;"},
        {"q = [1,\n3, 0,\n2]", "prose;numbers 1 3 0 2;"},
        {"1,3,,0,2", "broken;"},
        {"Total: 92", "lone 92;"},
        {"col 3, row 1", "pairs 1 3;"},
        {"{0: 1, 1: 3}", "pairs 0 1 1 3;"},
        {"Qb4 d3", "chess 4 1 3 3;"},
        {"1Q1/3/2Q w - - 0 1", "fen 0 1 2 2;"},
        {"| |Q| | |", "cells  q  ;"},
        {"False True 0 0 7", "cells 01002;"},
        {".Q.. ...Q", "cells .q..;cells ...q;"},
        {"+---+---+", "rule;"},
    };
    const nq_options options = NQ_OPTIONS_INIT;
    for (size_t i = 0; i < COUNT_OF(CASES); ++i) {
        Reading reading = {CASES[i][0], strlen(CASES[i][0]), 0};
        Text found = {0};
        assert_int_equal(
            nqi_read_items(source_of(&reading), &options, (Assembler){describe, ignore, &found, 0}),
            NQ_OK);
        assert_string_equal(found.bytes, CASES[i][1]);
        free(found.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(decoding_gives_a_byte_for_each_character),
                                       cmocka_unit_test(tokens_have_their_kinds_and_gaps),
                                       cmocka_unit_test(a_phrase_is_one_item)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
