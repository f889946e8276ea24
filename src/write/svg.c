#include "write/write.h"

#include "write/svg_parts.h"

#include <inttypes.h>
#include <stdio.h>

/* The board that every solution stands on. */
static void define_board(Output *output, const nq_board *board, bool one_based) {
    const uint32_t side = SQUARE * board->n;
    nqi_output_print(
        output,
        "<defs>\n"
        "<pattern id=\"squares\" width=\"40\" height=\"40\" patternUnits=\"userSpaceOnUse\">"
        "<path d=\"M0 0h40v40H0z\" fill=\"#f0d9b5\"/>"
        "<path d=\"M20 0h20v20H20zM0 20h20v20H0z\" fill=\"#b58863\"/></pattern>\n"
        "<g id=\"board\"><rect width=\"%" PRIu32 "\" height=\"%" PRIu32
        "\" fill=\"url(#squares)\" stroke=\"#6b4f36\"/>\n",
        side, side);
    nqi_svg_marks(output, board, one_based);
    nqi_output_print(output, "</g>\n</defs>\n");
}

void nqi_svg(Output *output, const nq_board *board, const uint32_t *solutions, uint32_t count,
             bool one_based) {
    const uint32_t boards = count > 0 ? count : 1;
    uint32_t across = 1;
    while (across * across < 2 * boards && across < boards) { /* about twice as wide as high */
        ++across;
    }
    const uint32_t down = (boards + across - 1) / across;
    across = (boards + down - 1) / down;
    const uint32_t inset = nqi_svg_label_room(board->n) + MARGIN / 2;
    const uint32_t pitch = inset + SQUARE * board->n + MARGIN;
    char title[48];
    (void)snprintf(title, sizeof title,
                   count == 0 ? "%" PRIu32 " queens" : "%" PRIu32 " queens: %" PRIu32 " solution%s",
                   board->n, count, count == 1 ? "" : "s");
    nqi_svg_open(output, across * pitch, down * pitch, title);
    define_board(output, board, one_based);
    for (uint32_t i = 0; i < boards; ++i) {
        nqi_output_print(output,
                         "<g transform=\"translate(%" PRIu32 " %" PRIu32
                         ")\"><use xlink:href=\"#board\"/>\n",
                         i % across * pitch + inset, i / across * pitch + inset);
        for (uint32_t row = 0; count > 0 && row < board->n; ++row, ++solutions) {
            if (nq_board_at(board, row, *solutions) != NQ_QUEEN) {
                nqi_svg_queen(output, (Square){row, *solutions});
            }
        }
        nqi_output_print(output, "</g>\n");
    }
    nqi_output_print(output, "</svg>\n");
}
