// Levels and comparisons that the retro tests share.
#ifndef MANX_TESTS_RETRO_ROOMS_H
#define MANX_TESTS_RETRO_ROOMS_H

#include "support/test.h"

#include <manx/retro.h>

#include <math.h>
#include <string.h>

// The tests give the leading fields of descriptions by position.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

// A fully lit rectangle whose textures are WALL, FLOOR and ROOF.
static inline int add_room(MxRetroLevel *level, float west, float south, float east, float north, float floor,
                           float ceiling) {
    MxVec2 corners[] = {{west, south}, {east, south}, {east, north}, {west, north}};
    int sector = mx_retro_level_add_sector(
        level, &(MxRetroSectorDesc){corners, 4, floor, ceiling, 255, "FLOOR", "ROOF", "WALL"});
    assert_ok(sector >= 0);
    return sector;
}

static inline MxRetroLine *line_at(MxRetroLevel *level, float x, float y) {
    return mx_retro_level_nearest_line(level, mx_vec2(x, y));
}

static inline int count_differences(const MxRetroFrame *a, const MxRetroFrame *b) {
    int count = 0;
    for (int x = 0; x < a->width; x++) {
        const uint8_t *first = a->pixels + x * a->stride, *second = b->pixels + x * b->stride;
        if (memcmp(first, second, (size_t)a->height) == 0) continue;
        for (int y = 0; y < a->height; y++) count += first[y] != second[y];
    }
    return count;
}

// Draws with two renderers of one size over different rubbish, so that a pixel which either leaves alone shows up.
static inline const MxRetroFrame *draw_twice(MxRetroRenderer *const renderers[2], const MxRetroFrame *frames[2],
                                             const MxRetroScene *scene, const MxRetroCamera *camera) {
    for (int i = 0; i < 2; i++) {
        if (frames[i]) memset(frames[i]->pixels, 0x55 << i, (size_t)frames[i]->stride * (size_t)frames[i]->width);
        assert_ok(frames[i] = mx_retro_renderer_draw(renderers[i], scene, camera));
    }
    assert_int_equal(count_differences(frames[0], frames[1]), 0);
    assert_int_equal(frames[0]->undrawn_pixels, frames[1]->undrawn_pixels);
    return frames[0];
}

#endif
