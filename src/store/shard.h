/* Which units of a count a checkpoint or a record stands for. */
#ifndef NQ_STORE_SHARD_H
#define NQ_STORE_SHARD_H

#include <stdint.h>

enum { UNITS_VERSION = 1 };

/* Part `index` of `count` holds the units whose number, from 0, is index - 1 modulo count. */
typedef struct {
    uint32_t index;
    uint32_t count;
} Shard;

#endif
