// Every mesh of a scene. programs.c defines the options before it, each as a number.

// In the order of SceneSlot.
uniform sampler2D BaseMap;
uniform sampler2D EmissiveMap;
uniform sampler2D MetallicMap;
uniform sampler2D NormalMap;
uniform sampler2D OcclusionMap;
uniform sampler2D LightMap;
uniform sampler2D CustomMap;
uniform samplerCube SkyMap;
uniform sampler2DShadow SunShadowMap;
uniform sampler2DShadow LampShadowMap;

// SceneMaterialValues in state.h.
uniform vec4 Material[18];
#define BaseColor Material[0]
#define Emissive Material[1].rgb
#define AlphaCutoff Material[1].w
#define Metallic Material[2].x
#define Roughness Material[2].y
#define NormalScale Material[2].z
#define OcclusionStrength Material[2].w
#define Ambient Material[3].rgb
#define GlowStrength Material[3].w
#define HasVertexColor Material[4].x
#define HasVertexLight Material[4].y
#define LightMapSet Material[4].z
#define TilesPerUnit Material[4].w
#define IsBlended Material[5].x
#define IsPremultiplied Material[5].y
#define IsBaseSrgb Material[5].z
#define IsEmissiveSrgb Material[5].w
#define Custom Material[6]
#define AmbientDirection Material[17].xyz
#define ShownGlow Material[17].w
#define IsFiltered(map) Material[8 + 2 * map].w

struct Vertex {
    vec3 position, normal;
    vec2 coordinate;
    vec4 color;
};

struct Surface {
    vec3 position, normal;
    vec2 coordinate;
    vec3 color;
    float alpha, metallic, roughness, occlusion;
    vec3 emissive;
};

// Baked light needs vertices that are close together, and then they will do for fog too.
#define VERTEX_FOG (VERTEX_LIT && BAKED && BASE_MAP && !LIGHT_MAP && !EMISSIVE_MAP)

#ifdef VERTEX_SHADER
#define VARYING out
#else
#define VARYING in
#endif

VARYING vec4 Screen; // x, y and w of the clip position, and the depth in front of the camera
VARYING vec4 Tint;
VARYING vec3 Glow;
VARYING vec3 Place;
VARYING vec3 Facing;
VARYING vec2 BaseAt;
#if EMISSIVE_MAP
VARYING vec2 EmissiveAt;
#endif
#if METALLIC_MAP
VARYING vec2 MetallicAt;
#endif
#if NORMAL_MAP
VARYING vec2 NormalAt;
VARYING vec4 Along;
#endif
#if OCCLUSION_MAP
VARYING vec2 OcclusionAt;
#endif
#if LIGHT_MAP
VARYING vec2 LightAt;
VARYING vec3 Paint; // when light is worked out at the vertices, what the map's light falls on
#endif
VARYING vec3 Baked; // or, when light is worked out at the vertices, the colour in shadow
#if BAKED
VARYING vec3 BakedFrom;
#endif
#if VERTEX_LIT && GLOWING
VARYING float Brightest; // a software renderer interpolates a value more cheaply than it reads a uniform
#endif

#include "lighting.glsl"
#include "custom"

#ifdef VERTEX_SHADER
in vec3 Position;
in vec3 Normal;
in vec4 Tangent;
in vec2 TextureCoordinate;
in vec2 TextureCoordinate1;
in vec4 Color;
in vec4 Color1;
in vec4 Color2;

// The instance: three columns of its transform, its colour and its glow.
in vec4 Sample;
in vec4 Sample1;
in vec4 Sample2;
in vec4 Sample3;
in vec3 Sample4;

#if SKINNED
uniform vec4 Joints[216];
in vec4 BlendIndices;
in vec4 BlendWeight;

vec4 blend_joints(int column) {
    ivec4 at = ivec4(BlendIndices) * 3 + column;
    return Joints[at.x] * BlendWeight.x + Joints[at.y] * BlendWeight.y + Joints[at.z] * BlendWeight.z +
           Joints[at.w] * BlendWeight.w;
}
#endif

#if CASTER
uniform mat4 CasterMatrix;
#endif

vec2 map_place(int map, vec2 first) {
    vec4 across = Material[7 + 2 * map], down = Material[8 + 2 * map];
    vec3 at = vec3(mix(first, TextureCoordinate1, across.w), 1.0);
    return vec2(dot(across.xyz, at), dot(down.xyz, at));
}

#if VERTEX_LIT
// The pixel shader only multiplies a texture by these, so they are in sRGB.
void light_vertex(Vertex v) {
#if LIGHT_MAP
    vec3 light = vec3(0.0);
    Paint = v.color.rgb * (4.6 * SunColor.w);
#elif BAKED
    // A highlight can only brighten the texture, so it is a broad sheen.
    float strength = length(BakedFrom) + 0.001;
    float sheen = max(dot(reflect(normalize(v.position * Eye.w - Eye.xyz), v.normal), BakedFrom) / strength, 0.0);
    for (int i = 0; i < 4; i++) sheen *= sheen;
    vec3 light = Baked * (1.0 + dot(v.normal, AmbientDirection) + 7.0 * (1.0 - Roughness) * sheen * strength);
#else
    vec3 light = sky_diffuse(v.normal);
#endif
#if LAMPS
    // A fixed count is unrolled. A software renderer takes far longer to compile a loop that indexes the block.
    for (int lamp = 0; lamp < 4; lamp++) {
        vec3 toward;
        light += lamp_light(lamp, v.position, toward) * max(dot(v.normal, toward), 0.0) / PI;
    }
#endif
    vec3 sun = SunColor.rgb * (max(dot(v.normal, ToSun.xyz), 0.0) / PI), color = v.color.rgb * SunColor.w;
#if SHADING == 3
    light = vec3(GlowStrength);
    sun = vec3(0.0);
#endif
#if GLOWING
    Brightest = ShownGlow;
#endif
    vec3 glow = Glow * SunColor.w;
#if BASE_MAP || EMISSIVE_MAP || LIGHT_MAP
    Glow = to_srgb(glow);
    glow = vec3(0.0);
#endif
    Baked = to_srgb(color * light + glow);
    float gloss = (1.0 - Roughness) * (1.0 - Roughness);
    float peak = max(dot(v.normal, normalize(normalize(Eye.xyz - v.position * Eye.w) + ToSun.xyz)), 0.001);
    Tint.rgb = to_srgb(color * (light + sun) + sun * (gloss * SunColor.w * pow(peak, 2.0 + 90.0 * gloss)) + glow);
#if VERTEX_FOG
    float clear = clearness(Screen.w);
    Baked *= clear;
    Tint.rgb *= clear;
    Glow = mix(FogShown.rgb, Glow, clear);
#endif
}
#endif

void main() {
    mat4 placing = mat4(Sample, Sample1, Sample2, vec4(0.0, 0.0, 0.0, 1.0)); // transposed: it follows the vector
#if SKINNED
    placing = mat4(blend_joints(0), blend_joints(1), blend_joints(2), vec4(0.0, 0.0, 0.0, 1.0)) * placing;
#endif
    mat3 axes = transpose(mat3(placing));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float hand = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 normal = cofactors * Normal * hand;
    float largest = max(max(abs(normal.x), abs(normal.y)), abs(normal.z));
    vec4 painted = mix(vec4(1.0), Color, HasVertexColor);

    Vertex v;
    v.position = (vec4(Position, 1.0) * placing).xyz;
    v.normal = largest > 0.0 ? normalize(normal / largest) : vec3(0.0, 1.0, 0.0);
    v.color = BaseColor * vec4(to_linear(Sample3.rgb) * to_linear(painted.rgb), painted.a);
    v.coordinate = TextureCoordinate;
    if (TilesPerUnit > 0.0) {
        vec3 at = (Position + 0.5) * vec3(length(axes[0]), length(axes[1]), length(axes[2])) * TilesPerUnit;
        vec3 size = abs(Normal);
        v.coordinate = size.y >= max(size.x, size.z) ? at.xz : vec2(size.x > size.z ? at.z : at.x, -at.y);
    }
#if HOOKS_VERTEX
    scene_vertex(v);
#endif

#if CASTER
    gl_Position = CasterMatrix * vec4(v.position, 1.0);
#else
    gl_Position = CameraMatrix * vec4(v.position, 1.0);
#endif
    Screen = vec4(gl_Position.xyw, dot(DepthPlane, vec4(v.position, 1.0)));
    Place = v.position;
    Facing = v.normal;
    // An alpha that the surface ignores must not show when the whole of it fades.
    Tint = vec4(v.color.rgb, (IsBlended > 0.0 || MASKED != 0 ? v.color.a : 1.0) * Sample3.a);
    Glow = Sample4;
    Baked = Ambient + to_linear(Color1.rgb) * (4.6 * HasVertexLight);
#if BAKED
    BakedFrom = AmbientDirection + (Color2.xyz * 2.0 - 256.0 / 255.0) * HasVertexLight;
#endif
    BaseAt = map_place(0, v.coordinate);
#if EMISSIVE_MAP
    EmissiveAt = map_place(1, v.coordinate);
#else
    Glow += Emissive;
#endif
#if METALLIC_MAP
    MetallicAt = map_place(2, v.coordinate);
#endif
#if NORMAL_MAP
    NormalAt = map_place(3, v.coordinate);
    vec3 along = axes * Tangent.xyz;
    Along = dot(along, along) > 0.0 ? vec4(normalize(along), Tangent.w * hand) : vec4(0.0);
#endif
#if OCCLUSION_MAP
    OcclusionAt = map_place(4, v.coordinate);
#endif
#if LIGHT_MAP
    LightAt = mix(TextureCoordinate, TextureCoordinate1, LightMapSet);
#endif
#if VERTEX_LIT
    light_vertex(v);
#endif
}
#endif

#ifdef PIXEL_SHADER
out vec4 Pixel;

// `form` says whether the texel is premultiplied, whether it is still sRGB, and whether its map is filtered.
vec4 decode(vec4 texel, vec3 form) {
    vec3 straight = texel.rgb / max(mix(1.0, texel.a, form.x), 0.002);
    return vec4(mix(straight, to_linear(straight), form.y), texel.a);
}

vec4 read_color(sampler2D map, vec2 place, vec3 form) {
    vec4 filtered = decode(texture(map, place), form);
#if QUALITY >= 4
    // glTF blends texels as light. That shows only where they are magnified, so there they are blended here.
    vec2 size = vec2(textureSize(map, 0)), at = place * size - 0.5, change = fwidth(at), part = fract(at);
    float magnified = form.z * clamp(3.0 - 4.0 * max(change.x, change.y), 0.0, 1.0);
    if (magnified > 0.0) {
        vec4 c = (floor(at).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy;
        vec4 top = mix(decode(textureLod(map, c.xy, 0.0), form), decode(textureLod(map, c.zy, 0.0), form), part.x);
        vec4 low = mix(decode(textureLod(map, c.xw, 0.0), form), decode(textureLod(map, c.zw, 0.0), form), part.x);
        filtered = mix(filtered, mix(top, low, part.y), magnified);
    }
#endif
    return filtered;
}

#if NORMAL_MAP
vec3 bend(vec3 normal) {
    vec3 bump = (texture(NormalMap, NormalAt).xyz * 2.0 - 1.0) * vec3(NormalScale, NormalScale, 1.0);
    // With no tangent in the vertices, the frame comes from how the coordinates change across the screen.
    vec3 dx = dFdx(Place), dy = dFdy(Place);
    vec2 ux = dFdx(NormalAt), uy = dFdy(NormalAt);
    float turn = ux.x * uy.y - uy.x * ux.y < 0.0 ? -1.0 : 1.0;
    vec3 right = (dx * uy.y - dy * ux.y) * turn, up = (dx * uy.x - dy * ux.x) * turn;
    bool is_given = abs(Along.w) > 0.001;
    vec3 tangent = is_given ? Along.xyz : right;
    tangent -= normal * dot(normal, tangent);
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-30));
    vec3 bitangent = cross(normal, tangent);
    bitangent *= (is_given ? Along.w : dot(bitangent, up)) < 0.0 ? -1.0 : 1.0;
    return normalize(tangent * bump.x + bitangent * bump.y + normal * bump.z);
}
#endif

// 1 on the side that the normals point to, and -1 on the other. It holds whichever way the triangle is wound.
float side(vec3 sight) {
#if DOUBLE_SIDED
    vec3 flat_normal = cross(dFdx(Place), dFdy(Place));
    return dot(flat_normal, sight) * dot(flat_normal, Facing) < 0.0 ? -1.0 : 1.0;
#else
    return 1.0;
#endif
}

Surface read_surface(vec3 sight) {
    vec4 base = vec4(1.0);
#if BASE_MAP
    base = read_color(BaseMap, BaseAt, vec3(IsPremultiplied, IsBaseSrgb, IsFiltered(0)));
#endif
    Surface s;
    s.position = Place;
    s.normal = normalize(Facing);
    s.coordinate = BaseAt;
    s.color = base.rgb * Tint.rgb;
    s.alpha = Tint.a * (IsBlended > 0.0 || MASKED != 0 ? base.a : 1.0);
    s.metallic = Metallic;
    s.roughness = Roughness;
    s.occlusion = 1.0;
    s.emissive = Glow;
#if GLOWING
    float glowing = min(2.0 - 2.0 * base.a, 1.0);
    s.color *= 1.0 - glowing;
    s.emissive += base.rgb * (glowing * GlowStrength);
#endif
#if EMISSIVE_MAP
    s.emissive += Emissive * read_color(EmissiveMap, EmissiveAt, vec3(0.0, IsEmissiveSrgb, IsFiltered(1))).rgb;
#endif
#if METALLIC_MAP
    vec4 finish = texture(MetallicMap, MetallicAt);
    s.roughness *= finish.g;
    s.metallic *= finish.b;
#endif
#if NORMAL_MAP
    s.normal = bend(s.normal);
#endif
#if OCCLUSION_MAP
    s.occlusion = mix(1.0, texture(OcclusionMap, OcclusionAt).r, OcclusionStrength);
#endif
    s.normal *= side(sight);
#if HOOKS_SURFACE
    scene_surface(s);
#endif
    return s;
}

#if VERTEX_LIT
void main() {
    vec4 color = Tint;
#if SUN_SHADOWS
    color.rgb = mix(Baked, Tint.rgb, sun_visibility(Place, Facing, Screen.w));
#endif
#if LIGHT_MAP
    color.rgb = to_srgb(to_linear(color.rgb) + Paint * to_linear(texture(LightMap, LightAt).rgb));
#endif
#if BASE_MAP
    vec4 texel = texture(BaseMap, BaseAt);
#if GLOWING
    color.rgb = mix(color.rgb, vec3(Brightest), min(2.0 - 2.0 * texel.a, 1.0));
#endif
    color *= vec4(texel.rgb, 1.0);
#if MASKED || BLENDED
    color *= vec4(vec3(1.0 / max(mix(1.0, texel.a, IsPremultiplied), 0.002)), texel.a);
#endif
#endif
#if MASKED
    if (color.a < AlphaCutoff) discard;
    color.a = 1.0;
#endif
#if EMISSIVE_MAP
    color.rgb += texture(EmissiveMap, EmissiveAt).rgb * sqrt(Emissive * SunColor.w);
#endif
#if BASE_MAP || EMISSIVE_MAP || LIGHT_MAP
    color.rgb += Glow;
#endif
#if !VERTEX_FOG
    color.rgb = mix(FogShown.rgb, min(color.rgb, 1.0), clearness(Screen.w));
#endif
#if FADED || BLENDED
    Pixel = vec4(min(color.rgb, 1.0), 1.0) * color.a;
#else
    Pixel = vec4(color.rgb, 1.0);
#endif
}
#else
vec3 ambient_light(Surface s, vec3 sight) {
#if BAKED
    vec3 baked = Baked;
#if LIGHT_MAP
    baked = to_linear(texture(LightMap, LightAt).rgb) * 4.6;
#endif
    vec3 light = indirect_light(s, sight, baked * max(1.0 + dot(s.normal, AmbientDirection), 0.0));
    // The diffuse part of the light from that direction is baked already, which leaves its highlight.
    float strength = length(BakedFrom) + 0.0001;
    s.color *= s.metallic;
    return light + baked * reflected(s, sight, BakedFrom / strength) * (PI * strength);
#else
    return indirect_light(s, sight, sky_diffuse(s.normal));
#endif
}

void main() {
    vec3 sight = normalize(Eye.xyz - Place * Eye.w);
    Surface s = read_surface(sight);
    vec3 smooth_normal = normalize(Facing) * side(sight);
#if QUALITY >= 3
    // A highlight that is narrower than a pixel would sparkle.
    vec3 curvature = max(abs(dFdx(smooth_normal)), abs(dFdy(smooth_normal)));
    s.roughness += max(max(curvature.x, curvature.y), curvature.z);
#endif
    s.roughness = clamp(s.roughness, 0.05, 1.0);
#if MASKED
    if (s.alpha < AlphaCutoff) discard;
    s.alpha = 1.0;
#endif

#if CASTER
    Pixel = vec4(1.0);
#else
#if SHADING == 3
    vec3 light = s.color * GlowStrength;
#else
    vec3 light = ambient_light(s, sight) * s.occlusion;
    light += SunColor.rgb * reflected(s, sight, ToSun.xyz) * sun_visibility(Place, smooth_normal, Screen.w);
#if LAMPS
    light += lamps_light(s, sight, vec3(Screen.xy / Screen.z, Screen.w), smooth_normal);
#endif
#endif
    light += s.emissive;
#if HOOKS_PIXEL
    light = scene_pixel(s, light);
#endif
    Pixel = vec4(to_target(mix(FogColor.rgb, light, clearness(Screen.w))), 1.0) * s.alpha;
#endif
}
#endif
#endif
