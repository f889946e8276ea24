/* Solutions in the shapes that other programs print, at several sizes: a correct file passes, and
 * one with a damaged solution never does. */
#include "support.h"

/* In the templates, %i is the number of the solution, %r and %c a queen's row and column, %n its
 * row from 1, %R and %f its rank and file, %k the cells of its row, and %h and %H the columns'
 * numbers and letters. */
typedef struct {
    const char *start; /* of a solution */
    const char *row;
    const char *between;
    const char *end;
    uint32_t base;
    uint32_t largest;     /* size, or 0 */
    const char *cells[4]; /* the queen, a free cell, what parts them, and any dark free cell */
    const char *file[3];  /* its start, what parts the solutions, and its end */
} Shape;

/* clang-format off */
static const Shape SHAPES[] = {
    {"(", "%c", ", ", ")\n", 0},
    {"", "%c", " ", "\n", 1},
    {"<", "%c", ", ", ">\n", 0},
    {"[", "np.int64(%c)", ", ", "]\n", 0},
    {"", "%c", ",", "\n", 0},
    {"", "%c", ";", ";\n", 1},
    {"", "%c", "\t", "\n", 0},
    {"", "%c", "-", "\n", 1},
    {"", "%c", "-", "\n", 0},
    {"", "\"%c\"", ",", "\n", 0},
    {"", "%c", "", "\n", 1, .largest = 9},
    {"", "%c", "", "\n", 0, .largest = 10},
    {"Solution %i: ", "%c", "", "\n", 1, .largest = 9},
    {"Solution %i: ", "%c", " ", "\n", 1, .file = {"8 queens\n", "", "Total: 3\n"}},
    {"Solution %i ", "%c", " ", "\n", 1},
    {"L\xC3\xB6sung #%i -> <[", "%c", "; ", "]>\n", 0},
    {"cols ", "%c", " ", "\n", 0},
    {"%i. ", "%c", " ", "\n", 1},
    {"%i) ", "%c", ", ", "\n", 0},
    {"%i,", "%c", ",", "\n", 1, .file = {"id,a,b,c\n"}},
    {"%i  ", "%c", "  ", "\n", 0, .file = {"   %h\n"}},
    {"8 queen: ", "%c", " ", "\n", 1},
    {"[1] ", "%c", " ", "\n", 1},
    {"[%i,] ", "%c", " ", "\n", 1, .file = {"     [,1] [,2] [,3] [,4]\n"}, .largest = 4},
    {"     ", "%c", "     ", "\n", 1, .file = {"ans =\n\n"}},
    {"[", "%c.", " ", "]\n", 0},
    {"", "%c.000e+00", " ", "\n", 0, .largest = 10},
    {"[", "%c", " ", " ] ", 1},
    {"(", "%c", ", ", ")", 0, .file = {"[", ", ", "]\n"}},
    {"", "%c", " ", "", 1, .file = {"[", "; ", "]\n"}},
    {" [\n  ", "%c", ",\n  ", "\n ]", 0, .file = {"{\"n\": 8, \"all\": [\n", ",\n", "\n]}\n"}},
    {"q = array1d(1..8, [", "%c", ", ", "]);\n----------\n", 1, .file = {"", "", "==========\n"}},
    {"Qs = [", "%c", ", ", "] ;\n", 1, .file = {"?- queens(8, Qs).\n", "", "false.\n"}},
    {"{", "%r: %c", ", ", "}\n", 0},
    {"{", "%r=%c", ", ", "}\n", 0},
    {"{", "\"%r\": %c", ", ", "}\n", 0},
    {"S = [", "%r/%c", ", ", "] ;\n", 1},
    {"", "%r-%c", " ", "\n", 1},
    {"", "%r,%c", " ", "\n", 1},
    {"", "x%r=%c", " ", "\n", 1},
    {"(", "(%r . %c)", " ", ")\n", 1},
    {"[", "[%r, %c]", ", ", "]\n", 0},
    {"[", "{\"row\": %r, \"col\": %c}", ", ", "]\n", 0},
    {"Answer: %i\n", "queen(%r,%c)", " ", "\n", 1},
    {"", "(%r, %c)", "\n", "\n\n", 0},
    {"", "%r %c", "\n", "\n", 0},
    {"", "%r -> %c", "\n", "\n\n", 1},
    {"", "Row %r-Col %c", "\n", "\n\n", 1},
    {"", "column %c, row %r", "\n", "\n", 0},
    {"Solution %i of 3\n", "Queen %n at row %r column %c", "\n", "\n\n", 1},
    {"", "Dame %n: Zeile %r, Spalte %c", "\n", "\n\n", 0},
    {"", "Queen %n: (%r, %c)", "\n", "\n\n", 0},
    {"", "q[%r] = %c", "\n", "\n\n", 0},
    {"", "%f%R", " ", " \n", 0},
    {"Solution %i: [", "'Q%f%R'", ", ", "]\n", 0},
    {"", "%k", "\n", "\n\n", 0, .cells = {"Q", ".", " "}},
    {"", "%k", "\n", "\n", 0, .cells = {"Q", "-", ""}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"Q", "O", ""}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"q", "*", " "}},
    {"Board %i:\n", "%k", "\n", "\n", 0, .cells = {"@", "+", " "}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"#", "_", ""}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"K", "w", " ", "b"}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"\xF0\x9F\x91\x91", "\xE2\xAC\x9C", "", "\xE2\xAC\x9B"}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"\xE2\x97\x8F", "\xE2\x97\x8B", " "}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"\033[1;31mQ", ".", " "}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"1", "0", " "}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"1", "0", ""}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"%n", "0", " "}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"%n", "-1", " "}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"Q", "", ","}},
    {"", "|%k|", "\n", "\n\n", 0, .cells = {"Q", " ", "|"}},
    {"+---+---+\n", "|%k|", "\n+---+---+\n", "\n+---+---+\n\n", 0, .cells = {" X ", "   ", "|"}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"[\xE2\x99\x95]", "[ ]", ""}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"(X)", "( )", " "}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"<Q>", "< >", ""}},
    {"", "%k", "\n", "\n\n", 0, .cells = {"QQ", "__", " "}},
    {"", "{ %k}", "\n", "\n\n", 0, .cells = {"1", "0", ",  "}},
    {"  %h\n", "%n %k", "\n", "\n\n", 0, .cells = {"Q", ".", " "}},
    {"  %h\n", "%n %k", "\n", "\n", 0, .cells = {"1", "0", " "}},
    {"  %H\n", "%R |%k| %R", "\n", "\n  %H\n\n", 0, .cells = {"Q", " ", "|"}},
    {"", "%R %k", "\n", "\n  %h\n\n", 0, .cells = {"*", ".", ""}},
    {"", "Row %n: %k", "\n", "\n\n", 0, .cells = {"Q", ".", " "}},
    {"", "%k", " ", " \n", 0, .cells = {"1", "0", " "}},
    {"", "%k", "", "\n", 0, .cells = {"Q", ".", ""}},
    {"[", "[%k]", "\n ", "]\n", 0, .cells = {"1.", "0.", " "}},
    {"[", "[%k]", ", ", "]\n", 0, .cells = {"True", "False", ", "}},
    {"[", "[%k]", ", ", "]\n", 0, .cells = {"'Q'", "' '", ", "}},
    {"[", "%k", ", ", "]", 0, .cells = {"Q", ".", ""}, .file = {"[", ", ", "]\n"}},
    {" [", "\"%k\"", ",  // row\n  ", "]", 0, .cells = {"Q", ".", ""}, .file = {"[\n", ",\n\n", "\n]\n"}},
};
/* clang-format on */

typedef enum {
    NONE,
    CHANGE,
    DELETE,
    DROP_ROW,
    DOUBLE,
    DOUBLE_ROW,
    PUT_NAN,
    PUT_NONE,
    PUT_MARK,
    MOVE,
    CUT,
    DAMAGES,
    RELOCATE = DAMAGES /* a queen, to any square */
} Damage;

typedef struct {
    const Shape *shape;
    uint32_t n;
    uint32_t solution; /* from 0, as are the row and the column */
    uint32_t row;
    uint32_t column;
    Damage damage;
    uint32_t damaged[3]; /* the solution, the row, and the column or which of two fields */
    uint32_t target[2];  /* the row and the column that she goes to */
    Text text;
    size_t first;   /* of the damaged solution: the start of the line of its first field, */
    size_t last;    /* and the last character of its fields that says anything */
    bool is_spared; /* the damage changed no value */
} Writer;

static void put(Writer *writer, const char *text) {
    assert_true(write_memory(&writer->text, text, strlen(text)));
}

static void put_number(Writer *writer, uint32_t number) {
    char text[16];
    assert_true(snprintf(text, sizeof text, "%u", (unsigned)number) > 0);
    put(writer, text);
}

static void expand(Writer *writer, const char *pattern);

static bool is_hit(const Writer *writer) {
    return writer->solution == writer->damaged[0] && writer->row == writer->damaged[1];
}

static uint32_t next_line_of(const Writer *writer, uint32_t line) {
    return line + 1 < writer->n ? line + 1 : 0;
}

/* `other` is what a change makes of the field. */
static void put_field(Writer *writer, bool hit, const char *field, const char *other,
                      const char *gap) {
    const Damage damage =
        hit && is_hit(writer) && writer->damage != RELOCATE ? writer->damage : NONE;
    const char *const texts[DAMAGES] = {
        [CHANGE] = other, [DELETE] = "", [PUT_NAN] = "NaN", [PUT_NONE] = "None", [PUT_MARK] = "?"};
    if (writer->solution == writer->damaged[0] && writer->last == 0) {
        writer->first = writer->text.size;
        while (writer->first > 0 && writer->text.bytes[writer->first - 1] != '\n' &&
               writer->shape->file[1] == NULL && strchr(writer->shape->end, '\n') != NULL) {
            --writer->first;
        }
    }
    if (damage == DOUBLE) {
        expand(writer, field);
        put(writer, gap);
    }
    expand(writer, texts[damage] != NULL ? texts[damage] : field);
    const bool is_bracketed = *field != '\0' && strchr("[(<", *field) != NULL;
    if (writer->solution == writer->damaged[0]) {
        writer->last = writer->text.size - (is_bracketed ? 2 : 0);
    }
    /* Without its first digit, 0.000e+00 is still 0. */
    writer->is_spared |=
        damage == DELETE && strcmp(field, "0") == 0 && strstr(writer->shape->row, "%c.0") != NULL;
}

static void put_cells(Writer *writer) {
    const char *const *const cells = writer->shape->cells;
    const uint32_t queen = writer->damage == MOVE && is_hit(writer)
                               ? next_line_of(writer, writer->column)
                               : writer->column;
    for (uint32_t column = 0; column < writer->n; ++column) {
        const char *const empty =
            cells[3] != NULL && (writer->row + column) % 2 == 1 ? cells[3] : cells[1];
        const bool hit = column == writer->damaged[2];
        const bool dropped = is_hit(writer) && writer->damage == DELETE &&
                             column == (writer->damaged[2] > 0 ? writer->damaged[2] : 1);
        put(writer, column > 0 && !dropped ? cells[2] : "");
        const bool has_moved = writer->damage == RELOCATE && writer->solution == writer->damaged[0];
        const bool is_target =
            has_moved && writer->row == writer->target[0] && column == writer->target[1];
        const bool has_queen = is_target || (column == queen && !(has_moved && is_hit(writer)));
        put_field(writer, hit, has_queen ? cells[0] : empty, has_queen ? empty : cells[0],
                  cells[2]);
    }
}

static void put_value(Writer *writer, char kind) {
    const bool has_moved = writer->damage == RELOCATE && is_hit(writer);
    const uint32_t value = has_moved     ? writer->target[kind != 'r']
                           : kind == 'r' ? writer->row
                                         : writer->column;
    char texts[2][16];
    for (uint32_t i = 0; i < 2; ++i) {
        const unsigned number = i == 0 ? value : next_line_of(writer, value);
        assert_true(snprintf(texts[i], sizeof texts[i], kind == 'f' ? "%c" : "%u",
                             number + (kind == 'f' ? 'a' : writer->shape->base)) > 0);
    }
    const bool pair = strstr(writer->shape->row, "%r") != NULL;
    put_field(writer, !pair || writer->damaged[2] % 2 == (kind == 'r'), texts[0], texts[1],
              *writer->shape->between != '\0' && kind != 'f' ? " " : "");
}

static void expand(Writer *writer, const char *pattern) {
    for (; pattern != NULL && *pattern != '\0'; ++pattern) {
        const char kind = (char)(*pattern == '%' ? *++pattern : 0);
        if (kind == 0) {
            put(writer, (const char[]){*pattern, 0});
        } else if (kind == 'k') {
            put_cells(writer);
        } else if (strchr("rcf", kind) != NULL) {
            put_value(writer, kind);
        } else if (strchr("inR", kind) != NULL) {
            put_number(writer, kind == 'i' ? writer->solution + 1
                               : kind == 'n'
                                   ? writer->row + 1
                                   : writer->n - (writer->damage == RELOCATE && is_hit(writer) &&
                                                          writer->shape->cells[0] == NULL
                                                      ? writer->target[0]
                                                      : writer->row));
        }
        for (uint32_t column = 0; (kind == 'h' || kind == 'H') && column < writer->n; ++column) {
            put(writer, (const char[]){' ', (char)(kind == 'H' ? 'a' + column : 0), 0});
            if (kind == 'h') {
                put_number(writer, column);
            }
        }
    }
}

static void write_solution(Writer *writer, const uint32_t *columns) {
    const Shape *const shape = writer->shape;
    const char *between = "";
    expand(writer, shape->start);
    for (writer->row = 0; writer->row < writer->n; ++writer->row) {
        const Damage damage = is_hit(writer) ? writer->damage : NONE;
        writer->column = columns[writer->row];
        for (int copies = damage == DROP_ROW     ? 0
                          : damage == DOUBLE_ROW ? 2
                                                 : 1;
             copies > 0; --copies) {
            expand(writer, between);
            expand(writer, shape->row);
            between = shape->between;
        }
    }
    expand(writer, shape->end);
}

static void write_file(Writer *writer, const uint32_t *solutions, uint32_t count) {
    const Shape *const shape = writer->shape;
    put(writer, "");
    expand(writer, shape->file[0]);
    for (; writer->solution < count; ++writer->solution) {
        expand(writer, writer->solution > 0 ? shape->file[1] : "");
        write_solution(writer, solutions + (size_t)writer->solution * writer->n);
    }
    expand(writer, shape->file[2]);
}

static nq_verdict check(const Writer *writer, size_t size, bool with_size) {
    nq_board *const board = with_size ? new_board(writer->n) : NULL;
    Reading reading = {writer->text.bytes, size, 0};
    nq_verdict verdict = {0};
    const nq_status status = nq_check(board, source_of(&reading), NULL, &verdict);
    assert_true(status == NQ_OK || status == NQ_BAD_INPUT);
    nq_board_free(board);
    return verdict;
}

static Text some_solutions(uint32_t n, uint64_t seed, uint32_t count) {
    nq_board *const board = new_board(n);
    const Text solutions = random_solutions(board, seed, count);
    nq_board_free(board);
    return solutions;
}

/* Whether a cut has left only a number on the last line. Nobody can tell that from a total. */
static bool ends_in_a_number(const char *text, size_t size) {
    while (size > 0 && strchr(" \t", text[size - 1]) != NULL) {
        --size;
    }
    const size_t end = size;
    while (size > 0 && strchr("0123456789", text[size - 1]) != NULL) {
        --size;
    }
    while (size > 0 && text[size - 1] == ' ') {
        --size;
    }
    return size > 0 && size < end && text[size - 1] == '\n';
}

/* Returns whether the file got the verdict that it should. */
static bool try_file(const Shape *shape, uint32_t n, const uint32_t *solutions, Damage damage,
                     Random *random) {
    const bool with_size = random_below(random, 2) == 0;
    /* A first solution that is cut may be a smaller one, or make its ordinal a column. */
    const uint32_t victim = damage == CUT && (!with_size || strstr(shape->start, "%i") != NULL)
                                ? 1
                                : random_below(random, damage == CUT ? 2 : 3);
    Writer writer = {shape, n, .damage = damage,
                     .damaged = {victim, random_below(random, n), random_below(random, n)}};
    write_file(&writer, solutions, 3);
    size_t size = writer.text.size;
    if (damage == CUT) {
        /* A row's last cells may be blank, and a number whole before its last character. */
        const size_t first =
            writer.first + strspn(writer.text.bytes + writer.first, " \033[1;3m") + 1;
        size = first + random_below(random, (uint32_t)(writer.last - first - 1));
        while ((uint8_t)writer.text.bytes[size] >> 6 == 2) {
            ++size; /* to the end of a character */
        }
    }
    const nq_verdict verdict = check(&writer, size, with_size);
    const bool may_pass =
        writer.is_spared ||
        (damage == CUT && (size >= writer.last || ends_in_a_number(writer.text.bytes, size)));
    const bool right = damage == NONE ? verdict.valid == 3 && verdict.invalid == 0
                                      : verdict.valid == 0 || verdict.invalid > 0 || may_pass;
    if (!right) {
        print_error("damage %d, N %s: %d valid, %d invalid for\n%.*s<\n", damage,
                    with_size ? "given" : "not given", (int)verdict.valid, (int)verdict.invalid,
                    (int)size, writer.text.bytes);
    }
    free(writer.text.bytes);
    return right;
}

static uint32_t failures_of(const Shape *shape, uint32_t n, Text solutions, Random *random) {
    uint32_t failures = 0;
    for (Damage damage = NONE; damage < DAMAGES + 2; ++damage) {
        failures +=
            (damage != MOVE || shape->cells[0] != NULL) &&
            !try_file(shape, n, (const void *)solutions.bytes, damage < CUT ? damage : CUT, random);
    }
    return failures;
}

/* NQUEENS_SEED in the environment gives other files. */
static void only_correct_files_pass(void **state) {
    (void)state;
    const uint32_t sizes[] = {4, 5, 6, 8, 9, 10, 13, 16};
    const char *const seed = getenv("NQUEENS_SEED");
    Random random = {seed != NULL ? mix(strtoull(seed, NULL, 10)) : 0};
    uint32_t failures = 0;
    for (uint32_t round = 0; failures < 10 && round < (long_run() ? 800U : 8U); ++round) {
        const uint32_t n = sizes[round % COUNT_OF(sizes)];
        const Text solutions = some_solutions(n, random_next(&random), 3);
        for (const Shape *shape = SHAPES; shape < SHAPES + COUNT_OF(SHAPES); ++shape) {
            failures += shape->largest == 0 || n <= shape->largest
                            ? failures_of(shape, n, solutions, &random)
                            : 0;
        }
        free(solutions.bytes);
    }
    assert_int_equal(failures, 0);
}

/* Each solution in the first form, and then in the second unless that is NULL. With `victim` 0 or
 * 1, a queen of that form moves to another square. Returns whether the file passes. */
static bool passes_in_forms(const Shape *const forms[2], uint32_t n, const uint32_t *solutions,
                            uint32_t victim, Random *random) {
    const uint32_t count = 1 + random_below(random, 2);
    const bool with_size = random_below(random, 2) == 0;
    Writer writer = {forms[0], n,
                     .damaged = {random_below(random, count), random_below(random, n)}};
    const Shape *const damaged = forms[victim % 2];
    const bool has_rows =
        victim < 2 && (damaged->cells[0] != NULL || strstr(damaged->row, "%r") != NULL ||
                       strstr(damaged->row, "%R") != NULL);
    const uint32_t column = solutions[writer.damaged[0] * n + writer.damaged[1]];
    writer.target[0] = has_rows ? random_below(random, n) : writer.damaged[1];
    writer.target[1] = writer.target[0] != writer.damaged[1]
                           ? random_below(random, n)
                           : (column + 1 + random_below(random, n - 1)) % n;
    put(&writer, "");
    for (uint32_t i = 0; i < 2 * count; ++i) {
        writer.shape = forms[i % 2];
        writer.solution = i / 2;
        writer.damage = i % 2 == victim ? RELOCATE : NONE;
        if (writer.shape != NULL) {
            write_solution(&writer, solutions + (size_t)writer.solution * n);
        }
    }
    const nq_verdict verdict = check(&writer, writer.text.size, with_size);
    const bool passes = verdict.valid > 0 && verdict.invalid == 0;
    if (passes && victim < 2) {
        print_error("N %s, and this passed:\n%s<\n", with_size ? "given" : "not given",
                    writer.text.bytes);
    }
    free(writer.text.bytes);
    return passes && (victim < 2 || verdict.valid == count);
}

/* A digit string never joins another form. */
static bool stands_alone(const Shape *shape, uint32_t n) {
    const bool is_digits = shape->between[0] == '\0' && strcmp(shape->row, "%c") == 0;
    return !is_digits && shape->file[0] == NULL && strchr(shape->end, '\n') != NULL &&
           (shape->largest == 0 || n <= shape->largest);
}

static void no_moved_queen_passes_in_any_pair_of_forms(void **state) {
    (void)state;
    skip_if_brief();
    const char *const seed = getenv("NQUEENS_SEED");
    Random random = {seed != NULL ? mix(strtoull(seed, NULL, 10)) : 1};
    uint32_t failures = 0;
    uint32_t pairs = 0;
    uint32_t counted_once = 0;
    for (size_t i = 0; i < COUNT_OF(SHAPES) * (long_run() ? 20 : 1); ++i) {
        const uint32_t n = 4 + random_below(&random, 6);
        const Text solutions = some_solutions(n, random_next(&random), 2);
        const uint32_t *const columns = (const void *)solutions.bytes;
        for (size_t j = 0; j < COUNT_OF(SHAPES); ++j) {
            const Shape *const first = &SHAPES[i % COUNT_OF(SHAPES)];
            const Shape *const forms[] = {first, &SHAPES[j] != first ? &SHAPES[j] : NULL};
            if (stands_alone(first, n) && stands_alone(&SHAPES[j], n)) {
                failures += passes_in_forms(forms, n, columns, 0, &random);
                failures += forms[1] != NULL && passes_in_forms(forms, n, columns, 1, &random);
                counted_once += passes_in_forms(forms, n, columns, 2, &random);
                ++pairs;
            }
        }
        free(solutions.bytes);
    }
    /* The rest are two shapes that one form reads, so that a solution is there twice. */
    assert_true(counted_once > pairs - pairs / 25);
    assert_int_equal(failures, 0);
}

/* Lines of several megabytes come to the parser in parts. */
static void no_form_has_a_size_limit(void **state) {
    (void)state;
    static const Shape LARGE[] = {
        {"[", "(%r, %c)", ", ", "]\n", 0, .largest = 30000},
        {"", "%r %c", "\n", "\n", 1, .largest = 30000},
        {"", "%r: %c", "\n", "\n", 0, .largest = 30000},
        {"", "Row %r-Col %c", "\n", "\n", 1, .largest = 12000},
        {"{", "%r: %c", ", ", "}\n", 0, .largest = 90000},
        {"S = [", "%r/%c", ",", "]\n", 1, .largest = 120000},
        {"", "%r,%c", " ", "\n", 1, .largest = 120000},
        {"", "\"%c\"", ",", "\n", 1, .largest = 140000},
        {"[\n", "%c", ",\n", "\n]\n", 1, .largest = 160000},
        {"", "%k", " ", "\n", 0, .cells = {"1", "0", " "}, .largest = 750},
        {"[", "\"%k\"", ", ", "]\n", 0, .cells = {"Q", ".", ""}, .largest = 300},
        {"[", "%k", ", ", "]\n", 0, .cells = {"Q", ".", ""}, .largest = 1100},
    };
    for (size_t i = 0; i < COUNT_OF(LARGE); ++i) {
        const Text solution = some_solutions(LARGE[i].largest, i, 1);
        Writer writer = {&LARGE[i], LARGE[i].largest, .damaged = {1}};
        write_file(&writer, (const void *)solution.bytes, 1);
        const nq_verdict verdict = check(&writer, writer.text.size, i % 2 == 0);
        if (verdict.valid != 1 || verdict.invalid != 0) {
            fail_msg("%d valid, %d invalid for %.60s", (int)verdict.valid, (int)verdict.invalid,
                     writer.text.bytes);
        }
        free(writer.text.bytes);
        free(solution.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_correct_files_pass),
                                       cmocka_unit_test(no_moved_queen_passes_in_any_pair_of_forms),
                                       cmocka_unit_test(no_form_has_a_size_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
