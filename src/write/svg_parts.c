#include "write/svg_parts.h"

#include <inttypes.h>

enum { LARGEST_PIXELS = 1600, MOST_LABELS = 32, LABEL_SIZE = 8 };

void nqi_svg_open(Output *output, uint32_t width, uint32_t height, const char *title) {
    const uint32_t pixels = 2 * width < LARGEST_PIXELS ? 2 * width : LARGEST_PIXELS;
    nqi_output_print(
        output,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%" PRIu32 "\" height=\"%" PRIu64 "\" viewBox=\"0 0 %" PRIu32 " %" PRIu32 "\" "
        "font-family=\"sans-serif\" text-anchor=\"middle\" fill=\"#1c1c1c\">\n"
        "<title>%s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
        "<defs><g id=\"queen\">"
        "<path d=\"M5.5 14L3 6.5L7 10.5L7.3 4.5L10 10L12.7 4.5L13 10.5L17 6.5L14.5 14z"
        "M5 14.8h10v2.2H5z\"/>"
        "<circle cx=\"3\" cy=\"6\" r=\"1.2\"/><circle cx=\"7.3\" cy=\"4\" r=\"1.2\"/>"
        "<circle cx=\"12.7\" cy=\"4\" r=\"1.2\"/><circle cx=\"17\" cy=\"6\" "
        "r=\"1.2\"/></g></defs>\n",
        pixels, (uint64_t)pixels * height / width, width, height, title);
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

static void draw_coordinates(Output *output, uint32_t n, bool one_based) {
    const uint32_t step = label_step(n);
    const uint32_t size = LABEL_SIZE * step;
    const uint32_t away = nqi_svg_label_room(n) / 2;
    nqi_output_print(output, "<g font-size=\"%" PRIu32 "\" fill=\"#555\">\n", size);
    for (uint32_t line = 0; line < n; ++line) {
        const uint32_t middle = SQUARE * line + SQUARE / 2;
        if ((line + one_based) % step == 0) {
            nqi_output_print(output,
                             "<text x=\"%" PRIu32 "\" y=\"-%" PRIu32 "\">%" PRIu32 "</text>"
                             "<text x=\"-%" PRIu32 "\" y=\"%" PRIu32 "\">%" PRIu32 "</text>\n",
                             middle, size / 2, line + one_based, away, middle + size / 3,
                             line + one_based);
        }
    }
    nqi_output_print(output, "</g>\n");
}

void nqi_svg_queen(Output *output, Square square) {
    nqi_output_print(output, "<use xlink:href=\"#queen\" x=\"%" PRIu32 "\" y=\"%" PRIu32 "\"/>\n",
                     SQUARE * square.column, SQUARE * square.row);
}

void nqi_svg_marks(Output *output, const nq_board *board, bool one_based) {
    draw_coordinates(output, board->n, one_based);
    for (size_t i = 0; i < board->queens.count; ++i) {
        const Square square = board->queens.at[i];
        nqi_output_print(output,
                         "<g class=\"given\" fill=\"#fff\"><circle cx=\"%" PRIu32 "\" cy=\"%" PRIu32
                         "\" r=\"9.6\" fill=\"#1f4e9c\"/>",
                         SQUARE * square.column + SQUARE / 2, SQUARE * square.row + SQUARE / 2);
        nqi_svg_queen(output, square);
        nqi_output_print(output, "</g>\n");
    }
    for (uint32_t row = 0; board->has_blocks && row < board->n; ++row) {
        for (uint32_t column = 0; column < board->n; ++column) {
            if (nqi_board_blocks(board, row, column)) {
                nqi_output_print(output,
                                 "<path d=\"M%" PRIu32 " %" PRIu32
                                 "l12 12m0-12l-12 12\" stroke=\"#9b1c1c\" stroke-width=\"2\"/>\n",
                                 SQUARE * column + 4, SQUARE * row + 4);
            }
        }
    }
}
