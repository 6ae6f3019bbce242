// The innermost loops, which fill a run of one column of the frame. Each has a scalar and a vector form that give the
// same bytes.
#ifndef MANX_KITS_RETRO_PIXELS_H
#define MANX_KITS_RETRO_PIXELS_H

#include "art.h"

#include <string.h>

enum {
    TEXEL_BITS = 19, // of fraction in a texture row, which leaves room for twice the tallest picture
    TEXEL_ONE = 1 << TEXEL_BITS,
    VECTOR_PADDING = 32, // bytes or rows after a run that may be read, and written back unchanged
};

// Adding this to a float leaves it, rounded to a whole number, in the low bits.
#define ROUNDING_BIAS 12582912.0f

// A column of a wall or a sprite. Its distance, and so its shade and scale, is the same all the way down.
typedef struct ColumnRun {
    const uint8_t *texels, *shade;
    uint32_t height;    // of the texture, which repeats
    uint32_t row, step; // in 1 / TEXEL_ONE of a texel; both less than the height
} ColumnRun;

// Texels of one column that have been shaded already. Near a wall many columns of the frame show the same ones.
typedef struct ShadedTexels {
    const uint8_t *texels, *shade;
    uint32_t first, end;
    uint8_t *shaded; // room for the frame's height and twice VECTOR_PADDING
} ShadedTexels;

// A floor or a ceiling. Its distance at a row of the frame is in inverse proportion to the row's from the horizon.
typedef struct Plane {
    const MxRetroPicture *picture;
    const uint8_t *shades;
    const float *row_offsets, *row_inverses; // each row's distance from the horizon, and 1 / that
    float eye_u, eye_v;                      // the texel under the eye, less a half for rounding
    float reach;                             // the distance at one row from the horizon
    float brightening;                       // shades for each row from the horizon
    int shade;                               // at the horizon
} Plane;

typedef struct Kernels {
    void (*column)(uint8_t *pixels, int count, const ColumnRun *run, ShadedTexels *cache);

    // Fills rows `from` up to `to` of `column`, which looks along (ray_x, ray_y).
    void (*span)(uint8_t *column, int from, int to, const Plane *plane, float ray_x, float ray_y);
} Kernels;

void mxi_retro_scalar_column(uint8_t *pixels, int count, const ColumnRun *run, ShadedTexels *cache);
void mxi_retro_scalar_span(uint8_t *column, int from, int to, const Plane *plane, float ray_x, float ray_y);

// The fastest kernels that this CPU can run.
Kernels mxi_retro_best_kernels(void);

static inline bool is_power_of_two(int value) {
    return (value & (value - 1)) == 0;
}

// The remainder from 0 up to `size`, for a negative value too.
static inline int wrap(int value, int size) {
    if (is_power_of_two(size)) return value & (size - 1);
    value %= size;
    return value < 0 ? value + size : value;
}

#endif
