// XNA's five stock effects. Each combination of options is compiled by itself, so that none pays for a branch.
// stock_apply.c fills the blocks, and lists the options.

uniform vec4 mx_block0[4]; // World * View * Projection
#define WorldViewProjection mat4(mx_block0[0], mx_block0[1], mx_block0[2], mx_block0[3])

uniform vec4 mx_block1[9];
#define FogVector mx_block1[0]
#define EyePosition mx_block1[1].xyz
#define World mat4(mx_block1[2], mx_block1[3], mx_block1[4], mx_block1[5])
#define NormalMatrix mat3(mx_block1[6].xyz, mx_block1[7].xyz, mx_block1[8].xyz)
#define MirrorsWorld (mx_block1[6].w < 0.0)

#ifdef SURFACE
uniform vec4 mx_block2[20];
#else
uniform vec4 mx_block2[15];
#endif
#define DiffuseColor mx_block2[0]
#define FogColor mx_block2[1].rgb
#define AlphaRange mx_block2[2].xy
#define PassesInsideAlphaRange (mx_block2[2].z != 0.0)
#define EnvironmentAmount mx_block2[2].x
#define FresnelFactor mx_block2[2].y
#define EnvironmentSpecular mx_block2[3].rgb
#define EmissiveColor mx_block2[4].rgb
#define SpecularColor mx_block2[5].rgb
#define SpecularPower mx_block2[5].w
#define LightDirection(i) mx_block2[6 + 3 * i].xyz
#define LightDiffuse(i) mx_block2[7 + 3 * i].rgb
#define LightSpecular(i) mx_block2[8 + 3 * i].rgb
#define AddedEmission mx_block2[3].rgb
#define MapRow(map, axis) mx_block2[15 + 2 * map + axis].xyz
#define AlphaCutoff mx_block2[19].x

#ifdef VERTEX_SHADER
#define between out
#else
#define between in
#endif
// Direct3D 9 interpolates colours at the centroid, so that multisampling never takes them from outside the triangle.
centroid between vec4 diffuse;
centroid between vec3 specular;
centroid between float fog;
centroid between float reflectance;
between vec2 uv0;
between vec2 uv1;
between vec3 world_position;
between vec3 world_normal;
between vec3 reflection;
#ifdef TWO_SIDED
centroid between vec3 back_diffuse;
centroid between vec3 back_specular;
#endif
#ifdef MASKED
between float coverage;
#endif

#ifdef THREE_LIGHTS
const int LIGHT_COUNT = 3;
#else
const int LIGHT_COUNT = 1;
#endif

void light(vec3 to_eye, vec3 normal, out vec3 lit, out vec3 highlight) {
    lit = highlight = vec3(0.0);
    for (int i = 0; i < LIGHT_COUNT; i++) {
        float facing = dot(-LightDirection(i), normal);
        lit += max(facing, 0.0) * LightDiffuse(i);
#ifdef SPECULAR
        float halfway = max(dot(normalize(to_eye - LightDirection(i)), normal), 1e-20);
        highlight += step(0.0, facing) * pow(halfway, SpecularPower) * LightSpecular(i);
#endif
    }
    lit = lit * DiffuseColor.rgb + EmissiveColor;
    highlight *= SpecularColor;
}

#ifdef VERTEX_SHADER
in vec4 Position;
in vec3 Normal;
in vec4 Color;
in vec2 TextureCoordinate0;
in vec2 TextureCoordinate1;

#ifdef SKINNED
in vec4 BlendIndices;
in vec4 BlendWeight;
uniform vec4 mx_block3[3 * 72]; // each bone's first three columns

mat3x4 bone(float index) {
    int first = 3 * clamp(int(index), 0, 71);
    return mat3x4(mx_block3[first], mx_block3[first + 1], mx_block3[first + 2]);
}

void skin(inout vec4 position, inout vec3 normal) {
    mat3x4 blended = bone(BlendIndices.x) * BlendWeight.x;
#ifdef SECOND_BONE
    blended += bone(BlendIndices.y) * BlendWeight.y;
#endif
#ifdef FOUR_BONES
    blended += bone(BlendIndices.z) * BlendWeight.z + bone(BlendIndices.w) * BlendWeight.w;
#endif
    position.xyz = position * blended;
    normal = vec4(normal, 0.0) * blended;
}
#endif

#ifdef SURFACE
vec2 map_coordinates(int map, vec2 coordinates) {
    return vec2(dot(MapRow(map, 0), vec3(coordinates, 1.0)), dot(MapRow(map, 1), vec3(coordinates, 1.0)));
}
#endif

#ifdef BASE_SET_1
#define BaseCoordinates TextureCoordinate1
#else
#define BaseCoordinates TextureCoordinate0
#endif
#ifdef EMISSIVE_SET_1
#define EmissiveCoordinates TextureCoordinate1
#else
#define EmissiveCoordinates TextureCoordinate0
#endif

// A surface's vertex colours have straight alpha.
#if !defined(VERTEX_COLOR)
#define Tint vec4(1.0)
#elif defined(SOLID)
#define Tint vec4(Color.rgb, 1.0)
#elif defined(SURFACE)
#define Tint vec4(Color.rgb * Color.a, Color.a)
#else
#define Tint Color
#endif

void main() {
    vec4 position = Position;
    diffuse = DiffuseColor;
#ifdef LIGHTING
    vec3 normal = Normal;
#else
    vec3 normal = vec3(0.0);
#endif
#ifdef SKINNED
    skin(position, normal);
#endif
#ifdef LIGHTING
    world_position = (World * position).xyz;
    world_normal = normalize(NormalMatrix * normal);
#ifdef PER_PIXEL
    diffuse.rgb = vec3(1.0);
#else
    vec3 to_eye = normalize(EyePosition - world_position);
    light(to_eye, world_normal, diffuse.rgb, specular);
    specular = clamp(specular, 0.0, 1.0);
#ifdef TWO_SIDED
    light(to_eye, -world_normal, back_diffuse, back_specular);
    back_diffuse = clamp(back_diffuse * Tint.rgb, 0.0, 1.0);
    back_specular = clamp(back_specular, 0.0, 1.0);
#endif
#endif
#endif
#ifdef ENVIRONMENT_MAP
    reflection = reflect(-to_eye, world_normal);
    float edge = max(1.0 - abs(dot(to_eye, world_normal)), 0.0);
    reflectance = clamp(EnvironmentAmount * (FresnelFactor == 0.0 ? 1.0 : pow(edge, FresnelFactor)), 0.0, 1.0);
#endif
#ifdef VERTEX_COLOR
    diffuse *= Tint;
#endif
#if defined(MASKED) && defined(VERTEX_COLOR)
    coverage = Color.a;
#elif defined(MASKED)
    coverage = 1.0;
#endif
    diffuse = clamp(diffuse, 0.0, 1.0); // as Direct3D 9 does to the colours that leave a vertex shader
#if defined(TEXTURE) && defined(SURFACE)
    uv0 = map_coordinates(0, BaseCoordinates);
#elif defined(TEXTURE)
    uv0 = TextureCoordinate0;
#endif
#ifdef EMISSIVE_MAP
    uv1 = map_coordinates(1, EmissiveCoordinates);
#endif
#ifdef DUAL_TEXTURE
    uv1 = TextureCoordinate1;
#endif
#ifdef FOG
    fog = clamp(dot(position, FogVector), 0.0, 1.0);
#endif
    gl_Position = WorldViewProjection * position;
}
#endif

#ifdef PIXEL_SHADER
uniform sampler2D mx_texture0;
uniform sampler2D mx_texture1;
uniform samplerCube mx_cube1;
out vec4 pixel;

void main() {
    vec4 color = diffuse;
#if defined(TWO_SIDED) && defined(LIGHTING)
    bool is_back = gl_FrontFacing == MirrorsWorld;
#else
    const bool is_back = false;
#endif
#if defined(TWO_SIDED) && defined(LIGHTING) && !defined(PER_PIXEL)
    if (is_back) color.rgb = back_diffuse;
#define Highlight (is_back ? back_specular : specular)
#else
#define Highlight specular
#endif
#ifdef TEXTURE
    vec4 texel = texture(mx_texture0, uv0);
#else
    vec4 texel = vec4(1.0);
#endif
#ifdef EMISSIVE_MAP
    vec3 emission = AddedEmission * texture(mx_texture1, uv1).rgb;
#elif defined(ADDED_EMISSION)
    vec3 emission = AddedEmission;
#endif
#ifdef MASKED
    if (coverage * texel.a < AlphaCutoff) discard;
#endif
#ifdef SOLID
    texel.a = 1.0;
#endif
    color *= texel;
#ifdef DUAL_TEXTURE
    color *= texture(mx_texture1, uv1) * vec4(2.0, 2.0, 2.0, 1.0);
#endif
#ifdef ALPHA_TEST
    if ((color.a >= AlphaRange.x && color.a < AlphaRange.y) != PassesInsideAlphaRange) discard;
#endif
#ifdef PER_PIXEL
    vec3 lit, highlight;
    light(normalize(EyePosition - world_position), normalize(is_back ? -world_normal : world_normal), lit, highlight);
    color.rgb = color.rgb * lit + highlight * color.a;
#elif defined(SPECULAR)
    color.rgb += Highlight * color.a;
#endif
#ifdef ADDED_EMISSION
    // Light adds up in linear terms, and these colours are close to its square roots.
    emission *= color.a;
    color.rgb = sqrt(color.rgb * color.rgb + emission * emission);
#endif
#ifdef ENVIRONMENT_MAP
    vec4 environment = texture(mx_cube1, reflection) * color.a;
    color.rgb = mix(color.rgb, environment.rgb, reflectance) + EnvironmentSpecular * environment.a;
#endif
#ifdef FOG
    color.rgb = mix(color.rgb, FogColor * color.a, fog);
#endif
    pixel = color;
}
#endif
