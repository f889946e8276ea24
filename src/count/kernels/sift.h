/* Keeps the placements that avoid some diagonals: the step of the sieve, and of building a list. */
#ifndef NQ_COUNT_KERNELS_SIFT_H
#define NQ_COUNT_KERNELS_SIFT_H

#include "count/kernels/slice.h"

#include <string.h>

#ifndef KERNEL_PACKS
static ALWAYS_INLINE void fill_octet(uint32_t *to, uint32_t value) {
    for (size_t i = 0; i < OCTET; ++i) {
        to[i] = value;
    }
}

/* Always store, and keep by counting: a branch here would be a coin toss. */
static ALWAYS_INLINE size_t pack_octet(Diagonals *diagonals, Query *queries, const Diagonals *from,
                                       const Query *from_queries, Packing packing) {
    size_t count = 0;
    for (size_t i = 0; i < OCTET; ++i) {
        const Diagonals used = from[i];
        if (packing.diagonals) {
            diagonals[count] = used | packing.more_diagonals;
        }
        if (packing.queries) {
            queries[count] = from_queries[i] + packing.more_query;
        }
        count += (used & packing.avoid) == 0;
    }
    return count;
}
#endif

/* Packs one cell into `to` from place `at` on, and returns where it ends. With `offsets`, each
 * placement's place there gets the cell's offset. */
static ALWAYS_INLINE size_t pack_cell(const Side *to, uint32_t *offsets, size_t at,
                                      const Side *from, Cell cell, Packing packing) {
    Diagonals *const diagonals = to->diagonals;
    Query *const queries = to->queries;
    const Diagonals *const from_diagonals = from->diagonals;
    const Query *const from_queries = from->queries;
    for (size_t i = cell.first; i < (size_t)cell.first + cell.size; i += OCTET) {
        if (packing.offsets) {
            fill_octet(offsets + at, cell.offset);
        }
        at += pack_octet(packing.diagonals ? diagonals + at : NULL,
                         packing.queries ? queries + at : NULL, from_diagonals + i,
                         packing.queries ? from_queries + i : NULL, packing);
    }
    return at;
}

static ALWAYS_INLINE void pad(const Side *side, size_t at, Packing packing) {
    if (packing.diagonals) {
        memset(side->diagonals + at, 0xFF, OCTET * sizeof(Diagonals));
    }
    if (packing.queries) {
        fill_octet(side->queries + at, PADDING_QUERY);
    }
}

/* Packs every cell, each padded to a multiple of `step`. */
static ALWAYS_INLINE void pack_side(Side *to, uint32_t *offsets, Sifted from, uint32_t step,
                                    Packing packing) {
    const Side source = *from.side;
    Side side = {to->diagonals, to->queries, to->cells, 0, 0};
    packing.avoid = from.avoid | bit(PADDING_BIT);
    for (uint32_t i = 0; i < source.count; ++i) {
        const size_t end = pack_cell(&side, offsets, side.room, &source, source.cells[i], packing);
        const uint32_t size = (uint32_t)(end - side.room);
        if (step > 1) {
            pad(&side, end, packing);
            side.cells[side.count] = (Cell){(uint32_t)side.room, size, source.cells[i].offset};
            side.count += size > 0;
        }
        side.room += round_up(size, step);
    }
    *to = side;
}

static void sift(Side *to, Sifted from) {
    pack_side(to, NULL, from, OCTET, (Packing){.diagonals = true});
}

/* Sifts, and pads the result to whole blocks. Returns how many there are. */
static uint32_t sift_into_blocks(Side *to, Sifted from) {
    sift(to, from);
    memset(to->diagonals + to->room, 0xFF, (0 - to->room) % LANES * sizeof(Diagonals));
    return (uint32_t)((to->room + LANES - 1) / LANES);
}

/* The new row takes each of the columns in turn, and the earlier rows have the others. */
static ALWAYS_INLINE void extend_cell(const Side *to, Cell *cell, const Side *from,
                                      Extension extension, HalfSet columns, Packing packing) {
    const Side target = *to;
    const Side source = *from;
    size_t at = cell->first;
    for (HalfSet left = columns & extension.open; left != 0; left &= left - 1) {
        const uint32_t column = lowest_bit(left);
        packing.more_diagonals = packing.avoid =
            bit(extension.row + column) | bit(FALLING_BIT + extension.row - column);
        packing.more_query = column * extension.weight;
        at = pack_cell(&target, NULL, at, &source,
                       source.cells[extension.cell_of[columns ^ 1U << column]], packing);
    }
    pad(&target, at, packing);
    cell->size = (uint32_t)(at - cell->first);
}

static void extend(const Side *to, Cell *cell, const Side *from, const Extension *extension,
                   HalfSet columns) {
    if (from->queries != NULL) {
        extend_cell(to, cell, from, *extension, columns,
                    (Packing){.diagonals = true, .queries = true});
    } else {
        extend_cell(to, cell, from, *extension, columns, (Packing){.diagonals = true});
    }
}

#endif
