// What every shader of a scene shares. The block is SceneUniforms in state.h.
uniform Frame {
    mat4 CameraMatrix;
    vec4 Eye;        // a place, or with a w of 0 the direction of an orthographic camera
    vec4 DepthPlane; // gives the distance in front of the camera
    vec4 ToSun;      // and the time
    vec4 SunColor;   // and the exposure
    vec4 FogColor;   // and its density, for exp2
    vec4 FogShown;   // its colour on the screen, and its start
    vec4 Zenith;     // and the strength of the sky's light
    vec4 Horizon;      // and the exposure, as a factor for sRGB
    vec4 Ground;       // and the last level of SkyMap
    vec4 Harmonics[9]; // the sky's light on a white surface
    mat4 SunMatrix;
    vec4 Cascades[4]; // a scale, an offset in the atlas, and a texel's size in the world
    vec4 Splits;      // the depth at which each ends
    vec4 SunShadow;   // a texel of the atlas, its aspect ratio, and 1 / the distance that shadows reach
    vec4 Clusters;    // the scale and offset from log2(depth) to a slice, nothing, and a shadow texel
    uvec4 LampMasks[64]; // the lamps that reach each of 16 columns, 16 rows and 32 slices
    mat4 LampShadows[16];
    vec4 Lamps[512];
};

#define Time ToSun.w

const float PI = 3.14159265;

vec3 to_linear(vec3 c) {
#if QUALITY >= 3
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
#else
    return c * (c * (c * 0.305306 + 0.682171) + 0.012523);
#endif
}

vec3 to_srgb(vec3 c) {
    c = max(c, 0.0);
#if QUALITY >= 3
    return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
#else
    vec3 half_power = sqrt(c), quarter_power = sqrt(half_power);
    return max(half_power * 0.904 + quarter_power * 0.224 - c * 0.066 - 0.062, min(c * 12.92, 0.02));
#endif
}

vec3 tone_map(vec3 c) {
#if TONE_MAPPING == 0
    float least = min(c.r, min(c.g, c.b)), toe = min(least, 0.08);
    c -= toe - 6.25 * toe * toe;
    float peak = max(max(c.r, c.g), max(c.b, 0.76)), new_peak = 1.0 - 0.0576 / (peak - 0.52);
    return mix(vec3(new_peak), c * (new_peak / peak), 1.0 / (0.15 * (peak - new_peak) + 1.0));
#elif TONE_MAPPING == 1
    // Stephen Hill's fit, brightened so that mid grey stays where it is.
    c = mat3(0.59719, 0.076, 0.0284, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777) * (c / 0.6);
    c = (c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.432951) + 0.238081);
    return clamp(mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602) * c, 0.0,
                 1.0);
#else
    return min(c, 1.0);
#endif
}

vec3 to_screen(vec3 light) {
    return to_srgb(tone_map(light * SunColor.w));
}

// What the target holds for an amount of light.
vec3 to_target(vec3 light) {
#if HDR
    return clamp(light, 0.0, 30000.0);
#else
    return to_screen(light);
#endif
}

float clearness(float depth) {
    return exp2(-FogColor.w * max(depth - FogShown.w, 0.0));
}

// The sky when it has no picture. A larger `spread` blurs the horizon. sky_filter.c has the same curve.
vec3 gradient(float height, float spread) {
    float away = abs(height), reach = (height > 0.0 ? 0.3 : 0.12) + spread;
    return mix(Horizon.rgb, height > 0.0 ? Zenith.rgb : Ground.rgb, away * (1.0 + reach) / (away + reach));
}
