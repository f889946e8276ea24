/* Look-ahead for sparse boards. A square is worth more the fewer others its row and its column
 * have, and a queen that closes much of that worth leaves a small tree. The constants were fitted
 * to the nodes of CSPLib's blocked boards. */
#include "search/exact.h"

enum { DIAGONALS = UINT8_MAX + 1 };

static const float LEAST_LOSS = 0.5F;

typedef struct {
    float of_line[MAX_LINES];  /* what each square has from that line */
    float crossing[MAX_LINES]; /* the sum of what a line's squares have from the other kind */
    float diagonal[2][DIAGONALS];
} Values;

static void add_up_values(const Geometry *geometry, const Position *position, Values *values) {
    for (uint32_t i = 0; i < 2; ++i) {
        for (Line line = i * MAX_OPEN; line < i * MAX_OPEN + geometry->size; ++line) {
            const int32_t count = position->count[line];
            values->of_line[line] = 1 / (float)(count * (count - 1) + (count < 2));
        }
    }
    for (uint32_t w = 0; w < geometry->words; ++w) {
        for (uint64_t set = position->free[w]; set != 0; set &= set - 1) {
            const size_t square = 64 * w + lowest_bit(set);
            const Line row = geometry->row[square];
            const Line column = MAX_OPEN + geometry->column[square];
            const float own = values->of_line[row] + values->of_line[column];
            values->crossing[row] += values->of_line[column];
            values->crossing[column] += values->of_line[row];
            values->diagonal[0][geometry->diagonal[square][0]] += own;
            values->diagonal[1][geometry->diagonal[square][1]] += own;
        }
    }
}

/* A guess at the size of the tree after a queen on the square, but for a common factor. */
static ALWAYS_INLINE float bulk_of(const Geometry *geometry, const Values *values, size_t square) {
    const Line row = geometry->row[square];
    const Line column = MAX_OPEN + geometry->column[square];
    const float loss = (values->crossing[row] + values->crossing[column]) +
                       (values->diagonal[0][geometry->diagonal[square][0]] +
                        values->diagonal[1][geometry->diagonal[square][1]]) +
                       (LEAST_LOSS - 3 * (values->of_line[row] + values->of_line[column]));
    return 1 / (loss * loss);
}

static Line slightest_line(const Geometry *geometry, const Position *position,
                           const Values *values) {
    float bulk[MAX_LINES] = {0};
    for (uint32_t w = 0; w < geometry->words; ++w) {
        for (uint64_t set = position->free[w]; set != 0; set &= set - 1) {
            const size_t square = 64 * w + lowest_bit(set);
            const float own = bulk_of(geometry, values, square);
            bulk[geometry->row[square]] += own;
            bulk[MAX_OPEN + geometry->column[square]] += own;
        }
    }
    Line best = first_open_row(position);
    float least = bulk[best];
    for (uint32_t w = 0; w < 2 * ROW_WORDS; ++w) {
        for (uint64_t lines = position->open[w]; lines != 0; lines &= lines - 1) {
            const Line line = 64 * w + lowest_bit(lines);
            best = bulk[line] < least ? line : best;
            least = bulk[line] < least ? bulk[line] : least;
        }
    }
    return best;
}

uint32_t nqi_rank_squares(const Geometry *geometry, const Position *position, Random *random,
                          uint16_t squares[MAX_OPEN]) {
    Values values = {{0}, {0}, {{0}}};
    add_up_values(geometry, position, &values);
    const uint32_t count =
        nqi_squares_on(geometry, position, slightest_line(geometry, position, &values), squares);
    float bulks[MAX_OPEN];
    for (uint32_t i = 0; i < count; ++i) { /* a little noise makes each fresh start another */
        const uint16_t square = squares[i];
        const float bulk =
            bulk_of(geometry, &values, square) * (float)(2 + random_fraction(random));
        uint32_t place = i;
        for (; place > 0 && bulks[place - 1] > bulk; --place) {
            bulks[place] = bulks[place - 1];
            squares[place] = squares[place - 1];
        }
        bulks[place] = bulk;
        squares[place] = square;
    }
    return count;
}
