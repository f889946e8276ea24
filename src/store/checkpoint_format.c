#include "store/checkpoint_format.h"

#include "base/bits.h"
#include "base/crc32.h"

#include <inttypes.h>
#include <string.h>

static const char MAGIC[8] = {'n', 'q', 'u', 'e', 'e', 'n', 's', '\n'};

/* Where each field starts. All are little-endian. */
enum {
    VERSION = 8,
    SIZE = 12,
    PART = 16,
    PARTS = 20,
    UNITS = 24,
    SUM = 28,
    HEAD_CRC = 36,
    MAP = 40
};
enum { CRC_BYTES = 4 };

static void put(uint8_t *bytes, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; ++i) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
}

static uint32_t get(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

size_t nqi_progress_size(const Progress *progress) {
    return MAP + progress_map_size(progress) + CRC_BYTES;
}

void nqi_progress_encode(const Progress *progress, uint8_t *bytes) {
    const size_t map_size = progress_map_size(progress);
    memcpy(bytes, MAGIC, sizeof MAGIC);
    put(bytes + VERSION, UNITS_VERSION, 4);
    put(bytes + SIZE, progress->n, 4);
    put(bytes + PART, progress->shard.index, 4);
    put(bytes + PARTS, progress->shard.count, 4);
    put(bytes + UNITS, progress->units, 4);
    put(bytes + SUM, progress->sum, 8);
    put(bytes + HEAD_CRC, crc32_of(bytes, HEAD_CRC), CRC_BYTES);
    memcpy(bytes + MAP, progress->done, map_size);
    /* Over the header too, or a map could pass beside the sum of another moment. It leaves out the
     * header's own CRC, after which a CRC is the same for every header. */
    put(bytes + MAP + map_size, crc32_of(bytes + MAP, map_size) ^ get(bytes + HEAD_CRC), CRC_BYTES);
}

nq_status nqi_progress_decode(Progress *progress, const uint8_t *bytes, size_t size,
                              const nq_options *options) {
    const Where file = {options->checkpoint, 0};
    const size_t map_size = progress_map_size(progress);
    if (size < sizeof MAGIC || memcmp(bytes, MAGIC, sizeof MAGIC) != 0) {
        return nqi_say(options, NQ_BAD_INPUT, file, "this file is not a checkpoint");
    }
    if (size < MAP || get(bytes + HEAD_CRC) != crc32_of(bytes, HEAD_CRC)) {
        return nqi_say(options, NQ_BAD_INPUT, file, "the checkpoint is damaged");
    }
    if (get(bytes + VERSION) != UNITS_VERSION) {
        return nqi_say(options, NQ_BAD_INPUT, file,
                       "the checkpoint has format %" PRIu32 ", from a later release",
                       get(bytes + VERSION));
    }
    if (get(bytes + SIZE) != progress->n || get(bytes + PART) != progress->shard.index ||
        get(bytes + PARTS) != progress->shard.count) {
        return nqi_say(options, NQ_BAD_INPUT, file,
                       "the checkpoint is another job's: N = %" PRIu32 ", part %" PRIu32
                       "/%" PRIu32,
                       get(bytes + SIZE), get(bytes + PART), get(bytes + PARTS));
    }
    if (get(bytes + UNITS) != progress->units || size != nqi_progress_size(progress) ||
        get(bytes + MAP + map_size) != (crc32_of(bytes + MAP, map_size) ^ get(bytes + HEAD_CRC)) ||
        (progress->units % 8 != 0 && bytes[MAP + map_size - 1] >> progress->units % 8 != 0)) {
        return nqi_say(options, NQ_BAD_INPUT, file, "the checkpoint is damaged");
    }
    progress->sum = get(bytes + SUM) | (uint64_t)get(bytes + SUM + 4) << 32;
    progress->finished = 0;
    for (size_t i = 0; i < map_size; ++i) {
        progress->done[i] = bytes[MAP + i];
        progress->finished += bit_count(bytes[MAP + i]);
    }
    return NQ_OK;
}
