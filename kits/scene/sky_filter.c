// What a sky's light does to surfaces: spherical harmonics for the diffuse part, and blurred cubes for reflections.
#include "sky.h"

#include <math.h>
#include <string.h>

enum {
    SAMPLES = 192,
    FIRST_LEVEL_SAMPLES = 24, // its lobe is narrow, and it has most of the texels
    HARMONICS_LEVEL = 2,
    GRADIENT_STEPS = 32,
    MIP_COUNT = 7, // down to 2x2
};

static const float BRIGHTEST = 60000; // near the largest half float

MxVec3 mxi_sky_direction(int face, float u, float v) {
    float s = 2 * u - 1, t = 2 * v - 1;
    const MxVec3 directions[SKY_FACES] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
    return mx_vec3_normalize(directions[face]);
}

MxHalfVec4 mxi_sky_pack(MxVec3 light) {
    return mx_half_vec4_pack_from_vec4(mx_vec4_from_vec3(mx_vec3_min(light, mx_vec3_splat(BRIGHTEST)), 1));
}

bool mxi_sky_allocate_cube(MxImage *image, MxSurfaceFormat format, int size, int level_count) {
    *image = (MxImage){MX_TEXTURE_KIND_CUBE, format, size, size, 1, level_count, .is_premultiplied = true};
    for (int level = 0; level < level_count; level++)
        image->size += SKY_FACES * mx_surface_format_size(format, size >> level, size >> level);
    image->pixels = mx_alloc(image->size, 1);
    return image->pixels != NULL;
}

static MxVec3 sample_cube(const MxVec3 *texels, int size, MxVec3 d) {
    float x = fabsf(d.x), y = fabsf(d.y), z = fabsf(d.z);
    int face = x >= y && x >= z ? d.x < 0 : y >= z ? 2 + (d.y < 0) : 4 + (d.z < 0);
    const MxVec3 places[SKY_FACES] = {{-d.z, -d.y, x}, {d.z, -d.y, x}, {d.x, d.z, y},
                                      {d.x, -d.z, y},  {d.x, -d.y, z}, {-d.x, -d.y, z}};
    MxVec3 at = places[face];
    float half = (float)size / 2, scale = half / at.z;
    float u = mx_clamp(at.x * scale + half - 0.5f, 0, (float)size - 1.001f);
    float v = mx_clamp(at.y * scale + half - 0.5f, 0, (float)size - 1.001f);
    const MxVec3 *corner = &texels[(face * size + (int)v) * size + (int)u];
    u -= (float)(int)u;
    return mx_vec3_lerp(mx_vec3_lerp(corner[0], corner[1], u), mx_vec3_lerp(corner[size], corner[size + 1], u),
                        v - (float)(int)v);
}

static void halve(const MxVec3 *from, int size, MxVec3 *to) {
    for (int row = 0; row < SKY_FACES * size; row += 2) {
        for (int x = 0; x < size; x += 2) {
            const MxVec3 *at = &from[row * size + x];
            *to++ = mx_vec3_scale(mx_vec3_add(mx_vec3_add(at[0], at[1]), mx_vec3_add(at[size], at[size + 1])), 0.25f);
        }
    }
}

// Each coefficient carries its basis function's constant twice, and the cosine lobe's factor over pi. Y is the pole, so
// that a gradient needs only the first three. `weight` is a solid angle.
static void add_harmonics(MxVec3 d, MxVec3 light, float weight, int count, MxVec4 harmonics[SCENE_HARMONICS]) {
    const float terms[SCENE_HARMONICS] = {0.25f,
                                          0.5f * d.y,
                                          5 / 64.0f * (3 * d.y * d.y - 1),
                                          0.5f * d.x,
                                          0.5f * d.z,
                                          15 / 16.0f * d.x * d.y,
                                          15 / 16.0f * d.y * d.z,
                                          15 / 16.0f * d.x * d.z,
                                          15 / 64.0f * (d.x * d.x - d.z * d.z)};
    for (int i = 0; i < count; i++)
        harmonics[i] = mx_vec4_add_scaled(harmonics[i], mx_vec4_from_vec3(light, 0), terms[i] * weight / MX_PI);
}

void mxi_scene_gradient_harmonics(MxVec3 zenith, MxVec3 horizon, MxVec3 ground, MxVec4 harmonics[SCENE_HARMONICS]) {
    memset(harmonics, 0, SCENE_HARMONICS * sizeof *harmonics);
    for (int i = 0; i < GRADIENT_STEPS; i++) {
        float height = ((float)i + 0.5f) * 2 / GRADIENT_STEPS - 1;
        float away = fabsf(height), reach = height > 0 ? 0.3f : 0.12f; // as in frame.glsl
        MxVec3 light = mx_vec3_lerp(horizon, height > 0 ? zenith : ground, away * (1 + reach) / (away + reach));
        add_harmonics(mx_vec3(0, height, 0), light, 4 * MX_PI / GRADIENT_STEPS, 3, harmonics);
    }
}

static MxVec3 texel_direction(int index, int size) {
    int column = index % size, row = index / size % size;
    return mxi_sky_direction(index / (size * size), ((float)column + 0.5f) / (float)size,
                             ((float)row + 0.5f) / (float)size);
}

static void find_harmonics(const MxVec3 *texels, int size, MxVec4 harmonics[SCENE_HARMONICS]) {
    for (int i = 0; i < SKY_FACES * size * size; i++) {
        MxVec3 d = texel_direction(i, size);
        float cosine = mx_max(mx_max(fabsf(d.x), fabsf(d.y)), fabsf(d.z));
        add_harmonics(mx_vec3(d.x, d.y, -d.z), texels[i], 4 * cosine * cosine * cosine / (float)(size * size),
                      SCENE_HARMONICS, harmonics);
    }
}

typedef struct Tap {
    MxVec3 direction; // about +Z
    int mip;
} Tap;

// GGX's importance samples on a spiral. Each reads the mipmap whose texels are as large as its share of the lobe.
static int choose_taps(float roughness, int samples, Tap taps[SAMPLES]) {
    static const float GOLDEN_ANGLE = 2.39996323f;
    const float texel_angle = 4 * MX_PI / (SKY_FACES * SKY_LIGHT_SIZE * SKY_LIGHT_SIZE);
    float squared = powf(roughness, 4);
    int count = 0;
    for (int i = 0; i < samples; i++) {
        float part = ((float)i + 0.5f) / (float)samples, cosine_squared = (1 - part) / (1 + (squared - 1) * part);
        float z = 2 * cosine_squared - 1, lobe = cosine_squared * (squared - 1) + 1, side = sqrtf(mx_max(1 - z * z, 0));
        if (z <= 0) continue;
        float share = 4 * MX_PI * lobe * lobe / (squared * (float)samples), angle = GOLDEN_ANGLE * (float)i;
        taps[count++] = (Tap){{side * cosf(angle), side * sinf(angle), z},
                              (int)mx_clamp(0.5f * log2f(share / texel_angle) + 1.5f, 0, MIP_COUNT - 1)};
    }
    return count;
}

static MxHalfVec4 *blur(const MxVec3 *const mips[MIP_COUNT], int level, MxHalfVec4 *out) {
    Tap taps[SAMPLES];
    int count = choose_taps((float)level / (SKY_LEVELS - 1), level == 1 ? FIRST_LEVEL_SAMPLES : SAMPLES, taps);
    int size = SKY_LIGHT_SIZE >> level;
    for (int i = 0; i < SKY_FACES * size * size; i++) {
        MxVec3 z = texel_direction(i, size), sum = MX_VEC3_ZERO;
        MxVec3 x = mx_vec3_normalize(mx_vec3_cross(MX_VEC3_UP, z)), y = mx_vec3_cross(z, x);
        float total = 0;
        for (const Tap *tap = taps; tap < taps + count; tap++) {
            MxVec3 t = tap->direction;
            MxVec3 d = mx_vec3_add_scaled(mx_vec3_add_scaled(mx_vec3_scale(x, t.x), y, t.y), z, t.z);
            sum = mx_vec3_add_scaled(sum, sample_cube(mips[tap->mip], SKY_LIGHT_SIZE >> tap->mip, d), t.z);
            total += t.z;
        }
        *out++ = mxi_sky_pack(mx_vec3_divide_scalar(sum, total));
    }
    return out;
}

bool mxi_sky_filter(const MxVec3 *light, SkyData *data) {
    const int count = SKY_FACES * SKY_LIGHT_SIZE * SKY_LIGHT_SIZE;
    MxVec3 *smaller = mx_alloc((size_t)count / 3, sizeof *smaller);
    bool ok = smaller &&
              mxi_sky_allocate_cube(&data->reflections, MX_SURFACE_FORMAT_HALF_VECTOR4, SKY_LIGHT_SIZE, SKY_LEVELS);
    if (ok) {
        const MxVec3 *mips[MIP_COUNT] = {light};
        MxVec3 *next = smaller;
        for (int i = 1; i < MIP_COUNT; i++) {
            halve(mips[i - 1], SKY_LIGHT_SIZE >> (i - 1), next);
            mips[i] = next;
            next += count >> 2 * i;
        }
        find_harmonics(mips[HARMONICS_LEVEL], SKY_LIGHT_SIZE >> HARMONICS_LEVEL, data->harmonics);
        MxHalfVec4 *out = (MxHalfVec4 *)(void *)data->reflections.pixels;
        for (int i = 0; i < count; i++) *out++ = mxi_sky_pack(light[i]);
        for (int level = 1; level < SKY_LEVELS; level++) out = blur(mips, level, out);
    }
    mx_free(smaller);
    return ok;
}
