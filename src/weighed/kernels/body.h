/* The one body of every kernel for weighing. lanes.h says what the file that includes it defines.
 */
#ifndef NQ_WEIGHED_KERNELS_BODY_H
#define NQ_WEIGHED_KERNELS_BODY_H

#include "weighed/kernels/balance.h"
#include "weighed/kernels/branch.h"
#include "weighed/kernels/certificate.h"

static uint32_t weigh(Scales *scales, NodeSlot *nodes, uint32_t count, uint32_t sweeps) {
    const size_t slots = scales->lattice->slots;
    for (size_t slot = 0; slot < slots; slot += LANES) {
        Vec block[LANES];
        UNROLL_ALL for (size_t lane = 0; lane < LANES; ++lane) {
            memcpy(&block[lane], nodes + (lane < count ? lane : 0) * slots + slot, sizeof(Vec));
        }
        transpose(VECTORS(weight) + slot, block);
    }
    take_in_hand(scales);
    balance(scales, sweeps);
    const uint32_t alive = certify(scales) & (uint32_t)low_bits(count);
    if (alive != 0) {
        choose_lines(scales);
    }
    for (size_t slot = 0; slot < slots; slot += LANES) {
        Vec block[LANES];
        transpose(block, VECTORS(weight) + slot);
        UNROLL_ALL for (size_t lane = 0; lane < LANES; ++lane) {
            if (lane < count) {
                memcpy(nodes + lane * slots + slot, &block[lane], sizeof(Vec));
            }
        }
    }
    return alive;
}

static const Weigher WEIGHER = {KERNEL_NAME, LANES, take_up, weigh, play};

#endif
