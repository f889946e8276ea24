/* Parameter files of CSPLib problems 79 and 80: `letting n = 8`, `init = [[4, 1], [3, 3]]`. */
#include "read/puzzles/puzzle.h"

#include <inttypes.h>

/* Each with a space after it. */
static const char *const NAMES[SETTINGS] = {"n ",        "numdiags ", "numdiff ",
                                            "numsum ",   "diags ",    "diffdiags ",
                                            "sumdiags ", "blocks ",   "init "};

static bool holds_pairs(Setting setting) { return setting == DIAGS || setting >= BLOCKS; }

/* number := "-"? digits (".0"*)? */
static nq_status take_number(PuzzleParts *parts, Setting setting, const char **at) {
    Value value;
    nqi_next_value(*at + (**at == '-'), false, &value);
    const bool goes_on = is_letter(*value.end) || is_one_of(*value.end, "-?");
    if (value.kind != WHOLE || value.text != *at + (**at == '-') || goes_on) {
        return SAY_BAD(parts, nqi_input_line(parts->input, *at),
                       "%sholds something other than whole numbers: \"%s\"", NAMES[setting],
                       nqi_quote(*at).text);
    }
    /* Only differences can be negative. They are kept modulo 2^32. */
    const uint32_t number = **at != '-'        ? value.number
                            : setting == DIFFS ? 0 - value.number
                                               : TOO_LARGE;
    *at = value.end;
    return APPEND(parts->values[setting], number) ? NQ_OK : NQ_NO_MEMORY;
}

/* list := "[" (member ","?)* ("; int(1..2)")? "]", where a member is a list if `depth` is 2 */
static nq_status take_list(PuzzleParts *parts, Setting setting, uint32_t depth, const char **at) {
    const uint32_t before = parts->values[setting].count;
    const bool is_pair = depth == 1 && holds_pairs(setting);
    nq_status status = NQ_OK;
    for (*at = skip_spaces(*at + 1); status == NQ_OK && !is_closer(**at); *at = skip_spaces(*at)) {
        if (**at == '\0') {
            return SAY_BAD(parts, parts->lines[setting], "this list is cut short");
        }
        if (is_letter(**at) && nqi_is_word(*at, skip_letters(*at), "int ") &&
            (*at)[strcspn(*at, ")]")] == ')') {
            *at += strcspn(*at, ")") + 1;
        } else if (is_opener(**at) != (depth == 2)) {
            return SAY_BAD(parts, nqi_input_line(parts->input, *at),
                           holds_pairs(setting) ? "expected a pair such as [1, 2]"
                                                : "expected a list such as [1, 2, 3]");
        } else {
            status =
                depth == 2 ? take_list(parts, setting, 1, at) : take_number(parts, setting, at);
            *at = skip_spaces(*at);
            *at += is_separator(**at);
        }
    }
    if (status == NQ_OK && is_pair && parts->values[setting].count != before + 2) {
        return SAY_BAD(parts, nqi_input_line(parts->input, *at), "expected a pair such as [1, 2]");
    }
    *at += status == NQ_OK;
    return status;
}

static const char *end_of_name(const char *at) {
    while (is_alphanumeric(*at) || *at == '_') {
        ++at;
    }
    return at;
}

/* setting := "letting"? name ("=" | "be" | ":") (number | list) */
nq_status nqi_take_setting(PuzzleParts *parts, const char **at) {
    const char *name = skip_blanks(*at);
    const bool is_declared = nqi_is_word(name, skip_letters(name), "letting ");
    name = is_declared ? skip_blanks(skip_letters(name)) : name;
    const char *const end = end_of_name(name);
    const char *const sign = skip_blanks(end);
    const bool is_be = is_declared && nqi_is_word(sign, skip_letters(sign), "be ");
    Setting setting = SIZE;
    while (setting < SETTINGS && !nqi_is_word(name, end, NAMES[setting])) {
        ++setting;
    }
    const bool is_list = setting >= DIAGS;
    const bool is_assigned =
        is_be || (*sign == '=' && sign[1] != '=') || (*sign == ':' && !is_list);
    const bool is_title = setting == SIZE || setting == SETTINGS || skip_letters(sign) > sign + 1;
    const bool is_setting = is_declared || (is_letter(*name) && (is_assigned || !is_title));
    if (!is_setting) {
        return NQ_OK;
    }
    const uint64_t line = nqi_input_line(parts->input, name);
    const char *value = is_assigned ? skip_spaces(sign + 1 + is_be) : sign;
    if (setting == SETTINGS) {
        return SAY_BAD(
            parts, line,
            "\"%s\" sets none of n, blocks, init, diags, diffdiags, sumdiags and their lengths",
            nqi_quote(*at).text);
    }
    if (!is_assigned || is_list != is_opener(*value)) {
        return SAY_BAD(parts, line, "\"%s\" should be %s= and %s", nqi_quote(*at).text,
                       NAMES[setting], is_list ? "a list" : "a whole number");
    }
    const Numbers *const values = &parts->values[setting];
    const bool is_repeated = parts->lines[setting] != 0;
    parts->lines[setting] = line;
    const nq_status status = is_list ? take_list(parts, setting, 1 + holds_pairs(setting), &value)
                                     : take_number(parts, setting, &value);
    if (status == NQ_OK && is_repeated &&
        (is_list || values->at[values->count - 1] != values->at[0])) {
        return SAY_BAD(parts, line, "%shas been set before", NAMES[setting]);
    }
    *at = value + strspn(value, " \t;,.");
    return status;
}

static nq_status apply(PuzzleParts *parts, Setting list, const uint32_t *value) {
    nq_board *const board = parts->board;
    const uint64_t line = parts->lines[list];
    if (list >= BLOCKS) {
        const uint32_t base = list == BLOCKS;
        return value[0] - base < board->n && value[1] - base < board->n
                   ? nq_board_add(board, list == BLOCKS ? NQ_BLOCKED : NQ_QUEEN, value[0] - base,
                                  value[1] - base, NQ_FROM_0)
                   : SAY_BAD(parts, line,
                             "a square of %sis off the board: its rows and columns go from %" PRIu32
                             " to %" PRIu32,
                             NAMES[list], base, board->n - 1 + base);
    }
    const uint32_t index = value[0] + (list == DIFFS ? board->n - 1 : 0);
    if (index > 2 * board->n - 2 || (list == DIAGS && value[1] > 1)) {
        return SAY_BAD(parts, line, "%s",
                       list == DIAGS ? "a diagonal is [v, 0] or [v, 1], with v from 0 to 2n - 2"
                                     : "a diagonal is off the board");
    }
    /* A difference is column - row, which is the mirror image of the falling line's number. */
    return nqi_board_block_diagonal(
        board, list == SUMS || (list == DIAGS && value[1] == 1) ? RISING : FALLING,
        list == DIFFS ? 2 * board->n - 2 - index : index);
}

nq_status nqi_apply_settings(PuzzleParts *parts) {
    nq_status status = NQ_OK;
    for (Setting list = DIAGS; list < SETTINGS && status == NQ_OK; ++list) {
        const uint32_t step = 1 + holds_pairs(list);
        const Setting length = list - DIAGS + NUM_DIAGS;
        uint32_t count = parts->values[list].count / step;
        const uint32_t wanted =
            list < BLOCKS && parts->lines[length] != 0 ? parts->values[length].at[0] : count;
        if (wanted > count || count * step != parts->values[list].count) {
            return SAY_BAD(parts, parts->lines[wanted > count ? length : list],
                           "%slists %" PRIu32 ", which is too few", NAMES[list], count);
        }
        for (size_t i = 0; status == NQ_OK && i < wanted; ++i) {
            status = apply(parts, list, parts->values[list].at + i * step);
        }
    }
    return status;
}
