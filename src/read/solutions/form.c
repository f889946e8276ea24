/* Reads by a form of any kind, and says how much of a solution it found. */
#include "read/solutions/form.h"

void nqi_reader_free(Reader *reader) {
    free(reader->columns.at);
    free(reader->rows.at);
    free(reader->seen.data);
}

/* Numbers count from 0 if one of them is 0, and otherwise from 1. */
static void assess(const Form *form, Reader *reader) {
    Attempt *const attempt = &reader->attempt;
    const uint32_t n = attempt->n = reader->columns.count;
    const uint32_t *const columns = attempt->columns = reader->columns.at;
    const size_t words = n / 64 + 1;
    if (n > NQ_MAX_SIZE || !buffer_reserve(&reader->seen, words, sizeof(uint64_t))) {
        reader->status = n > NQ_MAX_SIZE ? NQ_PAST_LIMIT : NQ_NO_MEMORY;
        return;
    }
    uint64_t *const seen = reader->seen.data;
    uint64_t low = 0; /* the first word of it, which is all that a small board needs */
    uint32_t beyond = 0;
    for (uint32_t i = 0; i < n; ++i) {
        beyond += columns[i] > n;
        low |= bit(columns[i]);
    }
    seen[0] = low;
    if (words > 1 || beyond > 0) {
        memset(seen, 0, words * sizeof *seen);
        for (uint32_t i = 0; i < n; ++i) {
            if (columns[i] <= n) {
                set_bit(seen, columns[i]);
            }
        }
    }
    uint32_t different = 0;
    for (size_t i = 0; i < words; ++i) {
        different += bit_count(seen[i]);
    }
    const bool is_on_board = attempt->fault == NO_FAULT && beyond == 0;
    const bool mixes_bases = has_bit(seen, 0) && has_bit(seen, n);
    attempt->sound = is_on_board && different == n && !mixes_bases;
    attempt->base = !attempt->numbered               ? form->kind == NAMES
                    : attempt->sound || form->n == 0 ? !has_bit(seen, 0)
                                                     : form->base;
    attempt->usual_n = form->n;
    reader->is_whole = n >= SMALLEST_SIZE && (form->kind == GRID ? attempt->fault != NOT_SQUARE &&
                                                                       2 * reader->good_rows > n
                                              : form->kind == FEN ? is_laid_out(attempt)
                                                                  : is_on_board);
}

bool nqi_read_form(const Form *form, Place *place, Reader *reader) {
    Attempt *const attempt = &reader->attempt;
    attempt->fault = NO_FAULT;
    attempt->notation = NQ_FROM_0;
    attempt->is_board = form->kind == GRID;
    attempt->has_rows = attempt->numbered = attempt->sound = reader->is_whole =
        reader->is_open_ended = false;
    reader->columns.count = reader->rows.count = reader->good_rows = 0;
    const bool found = form->kind == GRID  ? nqi_read_grid(form, place, reader)
                       : form->kind == FEN ? nqi_read_fen(form, place, reader)
                                           : nqi_read_list(form, place, reader);
    if (found && reader->status == NQ_OK) {
        assess(form, reader);
    }
    return found && reader->status == NQ_OK;
}
