#include "store/checkpoint.h"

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
    BODY = 40 /* the board, from version 2, and then the map */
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

static size_t map_start(const CountState *progress) {
    return BODY + (masks_are_empty(&progress->board) ? 0 : 4 * (size_t)progress->board.n);
}

size_t nqi_progress_size(const CountState *progress) {
    return map_start(progress) + progress_map_size(progress) + CRC_BYTES;
}

/* Over the header too, or a map could pass beside the sum of another moment. It leaves out the
 * header's own CRC, after which a CRC is the same for every header. */
static uint32_t final_crc(const uint8_t *bytes, size_t size) {
    return crc32_of(bytes + BODY, size - BODY - CRC_BYTES) ^ get(bytes + HEAD_CRC);
}

void nqi_progress_encode(const CountState *progress, uint8_t *bytes) {
    const size_t size = nqi_progress_size(progress);
    const size_t map = map_start(progress);
    memcpy(bytes, MAGIC, sizeof MAGIC);
    put(bytes + VERSION, version_for(&progress->board), 4);
    put(bytes + SIZE, progress->board.n, 4);
    put(bytes + PART, progress->shard.index, 4);
    put(bytes + PARTS, progress->shard.count, 4);
    put(bytes + UNITS, progress->units, 4);
    put(bytes + SUM, progress->sum, 8);
    put(bytes + HEAD_CRC, crc32_of(bytes, HEAD_CRC), CRC_BYTES);
    for (size_t at = BODY; at < map; at += 4) {
        put(bytes + at, progress->board.closed[(at - BODY) / 4], 4);
    }
    memcpy(bytes + map, progress->done, progress_map_size(progress));
    put(bytes + size - CRC_BYTES, final_crc(bytes, size), CRC_BYTES);
}

/* For a file with a sound header and this job's N. */
static bool is_of_another_board(const CountState *progress, const uint8_t *bytes, size_t size) {
    bool differs = get(bytes + VERSION) != version_for(&progress->board);
    for (size_t at = BODY; at < map_start(progress) && at + 4 <= size; at += 4) {
        differs |= get(bytes + at) != progress->board.closed[(at - BODY) / 4];
    }
    /* A file that looks like this job's in all else has only been damaged there. */
    return differs && (get(bytes + VERSION) != version_for(&progress->board) ||
                       get(bytes + UNITS) != progress->units ||
                       get(bytes + size - CRC_BYTES) == final_crc(bytes, size));
}

nq_status nqi_progress_decode(CountState *progress, const uint8_t *bytes, size_t size,
                              const nq_options *options) {
    const Subject file = in_file(options->checkpoint, 0);
    const size_t map = map_start(progress);
    const size_t map_size = progress_map_size(progress);
    if (size < sizeof MAGIC || memcmp(bytes, MAGIC, sizeof MAGIC) != 0) {
        return nqi_say(options, NQ_BAD_INPUT, file, "this file is not a checkpoint");
    }
    if (size < BODY + CRC_BYTES || get(bytes + HEAD_CRC) != crc32_of(bytes, HEAD_CRC)) {
        return nqi_say(options, NQ_BAD_INPUT, file, "the checkpoint is damaged");
    }
    if (get(bytes + VERSION) - 1 >= LATEST_VERSION) {
        return nqi_say(options, NQ_BAD_INPUT, file,
                       "the checkpoint has format %" PRIu32 ", from a later release",
                       get(bytes + VERSION));
    }
    if (get(bytes + SIZE) != progress->board.n || get(bytes + PART) != progress->shard.index ||
        get(bytes + PARTS) != progress->shard.count) {
        return nqi_say(options, NQ_BAD_INPUT, file,
                       "the checkpoint is another job's: N = %" PRIu32 ", part %" PRIu32
                       "/%" PRIu32,
                       get(bytes + SIZE), get(bytes + PART), get(bytes + PARTS));
    }
    if (is_of_another_board(progress, bytes, size)) {
        return nqi_say(
            options, NQ_BAD_INPUT, file,
            "the checkpoint is another job's: its board has other queens or blocked squares");
    }
    if (get(bytes + UNITS) != progress->units || size != nqi_progress_size(progress) ||
        get(bytes + size - CRC_BYTES) != final_crc(bytes, size) ||
        (progress->units % 8 != 0 && bytes[map + map_size - 1] >> progress->units % 8 != 0)) {
        return nqi_say(options, NQ_BAD_INPUT, file, "the checkpoint is damaged");
    }
    progress->sum = get(bytes + SUM) | (uint64_t)get(bytes + SUM + 4) << 32;
    progress->finished = 0;
    for (size_t i = 0; i < map_size; ++i) {
        progress->done[i] = bytes[map + i];
        progress->finished += bit_count(bytes[map + i]);
    }
    return NQ_OK;
}
