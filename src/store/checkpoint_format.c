#include "store/checkpoint.h"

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

static size_t map_start(const CountState *state) {
    return BODY + (masks_are_empty(&state->board) ? 0 : 4 * (size_t)state->board.n);
}

size_t nqi_state_size(const CountState *state) {
    return map_start(state) + state_map_size(state) + CRC_BYTES;
}

/* Over the header too, or a map could pass beside the sum of another moment. It leaves out the
 * header's own CRC, after which a CRC is the same for every header. */
static uint32_t final_crc(const uint8_t *bytes, size_t size) {
    return crc32_of(bytes + BODY, size - BODY - CRC_BYTES) ^ get(bytes + HEAD_CRC);
}

void nqi_state_encode(const CountState *state, uint8_t *bytes) {
    const size_t size = nqi_state_size(state);
    const size_t map = map_start(state);
    memcpy(bytes, MAGIC, sizeof MAGIC);
    put(bytes + VERSION, version_for(&state->board), 4);
    put(bytes + SIZE, state->board.n, 4);
    put(bytes + PART, state->shard.index, 4);
    put(bytes + PARTS, state->shard.count, 4);
    put(bytes + UNITS, state->units, 4);
    put(bytes + SUM, state->sum, 8);
    put(bytes + HEAD_CRC, crc32_of(bytes, HEAD_CRC), CRC_BYTES);
    for (size_t at = BODY; at < map; at += 4) {
        put(bytes + at, state->board.closed[(at - BODY) / 4], 4);
    }
    memcpy(bytes + map, state->done, state_map_size(state));
    put(bytes + size - CRC_BYTES, final_crc(bytes, size), CRC_BYTES);
}

/* For a file with a sound header and this job's N. */
static bool is_of_another_board(const CountState *state, const uint8_t *bytes, size_t size) {
    bool differs = get(bytes + VERSION) != version_for(&state->board);
    for (size_t at = BODY; at < map_start(state) && at + 4 <= size; at += 4) {
        differs |= get(bytes + at) != state->board.closed[(at - BODY) / 4];
    }
    /* A file that looks like this job's in all else has only been damaged there. */
    return differs && (get(bytes + VERSION) != version_for(&state->board) ||
                       get(bytes + UNITS) != state->units ||
                       get(bytes + size - CRC_BYTES) == final_crc(bytes, size));
}

nq_status nqi_state_decode(CountState *state, const uint8_t *bytes, size_t size,
                           const nq_options *options) {
    const Subject file = in_file(options->checkpoint, 0);
    const size_t map = map_start(state);
    const size_t map_size = state_map_size(state);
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
    if (get(bytes + SIZE) != state->board.n || get(bytes + PART) != state->shard.index ||
        get(bytes + PARTS) != state->shard.count) {
        return nqi_say(options, NQ_BAD_INPUT, file,
                       "the checkpoint is another job's: N = %" PRIu32 ", part %" PRIu32
                       "/%" PRIu32,
                       get(bytes + SIZE), get(bytes + PART), get(bytes + PARTS));
    }
    if (is_of_another_board(state, bytes, size)) {
        return nqi_say(
            options, NQ_BAD_INPUT, file,
            "the checkpoint is another job's: its board has other queens or blocked squares");
    }
    if (get(bytes + UNITS) != state->units || size != nqi_state_size(state) ||
        get(bytes + size - CRC_BYTES) != final_crc(bytes, size) ||
        (state->units % 8 != 0 && bytes[map + map_size - 1] >> state->units % 8 != 0)) {
        return nqi_say(options, NQ_BAD_INPUT, file, "the checkpoint is damaged");
    }
    state->sum = get(bytes + SUM) | (uint64_t)get(bytes + SUM + 4) << 32;
    state->finished = 0;
    for (size_t i = 0; i < map_size; ++i) {
        state->done[i] = bytes[map + i];
        state->finished += bit_count(bytes[map + i]);
    }
    return NQ_OK;
}
