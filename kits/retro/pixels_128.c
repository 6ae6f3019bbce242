// The kernels for NEON and WebAssembly SIMD. The compiler's vector types cover all but the two shuffles of bytes.
#include "pixels_vector.h"

#ifdef HAS_128_BIT_KERNELS

typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef int32_t Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));

#ifdef __wasm_simd128__

#include <wasm_simd128.h>

static inline Bytes pick(Bytes from, Bytes indices) {
    return (Bytes)wasm_i8x16_swizzle((v128_t)from, (v128_t)indices);
}

// Sixteen numbers from 0 to 255, as bytes.
static inline Bytes narrow(Ints a, Ints b, Ints c, Ints d) {
    return (Bytes)wasm_u8x16_narrow_i16x8(wasm_u16x8_narrow_i32x4((v128_t)a, (v128_t)b),
                                          wasm_u16x8_narrow_i32x4((v128_t)c, (v128_t)d));
}

#else

#include <arm_neon.h>

static inline Bytes pick(Bytes from, Bytes indices) {
    return (Bytes)vqtbl1q_u8((uint8x16_t)from, (uint8x16_t)indices);
}

static inline Bytes narrow(Ints a, Ints b, Ints c, Ints d) {
    return (Bytes)vuzp1q_u8((uint8x16_t)vuzp1q_u16((uint16x8_t)a, (uint16x8_t)b),
                            (uint8x16_t)vuzp1q_u16((uint16x8_t)c, (uint16x8_t)d));
}

#endif

static inline Bytes load_bytes(const uint8_t *from) {
    Bytes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

static inline Floats load_floats(const float *from) {
    return (Floats)load_bytes((const uint8_t *)from);
}

static void stretch_column(uint8_t *pixels, int count, const ColumnRun *run, ShadedTexels *cache) {
    if (!is_stretched(run, count)) {
        mxi_retro_scalar_column(pixels, count, run, cache);
        return;
    }
    uint64_t row = shade_run(cache, run, count);
    const uint8_t *shaded = cache->shaded;
    int32_t step = (int32_t)run->step;
    Ints offsets = (Ints){0, 1, 2, 3} * step;
    for (; count > 0; pixels += 16, count -= 16, row += 16 * (uint64_t)step) {
        Ints a = offsets + (int32_t)(row & (TEXEL_ONE - 1)), b = a + 4 * step, c = b + 4 * step, d = c + 4 * step;
        Bytes bytes = pick(load_bytes(shaded + (row >> TEXEL_BITS)),
                           narrow(a >> TEXEL_BITS, b >> TEXEL_BITS, c >> TEXEL_BITS, d >> TEXEL_BITS));
        if (count < 16) {
            Bytes wanted = (Bytes)((Bytes){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} < (uint8_t)count);
            bytes = (bytes & wanted) | (load_bytes(pixels) & ~wanted);
        }
        memcpy(pixels, &bytes, sizeof bytes);
    }
}

static inline Ints clamp_shades(Ints shades) {
    Ints too_dark = shades > SHADE_COUNT - 1;
    return (shades & (shades > 0) & ~too_dark) | (too_dark & (SHADE_COUNT - 1));
}

static void fetch_span(uint8_t *column, int from, int to, const Plane *plane, float ray_x, float ray_y) {
    const Plane p = *plane; // a copy, which the stores cannot be changing
    int width = p.picture->width, height = p.picture->height;
    if (!is_power_of_two(width) || !is_power_of_two(height)) {
        mxi_retro_scalar_span(column, from, to, plane, ray_x, ray_y);
        return;
    }
    float reach_u = p.reach * ray_x, reach_v = -p.reach * ray_y;
    uint32_t places[BATCH], tables[BATCH];
    for (; from < to; from += BATCH) {
        int count = mx_min_int(to - from, BATCH);
        for (int i = 0; i < count; i += 4) {
            Floats inverses = load_floats(p.row_inverses + from + i);
            Ints u = (Ints)(inverses * reach_u + p.eye_u + ROUNDING_BIAS) & (width - 1);
            Ints v = (Ints)(inverses * reach_v + p.eye_v + ROUNDING_BIAS) & (height - 1);
            Ints brighter = __builtin_convertvector(load_floats(p.row_offsets + from + i) * p.brightening, Ints);
            Ints place = u * height + v, table = clamp_shades(p.shade - brighter) * MX_RETRO_PALETTE_SIZE;
            memcpy(places + i, &place, sizeof place);
            memcpy(tables + i, &table, sizeof table);
        }
        fetch_texels(column + from, count, &p, places, tables);
    }
}

Kernels mxi_retro_best_kernels(void) {
    return (Kernels){stretch_column, fetch_span};
}

#endif
