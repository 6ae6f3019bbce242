// From the HDR target to the screen: bloom, antialiasing and tone mapping.
#pragma technique Post Shrink Grow Finish

uniform sampler2D Source;
uniform sampler2D Bloom;
uniform sampler2D Depth;
uniform vec4 Area;    // the viewport's corner, and 1 / its size
uniform vec4 Options; // a texel of the source, whether only bright light is kept, and the bloom's strength

#ifdef VERTEX_SHADER
in vec2 Position;

void main() {
    gl_Position = vec4(Position, 0.0, 1.0);
}
#endif

#ifdef PIXEL_SHADER
out vec4 Pixel;

vec3 tap(vec2 at, float x, float y) {
    return textureLod(Source, at + vec2(x, y) * Options.xy, 0.0).rgb;
}

// The light above 1, with a soft knee, and held down so that one glint does not flicker across the screen.
vec3 bright(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 0.0001)) * SunColor.w, knee = clamp(peak - 0.75, 0.0, 0.5);
    return mix(light, light * (min(max(knee * knee, peak - 1.0), 12.0) / peak), Options.z);
}

float luma(vec3 light) {
    float y = dot(light, vec3(0.299, 0.587, 0.114)) * SunColor.w;
    return sqrt(y / (1.0 + y));
}

// The console form of Lottes's FXAA: a blur along the edge that four corners show.
vec3 antialiased(vec2 at) {
    vec3 middle = tap(at, 0.0, 0.0);
    vec4 c = vec4(luma(tap(at, -0.5, -0.5)), luma(tap(at, 0.5, -0.5)), luma(tap(at, -0.5, 0.5)), luma(tap(at, 0.5, 0.5)));
    float least = min(min(min(c.x, c.y), min(c.z, c.w)), luma(middle));
    float most = max(max(max(c.x, c.y), max(c.z, c.w)), luma(middle));
    vec2 along = vec2(c.z + c.w - c.x - c.y, c.x + c.z - c.y - c.w);
    if (most - least < max(0.03, most * 0.1) || dot(along, along) < 1e-8) return to_screen(middle);
    along = normalize(along);
    vec2 far = clamp(along / max(min(abs(along.x), abs(along.y)) * 8.0, 0.001), -2.0, 2.0) * 2.0;
    vec3 a = tap(at, far.x, far.y), b = tap(at, -far.x, -far.y);
    vec3 near = (to_screen(tap(at, along.x / 2.0, along.y / 2.0)) + to_screen(tap(at, -along.x / 2.0, -along.y / 2.0))) / 2.0;
    float wide = (luma(a) + luma(b) + 2.0 * luma(middle)) / 4.0;
    return wide < least || wide > most ? near : near / 2.0 + (to_screen(a) + to_screen(b)) / 4.0;
}

void main() {
    vec2 at = (gl_FragCoord.xy - Area.xy) * Area.zw;
#if defined(PASS_Shrink)
    Pixel = vec4((bright(tap(at, 0.0, 0.0)) * 4.0 + bright(tap(at, -1.0, -1.0)) + bright(tap(at, 1.0, -1.0)) +
                  bright(tap(at, -1.0, 1.0)) + bright(tap(at, 1.0, 1.0))) / 8.0, 1.0);
#elif defined(PASS_Grow)
    Pixel = vec4((tap(at, -0.7, -0.7) + tap(at, 0.7, -0.7) + tap(at, -0.7, 0.7) + tap(at, 0.7, 0.7)) / 4.0, 0.0);
#else
#if QUALITY >= 4
    vec3 color = to_screen(tap(at, 0.0, 0.0));
#else
    vec3 color = antialiased(at);
#endif
    // The glow is screened over the picture, so that it never clips and leaves the edges smooth.
    vec3 glow = 1.0 - exp2(textureLod(Bloom, at, 0.0).rgb * (-Options.w * SunColor.w));
    color = to_srgb(mix(to_linear(color), vec3(1.0), glow));
    float noise = fract(52.98292 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    Pixel = vec4(color + (noise - 0.5) * (0.9 / 255.0), 1.0);
    gl_FragDepth = textureLod(Depth, at, 0.0).r;
#endif
}
#endif
