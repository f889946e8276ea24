/* Solutions as a list: of columns, or of squares. */
#include "read/reader.h"

static void take_square(Reader *reader, Squares square, uint32_t a, uint32_t b) {
    square.line = here(reader).line;
    square.level = level(reader);
    nqi_gather_square(&reader->gather, square, a, b);
    ++reader->line.squares;
}

bool nqi_take_chess(Reader *reader, Words words) {
    uint32_t rank = 0;
    uint32_t file = 0;
    uint32_t squares = 0;
    bool heading =
        reader->gather.attempts == 0 && words.first[words.first_length] != ' '; /* "q1,q2,q3" */
    const char *word = words.first;
    for (uint32_t last = 0; nqi_is_chess_square(word, &rank, &file);
         word = skip_separators(end_of_word(word))) {
        heading &= *word == *words.first && (squares == 0 || rank == last + 1);
        last = rank;
        ++squares;
    }
    if (squares < words.count || (heading && squares > 1)) {
        return !heading && squares > 1 && take_fault(reader, GARBLED);
    }
    const bool known = *reader->size != 0 || reader->gather.attempts > 0 || reader->gather.holding;
    for (word = words.first; nqi_is_chess_square(word, &rank, &file);
         word = skip_separators(end_of_word(word))) {
        const bool certain = (known && !reader->line.labelled) || (rank == 1 && file == 0);
        take_square(reader, (Squares){.chess = true, .certain = certain, .named = true}, rank,
                    file);
    }
    if (squares > 1) {
        nqi_gather_end_group(&reader->gather);
    }
    return true;
}

static void drop_numbers(Numbers *numbers, uint32_t count) {
    uint32_t *const values = numbers->buffer.data;
    numbers->count -= count;
    memmove(values, values + count, numbers->count * sizeof *values);
}

bool nqi_take_list(Reader *reader) {
    const uint32_t *const values = reader->numbers.buffer.data;
    const LineState *const line = &reader->line;
    if (is_unclosed(reader)) {
        return take_fault(reader, CUT_SHORT);
    }
    if (reader->numbers.count == 2 && is_bracketed(reader)) {
        const bool named = line->atom || reader->depth > 1 || *reader->size == 1;
        take_square(reader,
                    (Squares){.certain = named || !line->labelled || line->expects, .named = named},
                    values[0], values[1]);
        return true;
    }
    if (reader->numbers.count < 4 && line->labelled && !line->expects && !reader->phrases.opened) {
        return false; /* "Time: 0,25" */
    }
    nqi_gather_tuple(&reader->gather, &reader->numbers, here(reader).line);
    return true;
}

/* In "Solution 7 1 3 0 2" the 7 belongs to the label, since the rest would not be N numbers. */
static bool first_is_label(const Reader *reader) {
    const uint32_t *const values = reader->numbers.buffer.data;
    const uint32_t count = reader->numbers.count;
    bool repeated = false;
    for (uint32_t i = 1; i < count; ++i) {
        repeated |= values[i] == values[0];
    }
    return *reader->size != 0 ? count == *reader->size + 1
                              : count > 4 && (repeated || values[0] > count);
}

/* Numbers among other words. */
bool nqi_take_mixed(Reader *reader, Words words) {
    const uint32_t numbers = reader->numbers.count;
    const bool welcome = !reader->line.labelled || reader->line.expects || reader->phrases.opened;
    if (words.trailing >= 4 && (words.leading == 0 || words.count - words.trailing == 2) &&
        !reader->phrases.opened) {
        drop_numbers(&reader->numbers, numbers - words.trailing);
        drop_numbers(&reader->numbers, first_is_label(reader));
        return nqi_take_list(reader);
    }
    const bool listed =
        words.leading == 1 && reader->phrases.opened && words.first[words.first_length] == ',';
    const bool mostly = numbers >= 3 && numbers > 2 * (words.count - numbers);
    return (listed || mostly || words.leading >= (welcome ? 2U : 4U)) &&
           take_fault(reader, GARBLED);
}

bool nqi_take_numbers(Reader *reader, const char *text, Words words) {
    if (words.count == 1) {
        return nqi_take_lone_number(reader, words.first, words.first_length);
    }
    if (words.largest <= 1 && words.count > 2 && !is_unclosed(reader) &&
        nqi_take_row(reader, text)) {
        return true;
    }
    return nqi_take_list(reader);
}
