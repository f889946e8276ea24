#include "write/svg.h"

#include <inttypes.h>

enum { SQUARE = 20, MARGIN = 10, LARGEST_PIXELS = 1600 }; /* the shapes are drawn for these units */

/* The queen, and the board that every solution stands on. */
static void define_shapes(Output *output, const nq_board *board) {
    const uint32_t side = SQUARE * board->n;
    nqi_output_print(
        output,
        "<defs>\n"
        "<pattern id=\"squares\" width=\"40\" height=\"40\" patternUnits=\"userSpaceOnUse\">"
        "<path d=\"M0 0h40v40H0z\" fill=\"#f0d9b5\"/>"
        "<path d=\"M20 0h20v20H20zM0 20h20v20H0z\" fill=\"#b58863\"/></pattern>\n"
        "<g id=\"queen\" fill=\"#1c1c1c\">"
        "<path d=\"M5.5 14L3 6.5L7 10.5L7.3 4.5L10 10L12.7 4.5L13 10.5L17 6.5L14.5 14z"
        "M5 14.8h10v2.2H5z\"/>"
        "<circle cx=\"3\" cy=\"6\" r=\"1.2\"/><circle cx=\"7.3\" cy=\"4\" r=\"1.2\"/>"
        "<circle cx=\"12.7\" cy=\"4\" r=\"1.2\"/><circle cx=\"17\" cy=\"6\" r=\"1.2\"/></g>\n");
    nqi_output_print(output,
                     "<g id=\"board\"><rect width=\"%" PRIu32 "\" height=\"%" PRIu32
                     "\" fill=\"url(#squares)\" stroke=\"#6b4f36\"/>\n",
                     side, side);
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
    nqi_output_print(output, "</g>\n</defs>\n");
}

void nqi_svg(Output *output, const nq_board *board, const uint32_t *solutions, uint32_t count) {
    uint32_t across = 1;
    while (across * across < 2 * count && across < count) { /* about twice as wide as high */
        ++across;
    }
    const uint32_t down = (count + across - 1) / across;
    across = (count + down - 1) / down;
    const uint32_t pitch = SQUARE * board->n + 2 * MARGIN;
    const uint32_t width = across * pitch;
    const uint32_t pixels = 2 * width < LARGEST_PIXELS ? 2 * width : LARGEST_PIXELS;
    nqi_output_print(
        output,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%" PRIu32 "\" height=\"%" PRIu32 "\" viewBox=\"0 0 %" PRIu32 " %" PRIu32 "\">\n"
        "<title>%" PRIu32 " queens: %" PRIu32 " %s</title>\n",
        pixels, pixels * down / across, width, down * pitch, board->n, count,
        count == 1 ? "solution" : "solutions");
    define_shapes(output, board);
    for (uint32_t i = 0; i < count; ++i) {
        nqi_output_print(output,
                         "<g transform=\"translate(%" PRIu32 " %" PRIu32
                         ")\"><use xlink:href=\"#board\"/>\n",
                         i % across * pitch + MARGIN, i / across * pitch + MARGIN);
        for (uint32_t row = 0; row < board->n; ++row) {
            nqi_output_print(output,
                             "<use xlink:href=\"#queen\" x=\"%" PRIu32 "\" y=\"%" PRIu32 "\"/>\n",
                             SQUARE * *solutions++, SQUARE * row);
        }
        nqi_output_print(output, "</g>\n");
    }
    nqi_output_print(output, "</svg>\n");
}
