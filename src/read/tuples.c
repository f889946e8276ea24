/* Solutions as one list of columns: numbers, or a FEN position. */
#include "read/assembly.h"

/* Counting from 0, some number is 0; counting from 1, none is. */
static Attempt attempt_of(Tuple *tuple) {
    uint32_t *const columns = values_of(&tuple->numbers) + tuple->indexed;
    const uint32_t n = tuple->numbers.count - tuple->indexed;
    uint32_t zeros = 0;
    uint32_t at_edge = 0;
    uint32_t beyond = 0;
    for (uint32_t i = 0; i < n; ++i) {
        zeros += columns[i] == 0;
        at_edge += columns[i] == n;
        beyond += columns[i] > n;
    }
    const uint32_t base = zeros == 0;
    const bool off = beyond > 0 || (base == 0 && at_edge > 0);
    for (uint32_t i = 0; base == 1 && i < n; ++i) {
        --columns[i];
    }
    tuple->numbers.count = 0;
    return (Attempt){tuple->line, off ? "a queen is off the board" : NULL, columns,
                     n,           base == 0 ? NQ_FROM_0 : NQ_FROM_1,       true};
}

/* Many programs keep a row for each column, so a board may be the transpose of its tuple. */
static const char *compare(Assembly *assembly, Attempt *tuple, const Attempt *board) {
    bool same = tuple->n == board->n && assembly->orientation != TRANSPOSED;
    bool transposed = tuple->n == board->n && assembly->orientation != AS_WRITTEN;
    for (uint32_t i = 0; i < board->n && (same || transposed); ++i) {
        same = same && board->columns[i] == tuple->columns[i];
        transposed = transposed && board->columns[tuple->columns[i]] == i;
    }
    if (same != transposed && assembly->orientation == UNSEEN) {
        assembly->orientation = same ? AS_WRITTEN : TRANSPOSED;
        if (transposed) {
            nqi_say(assembly->options, NQ_OK, (Where){assembly->name, tuple->line},
                    "read each tuple as a row for each column, as its board shows");
        }
    }
    tuple->columns = board->columns;
    return same || transposed ? NULL : "the tuple and its board disagree";
}

void nqi_end_tuple(Assembly *assembly, const Attempt *board) {
    if (board != NULL && board->n > 1 && assembly->tuple.numbers.count == 1) {
        assembly->tuple.numbers.count = 0; /* "[1]" was its title */
    }
    if (assembly->tuple.numbers.count > 0) {
        Attempt attempt = attempt_of(&assembly->tuple);
        if (board != NULL && attempt.fault == NULL) {
            attempt.fault =
                board->fault != NULL ? board->fault : compare(assembly, &attempt, board);
        }
        assembly->seen_tuple = true;
        nqi_hand_over(assembly, &attempt);
    } else if (board != NULL) {
        nqi_hand_over(assembly, board);
    }
    assembly->tuple.goes_on = false;
}

void nqi_end_all(Assembly *assembly) {
    nqi_end_squares(assembly);
    nqi_end_grid(assembly);
    nqi_end_tuple(assembly, NULL);
    if (assembly->heading.numbers.count > 0) {
        const Attempt attempt = attempt_of(&assembly->heading);
        nqi_hand_over(assembly, &attempt);
    }
    assembly->footer = 0;
}

static void add(Assembly *assembly, Tuple *tuple, const Phrase *phrase, const Item *item) {
    nqi_add_numbers(assembly, &tuple->numbers, item->numbers, item->count);
    const bool wraps =
        phrase->ending == AT_LINE_END && phrase->span.tokens[phrase->span.count].separators > 0;
    tuple->goes_on = phrase->ending == AT_LIMIT ||
                     (wraps && tuple->numbers.count - tuple->indexed < size_of(assembly));
}

/* The number that is all of a label, as in "[1]" and "1:", or TOO_LARGE. */
static uint32_t row_label(const Item *item) {
    const Span label = item->label;
    return label.count == 1 || (label.count == 2 && ends_label(label.tokens + 1))
               ? number_of(label.tokens)
               : TOO_LARGE;
}

bool nqi_continue_tuple(Assembly *assembly, const Phrase *phrase, const Item *item) {
    Tuple *const tuple = &assembly->tuple;
    if (tuple->numbers.count == 0 || !(tuple->goes_on || tuple->vector)) {
        return false;
    }
    Item numbers = *item;
    const Span data = item->data;
    bool goes_on = tuple->goes_on && item->label.count == 0 && (phrase->resumed || !phrase->opened);
    if (tuple->vector && data.count > 0 && phrase->span.tokens->boxed == '[' &&
        phrase->span.tokens->value == tuple->numbers.count + 1) {
        numbers.data = part_of(phrase->span, 1, phrase->span.count);
        goes_on = numbers.data.count > 0;
    } else if (!item->plain && item->kind != ITEM_NUMBERS) {
        return false;
    }
    numbers.count = item->kind == ITEM_NUMBERS ? item->count : numbers.data.count;
    for (uint32_t i = 0; goes_on && item->kind != ITEM_NUMBERS && i < numbers.count; ++i) {
        numbers.numbers[i] = number_of(&numbers.data.tokens[i]);
    }
    if (goes_on) {
        add(assembly, tuple, phrase, &numbers);
    }
    return goes_on;
}

/* Whether a file's first list could be the number of a solution, and then the solution. */
static bool may_be_indexed(const Assembly *assembly, const uint32_t *numbers, uint32_t count) {
    bool repeated = false;
    for (uint32_t i = 1; i < count && assembly->attempts == 0; ++i) {
        repeated |= numbers[i] == numbers[0];
    }
    return assembly->attempts == 0 && count > SMALLEST_SIZE && numbers[0] <= 1 &&
           (size_of(assembly) != 0 ? count == size_of(assembly) + 1 : repeated);
}

/* The rows of a matrix are numbered if a heading, a second row or the word "solution" says so. One
 * row alone could have a doubled field. */
static void find_edges(Assembly *assembly, const Item *item) {
    Tuple *const before = &assembly->tuple;
    const uint32_t columns = assembly->heading.numbers.count;
    if (before->numbers.count > 0) {
        if (item->count == before->numbers.count &&
            item->numbers[0] == values_of(&before->numbers)[0] + 1 &&
            may_be_indexed(assembly, values_of(&before->numbers), item->count)) {
            assembly->indexed = before->indexed = true;
        }
        return;
    }
    const Span label = item->label;
    const bool named = label.count > 0 && label.tokens[label.count - 1].kind == TOKEN_WORD &&
                       label.tokens[label.count - 1].value == WORD_SOLUTION;
    const bool indexed = (item->count == columns + 1 || named) &&
                         may_be_indexed(assembly, item->numbers, item->count);
    assembly->indexed |= indexed;
    if (item->count == columns + indexed && (indexed || row_label(item) <= 1)) {
        assembly->heading.numbers.count = 0;
    }
}

void nqi_take_tuple(Assembly *assembly, const Phrase *phrase, const Item *item) {
    Tuple *tuple = &assembly->tuple;
    if (item->label.count == 0 && phrase->span.is_line && !assembly->indexed &&
        is_counting(item->numbers, item->count)) {
        if (assembly->footer == item->count) {
            assembly->footer = 0;
            return;
        }
        tuple = &assembly->heading;
    } else {
        find_edges(assembly, item);
    }
    if (tuple != &assembly->heading || tuple->numbers.count > 0) {
        nqi_end_all(assembly);
    }
    nqi_end_grid(assembly);
    *tuple = (Tuple){.numbers = tuple->numbers,
                     .line = phrase->line,
                     .indexed = assembly->indexed && item->count > 1,
                     .vector = row_label(item) == 1 && item->label.tokens->boxed == '[' &&
                               item->label.tokens->text[1] == ']'};
    add(assembly, tuple, phrase, item);
}

void nqi_take_fen(Assembly *assembly, const Phrase *phrase, const Item *item) {
    Tuple *const fen = &assembly->heading; /* it takes no board, so it borrows this */
    if (!phrase->resumed || fen->ranks == 0) {
        nqi_end_all(assembly);
        *fen = (Tuple){.numbers = fen->numbers, .line = phrase->line, .width = item->width};
    }
    fen->width = item->width == fen->width ? fen->width : 0;
    for (uint32_t i = 0; i < item->count && fen->fault == NULL; i += 2) {
        const uint32_t rank = fen->ranks + item->numbers[i];
        fen->fault = rank < fen->numbers.count   ? "two queens share a row"
                     : rank > fen->numbers.count ? "a row of the board has no queen"
                                                 : NULL;
        nqi_add_numbers(assembly, &fen->numbers, item->numbers + i + 1, 1);
    }
    fen->ranks += fen->ranks <= NQ_MAX_SIZE ? item->ranks : 0;
    if (phrase->ending != AT_LIMIT || fen->ranks > NQ_MAX_SIZE) {
        const char *const fault =
            fen->width == 0 ? "the ranks of the position differ in width, or hold other pieces"
            : fen->ranks != fen->width ? "the position is not square"
            : fen->fault == NULL && fen->numbers.count < fen->ranks
                ? "a row of the board has no queen"
                : fen->fault;
        nqi_hand_over(assembly, &(Attempt){fen->line, fault, values_of(&fen->numbers), fen->ranks,
                                           NQ_CHESS, false});
        fen->numbers.count = fen->ranks = 0;
    }
}
