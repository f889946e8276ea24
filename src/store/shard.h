/* Which units of a count a checkpoint or a record stands for. */
#ifndef NQ_STORE_SHARD_H
#define NQ_STORE_SHARD_H

#include "board/masks.h"

enum { LATEST_VERSION = 2 };

static inline uint32_t version_for(const Masks *board) { return masks_are_empty(board) ? 1 : 2; }

/* Part `index` of `count` holds the units whose number, from 0, is index - 1 modulo count. */
typedef struct {
    uint32_t index;
    uint32_t count;
} Shard;

#endif
