#include <manx/math/hsv.h>

#include <math.h>

// A channel is at its fullest within 60 degrees of its own hue, and gone beyond 120.
static float channel(float away, float saturation, float value) {
    float fading = mx_clamp(fabsf(remainderf(away, 360)) / 60 - 1, 0, 1);
    return mx_clamp(value, 0, 1) * (1 - mx_clamp(saturation, 0, 1) * fading);
}

MxColor mx_color_from_hsv(float hue, float saturation, float value) {
    hue = isfinite(hue) ? fmodf(hue, 360) : 0;
    return mx_color_from_floats(channel(hue, saturation, value), channel(hue - 120, saturation, value),
                                channel(hue - 240, saturation, value), 1);
}

MxVec3 mx_color_to_hsv(MxColor color) {
    int most = mx_max_int(color.r, mx_max_int(color.g, color.b));
    int spread = most - mx_min_int(color.r, mx_min_int(color.g, color.b));
    if (spread == 0) return mx_vec3(0, 0, (float)most / 255);
    int sixths = most == color.r   ? color.g - color.b
                 : most == color.g ? 2 * spread + color.b - color.r
                                   : 4 * spread + color.r - color.g;
    if (sixths < 0) sixths += 6 * spread;
    return mx_vec3(60 * (float)sixths / (float)spread, (float)spread / (float)most, (float)most / 255);
}
