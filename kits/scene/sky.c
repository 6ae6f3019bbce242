// Makes a cube from each way that skies are stored.
#include "sky.h"

#include <math.h>
#include <string.h>

enum {
    LARGEST_FACE = 2048
};

// A face's place in an image, or the whole of a panorama.
typedef struct Region {
    const uint8_t *pixels;
    int row_length, x, y, width, height;
    bool is_upside_down;
} Region;

typedef struct Source {
    MxSurfaceFormat format; // COLOR, HALF_VECTOR4 or VECTOR4
    Region regions[SKY_FACES];
    bool is_panorama;
    float linear[256];
} Source;

// sRGB stays as it is.
static MxVec3 read_texel(const Source *source, const Region *region, int x, int y) {
    size_t at = (size_t)(region->y + y) * (size_t)region->row_length + (size_t)(region->x + x);
    if (source->format == MX_SURFACE_FORMAT_COLOR) {
        const uint8_t *texel = region->pixels + 4 * at;
        return mx_vec3(texel[0], texel[1], texel[2]);
    }
    MxVec4 light;
    if (source->format == MX_SURFACE_FORMAT_VECTOR4) {
        memcpy(&light, region->pixels + sizeof light * at, sizeof light);
    } else {
        MxHalfVec4 packed;
        memcpy(&packed, region->pixels + sizeof packed * at, sizeof packed);
        light = mx_half_vec4_to_vec4(packed);
    }
    return mx_vec3_is_finite(mx_vec4_xyz(light)) ? mx_vec3_max(mx_vec4_xyz(light), MX_VEC3_ZERO) : MX_VEC3_ZERO;
}

static MxVec3 sample(const Source *source, int face, float u, float v) {
    const Region *region = &source->regions[source->is_panorama ? 0 : face];
    if (source->is_panorama) {
        MxVec3 d = mxi_sky_direction(face, u, v);
        u = atan2f(-d.z, d.x) / MX_TWO_PI + 0.5f;
        v = acosf(mx_clamp(d.y, -1, 1)) / MX_PI;
    } else if (region->is_upside_down) {
        u = 1 - u;
        v = 1 - v;
    }
    int width = region->width, height = region->height;
    float x = u * (float)width - 0.5f, y = mx_clamp(v * (float)height - 0.5f, 0, (float)height - 1);
    x = source->is_panorama ? x + (float)width : mx_clamp(x, 0, (float)width - 1);
    int left = (int)x % width, top = (int)y, bottom = mx_min_int(top + 1, height - 1);
    int right = source->is_panorama ? (left + 1) % width : mx_min_int(left + 1, width - 1);
    x -= (float)(int)x;
    return mx_vec3_lerp(
        mx_vec3_lerp(read_texel(source, region, left, top), read_texel(source, region, right, top), x),
        mx_vec3_lerp(read_texel(source, region, left, bottom), read_texel(source, region, right, bottom), x),
        y - (float)top);
}

static bool find_regions(const MxImage *images, int count, Source *source) {
    // Where each face is in a cross that lies on its side, and then in one that stands.
    static const MxPoint CROSSES[2][SKY_FACES] = {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}},
                                                  {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3}}};
    int width = images->width, height = images->height;
    bool stands = width * 4 == height * 3, is_cross = stands || width * 3 == height * 4;
    source->format = images->format;
    for (int face = 0; face < SKY_FACES; face++) {
        const MxImage *image = &images[count == SKY_FACES ? face : 0];
        Region *region = &source->regions[face];
        *region = (Region){image->pixels, width, 0, 0, width, height, false};
        if (count == SKY_FACES) {
            if (image->width != width || image->height != width || image->format != source->format)
                return mx_error_set("a sky's six faces must be squares of one size and format");
        } else if (image->kind == MX_TEXTURE_KIND_CUBE) {
            region->pixels = mx_image_surface(image, 0, face).data;
        } else if (width == 2 * height) {
            source->is_panorama = true;
        } else if (is_cross) {
            int side = width / (stands ? 3 : 4);
            MxPoint at = CROSSES[stands][face];
            *region = (Region){image->pixels, width, at.x * side, at.y * side, side, side, at.y == 3};
        } else {
            return mx_error_set("a sky is a panorama (2:1), a cross (4:3 or 3:4), a cube or six faces, not %dx%d",
                                width, height);
        }
    }
    return true;
}

static void fill_row(const Source *source, const MxImage *picture, int face, int y, void *out) {
    const Region *region = &source->regions[face];
    int size = picture->width;
    if (source->format == MX_SURFACE_FORMAT_COLOR && !source->is_panorama && !region->is_upside_down &&
        region->width == size) {
        size_t first = (size_t)(region->y + y) * (size_t)region->row_length + (size_t)region->x;
        memcpy(out, region->pixels + first * sizeof(MxColor), (size_t)size * sizeof(MxColor));
        return;
    }
    for (int x = 0; x < size; x++) {
        MxVec3 texel = sample(source, face, ((float)x + 0.5f) / (float)size, ((float)y + 0.5f) / (float)size);
        if (picture->format == MX_SURFACE_FORMAT_COLOR) {
            ((MxColor *)out)[x] =
                (MxColor){(uint8_t)(texel.x + 0.5f), (uint8_t)(texel.y + 0.5f), (uint8_t)(texel.z + 0.5f), 255};
        } else {
            ((MxHalfVec4 *)out)[x] = mxi_sky_pack(texel);
        }
    }
}

static inline MxVec3 light_in_row(const Source *source, const void *row, int x) {
    if (source->format != MX_SURFACE_FORMAT_COLOR)
        return mx_vec4_xyz(mx_half_vec4_to_vec4(((const MxHalfVec4 *)row)[x]));
    MxColor color = ((const MxColor *)row)[x];
    return mx_vec3(source->linear[color.r], source->linear[color.g], source->linear[color.b]);
}

// Fills the picture, and adds each of its texels to the smaller cube that the light is taken from.
static void fill_cubes(const Source *source, MxImage *picture, MxVec3 *light) {
    int size = picture->width, shrink = size / SKY_LIGHT_SIZE;
    size_t row_size = mx_surface_format_size(picture->format, size, 1);
    for (int row = 0; row < SKY_FACES * size; row++) {
        void *out = picture->pixels + (size_t)row * row_size;
        fill_row(source, picture, row / size, row % size, out);
        MxVec3 *sums = &light[row / shrink * SKY_LIGHT_SIZE];
        for (int cell = 0; cell < SKY_LIGHT_SIZE; cell++) {
            MxVec3 sum = MX_VEC3_ZERO;
            for (int x = cell * shrink; x < (cell + 1) * shrink; x++)
                sum = mx_vec3_add(sum, light_in_row(source, out, x));
            sums[cell] = mx_vec3_add_scaled(sums[cell], sum, 1 / (float)(shrink * shrink));
        }
    }
}

static bool make_cubes(const MxImage *images, int count, SkyData *data) {
    Source source = {0};
    if (!find_regions(images, count, &source)) return false;
    for (int i = 0; i < MX_COUNT_OF(source.linear); i++)
        source.linear[i] = mx_srgb_to_linear(mx_vec3_splat((float)i / 255)).x;
    int wanted = mx_min_int((source.regions[0].width + 3) / 4 * (source.is_panorama ? 1 : 4), LARGEST_FACE);
    int size = (wanted + SKY_LIGHT_SIZE - 1) / SKY_LIGHT_SIZE * SKY_LIGHT_SIZE;
    MxSurfaceFormat format = source.format == MX_SURFACE_FORMAT_COLOR ? source.format : MX_SURFACE_FORMAT_HALF_VECTOR4;
    MxVec3 *light = mx_alloc(SKY_FACES * SKY_LIGHT_SIZE * SKY_LIGHT_SIZE, sizeof *light);
    bool ok = light && mxi_sky_allocate_cube(&data->picture, format, size, 1);
    if (ok) fill_cubes(&source, &data->picture, light);
    ok = ok && mxi_sky_filter(light, data);
    mx_free(light);
    return ok;
}

static bool check_image(const MxImage *image) {
    size_t faces = image->kind == MX_TEXTURE_KIND_CUBE ? SKY_FACES : 1;
    size_t size = mx_surface_format_size(image->format, image->width, image->height);
    return (image->pixels && size > 0 && image->size / faces >= size && image->level_count > 0 &&
            mx_max_int(image->width, image->height) <= MX_IMAGE_MAX_SIDE) ||
           mx_error_misuse("a sky's image has no pixels, or fewer than its size needs");
}

bool mxi_sky_data_make(const MxImage *images, int count, SkyData *data) {
    MxImage readable[SKY_FACES] = {0}, copies[SKY_FACES] = {0};
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        readable[i] = images[i];
        ok = check_image(&images[i]);
        if (readable[i].format == MX_SURFACE_FORMAT_HDR_BLENDABLE) readable[i].format = MX_SURFACE_FORMAT_HALF_VECTOR4;
        MxSurfaceFormat format = readable[i].format;
        if (!ok || format == MX_SURFACE_FORMAT_COLOR || format == MX_SURFACE_FORMAT_HALF_VECTOR4 ||
            format == MX_SURFACE_FORMAT_VECTOR4)
            continue;
        ok = mx_image_copy(&images[i], &copies[i]) && mx_image_convert_to_color(&copies[i]);
        readable[i] = copies[i];
    }
    ok = ok && make_cubes(readable, count, data);
    for (int i = 0; i < count; i++) mx_image_free(&copies[i]);
    return ok;
}

void mxi_sky_data_free(void *data) {
    mx_image_free(&((SkyData *)data)->picture);
    mx_image_free(&((SkyData *)data)->reflections);
}

MxSky *mxi_sky_create(MxDevice *device, const SkyData *data) {
    MxSky *sky = mx_alloc(1, sizeof *sky);
    if (!sky) return NULL;
    memcpy(sky->harmonics, data->harmonics, sizeof sky->harmonics);
    sky->is_srgb = data->picture.format == MX_SURFACE_FORMAT_COLOR;
    MxTextureDesc desc = {.width = data->picture.width, .height = data->picture.width, .format = data->picture.format};
    bool ok = true;
    for (int face = 0; ok && face < SKY_FACES; face++) {
        desc.pixels = mx_image_surface(&data->picture, 0, face).data;
        sky->faces[face] = mx_texture_create(device, &desc);
        ok = sky->faces[face].id != 0;
    }
    if (ok) sky->reflections = mx_image_create_texture(&data->reflections, device, false);
    if (sky->reflections.id) return sky;
    mx_sky_destroy(sky);
    return NULL;
}

static MxSky *create(MxDevice *device, const MxImage *images, int count) {
    SkyData data = {0};
    MxSky *sky = mxi_sky_data_make(images, count, &data) ? mxi_sky_create(device, &data) : NULL;
    mxi_sky_data_free(&data);
    return sky;
}

MxSky *mx_sky_create(MxDevice *device, const MxImage *image) {
    return MX_NOT_NULL(device) && MX_NOT_NULL(image) ? create(device, image, 1) : NULL;
}

MxSky *mx_sky_create_from_faces(MxDevice *device, const MxImage faces[6]) {
    return MX_NOT_NULL(device) && MX_NOT_NULL(faces) ? create(device, faces, SKY_FACES) : NULL;
}

void mx_sky_destroy(MxSky *sky) {
    if (!sky) return;
    for (int face = 0; face < SKY_FACES; face++) mx_texture_destroy(sky->faces[face]);
    mx_texture_destroy(sky->reflections);
    mx_free(sky);
}
