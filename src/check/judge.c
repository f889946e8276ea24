/* Gives each attempt the first cause that holds: its text, its size, a queen off the board, a
 * shared column, a shared diagonal, and then what the board or the options ask for. */
#include "check/check.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Check *check;
    Collector collector;
    uint8_t *bases; /* for each size: 0 until a valid solution tells, and then the base plus 1 */
    Sizes seen;     /* of the attempts with a queen in each row and column */
    Buffer scratch;
} Checker;

/* On one line, as printable ASCII, with a slash for each line end. */
static void put_excerpt(const Excerpt *excerpt, char *text) {
    const char *const start = text;
    for (uint32_t i = 0; i < excerpt->length; ++i) {
        const char c = excerpt->text[i];
        const bool is_blank = c == ' ' || c == '\t' || c == '\n';
        if (text == start ? is_blank || strchr(")]},", c) != NULL
                          : is_blank && c != '\n' && text[-1] == ' ') {
            continue;
        }
        *text++ = (char)(c == '\n' ? '/' : is_blank ? ' ' : c > ' ' && c <= '~' ? c : '?');
    }
    memcpy(text, excerpt->goes_on ? "..." : "\0\0\0", 4);
}

/* Each test returns NQ_OK, or says what is wrong through this. A message with NQ_NO_SOLUTION is how
 * the caller hears of an invalid solution. */
PRINTF_LIKE(4)
static nq_status reject(const Check *check, const Attempt *attempt, const char *cause,
                        const char *format, ...) {
    char reason[120];
    char place[48] = "";
    char quote[EXCERPT_BYTES + 4];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (attempt->in_line != 0) {
        (void)snprintf(place, sizeof place, "number %" PRIu32 " of its line, ", attempt->in_line);
    }
    put_excerpt(&attempt->excerpt, quote);
    return nqi_say(check->options, NQ_NO_SOLUTION,
                   (Subject){check->source.name, attempt->line, NQ_NO_FINDING, cause},
                   *quote != '\0' ? "%s: %s\"%s\"" : "%s%.0s%s", reason, place, quote);
}

/* The file's own notation, or for a picture, that of the options. */
static nq_notation notation_of(const Check *check, const Attempt *attempt) {
    if (attempt->notation == NQ_CHESS && attempt->n <= NQ_MAX_CHESS_SIZE) {
        return NQ_CHESS;
    }
    const bool from_1 = attempt->has_rows   ? attempt->notation == NQ_FROM_1
                        : attempt->numbered ? attempt->base == 1
                                            : check->options->one_based;
    return from_1 ? NQ_FROM_1 : NQ_FROM_0;
}

typedef struct {
    char text[32];
} RowName;

static RowName row_name(const Check *check, const Attempt *attempt, uint32_t row) {
    const nq_notation notation = notation_of(check, attempt);
    RowName name;
    (void)snprintf(name.text, sizeof name.text, "%s %.10s", nqi_line_kind(ROW, notation),
                   nqi_line_name(attempt->n, ROW, row, notation).text);
    return name;
}

static const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

static nq_status test_text(const Check *check, const Attempt *attempt) {
    switch (attempt->fault) {
    case UNREADABLE:
        return reject(check, attempt, "unreadable", "it is unreadable as a solution");
    case CUT_SHORT:
        return reject(check, attempt, "cut short", "the solution is cut short");
    case RAGGED:
        return reject(check, attempt, "size", "%s is not as long as the others",
                      row_name(check, attempt, attempt->fault_row).text);
    case NOT_SQUARE:
        return reject(check, attempt, "size",
                      "the board has %" PRIu32 " row%s of %" PRIu32 " squares", attempt->n,
                      plural(attempt->n), attempt->fault_row);
    default:
        return NQ_OK;
    }
}

static nq_status test_size(const Check *check, const Attempt *attempt) {
    const uint32_t n = attempt->n;
    const Sizes sizes = check->sizes;
    const char *const things =
        attempt->fault == NO_QUEEN || attempt->fault == EMPTY_CELL ||
                (attempt->fault == TWO_QUEENS && (attempt->is_board || !attempt->has_rows))
            ? "row"
            : "queen";
    if (sizes.most == 0 && !attempt->sound && attempt->usual_n != 0 && n != attempt->usual_n) {
        return reject(check, attempt, "size", "it has %" PRIu32 " %s%s, but others have %" PRIu32,
                      n, things, plural(n), attempt->usual_n);
    }
    if (sizes.most == 0 || (n >= sizes.least && n <= sizes.most)) {
        return NQ_OK;
    }
    /* With this precision, 0 prints nothing. */
    return reject(check, attempt, "size",
                  "it has %" PRIu32 " %s%s, but N is %" PRIu32 "%s%.0" PRIu32, n, things, plural(n),
                  sizes.least, sizes.least < sizes.most ? " to " : "",
                  sizes.least < sizes.most ? sizes.most : 0);
}

static nq_status test_rows(const Check *check, const Attempt *attempt) {
    if (attempt->fault == NO_FAULT) {
        return NQ_OK;
    }
    const RowName row = row_name(check, attempt, attempt->fault_row);
    switch (attempt->fault) {
    case EMPTY_CELL:
        return reject(check, attempt, "no number", "a cell of %s has no value", row.text);
    case NO_QUEEN:
        return reject(check, attempt, "row", "%s has no queen", row.text);
    case TWO_QUEENS:
        return reject(check, attempt, "row", "%s has more than one queen", row.text);
    case ROW_OFF_BOARD:
        return reject(check, attempt, "off the board",
                      "a queen's row is not one of the board's %" PRIu32, attempt->n);
    case DISAGREES:
        return reject(check, attempt, "another board", "its two forms disagree");
    default:
        return reject(check, attempt, "size",
                      "a queen alone is a board only as the one solution of its file");
    }
}

/* Makes the columns count from 0. */
static nq_status test_range(const Check *check, Attempt *attempt) {
    const uint32_t base = attempt->base;
    uint32_t *const columns = attempt->columns;
    const uint32_t n = attempt->n;
    for (uint32_t row = 0; !attempt->sound && row < n; ++row) {
        if (columns[row] == NOT_WHOLE || columns[row] == NO_NUMBER) {
            return reject(check, attempt, "no number", "the column in %s is %s",
                          row_name(check, attempt, row).text,
                          columns[row] == NOT_WHOLE ? "not a whole number" : "missing");
        }
        if (columns[row] - base >= n) {
            const nq_notation notation = notation_of(check, attempt) == NQ_CHESS ? NQ_CHESS
                                         : base == 1                             ? NQ_FROM_1
                                                                                 : NQ_FROM_0;
            return reject(check, attempt, "off the board",
                          "the queen in %s is off the board, whose %ss go from %s to %s",
                          row_name(check, attempt, row).text, nqi_line_kind(COLUMN, notation),
                          nqi_line_name(n, COLUMN, 0, notation).text,
                          nqi_line_name(n, COLUMN, n - 1, notation).text);
        }
    }
    for (uint32_t row = 0; base == 1 && row < n; ++row) {
        --columns[row];
    }
    return NQ_OK;
}

/* Counts the pairs that attack each other, and finds the first in the first direction that has any.
 */
static nq_status reject_clash(Checker *checker, const Attempt *attempt) {
    const uint32_t n = attempt->n;
    const uint32_t *const columns = attempt->columns;
    if (!buffer_reserve(&checker->scratch, 2 * (size_t)n, sizeof(uint32_t))) {
        return NQ_NO_MEMORY;
    }
    uint32_t *const queens = checker->scratch.data; /* on each line */
    uint64_t pairs = 0;
    Square later = {n, 0};
    Direction shared = FALLING;
    for (Direction direction = COLUMN; direction <= FALLING; ++direction) {
        memset(queens, 0, 2 * sizeof *queens * n);
        for (uint32_t row = 0; row < n; ++row) {
            const uint32_t others =
                queens[line_through(n, (Square){row, columns[row]}, direction)]++;
            if (others > 0 && row < later.row && (later.row == n || shared != COLUMN)) {
                later = (Square){row, columns[row]};
                shared = direction;
            }
            pairs += others;
        }
    }
    Square first = {0, columns[0]};
    while (line_through(n, first, shared) != line_through(n, later, shared)) {
        first = (Square){first.row + 1, columns[first.row + 1]};
    }
    const nq_notation notation = notation_of(checker->check, attempt);
    const bool named = notation == NQ_CHESS;
    const char *const line = nqi_line_kind(shared, NQ_FROM_0);
    return reject(
        checker->check, attempt, line,
        "queens %s %s and %s share a %s; %" PRIu64 " pair%s attack%s", named ? "on" : "in rows",
        (named ? nqi_square_name(n, first, notation) : nqi_line_name(n, ROW, first.row, notation))
            .text,
        (named ? nqi_square_name(n, later, notation) : nqi_line_name(n, ROW, later.row, notation))
            .text,
        line, pairs, plural(pairs), pairs == 1 ? "s" : "");
}

static nq_status test_board(const Check *check, const Attempt *attempt) {
    const nq_board *const board = check->board;
    for (size_t i = 0; i < board->queens.count; ++i) {
        const Square queen = board->queens.at[i];
        if (attempt->columns[queen.row] != queen.column) {
            return reject(
                check, attempt, "given queen", "it lacks the queen on %s",
                nqi_square_name(board->n, queen, nqi_notation_of(board, check->options)).text);
        }
    }
    for (uint32_t row = 0; board->has_blocks && row < board->n; ++row) {
        if (nqi_board_blocks(board, row, attempt->columns[row])) {
            return reject(check, attempt, "blocked square",
                          "the queen on %s stands on a blocked square",
                          nqi_square_name(board->n, (Square){row, attempt->columns[row]},
                                          notation_of(check, attempt))
                              .text);
        }
    }
    return NQ_OK;
}

static nq_status test_queens(Checker *checker, const Attempt *attempt) {
    /* A collector sorts out the classes itself, and takes any member. */
    const bool unique =
        checker->check->options->pick == NQ_UNIQUE && checker->collector.collect == NULL;
    if (!buffer_reserve(&checker->scratch, unique ? attempt->n : taken_words(attempt->n),
                        sizeof(uint64_t))) {
        return NQ_NO_MEMORY;
    }
    uint32_t *const scratch = checker->scratch.data;
    if (nqi_has_clash(attempt->columns, attempt->n, checker->scratch.data)) {
        return reject_clash(checker, attempt);
    }
    if (unique && !nqi_least_image(attempt->columns, attempt->n, scratch, scratch + attempt->n)) {
        return reject(checker->check, attempt, "not the least",
                      "it is not the least of its rotations and reflections");
    }
    return checker->check->board != NULL ? test_board(checker->check, attempt) : NQ_OK;
}

static uint8_t *base_of(const Checker *checker, uint32_t n) {
    const Sizes sizes = checker->check->sizes;
    return checker->bases + (sizes.least < sizes.most ? n - sizes.least : 0);
}

/* Columns that could count from either 0 or 1 count as the file's do. */
static nq_status test_base(const Checker *checker, Attempt *attempt) {
    const bool one_based = checker->check->options->one_based;
    const uint32_t known = one_based ? 2 : *base_of(checker, attempt->n);
    if (!attempt->numbered || known == 0 || attempt->base == known - 1) {
        return NQ_OK;
    }
    if (!attempt->sound) {
        attempt->base = known - 1;
        return NQ_OK;
    }
    return reject(checker->check, attempt, "base",
                  "it counts from %" PRIu32 ", but %s from %" PRIu32, attempt->base,
                  one_based ? "it must count" : "the first solution counts", known - 1);
}

static nq_status test(Checker *checker, Attempt *attempt) {
    const Check *const check = checker->check;
    nq_status status = NQ_OK;
    if ((status = test_text(check, attempt)) != NQ_OK ||
        (status = test_size(check, attempt)) != NQ_OK ||
        (status = test_rows(check, attempt)) != NQ_OK ||
        (status = test_base(checker, attempt)) != NQ_OK ||
        (status = test_range(check, attempt)) != NQ_OK) {
        return status;
    }
    return test_queens(checker, attempt);
}

/* An attempt of no allowed size counts for the one before it. */
static void add_to_runs(Check *check, const Attempt *attempt) {
    const bool fits = attempt->n >= check->sizes.least && attempt->n <= check->sizes.most;
    if (check->run_count == 0 || (fits && check->runs[check->run_count - 1].n != attempt->n &&
                                  check->run_count < MOST_TOTALS)) {
        check->runs[check->run_count++] =
            (SizeRun){fits ? attempt->n : check->sizes.least, attempt->line, 0};
    }
    ++check->runs[check->run_count - 1].attempts;
}

/* The reader calls this with each attempt. */
static nq_status judge(void *context, Attempt *attempt) {
    Checker *const checker = context;
    Check *const check = checker->check;
    const uint32_t n = attempt->n;
    const nq_status status = test(checker, attempt);
    if (RARELY(check->sizes.least < check->sizes.most)) {
        add_to_runs(check, attempt);
    }
    if (attempt->sound) {
        checker->seen.least = n < checker->seen.least ? n : checker->seen.least;
        checker->seen.most = n > checker->seen.most ? n : checker->seen.most;
    }
    if (status != NQ_OK) {
        ++check->verdict.invalid;
        return status == NQ_NO_SOLUTION ? NQ_OK : status;
    }
    ++check->verdict.valid;
    check->sizes = check->sizes.most == 0 ? (Sizes){n, n} : check->sizes;
    if (attempt->numbered) {
        *base_of(checker, n) = (uint8_t)(attempt->base + 1);
    }
    if (checker->collector.collect != NULL) {
        checker->collector.collect(checker->collector.context, attempt);
    }
    return NQ_OK;
}

nq_status nqi_judge_each(Check *check, Collector collector) {
    Checker checker = {check, collector,
                       calloc((size_t)check->sizes.most - check->sizes.least + 1, 1),
                       .seen = {UINT32_MAX, 0}};
    if (checker.bases == NULL) {
        return NQ_NO_MEMORY;
    }
    const nq_status status = nqi_read_solutions(
        check->source, check->options, (Judge){judge, &checker, &check->sizes}, &check->totals);
    const Sizes seen = checker.seen;
    if (status == NQ_OK && seen.least < seen.most &&
        (seen.least < check->sizes.least || seen.most > check->sizes.most) &&
        check->verdict.valid > 0 && (check->board == NULL || board_is_empty(check->board))) {
        nqi_say(check->options, NQ_OK, in_file(check->source.name, 0),
                "it has several sizes; if it should, give the range %" PRIu32 "-%" PRIu32 " for N",
                seen.least, seen.most);
    }
    free(checker.bases);
    free(checker.scratch.data);
    return status;
}
