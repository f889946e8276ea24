/* The stages of the reader, each alone. */
#include "read/solutions/form.h"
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
        {"\xFE\xFF\0(\0"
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

/* Each value is written as a letter for its kind, after a bar if its delimiter is not the last
 * one's.
 */
static void values_have_their_kinds_and_delimiters(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"\n3 3.0 -3 2.50e+01", "wwww"},
        {"\n0.5 2026-12-25 10:31:40 1-3", "fddw|w"},
        {"\nNaN ? N/A none 2", "hhhhw"},
        {"\n(0, 1), (1,3)", "|w|w|w|w"},
        {"\nnp.int64(1), np.int64(3), NP.INT64(0)", "|w|ww"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); ++i) {
        char found[64] = "";
        Value value = {.end = CASES[i][0] + 1};
        uint32_t delimiter = 0;
        for (size_t length = 0; nqi_next_value(value.end, false, &value), value.kind != NO_VALUE;) {
            found[length] = '|';
            length += value.delimiter.hash != delimiter;
            found[length++] = " wfhld"[value.kind];
            delimiter = value.delimiter.hash;
        }
        assert_string_equal(found, CASES[i][1]);
    }
}

static void lines_split_into_cells(void **state) {
    (void)state;
    static const struct {
        const char *line;
        Splitting splitting;
        const char *cells;
    } CASES[] = {
        {"\n. Q . .", BY_FIELDS, ".q.."},
        {"\nFalse True 0 0.0 7 -1 NaN", BY_FIELDS, "01002-?"},
        {"\n[ ][Q][ ][ ]", BY_FIELDS, " q  "},
        {"\n| |Q| | |", BY_SLOTS, " q  "},
        {"\n,Q,,", BY_SLOTS, " q  "},
        {"\n\tQ\t\t", BY_TABS, " q  "},
        {"\n\".Q..\", \"...Q\"", BY_GLYPHS, ".q.."},
        {"\n   #Q#   ###|", BY_WIDTH, " q #"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); ++i) {
        char cells[64] = "";
        Group group = {.cells = cells};
        nqi_split(CASES[i].line + 1, CASES[i].splitting, 3, &group);
        assert_string_equal(cells, CASES[i].cells);
    }
}

static void a_text_settles_on_one_form(void **state) {
    (void)state;
    static const struct {
        const char *text;
        Kind kind;
        uint32_t n;
        uint32_t base;
        char queen;
        const char *label;
    } CASES[] = {
        {"\n\nQueens 1 2 3 4\nSolution 7: 2 4 1 3\n", NUMBERS, 4, 1, 0, "solution9"},
        {"\n\nq = [0,\n2, 4, 1,\n3]", NUMBERS, 5, 0, 0, "q"},
        {"\n\n15863724\n92\n", DIGITS, 8, 1, 0, ""},
        {"\n\n{0: 1, 1: 3, 2: 0, 3: 2}", PAIRS, 4, 0, 0, ""},
        {"\n\nQb4 Qd3 Qa2 Qc1", NAMES, 4, 1, 0, ""},
        {"\n\nFEN: 1Q2/3Q/Q3/2Q1 w - - 0 1", FEN, 4, 0, 0, "fen"},
        {"\n\n+@++\n+++@\n@+++\n++@+\n", GRID, 4, 0, '@', ""},
        /* Whether the queens attack plays no part. */
        {"\n\n1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n", GRID, 4, 0, '1', ""},
    };
    char cells[256];
    Reader reader = {.cells = cells};
    for (size_t i = 0; i < COUNT_OF(CASES); ++i) {
        const Settlement settlement = nqi_settle(CASES[i].text + 2, &reader);
        assert_int_equal(settlement.count, 1);
        assert_int_equal(settlement.forms->kind, CASES[i].kind);
        assert_int_equal(settlement.forms->n, CASES[i].n);
        assert_int_equal(settlement.forms->base, CASES[i].base);
        assert_string_equal(settlement.forms->label.words, CASES[i].label);
        assert_int_equal(settlement.forms->grid.queen, CASES[i].queen);
    }
    nqi_reader_free(&reader);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(decoding_gives_a_byte_for_each_character),
                                       cmocka_unit_test(values_have_their_kinds_and_delimiters),
                                       cmocka_unit_test(lines_split_into_cells),
                                       cmocka_unit_test(a_text_settles_on_one_form)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
