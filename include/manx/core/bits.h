// Bit counts that compile to one instruction with any compiler. They are for Manx's own use, and no part of the API.
#ifndef MANX_CORE_BITS_H
#define MANX_CORE_BITS_H

#include <manx/core/api.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

// `bits` is not 0.
static inline int mxi_count_trailing_zeros(uint64_t bits) {
#if defined(_MSC_VER) && !defined(__clang__)
    unsigned long place;
    _BitScanForward64(&place, bits);
    return (int)place;
#else
    return __builtin_ctzll(bits);
#endif
}

// `bits` is not 0.
static inline int mxi_count_leading_zeros(uint64_t bits) {
#if defined(_MSC_VER) && !defined(__clang__)
    unsigned long place;
    _BitScanReverse64(&place, bits);
    return 63 - (int)place;
#else
    return __builtin_clzll(bits);
#endif
}

#endif
