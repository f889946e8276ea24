/* Decides what each phrase is: a list of numbers, a square, a row, a FEN position, or just words.
 * Where in doubt, what began as a solution is an attempt, since a wrong "invalid" is seen and a
 * wrong "skipped" is not. */
#include "read/solutions.h"

#include "read/reader.h"

#include <inttypes.h>

static bool is_enumerator(const char *word) { /* "1. 1 3 0 2", but not "1. 3. 0. 2." */
    const size_t digits = strspn(word, "0123456789");
    return digits > 0 && word[digits] == '.' && is_space(word[digits + 1]) &&
           strchr(word + digits + 1, '.') == NULL;
}

/* Whether each word could be a whole row or digit string: ".Q.. ...Q" or "2413 3142", but neither
 * "Week 2026" nor "0001 0003 0000 0002". */
static bool is_several(const Reader *reader, Words words) {
    if (!words.same_length || words.count == 1 || words.first_length < SHORTEST_DIGITS) {
        return false;
    }
    return reader->numbers.count == 0 ||
           (strspn(words.first, "0123456789") == words.first_length && words.largest >= 1000);
}

/* Returns whether the phrase is part of an attempt. */
static bool take_phrase(Reader *reader, char *text) {
    const char *const start = skip_separators(text);
    if (nqi_looks_like_fen(start)) {
        return nqi_take_fen(reader, start);
    }
    if (!reader->phrases.opened && nqi_is_figure(start)) {
        return false;
    }
    text += is_enumerator(start) ? end_of_word(start) - text : 0;
    reader->numbers.count = 0;
    const Words words =
        nqi_read_words(&reader->gather, text, reader->phrases.length, &reader->numbers);
    if (reader->gather.status != NQ_OK || words.count == 0) {
        return false;
    }
    if (reader->phrases.ending == AT_LABEL) {
        return words.leading == words.count && words.count >= 4 &&
               nqi_take_numbers(reader, text, words);
    }
    if (is_several(reader, words) && nqi_take_each_word(reader, text, words.first_length)) {
        return true;
    }
    if (words.leading == words.count &&
        (words.count > 1 || strspn(words.first, "0123456789") == words.first_length)) {
        return nqi_take_numbers(reader, text, words);
    }
    if (words.count == 1 && *reader->size > 1 && !reader->line.labelled && is_digit(*start) &&
        strspn(start, "0123456789q") == words.first_length &&
        strspn(start, "0q") < words.first_length) {
        return nqi_take_fen(reader, start); /* its first row alone */
    }
    return nqi_take_row(reader, text) || nqi_take_chess(reader, words) ||
           nqi_take_mixed(reader, words);
}

/* One part of a phrase that is too long to hold: only a solution can be that long. */
static bool take_part(Reader *reader, const char *text) {
    if (reader->carrying == IN_FEN ||
        (reader->carrying == FRESH && nqi_looks_like_fen(skip_separators(text)))) {
        if (reader->phrases.ending == AT_LIMIT && reader->phrases.cut != '/') {
            refuse(reader, NQ_PAST_LIMIT, "this line is too long for anything but a solution");
        }
        return nqi_take_fen(reader, skip_separators(text));
    }
    reader->numbers.count = reader->carrying == FRESH ? 0 : reader->numbers.count;
    const Words words =
        nqi_read_words(&reader->gather, text, reader->phrases.length, &reader->numbers);
    reader->carrying = reader->phrases.ending == AT_LIMIT ? IN_NUMBERS : FRESH;
    if (words.leading < words.count ||
        (reader->carrying != FRESH && (words.count == 0 || !is_separator(reader->phrases.cut)))) {
        refuse(reader, NQ_PAST_LIMIT, "this line is too long for anything but a solution");
    }
    return reader->carrying != FRESH || reader->gather.status != NQ_OK || nqi_take_list(reader);
}

/* Words that are no attempt: a garbled row, the end of a grid, or a label for what follows. */
static void take_words(Reader *reader, const char *text, size_t length) {
    Gather *const gather = &reader->gather;
    size_t marks = 0;
    size_t cells = 0;
    bool letters = false;
    for (size_t i = 0; i < length; ++i) {
        marks += !is_separator(text[i]);
        cells += is_one_of(text[i], ".-_0~");
        letters |= is_letter(text[i]);
    }
    if (gather->grid.columns.count > 0 && reader->phrases.ending != AT_LABEL &&
        !reader->line.labelled) {
        if (marks == gather->grid.width && 2 * cells >= marks) {
            nqi_gather_row(gather, (Grid){.line = here(reader).line, .fault = GARBLED}, 0);
            reader->line.used = true;
        } else if (letters) {
            nqi_gather_end_group(gather);
        }
    }
    reader->line.atom = is_letter(text[length - 1]);
    while (is_separator(text[length - 1])) {
        --length;
    }
    reader->line.labelled = true;
    reader->line.expects = (is_digit(text[length - 1]) && reader->phrases.ending != AT_LINE_END) ||
                           (length >= 8 && strncmp(text + length - 8, "solution", 8) == 0);
}

static void end_line(Reader *reader) {
    Gather *const gather = &reader->gather;
    const LineState *const line = &reader->line;
    const uint32_t squares = gather->squares.coordinates.count / 2;
    reader->skipped += line->filled && !line->used;
    if (!line->filled && !line->marked) {
        nqi_gather_blank_line(gather);
    }
    /* Squares may come one to a line, until a line has none or there are N. */
    if (squares > 0 && reader->depth == 0 && (line->squares != 1 || squares == *reader->size)) {
        nqi_gather_end_group(gather);
    }
    if (reader->doubt_count > 0 && *reader->size != 0 && gather->grid.columns.count == 0 &&
        gather->squares.coordinates.count == 0 && !gather->holding) {
        nqi_settle_doubts(reader);
    }
    reader->line = (LineState){.depth = reader->depth};
}

static void close_bracket(Reader *reader) {
    Gather *const gather = &reader->gather;
    reader->depth -= reader->depth > 0;
    if ((gather->grid.columns.count > 0 && reader->depth < gather->grid.level) ||
        (gather->squares.coordinates.count > 0 && reader->depth < gather->squares.level)) {
        nqi_gather_end_group(gather);
    }
}

static void step(Reader *reader) {
    Phrases *const phrases = &reader->phrases;
    nqi_next_phrase(phrases, reader->depth == 0);
    const bool filled = *skip_separators(phrases->text) != '\0';
    bool used = false;
    if (phrases->ending == AT_LIMIT || reader->carrying != FRESH) {
        used = take_part(reader, phrases->text);
    } else if (filled) {
        used = phrases->comment != SIZE_MAX && nqi_take_row(reader, phrases->text); /* "# . Q ." */
        phrases->text[phrases->comment != SIZE_MAX ? phrases->comment : phrases->length] = '\0';
        used = used || take_phrase(reader, phrases->text);
        if (!used && phrases->comment == SIZE_MAX) {
            take_words(reader, phrases->text, phrases->length);
        }
    }
    reader->line.filled |= filled || (phrases->ending == AT_LABEL && !reader->line.labelled);
    reader->line.used |= used;
    reader->line.marked |= phrases->ending == AT_OPEN || phrases->ending == AT_CLOSE;
    if (phrases->ending == AT_CLOSE || (used && is_unclosed(reader))) {
        close_bracket(reader);
    } else if (filled && !used && (phrases->ending == AT_LINE_END || phrases->ending == AT_END) &&
               strpbrk(phrases->text, "abcdefghijklmnopqrstuvwxyz") != NULL &&
               reader->depth > reader->line.depth && !reader->line.used) {
        reader->depth = reader->line.depth; /* a bracket in a title */
    }
    if (phrases->ending == AT_OPEN) {
        reader->attempts_outside = reader->depth == 0
                                       ? reader->gather.attempts + reader->gather.holding
                                       : reader->attempts_outside;
        if (++reader->depth > MAX_DEPTH) {
            refuse(reader, NQ_PAST_LIMIT, "brackets are nested more than 32 deep");
        }
    }
    if (phrases->ending == AT_LINE_END || phrases->ending == AT_END) {
        end_line(reader);
    }
}

static void finish(Reader *reader) {
    Gather *const gather = &reader->gather;
    gather->squares.fault = reader->depth > 0 ? CUT_SHORT : gather->squares.fault;
    nqi_gather_flush(gather);
    if (reader->depth > 0 && !gather->last_was_faulty &&
        gather->attempts > reader->attempts_outside) {
        nqi_gather_whole(gather,
                         (Attempt){.line = here(reader).line, .fault = "the list is cut short"});
    }
    nqi_settle_doubts(reader);
    if (gather->status == NQ_OK && reader->skipped > 0) {
        nqi_say(reader->options, NQ_OK, (Where){here(reader).name, 0},
                "skipped %" PRIu64 " %s no solution", reader->skipped,
                reader->skipped == 1 ? "line that holds" : "lines that hold");
    }
}

nq_status nqi_read_solutions(nq_source source, const nq_options *options, const uint32_t *size,
                             Judge judge) {
    Reader *const reader = malloc(sizeof *reader);
    if (reader == NULL) {
        return NQ_NO_MEMORY;
    }
    memset(reader, 0, offsetof(Reader, doubts));
    reader->cells[0] = '\0';
    reader->options = options;
    reader->size = size;
    reader->gather.judge = judge;
    nqi_phrases_init(&reader->phrases, source, options);
    const nq_status *const read = &reader->phrases.input.status;
    do {
        step(reader);
    } while (reader->phrases.ending != AT_END && reader->gather.status == NQ_OK);
    if (*read == NQ_OK && reader->gather.status == NQ_OK) {
        finish(reader);
    }
    if (reader->gather.overfull) {
        nqi_say(options, NQ_PAST_LIMIT, here(reader), "a solution has at most 100,000,000 queens");
    }
    const nq_status status = *read != NQ_OK ? *read : reader->gather.status;
    nqi_gather_free(&reader->gather);
    free(reader->numbers.buffer.data);
    free(reader);
    return status;
}
