// Changes in which each pixel depends on no other.
#include "content/image/canvas.h"

static MxVec4 adjust(MxVec4 old, int x, int y, const void *user) {
    (void)x, (void)y;
    const MxImageAdjustment *change = user;
    MxVec4 straight = mxi_straight(old);
    MxVec3 color = mx_vec3_lerp(mx_vec3_splat(mxi_luma(straight)), mx_vec4_xyz(straight), 1 + change->saturation);
    color = mx_vec3_lerp(mx_vec3_splat(0.5f), color, 1 + change->contrast);
    color = mx_vec3_clamp(mx_vec3_add(color, mx_vec3_splat(change->brightness)), MX_VEC3_ZERO, MX_VEC3_ONE);
    return mxi_premultiplied(mx_vec4_from_vec3(change->invert ? mx_vec3_subtract(MX_VEC3_ONE, color) : color, old.w));
}

bool mx_image_adjust(MxImage *image, MxImageAdjustment adjustment) {
    if (!mx_vec3_is_finite(mx_vec3(adjustment.saturation, adjustment.contrast, adjustment.brightness)))
        return mx_error_misuse("an image's adjustments must be finite");
    return mxi_canvas_map(image, adjust, &adjustment);
}

static MxVec4 tint(MxVec4 old, int x, int y, const void *color) {
    (void)x, (void)y;
    return mx_vec4_multiply(old, mx_color_to_vec4(*(const MxColor *)color));
}

bool mx_image_tint(MxImage *image, MxColor color) {
    return mxi_canvas_map(image, tint, &color);
}

static MxVec4 fade(MxVec4 old, int x, int y, const void *mask) {
    return mx_vec4_scale(old, mxi_luma(mxi_canvas_read(mask, x, y)));
}

bool mx_image_apply_mask(MxImage *image, const MxImage *mask) {
    if (!mxi_image_check(image) || !mxi_image_check(mask)) return false;
    if (mask->width != image->width || mask->height != image->height)
        return mx_error_misuse("a %dx%d mask does not fit a %dx%d image", mask->width, mask->height, image->width,
                               image->height);
    MxImage copy;
    bool applied = mxi_canvas_copy(mask, &copy) && mxi_canvas_map(image, fade, &copy);
    mx_image_free(&copy);
    return applied;
}

bool mx_image_extract_channel(const MxImage *source, int channel, MxImage *image) {
    if (!MX_NOT_NULL(image)) return false;
    if (image == source) return mx_error_misuse("a channel must be extracted into another image");
    *image = (MxImage){0};
    if (channel < 0 || channel > 3) return mx_error_misuse("channels are numbered from 0 to 3, not %d", channel);
    if (!mxi_canvas_copy(source, image)) return false;
    for (size_t i = 0; i < image->size; i += sizeof(MxColor)) {
        uint8_t *pixel = image->pixels + i;
        pixel[0] = pixel[1] = pixel[2] = pixel[channel];
        pixel[3] = UINT8_MAX;
    }
    return true;
}
