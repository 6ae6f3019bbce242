// Generated pictures.
#include "content/image/canvas.h"

#include <math.h>

// A picture that is everywhere between two colours.
typedef struct Pattern Pattern;
struct Pattern {
    float (*amount)(const Pattern *pattern, int x, int y);
    MxColor first, second;
    int check_size;
    MxGradientShape shape;
    MxVec2 from, to;
    MxNoise noise;
};

static MxVec4 blend(MxVec4 old, int x, int y, const void *user) {
    (void)old;
    const Pattern *pattern = user;
    return mx_vec4_lerp(mx_color_to_vec4(pattern->first), mx_color_to_vec4(pattern->second),
                        pattern->amount(pattern, x, y));
}

bool mx_image_fill(MxImage *image, MxColor color) {
    if (!mx_image_set_pixel(image, 0, 0, color)) return false;
    MxColor *pixels = mxi_canvas_at(image, 0, 0);
    for (size_t i = 1; i < image->size / sizeof *pixels; i++) pixels[i] = pixels[0];
    return true;
}

bool mx_image_create(int width, int height, MxColor color, MxImage *image) {
    return MX_NOT_NULL(image) && mxi_canvas_create_like(&(MxImage){.is_premultiplied = true}, width, height, image) &&
           mx_image_fill(image, color);
}

static float checks(const Pattern *pattern, int x, int y) {
    return (float)((x / pattern->check_size + y / pattern->check_size) % 2);
}

bool mx_image_fill_checks(MxImage *image, int size, MxColor first, MxColor second) {
    if (size < 1) return mx_error_misuse("checks must be at least 1 pixel wide, not %d", size);
    return mxi_canvas_map(image, blend, &(Pattern){checks, first, second, .check_size = size});
}

static float gradient(const Pattern *pattern, int x, int y) {
    MxVec2 at = mx_vec2_subtract(mx_vec2((float)x + 0.5f, (float)y + 0.5f), pattern->from);
    MxVec2 end = mx_vec2_subtract(pattern->to, pattern->from);
    float amount;
    if (pattern->shape == MX_GRADIENT_SHAPE_LINEAR)
        amount = mx_vec2_dot(at, end) / mx_vec2_length_squared(end);
    else if (pattern->shape == MX_GRADIENT_SHAPE_RADIAL)
        amount = mx_vec2_length(at) / mx_vec2_length(end);
    else
        amount = mx_max(fabsf(at.x), fabsf(at.y)) / mx_max(fabsf(end.x), fabsf(end.y));
    return amount < 1 ? mx_max(amount, 0) : 1;
}

bool mx_image_fill_gradient(MxImage *image, MxGradientShape shape, MxVec2 from, MxVec2 to, MxColor first,
                            MxColor second) {
    if ((unsigned)shape > MX_GRADIENT_SHAPE_SQUARE || !mx_vec2_is_finite(from) || !mx_vec2_is_finite(to))
        return mx_error_misuse("a gradient needs a known shape and finite ends");
    return mxi_canvas_map(image, blend, &(Pattern){gradient, first, second, .shape = shape, .from = from, .to = to});
}

static float noise_at(const Pattern *pattern, int x, int y) {
    return (mx_noise_2d(pattern->noise, (float)x, (float)y) + 1) / 2;
}

bool mx_image_fill_noise(MxImage *image, MxNoise noise, MxColor low, MxColor high) {
    return mxi_canvas_map(image, blend, &(Pattern){noise_at, low, high, .noise = noise});
}
