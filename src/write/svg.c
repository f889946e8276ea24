#include "write/write.h"

#include <inttypes.h>
#include <stdio.h>

enum { LARGEST_PIXELS = 1600, MOST_LABELS = 32, LABEL_SIZE = 8 };

void nqi_svg_open(Writer *writer, uint32_t width, uint32_t height, const char *more) {
    const uint32_t pixels = 2 * width < LARGEST_PIXELS ? 2 * width : LARGEST_PIXELS;
    nqi_print(
        writer,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%" PRIu32 "\" height=\"%" PRIu64 "\" viewBox=\"0 0 %" PRIu32 " %" PRIu32 "\" "
        "font-family=\"sans-serif\" text-anchor=\"middle\" fill=\"#1c1c1c\">\n"
        "<title>%" PRIu32
        " queens%s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
        "<defs><g id=\"queen\">"
        "<path d=\"M5.5 14L3 6.5L7 10.5L7.3 4.5L10 10L12.7 4.5L13 10.5L17 6.5L14.5 14z"
        "M5 14.8h10v2.2H5z\"/>"
        "<circle cx=\"3\" cy=\"6\" r=\"1.2\"/><circle cx=\"7.3\" cy=\"4\" r=\"1.2\"/>"
        "<circle cx=\"12.7\" cy=\"4\" r=\"1.2\"/><circle cx=\"17\" cy=\"6\" "
        "r=\"1.2\"/></g></defs>\n",
        pixels, (uint64_t)pixels * height / width, width, height, writer->board->n, more);
}

/* Every line has a label, or every 2nd, 5th, 10th and so on, in letters as much larger. */
static uint32_t label_step(uint32_t n) {
    uint32_t step = 1;
    for (uint32_t i = 0; n > MOST_LABELS * step; ++i) {
        step = i % 3 == 1 ? step / 2 * 5 : 2 * step;
    }
    return step;
}

uint32_t nqi_svg_label_room(uint32_t n) {
    return label_step(n) * LABEL_SIZE * ((uint32_t)digits_of(n) + 1) * 2 / 3;
}

static void draw_coordinates(Writer *writer, uint32_t n) {
    const uint32_t one_based = writer->options->one_based;
    const uint32_t step = label_step(n);
    const uint32_t size = LABEL_SIZE * step;
    const uint32_t away = nqi_svg_label_room(n) / 2;
    nqi_print(writer, "<g font-size=\"%" PRIu32 "\" fill=\"#555\">\n", size);
    for (uint32_t line = 0; line < n; ++line) {
        const uint32_t middle = SQUARE * line + SQUARE / 2;
        if ((line + one_based) % step == 0) {
            nqi_print(writer,
                      "<text x=\"%" PRIu32 "\" y=\"-%" PRIu32 "\">%" PRIu32 "</text>"
                      "<text x=\"-%" PRIu32 "\" y=\"%" PRIu32 "\">%" PRIu32 "</text>\n",
                      middle, size / 2, line + one_based, away, middle + size / 3,
                      line + one_based);
        }
    }
    nqi_print(writer, "</g>\n");
}

static void draw_queen(Writer *writer, Square square) {
    nqi_print(writer, "<use xlink:href=\"#queen\" x=\"%" PRIu32 "\" y=\"%" PRIu32 "\"/>\n",
              SQUARE * square.column, SQUARE * square.row);
}

void nqi_svg_marks(Writer *writer) {
    const nq_board *const board = writer->board;
    draw_coordinates(writer, board->n);
    for (size_t i = 0; i < board->queens.count; ++i) {
        const Square square = board->queens.at[i];
        nqi_print(writer,
                  "<g class=\"given\" fill=\"#fff\"><circle cx=\"%" PRIu32 "\" cy=\"%" PRIu32
                  "\" r=\"9.6\" fill=\"#1f4e9c\"/>",
                  SQUARE * square.column + SQUARE / 2, SQUARE * square.row + SQUARE / 2);
        draw_queen(writer, square);
        nqi_print(writer, "</g>\n");
    }
    for (uint32_t row = 0; board->has_blocks && row < board->n; ++row) {
        for (uint32_t column = 0; column < board->n; ++column) {
            if (nqi_board_blocks(board, row, column)) {
                nqi_print(writer,
                          "<path d=\"M%" PRIu32 " %" PRIu32
                          "l12 12m0-12l-12 12\" stroke=\"#9b1c1c\" stroke-width=\"2\"/>\n",
                          SQUARE * column + 4, SQUARE * row + 4);
            }
        }
    }
}

/* The board that every solution stands on. */
static void define_board(Writer *writer) {
    const uint32_t side = SQUARE * writer->board->n;
    nqi_print(writer,
              "<defs>\n"
              "<pattern id=\"squares\" width=\"40\" height=\"40\" patternUnits=\"userSpaceOnUse\">"
              "<path d=\"M0 0h40v40H0z\" fill=\"#f0d9b5\"/>"
              "<path d=\"M20 0h20v20H20zM0 20h20v20H0z\" fill=\"#b58863\"/></pattern>\n"
              "<g id=\"board\"><rect width=\"%" PRIu32 "\" height=\"%" PRIu32
              "\" fill=\"url(#squares)\" stroke=\"#6b4f36\"/>\n",
              side, side);
    nqi_svg_marks(writer);
    nqi_print(writer, "</g>\n</defs>\n");
}

void nqi_write_svg(Writer *writer) {
    const nq_board *const board = writer->board;
    const uint32_t *solutions = writer->kept.data;
    const uint32_t count = (uint32_t)writer->solutions;
    const uint32_t boards = count > 0 ? count : 1;
    uint32_t across = 1;
    while (across * across < 2 * boards && across < boards) { /* about twice as wide as high */
        ++across;
    }
    const uint32_t down = (boards + across - 1) / across;
    across = (boards + down - 1) / down;
    const uint32_t inset = nqi_svg_label_room(board->n) + MARGIN / 2;
    const uint32_t pitch = inset + SQUARE * board->n + MARGIN;
    char more[32];
    (void)snprintf(more, sizeof more, ": %" PRIu32 " solution%s", count, count == 1 ? "" : "s");
    nqi_svg_open(writer, across * pitch, down * pitch, count > 0 ? more : "");
    define_board(writer);
    for (uint32_t i = 0; i < boards; ++i) {
        nqi_print(writer,
                  "<g transform=\"translate(%" PRIu32 " %" PRIu32
                  ")\"><use xlink:href=\"#board\"/>\n",
                  i % across * pitch + inset, i / across * pitch + inset);
        for (uint32_t row = 0; count > 0 && row < board->n; ++row, ++solutions) {
            if (nq_board_at(board, row, *solutions) != NQ_QUEEN) {
                draw_queen(writer, (Square){row, *solutions});
            }
        }
        nqi_print(writer, "</g>\n");
    }
    nqi_print(writer, "</svg>\n");
}
