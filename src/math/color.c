#include <manx/math/color.h>

// Drops the fraction. NaN gives 0.
static uint8_t to_channel(float value) {
    return (uint8_t)mx_min(mx_max(value, 0), 255);
}

static MxColor from_channels(MxVec4 v) {
    return (MxColor){to_channel(v.x), to_channel(v.y), to_channel(v.z), to_channel(v.w)};
}

static MxVec4 channels(MxColor color) {
    return mx_vec4(color.r, color.g, color.b, color.a);
}

MxColor mx_color_from_floats(float r, float g, float b, float a) {
    return mx_color_from_vec4(mx_vec4(r, g, b, a));
}

MxColor mx_color_from_vec3(MxVec3 rgb) {
    return mx_color_from_vec4(mx_vec4_from_vec3(rgb, 1));
}

MxColor mx_color_from_vec4(MxVec4 rgba) {
    return from_channels(mx_vec4_add_scaled(mx_vec4_splat(0.5f), rgba, 255));
}

static uint8_t premultiply(int channel, int alpha) {
    int64_t product = (int64_t)channel * alpha / 255;
    return to_channel((float)product);
}

MxColor mx_color_from_non_premultiplied(int r, int g, int b, int a) {
    return mx_color(premultiply(r, a), premultiply(g, a), premultiply(b, a), a);
}

MxColor mx_color_from_non_premultiplied_vec4(MxVec4 rgba) {
    return mx_color_from_floats(rgba.x * rgba.w, rgba.y * rgba.w, rgba.z * rgba.w, rgba.w);
}

MxColor mx_color_multiply(MxColor color, float scale) {
    return from_channels(mx_vec4_scale(channels(color), scale));
}

MxColor mx_color_lerp(MxColor a, MxColor b, float amount) {
    return from_channels(mx_vec4_lerp(channels(a), channels(b), mx_clamp(amount, 0, 1)));
}
