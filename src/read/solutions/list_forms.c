/* Finds the forms of lists. The delimiters between the values of a solution repeat, with the period
 * of one queen, and whatever stands before them is the label. */
#include "read/solutions/form.h"

enum { MOST_IN_LABEL = 16, WINDOW = MOST_IN_LABEL + 3 * LONGEST_PERIOD };

/* The first values from a place on. */
typedef struct {
    const char *at;
    const char *above;
    bool lettered;
    uint32_t count;
    Value values[WINDOW];
} Head;

/* label := (word | number | punctuation)* */
bool nqi_make_label(const char *at, const char *end, Label *label) {
    size_t length = 0;
    *label = (Label){0};
    for (; at < end; ++at) {
        if (!is_alphanumeric(*at)) {
            label->opener = (char)(is_space(*at) ? label->opener : *at);
            label->mark = (char)(label->mark != 0 ? label->mark : label->opener);
        } else if (!is_digit(*at) || !is_digit(at[-1]) || length == 0) {
            if (length + 1 == sizeof label->words) {
                return false;
            }
            label->words[length++] = (char)(is_digit(*at) ? '9' : lower_case(*at));
            label->is_worded |= is_letter(*at) && is_letter(at[-1]);
            label->mark = label->opener = 0;
        }
    }
    return true;
}

const char *nqi_skip_label(const Label *label, const char *at) {
    for (const char *word = label->words; *word != '\0'; ++word) {
        while (!is_alphanumeric(*at) && !ends_line(*at)) {
            ++at;
        }
        if (*word == '9' ? !is_digit(*at) : lower_case(*at) != *word) {
            return NULL;
        }
        at = *word == '9' ? skip_digits(at) : at + 1;
    }
    return at;
}

/* 'r' or 'c' if the last such word between two places names the row or the column; else 0. */
static char axis_named(const char *at, const char *end) {
    char axis = 0;
    for (; at < end; at = is_letter(*at) ? skip_letters(at) : at + 1) {
        if (is_letter(*at) && nqi_is_word(at, skip_letters(at), "r row rank c col column ")) {
            axis = lower_case(*at);
        }
    }
    return axis;
}

/* The words beside the numbers decide, or else a heading such as "column,row". */
static bool is_column_first(const Head *head, uint32_t first) {
    const Value *const values = head->values + first;
    const char before = axis_named(first > 0 ? values[-1].end : head->at, values[0].text);
    const char between = axis_named(values[0].end, values[1].text);
    if (before != 0 || between != 0 || head->above == NULL) {
        return before == 'c' || between == 'r';
    }
    const char *const end = line_end(head->above);
    const char *at = head->above;
    while (at < end && axis_named(head->above, at) == 0 && at - head->above < 80) {
        at = is_letter(*at) ? skip_letters(at) : at + 1;
    }
    return axis_named(head->above, at) == 'c' && axis_named(at, end) == 'r';
}

/* Whether the first value is the number of the solution, although it looks like a field of it. It
 * takes a lone bracket as in "1)", "[1]" before pairs, the word "solution", a heading, or a next
 * line like this one with the next number. */
static bool is_index(const Head *head, uint32_t place, uint32_t period) {
    const Value *const index = &head->values[place];
    const char *word = index->text;
    while (word > head->at && !is_letter(word[-1]) && !is_digit(word[-1])) {
        --word;
    }
    const bool has_lone_bracket = *index->end == ')' && index->delimiter.depth == 0;
    const bool is_before_pairs = period > 1 && index->number == 1 && is_closer(*index->end);
    const LineContents line = nqi_line_contents(index->text, 0);
    const LineContents above =
        head->above != NULL ? nqi_line_contents(head->above, 0) : (LineContents){0};
    const bool is_named = word - head->at >= 8 && nqi_is_word(word - 8, word, "solution ");
    const bool has_heading = above.counts && above.values + 1 == line.values && index->number <= 1;
    const bool is_set_off = place == 0 && (has_lone_bracket || is_before_pairs);
    if (is_named || has_heading || is_set_off) {
        return true;
    }
    Value next = {.end = skip_spaces(near_line_end(index->text))};
    for (uint32_t i = 0; i <= place; ++i) {
        nqi_next_value(next.end, false, &next);
    }
    return next.kind == WHOLE && next.number == index->number + 1 &&
           nqi_line_contents(next.text, 0).values == line.values;
}

/* A label cannot end in what might be a field of the solution. */
static bool clings(const Head *head, uint32_t first, const ListShape *list) {
    const Value *const value = &head->values[first];
    const char *const before = value[-1].end;
    return value[-1].kind != FIGURE &&
           (value->delimiter.hash == list->delimiters[list->period - 1] ||
            before + strspn(before, " \t,\"'") >= value->text);
}

/* Takes the delimiters from the first queen, and checks them on the second, as far as there is one.
 */
static bool find_delimiters(const Head *head, uint32_t first, ListShape *list) {
    const Value *const values = head->values + first;
    const uint32_t period = list->period;
    int32_t depth = 0;
    for (const char *at = head->at; at < values->text; ++at) {
        depth += is_opener(*at) - (is_closer(*at) && depth > 0);
    }
    if (first + 2 * period > head->count) {
        return false;
    }
    bool are_alike = true;
    for (uint32_t i = 0; i < period; ++i) {
        const Delimiter delimiter = values[i + 1].delimiter;
        list->delimiters[i] = delimiter.hash;
        list->breaks[i] = delimiter.line_ends > 0 && depth + delimiter.depth <= 0;
        are_alike &= delimiter.hash == list->delimiters[0] && list->breaks[i] == list->breaks[0];
        if (i + 1 < period && values[period + i + 1].delimiter.hash != delimiter.hash) {
            return false;
        }
        for (const char *at = values[i].end; at < values[i + 1].text; ++at) {
            depth += is_opener(*at) - is_closer(*at);
            list->inner_depth += i + 1 < period ? is_opener(*at) - is_closer(*at) : 0;
        }
    }
    const bool last_breaks = list->breaks[period - 1];
    const bool breaks_within = period > 1 && (list->breaks[0] || list->breaks[period - 2]);
    const bool shows_period = period == 1 || !are_alike || head->lettered;
    return shows_period && (last_breaks || !breaks_within);
}

/* What the values of the first two queens allow. */
static bool suits_values(const Head *head, uint32_t first, const ListShape *list) {
    const Value *const values = head->values + first;
    for (uint32_t i = 0; i < 2 * list->period; ++i) {
        if (values[i].kind == FIGURE ||
            (head->lettered &&
             (values[i].kind == LETTER) != ((i % 2 == 0) == list->column_first))) {
            return false;
        }
    }
    if (list->period ==
        LONGEST_PERIOD) { /* the number of the queen; or of the solution, in a table */
        const bool is_in_table =
            values[3].number == values[0].number && !values[1].delimiter.has_letter;
        return values[3].number == values[0].number + 1 || is_in_table;
    }
    /* In "a2 a4 a1 a3" the letter is no ornament. */
    const char *const second = values[1].text;
    const bool is_name =
        is_letter(second[-1]) && !is_letter(second[-2]) && lower_case(second[-1]) != 'q';
    return list->period > 1 || !is_name;
}

static void propose_list(const Head *head, uint32_t first, uint32_t period, Proposals *proposals) {
    Form form = {.kind = head->lettered ? NAMES
                         : period > 1   ? PAIRS
                                        : NUMBERS,
                 .list = {.period = period}};
    ListShape *const list = &form.list;
    list->column_first = head->lettered && head->values[first].kind == LETTER;
    if (!find_delimiters(head, first, list) || !suits_values(head, first, list)) {
        return;
    }
    list->is_indexed = first > 0 && clings(head, first, list);
    const bool is_within_list = list->is_indexed && first > 1 && clings(head, first - 1, list);
    if (is_within_list || (list->is_indexed && !is_index(head, first - 1, period))) {
        return;
    }
    const Delimiter last = head->values[first + period - 1].delimiter;
    list->last_is_apart = !last.has_letter && last.hash != ',';
    if (form.kind == PAIRS) {
        list->column_first = is_column_first(head, first + period - 2);
    }
    if (nqi_make_label(head->at, head->values[first].text, &form.label)) {
        propose(proposals, &form);
    }
}

static void propose_digits(const Head *head, uint32_t place, Proposals *proposals) {
    const Value *const value = &head->values[place];
    const size_t length = (size_t)(skip_digits(value->text) - value->text);
    Form form = {.kind = DIGITS, .list = {.period = 1}};
    if (length >= SMALLEST_SIZE && length <= LONGEST_DIGITS && value->text + length == value->end &&
        nqi_make_label(head->at, value->text, &form.label)) {
        propose(proposals, &form);
    }
}

/* Three values with no word between them are no label. */
static bool ends_in_list(const Head *head, uint32_t count) {
    bool is_bare = count >= 3;
    for (uint32_t i = 1; is_bare && i <= 3; ++i) {
        is_bare = head->values[count - i].kind != FIGURE &&
                  (i == 3 || !head->values[count - i].delimiter.has_letter);
    }
    return is_bare;
}

/* Reads the first values, and returns how many of them could start a solution: those of the first
 * line, up to a hole. */
static uint32_t read_head(Head *head, bool lettered) {
    uint32_t starts = 0;
    head->lettered = lettered;
    head->count = 0;
    for (const char *next = head->at;
         head->count < WINDOW && head->count < starts + 2 * LONGEST_PERIOD;
         next = head->values[head->count++].end) {
        Value *const value = &head->values[head->count];
        nqi_next_value(next, head->lettered, value);
        if (value->kind == NO_VALUE) {
            break;
        }
        const bool is_in_line = value->delimiter.line_ends == 0 || value->delimiter.depth > 0;
        const bool follows_hole = starts > 0 && value[-1].kind == HOLE;
        starts += starts == head->count && starts < MOST_IN_LABEL && is_in_line && !follows_hole;
    }
    return starts;
}

/* Any of the first values may start the solution, with those before it in the label. A queen is a
 * name of two values, or one to three numbers. */
void nqi_propose_lists(const char *at, const char *above, Proposals *proposals) {
    const char *digit = at;
    while (!is_digit(*digit) && !ends_line(*digit) && digit - at < LONGEST_LABEL) {
        ++digit;
    }
    if (!is_digit(*digit) && !is_opener(*last_before(at, digit))) {
        return;
    }
    Head head; /* too large to zero for each line of prose */
    head.at = at;
    head.above = above;
    for (uint32_t i = 0, starts = read_head(&head, true); i < starts && !ends_in_list(&head, i);
         ++i) {
        propose_list(&head, i, 2, proposals);
    }
    for (uint32_t i = 0, starts = read_head(&head, false); i < starts && !ends_in_list(&head, i);
         ++i) {
        for (uint32_t period = 1; period <= LONGEST_PERIOD; ++period) {
            propose_list(&head, i, period, proposals);
        }
        propose_digits(&head, i, proposals);
    }
}
