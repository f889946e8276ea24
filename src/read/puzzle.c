/* Sorts the items of a file into its three forms. Whatever else holds numbers or cells is a stray.
 */
#include "read/puzzle.h"

#include "base/bits.h"
#include "read/puzzle_parts.h"

#include <inttypes.h>

enum { LONGEST_FILE = 128 << 20, WIDEST_GRID = 10000 };

typedef struct {
    PuzzleParts parts;
    Numbers queens; /* of FEN */
    uint32_t ranks;
    uint32_t width;
    uint64_t fen_line;
    bool fen_is_sure;
    Numbers tuple; /* above its board, as --boards prints it */
    uint64_t tuple_line;
    uint64_t stray_line;
    Quote stray;
    uint32_t lettered_lines; /* in a row, each with this many letters or digits and nothing else */
    uint32_t lettered_width;
    uint64_t letters;
    bool regions;
    bool size_is_bare;
    bool phrase_taken;
    bool cut_grid; /* the last rule could be the start of a grid */
} PuzzleReader;

static uint32_t size_stated(const PuzzleParts *parts) {
    return parts->parameters.lines[SIZE] != 0 ? *values_of(&parts->parameters.values[SIZE]) : 0;
}

static void note_stray(PuzzleReader *reader, const Phrase *phrase) {
    if (reader->stray_line == 0) {
        reader->stray_line = phrase->line;
        nqi_quote(&reader->stray, phrase->span);
    }
}

/* N lines of N letters or digits, in N kinds, are the game with a queen for each coloured region.
 */
static void look_for_regions(PuzzleReader *reader, Span span) {
    uint32_t width = 0;
    uint64_t letters = 0;
    for (const Token *token = span.tokens; token != span.tokens + span.count; ++token) {
        for (uint32_t i = 0; i < token->length; ++i, ++width) {
            letters |=
                bit((uint8_t)lower_case(token->text[i]) % 64 ^ (is_digit(token->text[i]) ? 32 : 0));
        }
    }
    const bool same = width == reader->lettered_width;
    reader->lettered_lines = same ? reader->lettered_lines + 1 : 1;
    reader->letters = letters | (same ? reader->letters : 0);
    reader->lettered_width = width;
    reader->regions |= reader->lettered_lines == width && bit_count(reader->letters) == width &&
                       width >= SMALLEST_SIZE;
}

static nq_status take_row(PuzzleParts *parts, const Phrase *phrase, const Item *item,
                          uint32_t size) {
    if (item->count > WIDEST_GRID + 2 || parts->row_count > 3 * WIDEST_GRID ||
        phrase->ending == AT_LIMIT) {
        return nqi_say(
            parts->options, NQ_PAST_LIMIT, (Where){parts->name, phrase->line},
            "a grid has at most 10,000 rows and columns, but a CSPLib file can have more");
    }
    if (!buffer_reserve(&parts->cells, parts->cell_count + item->count, 1) ||
        !buffer_reserve(&parts->rows, parts->row_count + 1, sizeof(PuzzleRow))) {
        return NQ_NO_MEMORY;
    }
    const bool uniform = memcmp(item->cells, item->cells + 1, item->count - 1) == 0;
    ((PuzzleRow *)parts->rows.data)[parts->row_count++] =
        (PuzzleRow){parts->cell_count,
                    item->count,
                    {item->edges[0], item->edges[1]},
                    phrase->line,
                    uniform && !is_one_of(item->cells[0], " .0qx1"),
                    phrase->span.count == 0 && phrase->span.tokens->gap == '\t',
                    size};
    memcpy((char *)parts->cells.data + parts->cell_count, item->cells, item->count);
    parts->cell_count += item->count;
    return NQ_OK;
}

/* A position that could be a title, as 2/2, counts only if the file holds nothing else. */
static nq_status take_fen(PuzzleReader *reader, const Phrase *phrase, Item *item) {
    if (!phrase->resumed && reader->fen_is_sure) {
        return item->sure
                   ? SAY_BAD(&reader->parts, phrase->line, "the file holds a second position")
                   : NQ_OK;
    }
    if (!phrase->resumed) {
        reader->queens.count = reader->ranks = 0;
        reader->width = item->width;
        reader->fen_line = phrase->line;
        reader->fen_is_sure = item->sure;
    }
    for (uint32_t i = 0; i < item->count; i += 2) {
        item->numbers[i] += reader->ranks;
    }
    reader->ranks += item->ranks;
    reader->width = item->width == reader->width ? item->width : 0;
    return numbers_add(&reader->queens, item->numbers, item->count) ? NQ_OK : NQ_NO_MEMORY;
}

static nq_status take_numbers(PuzzleReader *reader, const Phrase *phrase, Item *item) {
    PuzzleParts *const parts = &reader->parts;
    const Token *const token = item->data.tokens;
    const bool bare = item->label.count == 0;
    if (item->kind == ITEM_LONE && bare && token->length > 1 && is_spelled_with(token, "01")) {
        nqi_match_cells(item->data, item);
        return take_row(parts, phrase, item, *token->text == '1' ? token->value : 0);
    }
    if ((token->boxed == '(' || phrase->opened) && bare && item->plain && parts->row_count == 0 &&
        reader->tuple_line == 0) {
        reader->tuple_line = phrase->line;
        note_stray(reader, phrase);
        return numbers_add(&reader->tuple, item->numbers, item->count) ? NQ_OK : NQ_NO_MEMORY;
    }
    if (item->kind == ITEM_LONE && bare && item->plain && parts->row_count == 0 &&
        parts->parameters.lines[SIZE] == 0 && phrase->depth == 0) {
        parts->parameters.lines[SIZE] = phrase->line;
        reader->size_is_bare = true;
        return numbers_add(&parts->parameters.values[SIZE], item->numbers, 1) ? NQ_OK
                                                                              : NQ_NO_MEMORY;
    }
    const bool heading =
        item->kind == ITEM_NUMBERS && phrase->depth == 0 && is_counting(item->numbers, item->count);
    if (!heading && (item->sure || (bare && item->kind == ITEM_LONE) || phrase->depth > 1)) {
        reader->tuple_line = 0;
        note_stray(reader, phrase);
    }
    return NQ_OK;
}

static nq_status take(void *context, const Phrase *phrase, Item *item) {
    PuzzleReader *const reader = context;
    const Span span = phrase->span;
    const nq_status status = nqi_take_settings(&reader->parts, phrase);
    reader->phrase_taken = true;
    if (status != NQ_NO_SOLUTION) {
        return status;
    }
    look_for_regions(reader, span);
    const bool fen_label = span.count > 2 && nqi_spells(span.tokens, "fen");
    if (item->kind == ITEM_FEN ||
        (item->kind == ITEM_PAIRS && nqi_match_fen(part_of(span, fen_label ? 2 : 0, span.count),
                                                   &(Item){.numbers = item->numbers}))) {
        nqi_match_fen(item->kind == ITEM_FEN ? item->data
                                             : part_of(span, fen_label ? 2 : 0, span.count),
                      item);
        return take_fen(reader, phrase, item);
    }
    if (item->kind == ITEM_CELLS) {
        reader->cut_grid = phrase->ending == AT_END || item->count == size_stated(&reader->parts);
        return (item->label.count > 0 || phrase->ending == AT_OPEN) && item->count < 3
                   ? NQ_OK
                   : take_row(&reader->parts, phrase, item, 0);
    }
    if (item->kind == ITEM_PROSE && phrase->ending != AT_OPEN && nqi_is_mostly_cells(span)) {
        reader->tuple_line = 0;
        note_stray(reader, phrase);
    }
    return item->kind == ITEM_PROSE || item->kind == ITEM_RULE ? NQ_OK
                                                               : take_numbers(reader, phrase, item);
}

static nq_status end_phrase(void *context, const Phrase *phrase) {
    PuzzleReader *const reader = context;
    const bool taken = reader->phrase_taken;
    reader->phrase_taken = false;
    return !taken && reader->parts.parameters.in_list ? nqi_take_settings(&reader->parts, phrase)
                                                      : NQ_OK;
}

static nq_status start_board(PuzzleParts *parts, uint32_t n, uint64_t line) {
    if (n == 0 || n > NQ_MAX_SIZE) {
        return nqi_say(parts->options, n == 0 ? NQ_BAD_INPUT : NQ_PAST_LIMIT,
                       (Where){parts->name, line}, "N must be from 1 to 100,000,000");
    }
    return nq_board_new(n, &parts->board);
}

static nq_status apply_fen(PuzzleReader *reader) {
    PuzzleParts *const parts = &reader->parts;
    if (parts->board != NULL || reader->width != reader->ranks) {
        return SAY_BAD(
            parts, reader->fen_line, "%s",
            parts->board != NULL ? "the file holds a position as well as a grid"
            : reader->width == 0
                ? "the ranks of the position differ in width, or hold something other than queens"
                : "the position is not square");
    }
    nq_status status = start_board(parts, reader->ranks, reader->fen_line);
    const uint32_t *const queens = values_of(&reader->queens);
    for (uint32_t i = 0; status == NQ_OK && i < reader->queens.count; i += 2) {
        status = nq_board_add(parts->board, NQ_QUEEN, queens[i], queens[i + 1], NQ_CHESS);
    }
    return status;
}

static bool tuple_is_on_board(const PuzzleReader *reader) {
    bool found[2] = {true, true}; /* by base */
    for (uint32_t i = 0; i < 2 * reader->tuple.count; ++i) {
        found[i % 2] &= nq_board_at(reader->parts.board, i / 2,
                                    values_of(&reader->tuple)[i / 2] - i % 2) == NQ_QUEEN;
    }
    return found[0] || found[1];
}

static nq_status finish(PuzzleReader *reader) {
    PuzzleParts *const parts = &reader->parts;
    const uint64_t size_line = parts->parameters.lines[SIZE];
    const uint32_t size = size_stated(parts);
    const bool may_be_caption = reader->tuple_line == reader->stray_line && parts->row_count > 0;
    if (reader->regions) {
        return SAY_BAD(parts, 0, "this is a grid of coloured regions, which is another game");
    }
    nq_status status = reader->stray_line == 0 || may_be_caption ? nqi_apply_grid(parts) : NQ_OK;
    if (status == NQ_OK && reader->stray_line != 0 &&
        (parts->board == NULL || !tuple_is_on_board(reader))) {
        return SAY_BAD(parts, reader->stray_line, "\"%s\" is unreadable as part of a puzzle",
                       reader->stray.text);
    }
    if (status == NQ_OK && reader->fen_line != 0 &&
        (reader->fen_is_sure || (parts->board == NULL && size_line == 0))) {
        status = apply_fen(reader);
    }
    if (status == NQ_OK && parts->board == NULL) {
        status =
            size_line != 0 && !reader->size_is_bare && !reader->cut_grid
                ? start_board(parts, size, size_line)
                : SAY_BAD(parts, 0, "found no grid, FEN position, or CSPLib parameters that set n");
    }
    if (status == NQ_OK && size_line != 0 && parts->board != NULL && size != parts->board->n) {
        return SAY_BAD(parts, size_line,
                       "N is %" PRIu32 " here, but the board has %" PRIu32 " rows", size,
                       parts->board->n);
    }
    return status == NQ_OK ? nqi_apply_settings(parts) : status;
}

nq_status nqi_read_puzzle(nq_source source, const nq_options *options, nq_board **board) {
    PuzzleReader reader = {.parts = {.options = options, .name = source.name}};
    PuzzleParts *const parts = &reader.parts;
    nq_status status =
        nqi_read_items(source, options, (Assembler){take, end_phrase, &reader, LONGEST_FILE});
    status = status == NQ_OK ? finish(&reader) : status;
    if (status == NQ_OK) {
        *board = parts->board;
    } else {
        nq_board_free(parts->board);
    }
    for (size_t i = 0; i < SETTINGS; ++i) {
        free(parts->parameters.values[i].buffer.data);
    }
    free(parts->cells.data);
    free(parts->rows.data);
    free(reader.queens.buffer.data);
    free(reader.tuple.buffer.data);
    return status;
}
