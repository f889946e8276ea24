/* The eight rotations and reflections of a solution. */
#ifndef NQ_BOARD_SYMMETRY_H
#define NQ_BOARD_SYMMETRY_H

#include <stdbool.h>
#include <stdint.h>

/* Whether a solution is the lexicographically least of its eight images. Either way, `least`
 * becomes that image. `scratch` and `least` hold n columns each. */
bool nqi_least_image(const uint32_t *columns, uint32_t n, uint32_t *scratch, uint32_t *least);

#endif
