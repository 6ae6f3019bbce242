// Depth writes each pixel's distance from the sun. Lit then shades whatever is farther than the distance written.
#pragma technique Depth
#pragma technique Lit

uniform mat4 World, WorldViewProjection; // from mx_effect_set_world and the rest
uniform mat4 SunViewProjection;
uniform vec3 ToSun, Tint;
uniform sampler2D ShadowMap;

#ifdef VERTEX_SHADER
in vec4 Position;
in vec3 Normal;
out vec3 normal, from_sun;

void main() {
    normal = mat3(World) * Normal;
#ifdef TECHNIQUE_Depth
    gl_Position = SunViewProjection * (World * Position);
    from_sun = gl_Position.xyz;
#else
    gl_Position = WorldViewProjection * Position;
    // Stepping off the surface stops it from shadowing itself.
    from_sun = (SunViewProjection * (World * Position + vec4(normal * 0.06, 0.0))).xyz;
#endif
}
#endif

#ifdef PIXEL_SHADER
in vec3 normal, from_sun;
out vec4 pixel;

float sees_sun(ivec2 texel) {
    return step(from_sun.z, texelFetch(ShadowMap, clamp(texel, ivec2(0), textureSize(ShadowMap, 0) - 1), 0).r);
}

void main() {
#ifdef TECHNIQUE_Depth
    pixel = vec4(from_sun.z);
#else
    // With XNA's pixel centres, texel n was drawn at exactly n. Blending four tests softens the edge.
    vec2 place = (from_sun.xy * vec2(0.5, -0.5) + 0.5) * vec2(textureSize(ShadowMap, 0));
    ivec2 texel = ivec2(floor(place));
    vec2 weight = fract(place);
    float sun = mix(mix(sees_sun(texel), sees_sun(texel + ivec2(1, 0)), weight.x),
                    mix(sees_sun(texel + ivec2(0, 1)), sees_sun(texel + ivec2(1, 1)), weight.x), weight.y);
    vec3 n = normalize(normal);
    vec3 sky = mix(vec3(0.30, 0.27, 0.30), vec3(0.42, 0.48, 0.62), n.y * 0.5 + 0.5);
    pixel = vec4(Tint * (sky + vec3(0.85, 0.72, 0.50) * max(dot(n, ToSun), 0.0) * sun), 1.0);
#endif
}
#endif
