#include "board/position.h"

#include <string.h>

static void number_squares(Geometry *geometry, const Givens *givens, Position *start) {
    geometry->size = givens->open;
    geometry->squares = 0;
    geometry->givens = givens;
    *start = (Position){.left = givens->open};
    for (uint32_t r = 0; r < givens->open; ++r) {
        set_bit(start->open, r);
        set_bit(start->open, MAX_OPEN + r);
        for (uint32_t c = 0; c < givens->open; ++c) {
            if (givens_allow(givens, givens->open_rows[r], givens->open_columns[c])) {
                ++start->count[r];
                ++start->count[MAX_OPEN + c];
                set_bit(start->free, geometry->squares);
                geometry->row[geometry->squares] = (uint8_t)r;
                geometry->column[geometry->squares++] = (uint8_t)c;
            }
        }
    }
    geometry->words =
        geometry->squares / 64 + (geometry->squares % 64 != 0 || geometry->squares == 0);
}

/* Squares on one diagonal meet in a chain, with the few others whose diagonal hashes alike. */
typedef struct {
    uint32_t line;
    uint32_t earlier; /* square, from 1 */
} Link;

static void add_diagonals(Geometry *geometry, Link *links, Direction direction) {
    enum { CHAINS = THRESHOLD(256, 3) };
    uint16_t latest[CHAINS] = {0};
    const size_t words = geometry->words;
    for (uint32_t a = 0; a < geometry->squares; ++a) {
        const uint32_t line =
            line_through(geometry->givens->board->n, board_square(geometry, a), direction);
        geometry->diagonal[a][direction - RISING] = (uint8_t)line;
        links[a] = (Link){line, latest[line % CHAINS]};
        latest[line % CHAINS] = (uint16_t)(a + 1);
        for (uint32_t b = links[a].earlier; b-- > 0; b = links[b].earlier) {
            if (links[b].line == line) {
                set_bit(geometry->attacked + a * words, b);
                set_bit(geometry->attacked + b * words, a);
            }
        }
    }
}

Geometry *nqi_geometry_new(const Givens *givens, Position *start) {
    Geometry *const geometry = malloc(sizeof *geometry);
    if (geometry == NULL) {
        return NULL;
    }
    number_squares(geometry, givens, start);
    const size_t words = geometry->words;
    const size_t set_words = (MAX_LINES + geometry->squares) * words;
    uint64_t *const rows = calloc(1, set_words * sizeof *rows + geometry->squares * sizeof(Link));
    if (rows == NULL) {
        free(geometry);
        return NULL;
    }
    geometry->on_line = rows;
    uint64_t *const columns = rows + MAX_OPEN * words;
    geometry->attacked = rows + MAX_LINES * words;
    for (uint32_t a = 0; a < geometry->squares; ++a) {
        set_bit(rows + geometry->row[a] * words, a);
        set_bit(columns + geometry->column[a] * words, a);
    }
    for (uint32_t a = 0; a < geometry->squares; ++a) {
        for (size_t w = 0; w < words; ++w) {
            geometry->attacked[a * words + w] =
                rows[geometry->row[a] * words + w] | columns[geometry->column[a] * words + w];
        }
        geometry->attacked[a * words + a / 64] ^= bit(a);
    }
    add_diagonals(geometry, (Link *)(rows + set_words), RISING);
    add_diagonals(geometry, (Link *)(rows + set_words), FALLING);
    return geometry;
}

void nqi_geometry_free(Geometry *geometry) {
    if (geometry != NULL) {
        free(geometry->on_line);
        free(geometry);
    }
}

/* Marks for the rows and the columns that have just come down to two squares or fewer. Lines that
 * are 64 apart share a mark, which keeps the marks in two registers. */
typedef struct {
    uint64_t rows;
    uint64_t columns;
} Marks;

/* The marked lines in one word of `open`. */
static uint64_t marked(Marks marks, const Position *position, uint32_t w) {
    return (w < ROW_WORDS ? marks.rows : marks.columns) & position->open[w];
}

/* Closes every square that both `a` and `b` attack. Returns whether there was one. */
static ALWAYS_INLINE bool close_attacked(const Geometry *geometry, Position *position, size_t a,
                                         size_t b, Marks *marks) {
    const size_t words = geometry->words;
    const uint64_t *const by_a = geometry->attacked + a * words;
    const uint64_t *const by_b = geometry->attacked + b * words;
    uint64_t any = 0;
    for (size_t w = 0; w < words; ++w) {
        const uint8_t *const row_of = geometry->row + 64 * w;
        const uint8_t *const column_of = geometry->column + 64 * w;
        uint64_t lost = position->free[w] & by_a[w] & by_b[w];
        position->free[w] ^= lost;
        any |= lost;
        for (; lost != 0; lost &= lost - 1) {
            const size_t r = row_of[lowest_bit(lost)];
            const size_t c = column_of[lowest_bit(lost)];
            marks->rows |= (uint64_t)(--position->count[r] <= 2) << r % 64;
            marks->columns |= (uint64_t)(--position->count[MAX_OPEN + c] <= 2) << c % 64;
        }
    }
    return any != 0;
}

static ALWAYS_INLINE void put_queen(const Geometry *geometry, Position *position, uint32_t square,
                                    Marks *marks) {
    const uint32_t row = geometry->row[square];
    const uint32_t column = geometry->column[square];
    close_attacked(geometry, position, square, square, marks);
    position->free[square / 64] ^= bit(square);
    position->count[row] = position->count[MAX_OPEN + column] = 0;
    position->choice[row] = (uint8_t)column;
    position->open[row / 64] ^= bit(row);
    position->open[ROW_WORDS + column / 64] ^= bit(column);
    --position->left;
}

/* The first or the last free square of a line that has one or two. */
static uint32_t square_of(const Geometry *geometry, const Position *position, Line line,
                          bool last) {
    const uint64_t *const on_line = geometry->on_line + (size_t)line * geometry->words;
    uint32_t w = last ? geometry->words - 1 : 0;
    while ((position->free[w] & on_line[w]) == 0) {
        w = last ? w - 1 : w + 1;
    }
    const uint64_t set = position->free[w] & on_line[w];
    return 64 * w + lowest_bit(last && (set & (set - 1)) != 0 ? set & (set - 1) : set);
}

/* A line with two squares has its queen on one of them. Returns the marks that follow from that. */
static ALWAYS_INLINE Marks close_by_pairs(const Geometry *geometry, Position *position, Marks marks,
                                          Notes notes) {
    Marks fresh = {0, 0};
    for (uint32_t w = 0; w < 2 * ROW_WORDS; ++w) {
        for (uint64_t lines = marked(marks, position, w); lines != 0; lines &= lines - 1) {
            const Line line = 64 * w + lowest_bit(lines);
            if (position->count[line] == 2 &&
                close_attacked(geometry, position, square_of(geometry, position, line, false),
                               square_of(geometry, position, line, true), &fresh) &&
                notes.note != NULL) {
                notes.note(notes.context, line);
            }
        }
    }
    return fresh;
}

static ALWAYS_INLINE Line place(const Geometry *geometry, const Position *position, uint32_t square,
                                Position *next, Notes notes) {
    Marks marks = {0, 0};
    memcpy(next, position, offsetof(Position, free) + geometry->words * sizeof *next->free);
    put_queen(geometry, next, square, &marks);
    while ((marks.rows | marks.columns) != 0) {
        Line forced = NO_LINE;
        for (uint32_t w = 0; w < 2 * ROW_WORDS; ++w) {
            for (uint64_t lines = marked(marks, next, w); lines != 0; lines &= lines - 1) {
                const Line line = 64 * w + lowest_bit(lines);
                if (next->count[line] == 0) {
                    return line;
                }
                forced = next->count[line] == 1 ? line : forced;
            }
        }
        if (forced != NO_LINE && notes.note != NULL) {
            notes.note(notes.context, forced);
        }
        if (forced != NO_LINE) {
            put_queen(geometry, next, square_of(geometry, next, forced, false), &marks);
        } else {
            marks = close_by_pairs(geometry, next, marks, notes);
        }
    }
    return NO_LINE;
}

Line nqi_place(const Geometry *geometry, const Position *position, uint32_t square,
               Position *next) {
    return place(geometry, position, square, next, (Notes){0});
}

Line nqi_place_noting(const Geometry *geometry, const Position *position, uint32_t square,
                      Position *next, Notes notes) {
    return place(geometry, position, square, next, notes);
}

void nqi_put_queen(const Geometry *geometry, Position *position, uint32_t square) {
    put_queen(geometry, position, square, &(Marks){0, 0});
}

uint32_t nqi_squares_on(const Geometry *geometry, const Position *position, Line line,
                        uint16_t squares[MAX_OPEN]) {
    const uint64_t *const on_line = geometry->on_line + (size_t)line * geometry->words;
    uint32_t count = 0;
    for (uint32_t w = 0; w < geometry->words; ++w) {
        for (uint64_t set = position->free[w] & on_line[w]; set != 0; set &= set - 1) {
            squares[count++] = (uint16_t)(64 * w + lowest_bit(set));
        }
    }
    return count;
}

bool nqi_place_at(const Geometry *geometry, const Position *position, Line row, uint32_t column,
                  Position *next) {
    const Position above = *position;
    uint16_t squares[MAX_OPEN];
    for (uint32_t i = nqi_squares_on(geometry, &above, row, squares); i-- > 0;) {
        if (geometry->column[squares[i]] == column) {
            return nqi_place(geometry, &above, squares[i], next) == NO_LINE;
        }
    }
    return false;
}

void nqi_apply_choices(const Givens *givens, const uint8_t *choice, uint32_t *restrict state) {
    if (givens->open ==
        givens->board->n) { /* a plain listing spends a twentieth of its time here */
        for (uint32_t r = 0; r < givens->open; ++r) {
            state[r] = choice[r];
        }
        return;
    }
    for (uint32_t r = 0; r < givens->open; ++r) {
        state[givens->open_rows[r]] = givens->open_columns[choice[r]];
    }
}
