// The blend modes that need what lies behind a sprite, as the W3C's Compositing and Blending defines them.
uniform sampler2D Picture;
uniform sampler2D Backdrop;
uniform int Mode; // an MxTileBlendMode

in vec2 TextureCoordinate;
in vec4 Color;
flat in vec4 SourceBounds;
out vec4 pixel;

const int OVERLAY = 4, DARKEN = 5, LIGHTEN = 6, COLOR_DODGE = 7, COLOR_BURN = 8, HARD_LIGHT = 9, SOFT_LIGHT = 10;

float hard_light(float below, float above) {
    return above <= 0.5 ? 2.0 * below * above : 1.0 - 2.0 * (1.0 - below) * (1.0 - above);
}

float soft_light(float below, float above) {
    if (above <= 0.5) return below - (1.0 - 2.0 * above) * below * (1.0 - below);
    float lighter = below <= 0.25 ? ((16.0 * below - 12.0) * below + 4.0) * below : sqrt(below);
    return below + (2.0 * above - 1.0) * (lighter - below);
}

float blend(float below, float above) {
    if (Mode == OVERLAY) return hard_light(above, below);
    if (Mode == DARKEN) return min(below, above);
    if (Mode == LIGHTEN) return max(below, above);
    if (Mode == COLOR_DODGE) return min(below / max(1.0 - above, 1e-4), 1.0);
    if (Mode == COLOR_BURN) return 1.0 - min((1.0 - below) / max(above, 1e-4), 1.0);
    if (Mode == HARD_LIGHT) return hard_light(below, above);
    if (Mode == SOFT_LIGHT) return soft_light(below, above);
    return abs(below - above);
}

vec3 straight(vec4 color) {
    return min(color.rgb / max(color.a, 1e-4), 1.0);
}

void main() {
    vec4 source = texture(Picture, clamp(TextureCoordinate, SourceBounds.xy, SourceBounds.zw)) * Color;
    vec4 backdrop = texelFetch(Backdrop, ivec2(gl_FragCoord.xy), 0);
    vec3 above = straight(source), below = straight(backdrop);
    vec3 blended = vec3(blend(below.r, above.r), blend(below.g, above.g), blend(below.b, above.b));
    pixel = vec4(mix(above, blended, backdrop.a) * source.a, source.a);
}
