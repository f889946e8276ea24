/* Parameter files of CSPLib problems 79 and 80: `letting n = 8`, `init = [[4, 1], [3, 3]]`. */
#include "read/puzzle_parts.h"

#include <inttypes.h>

static const char *const NAMES[SETTINGS] = {"n",         "numdiags", "numdiff", "numsum", "diags",
                                            "diffdiags", "sumdiags", "blocks",  "init"};

static bool holds_pairs(Setting setting) { return setting == DIAGS || setting >= BLOCKS; }

static nq_status add_value(PuzzleParts *parts, Setting setting, const Token *token, uint64_t line) {
    /* Only differences can be negative. They are kept modulo 2^32. */
    const uint32_t value =
        setting == DIFFS && *token->text == '-' ? 0 - token->value : number_of(token);
    if (token->kind != TOKEN_NUMBER) {
        return SAY_BAD(parts, line, "%s holds something other than whole numbers", NAMES[setting]);
    }
    return numbers_add(&parts->parameters.values[setting], &value, 1) ? NQ_OK : NQ_NO_MEMORY;
}

/* list := "[" (number* | ("[" number number "]")*) "]", where "; int(1..2)" may end any brackets */
static nq_status take_list_part(PuzzleParts *parts, const Phrase *phrase) {
    Parameters *const parameters = &parts->parameters;
    const Span span = phrase->span;
    const uint32_t depth = 1 + holds_pairs(parameters->open);
    const bool in_domain = parameters->in_domain;
    nq_status status = NQ_OK;
    uint32_t count = 0;
    for (; !in_domain && status == NQ_OK && count < span.count &&
           !nqi_spells(&span.tokens[count], "int");
         ++count) {
        const bool alone =
            span.tokens[count].gap != 0 ? span.tokens[count].separators <= 1 : count == 0;
        status = alone && phrase->depth == depth && span.tokens[count].boxed == 0
                     ? add_value(parts, parameters->open, &span.tokens[count], phrase->line)
                     : NQ_NO_SOLUTION;
    }
    parameters->in_domain = !in_domain && count + 1 == span.count && phrase->ending == AT_OPEN;
    parameters->in_list = phrase->depth > 1 || phrase->ending != AT_CLOSE;
    if (status == NQ_OK && (phrase->ending == AT_END || is_unclosed(phrase))) {
        return SAY_BAD(parts, parameters->lines[parameters->open], "this list is cut short");
    }
    if (status == NQ_NO_SOLUTION ||
        (status == NQ_OK && depth == 2 && phrase->depth == 2 && phrase->opened && count != 2)) {
        return SAY_BAD(parts, phrase->line,
                       depth == 2 ? "expected a pair such as [1, 2]"
                                  : "expected a list such as [1, 2, 3]");
    }
    return status;
}

/* setting := "letting"? name ("=" | "be") (number | list); *at moves past it */
static nq_status take_setting(PuzzleParts *parts, const Phrase *phrase, uint32_t *at) {
    Parameters *const parameters = &parts->parameters;
    const Span span = phrase->span;
    const bool declared = nqi_spells(&span.tokens[*at], "letting");
    const uint32_t left = span.count - *at - declared;
    const Token *const name = &span.tokens[*at + declared];
    Setting setting = SIZE;
    while (setting < SETTINGS && (left == 0 || !nqi_spells(name, NAMES[setting]))) {
        ++setting;
    }
    const bool assigned =
        left >= 2 && (nqi_spells(name + 1, "=") || nqi_spells(name + 1, declared ? "be" : ":"));
    const bool list = assigned && (left == 2 ? phrase->ending == AT_OPEN : name[2].boxed == '[');
    if (!declared && (setting == SETTINGS ? !list
                                          : !assigned && (setting == SIZE ||
                                                          (left > 1 && is_long_word(name + 1))))) {
        return NQ_NO_SOLUTION;
    }
    if (setting == SETTINGS) {
        return SAY_BAD(
            parts, phrase->line,
            "this is none of n, blocks, init, diags, diffdiags, sumdiags and their lengths");
    }
    if (!assigned || list != (setting >= DIAGS) || (list ? nqi_spells(name + 1, ":") : left == 2)) {
        return SAY_BAD(parts, phrase->line, "expected %s = %s", NAMES[setting],
                       setting >= DIAGS ? "and a list" : "and a whole number");
    }
    const Numbers *const values = &parameters->values[setting];
    if (parameters->lines[setting] != 0 && (list || number_of(name + 2) != *values_of(values))) {
        return SAY_BAD(parts, phrase->line, "%s has been set before", NAMES[setting]);
    }
    parameters->lines[setting] = phrase->line;
    parameters->open = setting;
    parameters->in_list = left == 2;
    *at += (declared ? 1U : 0U) + (left > 2 ? 3U : 2U);
    return left == 2 || name[2].kind == TOKEN_BLANK
               ? NQ_OK
               : add_value(parts, setting, name + 2, phrase->line);
}

nq_status nqi_take_settings(PuzzleParts *parts, const Phrase *phrase) {
    if (parts->parameters.in_list) {
        return take_list_part(parts, phrase);
    }
    nq_status status = phrase->span.count > 0 ? NQ_OK : NQ_NO_SOLUTION;
    uint32_t at = 0;
    while (status == NQ_OK && at < phrase->span.count) {
        status = take_setting(parts, phrase, &at);
    }
    const Token *const rest = phrase->span.tokens + at;
    /* Words may follow N in a title. A last word may be a name that was cut short. */
    bool cut = false;
    for (size_t i = 0; phrase->ending == AT_END && at + 1 == phrase->span.count && i <= SETTINGS;
         ++i) {
        cut |= strncmp(rest->text, i < SETTINGS ? NAMES[i] : "letting", rest->length) == 0;
    }
    if (status == NQ_NO_SOLUTION &&
        (cut || (at > 0 && (rest->kind != TOKEN_WORD || rest->gap == 0)))) {
        return SAY_BAD(parts, phrase->line,
                       cut ? "this setting is cut short" : "this setting goes on after its value");
    }
    return status == NQ_NO_SOLUTION && at > 0 ? NQ_OK : status;
}

static nq_status apply(PuzzleParts *parts, Setting list, const uint32_t *value) {
    nq_board *const board = parts->board;
    const uint64_t line = parts->parameters.lines[list];
    if (list >= BLOCKS) {
        const uint32_t base = list == BLOCKS;
        return value[0] - base < board->n && value[1] - base < board->n
                   ? nq_board_add(board, list == BLOCKS ? NQ_BLOCKED : NQ_QUEEN, value[0] - base,
                                  value[1] - base, NQ_FROM_0)
                   : SAY_BAD(
                         parts, line,
                         "a square of %s is off the board: its rows and columns go from %" PRIu32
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
    const Parameters *const parameters = &parts->parameters;
    nq_status status = NQ_OK;
    for (Setting list = DIAGS; list < SETTINGS && status == NQ_OK; ++list) {
        const uint32_t step = 1 + holds_pairs(list);
        const Setting length = list - DIAGS + NUM_DIAGS;
        uint32_t count = parameters->values[list].count / step;
        const uint32_t wanted = list < BLOCKS && parameters->lines[length] != 0
                                    ? *values_of(&parameters->values[length])
                                    : count;
        if (wanted > count || count * step != parameters->values[list].count) {
            return SAY_BAD(parts, parameters->lines[wanted > count ? length : list],
                           "%s lists %" PRIu32 ", which is too few", NAMES[list], count);
        }
        for (size_t i = 0; status == NQ_OK && i < wanted; ++i) {
            status = apply(parts, list, values_of(&parameters->values[list]) + i * step);
        }
    }
    return status;
}
