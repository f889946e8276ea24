/* How the dense join lays out its lanes. Each byte of a vector belongs to one cell, and holds eight
 * of its placements. The octets of all the cells lie end to end and are cut into VEC_BYTES equal
 * stretches, one for each byte, so that only the last octet of a cell holds padding. A block takes
 * the next octet of every stretch. */
#ifndef NQ_COUNT_KERNELS_POUR_H
#define NQ_COUNT_KERNELS_POUR_H

#include "count/kernels/slice.h"

#include <string.h>

/* Finds the cell where each byte starts, and for each block the bytes that leave a cell there. */
static void cut_stretches(const Side *lanes, uint32_t blocks, uint32_t cell[VEC_BYTES + 1],
                          uint64_t *ends) {
    memset(cell, 0, (VEC_BYTES + 1) * sizeof *cell);
    memset(ends, 0, blocks * sizeof *ends);
    for (uint32_t i = 0; i < lanes->count; ++i) {
        const uint32_t last = (lanes->cells[i].first + lanes->cells[i].size - 1) / OCTET;
        ends[last % blocks] |= bit(last / blocks);
        cell[last / blocks + 1] = i + 1;
    }
    for (uint32_t byte = 0; byte < VEC_BYTES; ++byte) {
        cell[byte + 1] = cell[byte + 1] > cell[byte] ? cell[byte + 1] : cell[byte];
    }
    ends[blocks - 1] = low_bits((uint32_t)(lanes->room / OCTET / blocks)); /* all that are busy */
}

/* Slices one octet from each stretch. They are `stride` placements apart. */
static void load_block(Vec block[64], const Diagonals *first, size_t stride) {
    for (size_t byte = 0; byte < 8; ++byte) { /* of each word */
        Vec rows[OCTET];
        UNROLL_ALL
        for (size_t i = 0; i < OCTET; ++i) {
            const size_t word = i % VEC_WORDS;
            memcpy(&rows[i], first + (8 * word + byte) * stride + (i - word), sizeof(Vec));
        }
        UNROLL_ALL
        for (size_t i = 0; i < OCTET; i += VEC_WORDS) {
            vec_transpose(rows + i);
        }
        slice_octets(block + 8 * byte, rows);
    }
    finish_slicing(block);
}

#endif
