// Changes in which each pixel is a weighted sum of its neighbours.
#include "content/image/canvas.h"

#include <manx/core/memory.h>
#include <manx/math/portable.h>

#define DEVIATIONS 3.0f

// For each new pixel along an axis, the run of old ones that it is made from.
typedef struct Taps {
    int count; // in every run
    int *firsts;
    float *weights;
} Taps;

static float bell(MxiResampling how, float distance) {
    float x = fabsf(distance) / how.radius;
    if (x >= 1) return 0;
    return how.is_gaussian ? mx_math_exp(-x * x * DEVIATIONS * DEVIATIONS / 2) : 1 - x;
}

// What would fall outside the image is left out, and the rest makes up for it.
static bool make_taps(Taps *taps, MxiResampling how, int old_size) {
    taps->count = mx_min_int((int)(2 * how.radius) + 2, old_size);
    taps->firsts = mx_alloc((size_t)how.size, sizeof *taps->firsts);
    taps->weights = mx_alloc((size_t)how.size * (size_t)taps->count, sizeof *taps->weights);
    if (!taps->firsts || !taps->weights) return false;
    for (int i = 0; i < how.size; i++) {
        double center = (i + 0.5) * old_size / how.size - 0.5;
        int first = taps->firsts[i] = mx_clamp_int((int)ceil(center - how.radius), 0, old_size - taps->count);
        float *weights = taps->weights + (size_t)i * (size_t)taps->count, sum = 0;
        for (int k = 0; k < taps->count; k++) sum += weights[k] = bell(how, (float)(first + k - center));
        for (int k = 0; k < taps->count; k++) weights[k] /= sum;
    }
    return true;
}

// One row of floats holds the sum down the old image, so nothing is rounded between the two passes.
static void resample_row(const MxImage *from, const Taps *across, const Taps *down, MxVec4 *row, MxImage *to, int y) {
    for (int x = 0; x < from->width; x++) row[x] = MX_VEC4_ZERO;
    for (int k = 0; k < down->count; k++) {
        float weight = down->weights[y * down->count + k];
        for (int x = 0; weight > 0 && x < from->width; x++)
            row[x] = mx_vec4_add_scaled(row[x], mxi_canvas_read(from, x, down->firsts[y] + k), weight);
    }
    for (int x = 0; x < to->width; x++) {
        MxVec4 sum = MX_VEC4_ZERO;
        for (int k = 0; k < across->count; k++)
            sum = mx_vec4_add_scaled(sum, row[across->firsts[x] + k], across->weights[x * across->count + k]);
        mxi_canvas_write(to, x, y, sum);
    }
}

bool mxi_canvas_resample(MxImage *image, MxiResampling across, MxiResampling down) {
    MxImage canvas;
    if (!mxi_canvas_create_like(image, across.size, down.size, &canvas)) return false;
    Taps taps[2] = {{0}};
    MxVec4 *row = mx_alloc((size_t)image->width, sizeof *row);
    bool is_ready = row && make_taps(&taps[0], across, image->width) && make_taps(&taps[1], down, image->height);
    for (int y = 0; is_ready && y < canvas.height; y++) resample_row(image, &taps[0], &taps[1], row, &canvas, y);
    mx_free(row);
    for (int i = 0; i < 2; i++) {
        mx_free(taps[i].firsts);
        mx_free(taps[i].weights);
    }
    if (is_ready) return mxi_canvas_replace(image, &canvas);
    mx_image_free(&canvas);
    return false;
}

bool mx_image_blur(MxImage *image, float deviation) {
    if (!(deviation >= 0 && deviation <= MX_IMAGE_MAX_BLUR))
        return mx_error_misuse("a blur must be from 0 to %d pixels, not %g", MX_IMAGE_MAX_BLUR, deviation);
    if (!mxi_canvas_prepare(image)) return false;
    float radius = DEVIATIONS * deviation;
    return radius <= 1 || mxi_canvas_resample(image, (MxiResampling){image->width, radius, true},
                                              (MxiResampling){image->height, radius, true});
}

typedef struct Kernel {
    MxImage source;
    const float *weights;
    int side;
} Kernel;

// The pixel itself shows through a translucent neighbour, so that a sprite's edge gets no dark fringe.
static MxVec4 convolve(MxVec4 old, int x, int y, const void *user) {
    const Kernel *kernel = user;
    MxVec4 own = mxi_straight(old), sum = MX_VEC4_ZERO;
    for (int i = 0; i < kernel->side * kernel->side; i++) {
        int from_x = mx_clamp_int(x + i % kernel->side - kernel->side / 2, 0, kernel->source.width - 1);
        int from_y = mx_clamp_int(y + i / kernel->side - kernel->side / 2, 0, kernel->source.height - 1);
        MxVec4 other = mxi_canvas_read(&kernel->source, from_x, from_y);
        sum = mx_vec4_add_scaled(sum, mx_vec4_add_scaled(other, own, 1 - other.w), kernel->weights[i]);
    }
    return mxi_premultiplied(mx_vec4_from_vec3(mx_vec3_clamp(mx_vec4_xyz(sum), MX_VEC3_ZERO, MX_VEC3_ONE), old.w));
}

bool mx_image_convolve(MxImage *image, const float *weights, int side) {
    if (!weights || side < 1 || side > MX_IMAGE_MAX_KERNEL_SIDE || side % 2 == 0)
        return mx_error_misuse("a kernel needs weights, and an odd side of at most %d", MX_IMAGE_MAX_KERNEL_SIDE);
    Kernel kernel = {.weights = weights, .side = side};
    bool is_done = mxi_canvas_copy(image, &kernel.source) && mxi_canvas_map(image, convolve, &kernel);
    mx_image_free(&kernel.source);
    return is_done;
}
