#include "pixels_vector.h"

void mxi_retro_scalar_column(uint8_t *pixels, int count, const ColumnRun *run, ShadedTexels *cache) {
    (void)cache;
    const uint8_t *texels = run->texels, *shade = run->shade;
    uint32_t row = run->row, step = run->step, end = run->height << TEXEL_BITS;
    for (int i = 0; i < count; i++) {
        pixels[i] = shade[texels[row >> TEXEL_BITS]];
        row += step;
        if (row >= end) row -= end;
    }
}

// The nearest whole number, for a value within four million of zero; some number for any other.
static int round_quickly(float value) {
    float biased = value + ROUNDING_BIAS;
    int32_t bits;
    memcpy(&bits, &biased, sizeof bits);
    return (bits & 0x7FFFFF) - 0x400000;
}

void mxi_retro_scalar_span(uint8_t *column, int from, int to, const Plane *plane, float ray_x, float ray_y) {
    const Plane p = *plane; // copies, which the stores cannot be changing
    const MxRetroPicture picture = *p.picture;
    float reach_u = p.reach * ray_x, reach_v = -p.reach * ray_y;
    for (int y = from; y < to; y++) {
        int u = wrap(round_quickly(p.row_inverses[y] * reach_u + p.eye_u), picture.width);
        int v = wrap(round_quickly(p.row_inverses[y] * reach_v + p.eye_v), picture.height);
        int shade = mx_clamp_int(p.shade - (int)(p.row_offsets[y] * p.brightening), 0, SHADE_COUNT - 1);
        column[y] = p.shades[shade * MX_RETRO_PALETTE_SIZE + picture.pixels[u * picture.height + v]];
    }
}

#if !defined(HAS_AVX2_KERNELS) && !defined(HAS_128_BIT_KERNELS)
Kernels mxi_retro_best_kernels(void) {
    return (Kernels){mxi_retro_scalar_column, mxi_retro_scalar_span};
}
#endif
