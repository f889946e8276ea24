/* The eight rotations and reflections of a solution. */
#ifndef NQ_BOARD_SYMMETRY_H
#define NQ_BOARD_SYMMETRY_H

#include "board/attack.h"

#include <stdbool.h>

/* An image is a number below IMAGES, made of these bits. */
enum { FLIP_ROWS = 1, FLIP_COLUMNS = 2, TRANSPOSE = 4, IMAGES = 8 };

static inline Square image_of(Square square, uint32_t n, uint32_t image) {
    const Square from = (image & TRANSPOSE) != 0 ? (Square){square.column, square.row} : square;
    return (Square){(image & FLIP_ROWS) != 0 ? n - 1 - from.row : from.row,
                    (image & FLIP_COLUMNS) != 0 ? n - 1 - from.column : from.column};
}

/* Whether a solution is the lexicographically least of its eight images. Either way, `least`
 * becomes that image. `scratch` and `least` hold n columns each. */
bool nqi_least_image(const uint32_t *columns, uint32_t n, uint32_t *scratch, uint32_t *least);

#endif
