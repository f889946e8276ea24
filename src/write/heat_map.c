/* Frequencies as colours. The scale runs from the least that is not 0 to the greatest that is not a
 * given queen's, since most boards differ by little from square to square. */
#include "write/write.h"

#include <inttypes.h>

enum { STOPS = 4, LARGEST_NUMBERED = 9999 };

static const uint8_t RAMP[STOPS][3] = {
    {255, 243, 176}, {252, 174, 74}, {217, 72, 46}, {110, 16, 48}};

typedef struct {
    uint64_t least;
    uint64_t most;
} Scale;

static double heat_of(Scale scale, uint64_t value) {
    return scale.most > scale.least
               ? (double)(value - scale.least) / (double)(scale.most - scale.least)
               : 1;
}

static uint32_t colour_at(double heat) {
    const uint32_t stop = heat < 1 ? (uint32_t)(heat * (STOPS - 1)) : STOPS - 2;
    const double past = heat * (STOPS - 1) - stop;
    uint32_t colour = 0;
    for (size_t i = 0; i < 3; ++i) {
        colour =
            colour << 8 | (uint32_t)(RAMP[stop][i] + past * (RAMP[stop + 1][i] - RAMP[stop][i]));
    }
    return colour;
}

static void draw_square(Writer *writer, Square square, uint64_t value, Scale scale) {
    const double heat = heat_of(scale, value);
    nqi_print(writer,
              "<rect x=\"%" PRIu32 "\" y=\"%" PRIu32
              "\" width=\"20\" height=\"20\" fill=\"#%06" PRIx32 "\"><title>%" PRIu64
              "</title></rect>\n",
              SQUARE * square.column, SQUARE * square.row, colour_at(heat), value);
    if (scale.most <= LARGEST_NUMBERED) {
        nqi_print(writer,
                  "<text x=\"%" PRIu32 "\" y=\"%" PRIu32 "\" font-size=\"7\"%s>%" PRIu64
                  "</text>\n",
                  SQUARE * square.column + SQUARE / 2, SQUARE * square.row + 12,
                  heat > 0.55 ? " fill=\"#fff\"" : "", value);
    }
}

/* In a frame 160 wide and 40 high. */
static void draw_scale(Writer *writer, Scale scale, uint64_t total) {
    nqi_print(writer, "<linearGradient id=\"ramp\">");
    for (uint32_t i = 0; i < STOPS; ++i) {
        nqi_print(writer, "<stop offset=\"%" PRIu32 "%%\" stop-color=\"#%06" PRIx32 "\"/>",
                  100 * i / (STOPS - 1), colour_at((double)i / (STOPS - 1)));
    }
    nqi_print(writer,
              "</linearGradient>\n<rect y=\"8\" width=\"12\" height=\"7\" "
              "fill=\"#e4e4e4\"/><text x=\"6\" y=\"22\">0</text>\n"
              "<text x=\"80\" y=\"33\">solutions through a square, of %" PRIu64 "</text>\n",
              total);
    if (scale.most > 0) {
        nqi_print(writer,
                  "<rect x=\"20\" y=\"8\" width=\"140\" height=\"7\" fill=\"url(#ramp)\"/>\n"
                  "<text x=\"20\" y=\"22\" text-anchor=\"start\">%" PRIu64 "</text>"
                  "<text x=\"160\" y=\"22\" text-anchor=\"end\">%" PRIu64 "</text>\n",
                  scale.least, scale.most);
    }
}

/* 0 for a square that gets no colour. A given queen has every solution, and would flatten the rest.
 */
static uint64_t shaded_count(const nq_board *board, const uint64_t *table, Square square) {
    return nq_board_at(board, square.row, square.column) == NQ_FREE
               ? table[square.row * board->n + square.column]
               : 0;
}

static Scale scale_of(const nq_board *board, const uint64_t *table) {
    Scale scale = {UINT64_MAX, 0};
    for (uint32_t row = 0; row < board->n; ++row) {
        for (uint32_t column = 0; column < board->n; ++column) {
            const uint64_t count = shaded_count(board, table, (Square){row, column});
            scale.least = count > 0 && count < scale.least ? count : scale.least;
            scale.most = count > scale.most ? count : scale.most;
        }
    }
    return scale;
}

void nqi_write_heat_map(Writer *writer, const uint64_t *table) {
    const nq_board *const board = writer->board;
    const uint32_t n = board->n;
    const uint32_t side = SQUARE * n;
    const uint32_t wide = n < 6 ? 6 * SQUARE : side; /* so that the scale can be read */
    const uint32_t inset = nqi_svg_label_room(n) + MARGIN / 2;
    const Scale scale = scale_of(board, table);
    uint64_t total = 0;
    for (uint32_t column = 0; column < n; ++column) {
        total += table[column];
    }
    nqi_svg_open(writer, inset + wide + MARGIN, inset + side + wide / 4,
                 ": solutions through each square");
    nqi_print(writer,
              "<g transform=\"translate(%" PRIu32 " %" PRIu32 ")\">\n"
              "<rect width=\"%" PRIu32 "\" height=\"%" PRIu32
              "\" fill=\"#e4e4e4\"/>\n<g shape-rendering=\"crispEdges\">\n",
              inset, inset, side, side);
    for (uint32_t row = 0; row < n; ++row) {
        for (uint32_t column = 0; column < n; ++column) {
            const uint64_t count = shaded_count(board, table, (Square){row, column});
            if (count > 0) {
                draw_square(writer, (Square){row, column}, count, scale);
            }
        }
    }
    nqi_print(writer, "</g>\n");
    nqi_svg_marks(writer);
    nqi_print(writer,
              "<g font-size=\"6\" transform=\"translate(0 %" PRIu32 ") scale(%" PRIu32 ".%03" PRIu32
              ")\">\n",
              side, wide / 160, wide % 160 * 1000 / 160);
    draw_scale(writer, scale, total);
    nqi_print(writer, "</g>\n</g>\n</svg>\n");
}
