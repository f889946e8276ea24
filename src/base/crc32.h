/* The CRC-32 of zlib, gzip and PNG. It catches any damage within four adjacent bytes. */
#ifndef NQ_BASE_CRC32_H
#define NQ_BASE_CRC32_H

#include <stddef.h>
#include <stdint.h>

static inline uint32_t crc32_of(const void *data, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; ++i) {
        crc ^= ((const uint8_t *)data)[i];
        for (int shift = 0; shift < 8; ++shift) {
            crc = crc >> 1 ^ (0xEDB88320U & (0 - (crc & 1)));
        }
    }
    return ~crc;
}

#endif
