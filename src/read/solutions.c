/* Sends each item to the part that assembles its kind, and settles the lines that none took. */
#include "read/assembly.h"

#include <inttypes.h>
#include <stdio.h>

static void refuse_size(Assembly *assembly) {
    if (assembly->status == NQ_OK) {
        assembly->status = nqi_say(assembly->options, NQ_PAST_LIMIT,
                                   (Where){assembly->name, assembly->sketch.line},
                                   "a solution has at most 100,000,000 queens");
    }
}

bool nqi_add_numbers(Assembly *assembly, Numbers *numbers, const uint32_t *values, uint32_t count) {
    if (numbers->count >
        (numbers == &assembly->squares.coordinates ? 2 : 1) * (uint32_t)NQ_MAX_SIZE) {
        refuse_size(assembly);
    } else if (assembly->status == NQ_OK && !numbers_add(numbers, values, count)) {
        assembly->status = NQ_NO_MEMORY;
    }
    return assembly->status == NQ_OK;
}

void nqi_hand_over(Assembly *assembly, const Attempt *attempt) {
    Attempt second;
    if (attempt->n > NQ_MAX_SIZE) {
        refuse_size(assembly);
    }
    if (attempt->n == 1 && attempt->fault == NULL && assembly->attempts > 0 &&
        !assembly->size_given && size_of(assembly) <= 1) {
        second = *attempt;
        second.fault = "a queen alone is a board only as the one solution of its file";
        attempt = &second;
    }
    ++assembly->attempts;
    assembly->last_was_faulty = attempt->fault != NULL;
    if (assembly->status == NQ_OK) {
        assembly->status = assembly->judge.judge(assembly->judge.context, attempt);
    }
}

/* A fault goes to the squares that are under way, or stands for an attempt of its own. */
static void take_fault(Assembly *assembly, uint64_t line, const char *fault) {
    if (assembly->squares.coordinates.count > 0 && assembly->squares.sure) {
        assembly->squares.fault = fault;
        nqi_end_all(assembly);
    } else {
        nqi_end_all(assembly);
        nqi_hand_over(assembly, &(Attempt){.line = line, .fault = fault});
    }
}

static void take_unreadable(Assembly *assembly, uint64_t line, const Quote *quote) {
    char fault[sizeof *quote + 32];
    (void)snprintf(fault, sizeof fault, "\"%s\" is unreadable as a solution", quote->text);
    take_fault(assembly, line, fault);
}

static void settle_doubt(Assembly *assembly, const Sketch *line) {
    if (nqi_resembles_solution(&assembly->layouts, line, size_of(assembly))) {
        take_unreadable(assembly, line->line, &line->quote);
    } else {
        ++assembly->skipped;
    }
}

void nqi_doubt(Assembly *assembly, const Sketch *line) {
    Layouts *const layouts = &assembly->layouts;
    if (nqi_resembles_solution(layouts, line, size_of(assembly))) {
        take_unreadable(assembly, line->line, &line->quote);
        return;
    }
    Sketch *const slot = &layouts->doubts[layouts->doubt_count++ % HELD_DOUBTS];
    const Sketch oldest = *slot;
    *slot = *line;
    if (layouts->doubt_count > HELD_DOUBTS) {
        settle_doubt(assembly, &oldest);
    }
}

/* A lone number is a count, unless it is a digit string, a row of 0s and 1s, or N is 1. */
static bool take_lone(Assembly *assembly, const Phrase *phrase, Item *item) {
    const Token *const token = item->data.tokens;
    const uint32_t size = size_of(assembly);
    const bool bare = item->label.count == 0 && assembly->sketch.label <= 2 * phrase->depth;
    const bool announced = bare || (item->label.count > 0 && ends_label(token - 1));
    const bool listed = is_one_of(token->boxed, "([{");
    if (token->kind == TOKEN_HOLE) {
        item->kind = item->label.count == 0 && (phrase->depth > 0 || assembly->line.used)
                         ? ITEM_BROKEN
                         : ITEM_LONE;
        return false;
    }
    if (is_spelled_with(token, "01") && token->length >= SMALLEST_SIZE &&
        (bare || assembly->grid.count > 0 || (announced && !is_long_word(item->label.tokens)))) {
        return nqi_match_cells(field_at(item->data, 0), item) &&
               nqi_take_cells(assembly, phrase, item);
    }
    item->count = token->length >= SMALLEST_SIZE && token->length <= LONGEST_DIGITS &&
                          is_spelled_with(token, "0123456789")
                      ? token->length
                      : 1;
    for (uint32_t i = 0; i < item->count; ++i) {
        item->numbers[i] = item->count > 1 ? (uint32_t)(token->text[i] - '0') : number_of(token);
    }
    const bool taken =
        item->count == 1 ? (announced && (size == 1 || (listed && size == 0 && token->value <= 1 &&
                                                        assembly->tuple.numbers.count == 0))) ||
                               (listed && phrase->depth > 0 && item->label.count == 0)
        : nqi_is_digit_string(token) ? bare || (!has_attack(item->numbers, item->count) &&
                                                (size == 0 || size == item->count))
                                     : bare && item->count == size;
    if (taken) {
        nqi_take_tuple(assembly, phrase, item);
    }
    return taken;
}

/* "Solution 1: 2413" and "3: 0100" have two numbers, but are no pairs. */
static void find_label_of_lone(const Assembly *assembly, const Phrase *phrase, Item *item) {
    const Span span = phrase->span;
    const Token *const last = span.tokens + span.count - 1;
    const uint32_t size = size_of(assembly);
    if (item->kind != ITEM_PAIRS || item->count != 2 || item->sure || item->plain ||
        phrase->opened || last->kind != TOKEN_NUMBER || !ends_label(last - 1) ||
        (assembly->squares.coordinates.count >= 4 && assembly->squares.pattern == item->pattern)) {
        return;
    }
    const bool packed =
        nqi_is_digit_string(last) || (last->length >= SMALLEST_SIZE && is_spelled_with(last, "01"));
    if (size == 1 || (packed && (size == 0 || size == last->length))) {
        *item = (Item){item->numbers,
                       item->cells,
                       ITEM_LONE,
                       part_of(span, 0, span.count - 1),
                       part_of(span, span.count - 1, span.count),
                       .count = 1};
    }
}

/* "2413 3142" is a pair only among others. */
static bool is_two_digit_strings(const Assembly *assembly, const Item *item) {
    return item->kind == ITEM_PAIRS && item->plain && assembly->squares.coordinates.count == 0 &&
           size_of(assembly) <= LONGEST_DIGITS && nqi_is_digit_string(item->data.tokens) &&
           nqi_is_digit_string(item->data.tokens + 1);
}

/* Returns whether the item is part of an attempt. */
static bool take_data(Assembly *assembly, const Phrase *phrase, Item *item) {
    switch (item->kind) {
    case ITEM_LONE:
        return take_lone(assembly, phrase, item);
    case ITEM_NUMBERS:
        if (item->sure) {
            nqi_take_tuple(assembly, phrase, item);
        }
        return item->sure;
    case ITEM_FEN:
        if (item->sure) {
            nqi_take_fen(assembly, phrase, item);
        }
        return item->sure;
    case ITEM_CELLS:
        return nqi_take_cells(assembly, phrase, item);
    default:
        return false;
    }
}

/* Prose within a grid is a row that cannot be read if it is mostly free cells, and else its end. */
static bool take_prose(Assembly *assembly, const Phrase *phrase, const Item *item) {
    const bool bad_row =
        item->kind == ITEM_BROKEN || (item->kind == ITEM_PROSE && phrase->ending != AT_OPEN &&
                                      nqi_is_mostly_cells(phrase->span));
    if (assembly->grid.count > 0 && bad_row) {
        nqi_take_bad_row(assembly, phrase->line);
        return true;
    }
    if (item->kind == ITEM_BROKEN) {
        Quote quote = {{0}};
        nqi_quote(&quote, phrase->span);
        take_unreadable(assembly, phrase->line, &quote);
    } else if (phrase->span.count > 0 && is_long_word(phrase->span.tokens) &&
               phrase->ending != AT_OPEN && phrase->depth == 0 && !assembly->line.used) {
        nqi_end_grid(assembly);
    }
    assembly->column_first =
        item->first_axis != PLAIN_WORD ? item->first_axis == WORD_COLUMN : assembly->column_first;
    return item->kind == ITEM_BROKEN;
}

static nq_status take(void *context, const Phrase *phrase, Item *item) {
    Assembly *const assembly = context;
    LineState *const line = &assembly->line;
    const bool is_label = phrase->ending == AT_OPEN && item->kind != ITEM_BROKEN &&
                          item->count < SMALLEST_SIZE - (item->kind == ITEM_NUMBERS);
    assembly->sketch.line = line->filled ? assembly->sketch.line : phrase->line;
    assembly->sketch.label = assembly->sketch.length;
    line->filled = true;
    find_label_of_lone(assembly, phrase, item);
    const ItemKind kind = item->kind;
    bool used = false;
    bool sketched = line->used || line->squares > 0;
    if (is_unclosed(phrase) && (item->sure || (kind != ITEM_PROSE && item->label.count == 0))) {
        take_fault(assembly, phrase->line, "the solution is cut short");
        used = sketched = true;
    } else if (nqi_continue_tuple(assembly, phrase, item)) {
        used = sketched = true;
    } else if (is_two_digit_strings(assembly, item)) {
        for (uint32_t i = 0; i < 2; ++i) {
            Item lone = {item->numbers, item->cells, ITEM_LONE, .label = item->label,
                         .data = part_of(item->data, i, i + 1)};
            used |= take_lone(assembly, phrase, &lone);
        }
    } else if ((kind == ITEM_PAIRS || kind == ITEM_CHESS) && !is_label) {
        if (!sketched) {
            nqi_sketch(&assembly->sketch, phrase, item, item->sure && !item->plain);
        }
        sketched = true;
        used = nqi_take_squares(assembly, phrase, item);
    } else if (!is_label && take_data(assembly, phrase, item)) {
        if (!sketched) {
            nqi_sketch(&assembly->sketch, phrase, item, true);
            nqi_learn_layout(&assembly->layouts, &assembly->sketch);
        }
        used = sketched = true;
    } else {
        used = take_prose(assembly, phrase, item);
    }
    if (!sketched) {
        nqi_sketch(&assembly->sketch, phrase, item, false);
    }
    line->used |= used;
    return assembly->status;
}

/* Whether a lone number is the count of the solutions so far. */
static bool is_total(const Assembly *assembly, const Phrase *phrase) {
    const Span span = phrase->span;
    const uint64_t solutions = assembly->attempts + (assembly->tuple.numbers.count > 0);
    return span.count > 0 && span.count <= 2 && is_value(span.tokens) && solutions > 1 &&
           number_of(&span.tokens[span.count - 1]) == solutions &&
           (span.count == 1 ? assembly->sketch.length == 2
                            : span.tokens->boxed == '[' && phrase->ending == AT_LINE_END);
}

/* Whether a last line that has no line end, and is no attempt, is the start of one. */
static bool is_cut(const Assembly *assembly, const Phrase *phrase, uint32_t tuple_size) {
    const Sketch *const line = &assembly->sketch;
    const bool border =
        line->kind == ITEM_RULE && assembly->after_blank && *line->quote.text == '+';
    const bool under_tuple =
        line->kind == ITEM_CELLS && line->width == line->fields && line->width < tuple_size;
    return phrase->ending == AT_END && assembly->attempts > 0 && !assembly->last_was_faulty &&
           (border || under_tuple ||
            nqi_starts_solution(&assembly->layouts, line, size_of(assembly)));
}

static void end_line(Assembly *assembly, const Phrase *phrase) {
    const LineState *const line = &assembly->line;
    const Token *const end = &phrase->span.tokens[phrase->span.count];
    const bool blank = !line->filled && !line->marked && end->value == 0;
    const bool unused = line->filled && !line->used &&
                        (line->squares == 0 || assembly->squares.coordinates.count == 2);
    const bool total = unused && is_total(assembly, phrase);
    const uint32_t tuple_size = assembly->tuple.numbers.count;
    const uint64_t attempts = assembly->attempts;
    if (phrase->ending == AT_END) {
        nqi_end_all(assembly);
    } else if (assembly->squares.level == 0 &&
               (blank               ? is_full(&assembly->squares)
                : line->squares > 1 ? end->separators == 0
                                    : line->squares == 0 && line->filled)) {
        nqi_end_squares(assembly);
    }
    if (unused && !total && (attempts > 0 || line->squares == 0 || tuple_size > 0) &&
        is_cut(assembly, phrase, tuple_size)) {
        take_fault(assembly, assembly->sketch.line, "the solution is cut short");
    } else if (unused && !total && line->squares == 0) {
        nqi_doubt(assembly, &assembly->sketch);
    }
    assembly->skipped += total || (!line->filled && end->value != 0);
    assembly->after_blank = blank || (assembly->after_blank && assembly->grid.count > 0);
    assembly->footer = blank ? 0 : assembly->footer;
    if (line->used || (assembly->sketch.kind != ITEM_CELLS && assembly->sketch.kind != ITEM_RULE)) {
        assembly->empty_rows = 0;
    }
    assembly->line = (LineState){0};
    sketch_clear(&assembly->sketch);
}

static nq_status end_phrase(void *context, const Phrase *phrase) {
    Assembly *const assembly = context;
    LineState *const line = &assembly->line;
    if (phrase->ending == AT_OPEN && !line->used && line->squares == 0) {
        nqi_sketch(&assembly->sketch, phrase, NULL, false);
    }
    line->marked |= phrase->ending == AT_OPEN || phrase->ending == AT_CLOSE;
    line->atom = phrase->ending == AT_OPEN && phrase->span.count > 0 &&
                 phrase->span.tokens[phrase->span.count].gap == 0;
    if (phrase->ending == AT_CLOSE && phrase->depth <= assembly->grid.level) {
        nqi_end_grid(assembly);
    }
    if (phrase->ending == AT_CLOSE && phrase->depth <= assembly->squares.level) {
        nqi_end_squares(assembly);
    }
    if (phrase->ending == AT_END && phrase->depth > 0) {
        assembly->squares.fault = "the solution is cut short";
        nqi_end_all(assembly);
        if (assembly->attempts > 0 && !assembly->last_was_faulty) {
            take_fault(assembly, phrase->line, "the list is cut short");
        }
    }
    if (phrase->ending == AT_LINE_END || phrase->ending == AT_END) {
        end_line(assembly, phrase);
    }
    return assembly->status;
}

static void finish(Assembly *assembly) {
    const Layouts *const layouts = &assembly->layouts;
    nqi_end_all(assembly);
    for (uint64_t i = layouts->doubt_count > HELD_DOUBTS ? layouts->doubt_count - HELD_DOUBTS : 0;
         i < layouts->doubt_count; ++i) {
        settle_doubt(assembly, &layouts->doubts[i % HELD_DOUBTS]);
    }
    if (assembly->status == NQ_OK && assembly->skipped > 0) {
        nqi_say(assembly->options, NQ_OK, (Where){assembly->name, 0},
                "skipped %" PRIu64 " %s no solution", assembly->skipped,
                assembly->skipped == 1 ? "line that holds" : "lines that hold");
    }
}

nq_status nqi_read_solutions(nq_source source, const nq_options *options, Judge judge) {
    Assembly *const assembly = calloc(1, sizeof *assembly);
    if (assembly == NULL) {
        return NQ_NO_MEMORY;
    }
    assembly->options = options;
    assembly->name = source.name;
    assembly->judge = judge;
    assembly->size_given = *judge.size != 0;
    nq_status status = nqi_read_items(source, options, (Assembler){take, end_phrase, assembly, 0});
    if (status == NQ_OK) {
        finish(assembly);
        status = assembly->status;
    }
    free(assembly->tuple.numbers.buffer.data);
    free(assembly->heading.numbers.buffer.data);
    free(assembly->squares.coordinates.buffer.data);
    free(assembly->columns.buffer.data);
    free(assembly->cells.data);
    free(assembly);
    return status;
}
