#include "board/squares.h"

#include <string.h>

static uint32_t column_in_image(const uint32_t *columns, uint32_t n, uint32_t image, uint32_t row) {
    const uint32_t column = columns[(image & FLIP_ROWS) != 0 ? n - 1 - row : row];
    return (image & FLIP_COLUMNS) != 0 ? n - 1 - column : column;
}

bool nqi_least_image(const uint32_t *columns, uint32_t n, uint32_t *scratch, uint32_t *least) {
    bool is_least = true;
    memcpy(least, columns, n * sizeof *least);
    for (uint32_t row = 0; row < n; ++row) {
        scratch[columns[row]] = row;
    }
    for (uint32_t image = 1; image < IMAGES; ++image) {
        const uint32_t *const source = (image & TRANSPOSE) != 0 ? scratch : columns;
        uint32_t row = 0;
        while (row < n && column_in_image(source, n, image, row) == least[row]) {
            ++row;
        }
        if (row < n && column_in_image(source, n, image, row) < least[row]) {
            is_least = false;
            for (; row < n; ++row) {
                least[row] = column_in_image(source, n, image, row);
            }
        }
    }
    return is_least;
}
