/* Two properties of the checker: each line is accounted for, and its digits never change what it is
 * taken for. */
#include "support.h"

typedef struct {
    const char *start; /* with %u for the number of the solution */
    const char *between;
    const char *end;
    bool is_board;
} Shape;

static const Shape SHAPES[] = {{"(", ", ", ")\n", false},  {"", " ", "\n", false},
                               {"", ",", "\n", false},     {"Solution %u: ", " ", "\n", false},
                               {"%u: ", " ", "\n", false}, {"q = [", ", ", "];\n", false},
                               {"", " ", "\n", true}};

/* Each # is a digit. */
static const char *const PROSE[] = {"Nodes: ####\n",
                                    "Time: #.### s\n",
                                    "steps = ########\n",
                                    "took ## ms\n",
                                    "tried ###### squares in # rows\n",
                                    "-- #### --\n",
                                    "// run ####\n",
                                    "======\n",
                                    "Restart #, seed ######\n"};

static void put(Text *text, const char *format, uint32_t number) {
    char bytes[40];
    const int length = snprintf(bytes, sizeof bytes, format, (unsigned)number);
    assert_true(length >= 0 && write_memory(text, bytes, (size_t)length));
}

static void put_solution(Text *text, Shape shape, const uint32_t *columns, uint32_t n,
                         uint32_t number) {
    put(text, shape.start, number);
    for (uint32_t i = 0; i < (shape.is_board ? n * n : n); ++i) {
        put(text,
            !shape.is_board           ? "%u"
            : columns[i / n] == i % n ? "Q"
                                      : ".",
            shape.is_board ? 0 : columns[i]);
        put(text, (i + 1) % n > 0 ? shape.between : shape.end, 0);
    }
}

/* Digits that could be columns are the likeliest to mislead. */
static void put_prose(Text *text, const char *line, uint32_t n, Random *random) {
    const uint32_t digits = random_below(random, 2) == 0 && n < 10 ? n + 1 : 10;
    for (; *line != '\0'; ++line) {
        put(text, *line == '#' ? "%u" : "%c",
            *line == '#' ? random_below(random, digits) : (uint32_t)*line);
    }
}

/* Any columns at all; often ones that count, or that are all the same. */
static void spoil(uint32_t *columns, uint32_t n, Random *random) {
    const uint32_t kind = random_below(random, 5);
    const uint32_t one = random_below(random, n);
    for (uint32_t row = 0; row < n; ++row) {
        columns[row] = kind == 0   ? row
                       : kind == 1 ? n - 1 - row
                       : kind == 2 ? one
                                   : random_below(random, n);
    }
}

static void lines_are_what_their_shape_says(void **state) {
    (void)state;
    Random random = {36};
    for (uint32_t round = 0; round < 4000; ++round) {
        const uint32_t n = 4 + round % 7;
        const Shape shape = SHAPES[round / 7 % COUNT_OF(SHAPES)];
        nq_board *const board = new_board(n);
        const uint32_t solutions = 1 + random_below(&random, 4);
        const Text drawn = random_solutions(board, round, solutions);
        const uint32_t kept = random_below(&random, solutions); /* one is right */
        Text text = {0};
        uint32_t prose = 0;
        for (uint32_t i = 0; i <= solutions; ++i) {
            uint32_t *const columns = (uint32_t *)(void *)drawn.bytes + (size_t)i * n;
            for (; random_below(&random, 2) == 0; ++prose) {
                put_prose(&text, PROSE[random_below(&random, COUNT_OF(PROSE))], n, &random);
            }
            if (i < solutions && i != kept) {
                spoil(columns, n, &random);
            }
            if (i < solutions) {
                put_solution(&text, shape, columns, n, i + 1);
            }
        }
        Text log = {0};
        Reading reading = {text.bytes, text.size, 0};
        nq_options options = NQ_OPTIONS_INIT;
        nq_verdict verdict = {0};
        options.message = log_message;
        options.context = &log;
        const nq_status status = nq_check(board, source_of(&reading), &options, &verdict);
        const char *const note = strstr(log.bytes, "skipped ");
        if (status != NQ_OK || verdict.valid == 0 || verdict.valid + verdict.invalid != solutions ||
            (note != NULL ? strtoul(note + strlen("skipped "), NULL, 10) : 0) != prose) {
            fail_msg("N = %u:\n%s\n%s", (unsigned)n, text.bytes, log.bytes);
        }
        free(log.bytes);
        free(text.bytes);
        free(drawn.bytes);
        nq_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(lines_are_what_their_shape_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
