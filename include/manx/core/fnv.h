// The 64-bit FNV-1a hash, for hash tables and for checksums of a simulation's state. It is the same on every platform,
// and easy to forge: content/hash.h has digests.
#ifndef MANX_CORE_FNV_H
#define MANX_CORE_FNV_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

// The hash of nothing.
#define MX_FNV_START UINT64_C(0xCBF29CE484222325)

// The hash with a byte added, or a whole number taken in one step.
static inline uint64_t mx_fnv_add(uint64_t hash, uint64_t value) {
    return (hash ^ value) * UINT64_C(0x100000001B3);
}

// The hash with `size` bytes added.
static inline uint64_t mx_fnv_add_bytes(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) hash = mx_fnv_add(hash, ((const uint8_t *)data)[i]);
    return hash;
}

MX_END_DECLS

#endif
