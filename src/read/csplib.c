/* Parameter files of CSPLib problems 79 and 80: `letting n = 8`, `init = [[4, 1], [3, 3]]`. */
#include "base/scan.h"
#include "read/puzzle.h"

#include <inttypes.h>

typedef enum { SIZE, DIAGONAL_COUNT, BLOCKS, INIT, DIAGONALS, OTHER } Name;

static const char *const NAMES[] = {"n", "numdiags", "blocks", "init", "diags"};

/* Passes over spaces and comments. */
static const char *skip_blanks(const char *at) {
    for (at = skip_spaces(at); is_one_of(*at, "$%#"); at = skip_spaces(at)) {
        at += strcspn(at, "\n");
    }
    return at;
}

static bool scan_mark(const char **at, const char *mark) {
    *at = skip_blanks(*at);
    return scan_literal(at, mark);
}

typedef struct {
    const char *start;
    const char *value;
    Name name;
    bool declared; /* with `letting` */
} Setting;

/* Finds the next `name =` or `letting name be` that starts a line or follows a setting. */
static bool next_setting(const char *at, Setting *setting) {
    for (at = skip_blanks(at); *at != '\0'; at = skip_blanks(at + strcspn(at, "\n"))) {
        const char *word = at + strspn(at, " \t;,");
        setting->start = at;
        setting->declared = scan_literal(&word, "letting");
        word += strspn(word, " \t");
        const size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz_0123456789");
        setting->value = word + length + strspn(word + length, " \t");
        if (length > 0 && *setting->value != '\n' &&
            (scan_literal(&setting->value, "=") ||
             (setting->declared && scan_literal(&setting->value, "be")))) {
            setting->name = SIZE;
            while (setting->name < OTHER && (strlen(NAMES[setting->name]) != length ||
                                             strncmp(word, NAMES[setting->name], length) != 0)) {
                ++setting->name;
            }
            setting->value = skip_blanks(setting->value);
            return true;
        }
    }
    return false;
}

bool nqi_is_csplib(const PuzzleText *puzzle) {
    size_t settings = 0;
    Setting setting = {.value = puzzle->text};
    for (; next_setting(setting.value, &setting); ++settings) {
        if (setting.declared || setting.name == DIAGONAL_COUNT || *setting.value == '[') {
            return true;
        }
        setting.value += strspn(setting.value, "0123456789");
    }
    /* Nothing but "n = 8" is an empty board. Above a grid it is only the grid's size. */
    const char *at = puzzle->text;
    uint64_t n = 0;
    return scan_mark(&at, "n") && scan_literal(&at, "=") && scan_number(&at, &n) &&
           *skip_blanks(at + (*at == ';')) == '\0';
}

static nq_status fail(const PuzzleText *puzzle, const char *at, const char *text) {
    return nqi_say(puzzle->options, NQ_BAD_INPUT, nqi_where_in(puzzle, at), "%s", text);
}

static nq_status add_pair(PuzzleText *puzzle, Name list, uint64_t a, uint64_t b, const char *at) {
    nq_board *const board = puzzle->board;
    if (list == DIAGONALS) {
        if (a > 2 * (uint64_t)board->n - 2 || b > 1) {
            return fail(puzzle, at, "a diagonal is [v, 0] or [v, 1], with v from 0 to 2n - 2");
        }
        return nqi_board_block_diagonal(board, b == 1 ? RISING : FALLING, (uint32_t)a);
    }
    const uint32_t base = list == BLOCKS;
    if (a - base >= board->n || b - base >= board->n) {
        return nqi_say(puzzle->options, NQ_BAD_INPUT, nqi_where_in(puzzle, at),
                       "this square is off the board: in %s, rows and columns go from %" PRIu32
                       " to %" PRIu32,
                       NAMES[list], base, board->n - 1 + base);
    }
    return nq_board_add(board, list == BLOCKS ? NQ_BLOCKED : NQ_QUEEN, (uint32_t)a - base,
                        (uint32_t)b - base, NQ_FROM_0);
}

/* Reads `[[a, b], [a, b], ...]`, and moves the setting's `value` past it. */
static nq_status read_list(PuzzleText *puzzle, Setting *setting, uint64_t *count) {
    const char **const at = &setting->value;
    if (!scan_mark(at, "[")) {
        return fail(puzzle, *at, "expected a list such as [[1, 2], [3, 4]]");
    }
    for (*count = 0; !scan_mark(at, "]"); ++*count) {
        uint64_t a = 0;
        uint64_t b = 0;
        if (!scan_mark(at, "[") || !scan_number(at, &a) || !scan_mark(at, ",") ||
            !scan_number(at, &b) || !scan_mark(at, "]")) {
            return **at == '\0' ? fail(puzzle, setting->start, "this list is cut short")
                                : fail(puzzle, *at, "expected a pair such as [1, 2]");
        }
        const nq_status status = add_pair(puzzle, setting->name, a, b, *at);
        if (status != NQ_OK) {
            return status;
        }
        scan_mark(at, ",");
    }
    return is_one_of(*skip_separators(*at), "[]")
               ? fail(puzzle, *at, "the list goes on after its closing bracket")
               : NQ_OK;
}

/* Reads n and numdiags, wherever they stand. */
static nq_status read_numbers(PuzzleText *puzzle, uint64_t values[2], const char *places[2]) {
    for (Setting setting = {.value = puzzle->text}; next_setting(setting.value, &setting);) {
        if (setting.name == OTHER && (setting.declared || *setting.value == '[')) {
            return fail(puzzle, setting.start,
                        "this is none of n, blocks, init, diags and numdiags");
        }
        uint64_t value = 0;
        if (setting.name > DIAGONAL_COUNT) {
            continue;
        }
        if (!scan_number(&setting.value, &value) || !is_one_of(*setting.value, " \t\n;,$%#")) {
            return fail(puzzle, setting.start, "expected a whole number");
        }
        if (places[setting.name] != NULL && value != values[setting.name]) {
            return fail(puzzle, setting.start, "this number has been set before, to another value");
        }
        values[setting.name] = value;
        places[setting.name] = setting.start;
    }
    return places[SIZE] != NULL ? nqi_start_board(puzzle, values[SIZE], places[SIZE])
                                : fail(puzzle, puzzle->text, "the file does not set n");
}

nq_status nqi_read_csplib(PuzzleText *puzzle) {
    uint64_t values[2] = {0, 0};
    const char *places[2] = {NULL, NULL};
    uint64_t counts[OTHER] = {0};
    bool seen[OTHER] = {false};
    nq_status status = read_numbers(puzzle, values, places);
    const char *at = puzzle->text;
    for (Setting setting; status == NQ_OK;) {
        const bool found = next_setting(at, &setting);
        /* A list outside every setting has lost its name, and must not pass as a title. */
        for (at = skip_blanks(at); *at != '\0' && (!found || at < setting.start);
             at = skip_blanks(at + 1)) {
            if (*at == '[' && (at[1] == '[' ||
                               (is_digit(at[1]) && at[1 + strspn(at + 1, "0123456789")] == ','))) {
                return fail(puzzle, at, "this list is not set as blocks, init or diags");
            }
        }
        if (!found) {
            break;
        }
        if (setting.name > DIAGONAL_COUNT && setting.name < OTHER) {
            status = seen[setting.name]
                         ? fail(puzzle, setting.start, "this list has been set before")
                         : read_list(puzzle, &setting, &counts[setting.name]);
            seen[setting.name] = true;
        }
        at = setting.value + strspn(setting.value, "0123456789");
    }
    if (status == NQ_OK && places[DIAGONAL_COUNT] != NULL &&
        values[DIAGONAL_COUNT] != counts[DIAGONALS]) {
        return nqi_say(puzzle->options, NQ_BAD_INPUT, nqi_where_in(puzzle, places[DIAGONAL_COUNT]),
                       "numdiags is %" PRIu64 ", but diags lists %" PRIu64, values[DIAGONAL_COUNT],
                       counts[DIAGONALS]);
    }
    return status;
}
