// The background: one triangle at the far plane.
uniform samplerCube Picture;
uniform mat4 Rays;    // from the screen to a direction
uniform vec4 Plain;   // a colour, and 1 if it is shown in place of the sky
uniform float IsSrgb;

#ifdef VERTEX_SHADER
in vec2 Position;
out vec3 Ray;

void main() {
    Ray = (Rays * vec4(Position, 0.0, 1.0)).xyz;
    gl_Position = vec4(Position, 1.0, 1.0);
}
#endif

#ifdef PIXEL_SHADER
in vec3 Ray;
out vec4 Pixel;

void main() {
#if SKY_MAP
    vec3 texel = textureLod(Picture, vec3(Ray.xy, -Ray.z), 0.0).rgb;
    vec3 light = mix(texel, to_linear(texel), IsSrgb);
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
