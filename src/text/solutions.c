/* Decides what each phrase is: a list of numbers, a square, a row, a FEN position, or just words.
 * Where in doubt, what began as a solution is an attempt, since a wrong "invalid" is seen and a
 * wrong "skipped" is not. */
#include "text/solutions.h"

#include "text/cells.h"
#include "text/phrases.h"
#include "text/scan.h"
#include "text/words.h"

#include <inttypes.h>

enum { MAX_DOUBTS = 4096, SHORTEST_DIGITS = 4, LONGEST_DIGITS = 9 };

static const char CUT_SHORT[] = "the solution is cut short";
static const char GARBLED[] = "the solution is garbled";

/* What the line has held so far. */
typedef struct {
    bool filled;   /* anything but brackets and separators */
    bool marked;   /* a bracket */
    bool used;     /* part of an attempt */
    bool labelled; /* words or a label before this point */
    bool expects;  /* and that one was like "Solution 3" */
    bool atom;     /* and it touched the bracket after it, as in "queen(" */
    uint32_t squares;
    uint32_t depth; /* at its start */
} LineState;

/* A lone number that is a bad digit string if N is its length, and otherwise a count. */
typedef struct {
    uint64_t line;
    char digits[LONGEST_DIGITS + 1];
} Doubt;

typedef struct {
    const nq_options *options;
    const uint32_t *size;
    Gather gather;
    Numbers numbers;
    Fen fen;
    const char *fen_fault;
    enum { FRESH, IN_NUMBERS, IN_FEN } carrying; /* over a phrase that was too long */
    uint32_t depth;
    uint64_t attempts_outside; /* when the outermost open bracket opened */
    LineState line;
    uint64_t skipped;
    uint32_t doubt_count;
    Doubt doubts[MAX_DOUBTS];
    char cells[PHRASE_BYTES + 4];
    Phrases phrases;
} Reader;

static Where here(const Reader *reader) {
    return (Where){reader->phrases.input.source.name, reader->phrases.first_line};
}

static void refuse(Reader *reader, nq_status status, const char *text) {
    if (reader->gather.status == NQ_OK) {
        reader->gather.status = nqi_say(reader->options, status, here(reader), "%s", text);
    }
}

static bool is_bracketed(const Reader *reader) {
    return reader->phrases.opened && reader->phrases.ending == AT_CLOSE;
}

/* Whether the phrase follows a bracket that nothing closes. */
static bool is_unclosed(const Reader *reader) {
    const Ending ending = reader->phrases.ending;
    return reader->phrases.opened &&
           (ending == AT_LINE_END || ending == AT_END || ending == AT_OPEN);
}

/* How many brackets are open around the grid or the list that this row or square is part of. */
static uint32_t level(const Reader *reader) {
    return reader->depth - (is_bracketed(reader) && reader->depth > 0);
}

static bool take_fault(Reader *reader, const char *fault) {
    Grid *const grid = &reader->gather.grid;
    if (grid->columns.count > 0 && reader->phrases.opened) {
        nqi_gather_row(&reader->gather, (Grid){.line = here(reader).line, .fault = fault}, 0);
    } else {
        nqi_gather_whole(&reader->gather, (Attempt){.line = here(reader).line, .fault = fault});
    }
    return true;
}

/* ---- Rows ---- */

static size_t count_symbol(const char *cells, char symbol) {
    size_t count = 0;
    for (; *cells != '\0'; ++cells) {
        count += *cells == symbol;
    }
    return count;
}

/* A Q is always the queen. Without one it is whichever of x, * and 1 stands once. */
static char queen_symbol(Reader *reader, const char *cells) {
    char once = '\0';
    char often = '\0';
    if (strchr(cells, 'q') != NULL) {
        return 'q';
    }
    for (const char *symbol = "x*1"; *symbol != '\0'; ++symbol) {
        const size_t count = count_symbol(cells, *symbol);
        if (count == 1 && once != '\0') {
            refuse(reader, NQ_BAD_INPUT,
                   "either of two symbols in this row could be the queen, so write Q for it");
        }
        once = (char)(count == 1 ? *symbol : once);
        often = (char)(count > 1 ? *symbol : often);
    }
    return (char)(once != '\0' ? once : often);
}

/* Whether cells without one clear queen are a rule or an ellipsis, rather than a bad row. */
static bool is_ornament(const Reader *reader, const char *text, size_t width) {
    const Gather *const gather = &reader->gather;
    const bool rule = nqi_is_rule(reader->cells);
    if (gather->grid.columns.count > 0) {
        return rule && width != gather->grid.width;
    }
    const bool spaced = end_of_word(skip_separators(text)) == skip_separators(text) + 1;
    if (rule) {
        return !(spaced && reader->cells[0] == '-' && gather->holding && width == gather->held.n);
    }
    return width <= 3 && strspn(reader->cells, ".o") == width;
}

static bool take_row(Reader *reader, const char *text) {
    const char *const cells = reader->cells;
    const bool sheet = strpbrk(text, ".-_0~o") == NULL;
    const size_t width = nqi_split_cells(text, ".-_0~o#qx*1", sheet, reader->cells);
    const bool figure =
        nqi_is_figure(skip_separators(text)) ||
        (is_digit(cells[0]) && strchr(cells, '1') != NULL && strchr(cells, 'x') != NULL);
    if (width == 0 || figure || reader->phrases.ending == AT_OPEN ||
        is_ornament(reader, text, width)) {
        return false;
    }
    Grid row = {.line = here(reader).line,
                .width = (uint32_t)width,
                .level = level(reader),
                .queen = queen_symbol(reader, cells)};
    const size_t queens = count_symbol(cells, row.queen);
    if (queens != 1) {
        row.fault = queens == 0 ? "a row of the board has no queen" : "two queens share a row";
        row.queen = (char)(is_digit(cells[0]) ? '1' : row.queen);
    }
    nqi_gather_row(&reader->gather, row,
                   queens == 1 ? (uint32_t)(strchr(cells, row.queen) - cells) : 0);
    return true;
}

/* ---- Digit strings ---- */

static void take_digits(Reader *reader, const char *digits, size_t length, uint64_t line) {
    reader->numbers.count = 0;
    for (size_t i = 0; i < length; ++i) {
        nqi_push(&reader->gather, &reader->numbers, (uint64_t)(digits[i] - '0'));
    }
    nqi_gather_tuple(&reader->gather, &reader->numbers, line);
}

static bool digits_solve(const char *digits, size_t length) {
    const uint32_t base = memchr(digits, '0', length) == NULL;
    uint32_t columns[LONGEST_DIGITS];
    for (uint32_t row = 0; row < length; ++row) {
        columns[row] = (uint32_t)(digits[row] - '0') - base;
        if (columns[row] >= length || nq_conflict(columns, row, columns[row])) {
            return false;
        }
    }
    return true;
}

/* While N is still unknown, a number is an attempt if none of its digits passes its length. */
static void settle_doubts(Reader *reader) {
    for (uint32_t i = 0; i < reader->doubt_count; ++i) {
        const char *const digits = reader->doubts[i].digits;
        const size_t length = strlen(digits);
        if (*reader->size != 0 ? length == *reader->size
                               : strpbrk(digits, &"0123456789"[length + 1]) == NULL) {
            take_digits(reader, digits, length, reader->doubts[i].line);
            nqi_gather_flush(&reader->gather);
        } else {
            ++reader->skipped;
        }
    }
    reader->doubt_count = 0;
}

static bool take_lone_number(Reader *reader, const char *word, size_t length) {
    const bool welcome = !reader->line.labelled || reader->line.expects;
    if (is_unclosed(reader) && reader->phrases.ending != AT_OPEN) {
        return take_fault(reader, CUT_SHORT);
    }
    if (strspn(word, "0123456789") != length || length > LONGEST_DIGITS) {
        return false;
    }
    if (length < SHORTEST_DIGITS) {
        /* "(0,)" is a solution, but "[1] 2 4 1 3" starts with a label. */
        const bool listed = is_bracketed(reader) &&
                            !is_one_of(nqi_peek_past_spaces(&reader->phrases), "0123456789([{:");
        const bool single = listed ? welcome || word[length] == ',' || *reader->size == 1
                                   : welcome && *reader->size == 1 && reader->depth == 0 &&
                                         reader->phrases.ending != AT_CLOSE &&
                                         reader->phrases.ending != AT_OPEN;
        if (single) {
            take_digits(reader, length == 1 ? word : "9", 1, here(reader).line);
        }
        return single;
    }
    if (strspn(word, "01") == length && welcome) {
        return take_row(reader, word);
    }
    const bool solves = digits_solve(word, length);
    if (!solves && !welcome) {
        return false;
    }
    nqi_gather_flush(&reader->gather); /* which may tell N */
    if (*reader->size != 0 ? length == *reader->size : solves) {
        take_digits(reader, word, length, here(reader).line);
    } else if (*reader->size == 0) {
        if (reader->doubt_count == MAX_DOUBTS) {
            settle_doubts(reader);
        }
        Doubt *const doubt = &reader->doubts[reader->doubt_count++];
        *doubt = (Doubt){.line = here(reader).line};
        memcpy(doubt->digits, word, length);
    }
    return *reader->size == 0 || length == *reader->size;
}

/* Words of one length that are rows or digit strings each, as in "2413 3142". */
static bool take_each_word(Reader *reader, char *text, size_t length) {
    bool used = false;
    for (text += skip_separators(text) - text; *text != '\0';
         text += skip_separators(text + length) - text) {
        const char after = text[length];
        text[length] = '\0';
        used |= strspn(text, "0123456789") == length ? take_lone_number(reader, text, length)
                                                     : take_row(reader, text);
        text[length] = after;
    }
    return used;
}

/* ---- Squares and FEN ---- */

static void take_square(Reader *reader, Squares square, uint32_t a, uint32_t b) {
    square.line = here(reader).line;
    square.level = level(reader);
    nqi_gather_square(&reader->gather, square, a, b);
    ++reader->line.squares;
}

static bool take_chess(Reader *reader, Words words) {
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

static bool note_fen_queen(void *context, uint32_t row, uint32_t column) {
    Reader *const reader = context;
    if (row == reader->numbers.count) {
        nqi_push(&reader->gather, &reader->numbers, column);
    } else if (reader->fen_fault == NULL) {
        reader->fen_fault = row < reader->numbers.count ? "two queens share a row"
                                                        : "a row of the board has no queen";
    }
    return true;
}

static bool take_fen(Reader *reader, const char *text) {
    Fen *const fen = &reader->fen;
    if (reader->carrying == FRESH) {
        *fen = (Fen){.queen = note_fen_queen, .context = reader};
        reader->fen_fault = NULL;
        reader->numbers.count = 0;
    }
    nqi_read_fen(fen, text);
    reader->carrying = reader->phrases.ending == AT_LIMIT ? IN_FEN : FRESH;
    if (reader->carrying == FRESH) {
        const char *const fault = fen->garbled || fen->ragged || fen->rows > fen->width ? GARBLED
                                  : fen->rows < fen->width                              ? CUT_SHORT
                                  : reader->fen_fault != NULL ? reader->fen_fault
                                  : reader->numbers.count < fen->rows
                                      ? "a row of the board has no queen"
                                      : NULL;
        nqi_gather_whole(&reader->gather,
                         (Attempt){here(reader).line, fault, reader->numbers.buffer.data, fen->rows,
                                   NQ_CHESS, false});
    }
    return true;
}

/* ---- Lists of numbers ---- */

static void drop_numbers(Numbers *numbers, uint32_t count) {
    uint32_t *const values = numbers->buffer.data;
    numbers->count -= count;
    memmove(values, values + count, numbers->count * sizeof *values);
}

static bool take_list(Reader *reader) {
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
static bool take_mixed(Reader *reader, Words words) {
    const uint32_t numbers = reader->numbers.count;
    const bool welcome = !reader->line.labelled || reader->line.expects || reader->phrases.opened;
    if (words.trailing >= 4 && (words.leading == 0 || words.count - words.trailing == 2) &&
        !reader->phrases.opened) {
        drop_numbers(&reader->numbers, numbers - words.trailing);
        drop_numbers(&reader->numbers, first_is_label(reader));
        return take_list(reader);
    }
    const bool listed =
        words.leading == 1 && reader->phrases.opened && words.first[words.first_length] == ',';
    const bool mostly = numbers >= 3 && numbers > 2 * (words.count - numbers);
    return (listed || mostly || words.leading >= (welcome ? 2U : 4U)) &&
           take_fault(reader, GARBLED);
}

static bool take_numbers(Reader *reader, const char *text, Words words) {
    if (words.count == 1) {
        return take_lone_number(reader, words.first, words.first_length);
    }
    if (words.largest <= 1 && words.count > 2 && !is_unclosed(reader) && take_row(reader, text)) {
        return true;
    }
    return take_list(reader);
}

/* ---- Phrases ---- */

static bool is_enumerator(const char *word) { /* "1. 1 3 0 2", but not "1. 3. 0. 2." */
    const size_t digits = strspn(word, "0123456789");
    return digits > 0 && word[digits] == '.' && is_space(word[digits + 1]) &&
           strchr(word + digits + 1, '.') == NULL;
}

/* Returns whether the phrase is part of an attempt. */
static bool take_phrase(Reader *reader, char *text) {
    const char *const start = skip_separators(text);
    if (nqi_looks_like_fen(start)) {
        return take_fen(reader, start);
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
               take_numbers(reader, text, words);
    }
    if (words.same_length && words.count > 1 && words.first_length >= SHORTEST_DIGITS &&
        words.largest >= 1000 * (words.leading > 0) &&
        memchr(words.first, '.', words.leading > 0 ? words.first_length : 0) == NULL &&
        take_each_word(reader, text, words.first_length)) {
        return true;
    }
    if (words.leading == words.count &&
        (words.count > 1 || strspn(words.first, "0123456789") == words.first_length)) {
        return take_numbers(reader, text, words);
    }
    if (words.count == 1 && *reader->size > 1 && !reader->line.labelled && is_digit(*start) &&
        strspn(start, "0123456789q") == words.first_length &&
        strspn(start, "0q") < words.first_length) {
        return take_fen(reader, start); /* its first row alone */
    }
    return take_row(reader, text) || take_chess(reader, words) || take_mixed(reader, words);
}

/* One part of a phrase that is too long to hold: only a solution can be that long. */
static bool take_part(Reader *reader, const char *text) {
    if (reader->carrying == IN_FEN ||
        (reader->carrying == FRESH && nqi_looks_like_fen(skip_separators(text)))) {
        if (reader->phrases.ending == AT_LIMIT && reader->phrases.cut != '/') {
            refuse(reader, NQ_PAST_LIMIT, "this line is too long for anything but a solution");
        }
        return take_fen(reader, skip_separators(text));
    }
    reader->numbers.count = reader->carrying == FRESH ? 0 : reader->numbers.count;
    const Words words =
        nqi_read_words(&reader->gather, text, reader->phrases.length, &reader->numbers);
    reader->carrying = reader->phrases.ending == AT_LIMIT ? IN_NUMBERS : FRESH;
    if (words.leading < words.count ||
        (reader->carrying != FRESH && (words.count == 0 || !is_separator(reader->phrases.cut)))) {
        refuse(reader, NQ_PAST_LIMIT, "this line is too long for anything but a solution");
    }
    return reader->carrying != FRESH || reader->gather.status != NQ_OK || take_list(reader);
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
        settle_doubts(reader);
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
        used = phrases->comment != SIZE_MAX && take_row(reader, phrases->text); /* "# . Q ." */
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
    settle_doubts(reader);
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
