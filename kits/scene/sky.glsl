// The background: a cube at the far plane, a face at a time. A CPU reads a 2D texture several times faster than a
// cube map. BASE_MAP says that the picture is sRGB.
uniform sampler2D Picture;
uniform mat4 Rays;  // from a direction to the screen
uniform vec4 Plain; // a colour, and 1 if it is shown in place of the sky

#ifdef VERTEX_SHADER
in vec3 Position;
in vec2 TextureCoordinate;
out vec3 Ray;
out vec2 At;
out vec4 Shown; // for an sRGB picture, what is added to it and its factor

void main() {
    Ray = Position;
    At = TextureCoordinate;
    Shown = vec4(Plain.rgb * Plain.a, Horizon.w * (1.0 - Plain.a));
    gl_Position = (Rays * vec4(Position, 0.0)).xyww;
}
#endif

#ifdef PIXEL_SHADER
in vec3 Ray;
in vec2 At;
in vec4 Shown;
out vec4 Pixel;

#if BASE_MAP && QUALITY == 1
// Here `Plain` is sRGB too.
void main() {
    Pixel = vec4(texture(Picture, At).rgb * Shown.w + Shown.rgb, 1.0);
}
#else
void main() {
#if BASE_MAP
    vec3 light = to_linear(texture(Picture, At).rgb);
#elif SKY_MAP
    vec3 light = texture(Picture, At).rgb;
#else
    vec3 ray = normalize(Ray);
    float from_sun = 1.0 - dot(ray, ToSun.xyz), above = clamp(ray.y * 40.0 + 0.5, 0.0, 1.0);
    float glare = 0.0006 / (from_sun + 0.004) + 4.0 * clamp((0.00032 - from_sun) * 12000.0, 0.0, 1.0);
    vec3 light = gradient(ray.y, 0.0) + SunColor.rgb * (glare * above);
#endif
    light = mix(light, Plain.rgb, Plain.a);
#if HDR
    Pixel = vec4(to_target(light), 1.0);
#else
    // A checkerboard of half a step hides the bands of a gradient.
    float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.5))) - 0.25;
    Pixel = vec4(to_target(light) + dither * (1.0 - Plain.a) / 255.0, 1.0);
#endif
}
#endif
#endif
