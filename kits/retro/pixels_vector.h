// Which vector kernels this build has, and the parts of them that are the same for every instruction set.
#ifndef MANX_KITS_RETRO_PIXELS_VECTOR_H
#define MANX_KITS_RETRO_PIXELS_VECTOR_H

#include "pixels.h"

#if defined(__GNUC__) && !defined(MX_NO_SIMD)
#if defined(__x86_64__)
#define HAS_AVX2_KERNELS 1
#elif defined(__AARCH64EL__) || defined(__wasm_simd128__)
#define HAS_128_BIT_KERNELS 1
#endif
#endif

#if defined(HAS_AVX2_KERNELS) || defined(HAS_128_BIT_KERNELS)

enum {
    CACHE_MARGIN = 2, // texels shaded beyond a run, as the next column's will be a little longer

    BATCH = 256,        // rows of a span that are worked out before any is fetched
    MIN_STRETCHED = 12, // pixels; shorter runs are quicker one at a time
};

// When a texel covers at least a pixel, 16 pixels come from 16 neighbouring texels, so one shuffle picks them all.
static inline bool is_stretched(const ColumnRun *run, int count) {
    return run->step <= TEXEL_ONE && count >= MIN_STRETCHED;
}

static inline void shade_texels(ShadedTexels *cache, const ColumnRun *run, uint32_t first, uint32_t end) {
    first = first > CACHE_MARGIN ? first - CACHE_MARGIN : 0;
    *cache = (ShadedTexels){run->texels, run->shade, first, end + CACHE_MARGIN, cache->shaded};
    const uint8_t *texels = run->texels, *shade = run->shade;
    uint8_t *shaded = cache->shaded;
    for (uint32_t left = cache->end - first; left > 0; first = 0) {
        uint32_t count = left < run->height - first ? left : run->height - first;
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) shaded[i] = shade[texels[first + i]];
        shaded += count;
        left -= count;
    }
}

// Has the cache hold the texels of a stretched run, and returns the run's first row within the cache.
static inline uint64_t shade_run(ShadedTexels *cache, const ColumnRun *run, int count) {
    uint32_t first = run->row >> TEXEL_BITS;
    uint32_t end = (uint32_t)((run->row + (uint64_t)run->step * (uint32_t)(count - 1)) >> TEXEL_BITS) + 1;
    if (cache->texels != run->texels || cache->shade != run->shade || first < cache->first || end > cache->end)
        shade_texels(cache, run, first, end);
    return run->row - (cache->first << TEXEL_BITS);
}

// Vectors work out where a span's texels and shades are, and this fetches them one by one, which is quicker than the
// gather instructions on many CPUs that have them, and never much slower.
static inline void fetch_texels(uint8_t *pixels, int count, const Plane *plane, const uint32_t *places,
                                const uint32_t *tables) {
    const uint8_t *texels = plane->picture->pixels, *shades = plane->shades;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) pixels[i] = shades[tables[i] + texels[places[i]]];
}

#endif

#endif
