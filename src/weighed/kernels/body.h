/* The one body of every kernel for weighing. lanes.h says what the file that includes it defines.
 */
#ifndef NQ_WEIGHED_KERNELS_BODY_H
#define NQ_WEIGHED_KERNELS_BODY_H

#include "weighed/kernels/branch.h"
#include "weighed/kernels/certificate.h"
#include "weighed/kernels/sinkhorn.h"

static uint32_t weigh(Workspace *work, NodeSlot *nodes, uint32_t count, uint32_t sweeps) {
    const size_t slots = work->graph->slots;
    for (size_t slot = 0; slot < slots; slot += LANES) {
        Vec block[LANES];
        UNROLL_ALL for (size_t lane = 0; lane < LANES; ++lane) {
            memcpy(&block[lane], nodes + (lane < count ? lane : 0) * slots + slot, sizeof(Vec));
        }
        transpose(VECTORS(weight) + slot, block);
    }
    take_in_hand(work);
    sinkhorn(work, sweeps);
    const uint32_t alive = certify(work) & (uint32_t)low_bits(count);
    if (alive != 0) {
        choose_lines(work);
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
