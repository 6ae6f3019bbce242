// Cube maps from the flat pictures in which skies are shared.
#include "content/image/canvas.h"

#include <manx/core/memory.h>
#include <manx/math/portable.h>

enum {
    FACE_COUNT = 6,
    NEGATIVE_Z = 5
};

typedef struct Layout {
    int columns, rows;
    MxPoint faces[FACE_COUNT];
    bool is_back_turned; // -Z is upside down
} Layout;

static const Layout LAYOUTS[] = {
    {4, 3, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}, false},
    {3, 4, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3}}, true},
    {6, 1, {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}, false},
    {1, 6, {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}, false},
};

static MxVec3 direction_of(int face, int x, int y, int side) {
    float s = (float)(2 * x + 1) / (float)side - 1, t = (float)(2 * y + 1) / (float)side - 1;
    const MxVec3 directions[] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
    return directions[face];
}

static MxColor sample_panorama(const MxImage *image, MxVec3 way) {
    float x = (0.5f + mx_math_atan2(way.x, -way.z) / MX_TWO_PI) * (float)image->width - 0.5f;
    float y = mx_math_atan2(mx_math_hypot(way.x, way.z), way.y) / MX_PI * (float)image->height - 0.5f;
    int left = ((int)floorf(x) + image->width) % image->width, right = (left + 1) % image->width;
    MxVec4 rows[2];
    for (int i = 0; i < 2; i++) {
        int row = mx_clamp_int((int)floorf(y) + i, 0, image->height - 1);
        rows[i] = mx_vec4_lerp(mxi_canvas_read(image, left, row), mxi_canvas_read(image, right, row), x - floorf(x));
    }
    MxVec4 color = mx_vec4_lerp(rows[0], rows[1], y - floorf(y));
    return mx_color_from_vec4(image->is_premultiplied ? color : mxi_straight(color));
}

static MxColor face_pixel(const MxImage *image, const Layout *layout, int side, int face, int x, int y) {
    if (!layout) return sample_panorama(image, direction_of(face, x, y, side));
    bool is_turned = face == NEGATIVE_Z && layout->is_back_turned;
    return *mxi_canvas_at(image, layout->faces[face].x * side + (is_turned ? side - 1 - x : x),
                          layout->faces[face].y * side + (is_turned ? side - 1 - y : y));
}

bool mx_image_convert_to_cube(MxImage *image) {
    if (!MX_NOT_NULL(image) || !mxi_canvas_prepare(image)) return false;
    const Layout *layout = NULL;
    for (int i = 0; i < MX_COUNT_OF(LAYOUTS); i++) {
        if (image->width * LAYOUTS[i].rows == image->height * LAYOUTS[i].columns) layout = &LAYOUTS[i];
    }
    if (!layout && image->width != 2 * image->height)
        return mx_error_set("a %dx%d image is not a cube's cross (4:3 or 3:4), strip (6:1 or 1:6) or panorama (2:1)",
                            image->width, image->height);
    int side = mx_max_int(image->width / (layout ? layout->columns : 4), 1);
    size_t count = FACE_COUNT * (size_t)side * (size_t)side;
    MxColor *pixels = mx_alloc(count, sizeof *pixels), *next = pixels;
    if (!pixels) return false;
    for (int row = 0; row < FACE_COUNT * side; row++) {
        for (int x = 0; x < side; x++) *next++ = face_pixel(image, layout, side, row / side, x, row % side);
    }
    MxImage cube = {.kind = MX_TEXTURE_KIND_CUBE,
                    .format = MX_SURFACE_FORMAT_COLOR,
                    .width = side,
                    .height = side,
                    .depth = 1,
                    .level_count = 1,
                    .is_premultiplied = image->is_premultiplied,
                    .pixels = (uint8_t *)pixels,
                    .size = count * sizeof *pixels};
    mx_image_free(image);
    *image = cube;
    return true;
}
