#include <manx/content/texture_asset.h>
#include <manx/core.h>
#include <manx/graphics/sprite_batch.h>

#include "kind.h"

#include <math.h>
#include <zlib.h>

enum {
    CUBE_FACES = 6
};

static const MxXnbTypeReader *xnb_texture_type(MxBytes file) {
    const MxXnbTypeReader *const types[] = {&MX_XNB_TEXTURE_2D, &MX_XNB_TEXTURE_3D, &MX_XNB_TEXTURE_CUBE};
    for (int i = 0; i < MX_COUNT_OF(types); i++) {
        if (mx_xnb_holds(file, types[i])) return types[i];
    }
    return NULL;
}

static bool recognise(const ToolInput *input) {
    if (mx_xnb_is_recognized(input->bytes)) return xnb_texture_type(input->bytes) != NULL;
    if (tool_has_extension_of(input, &MX_ASSET_TEXTURE) && !tool_has_extension(input, ".xnb")) return true;
    return mx_image_file_type(input->bytes) != MX_IMAGE_FILE_TYPE_UNKNOWN;
}

static void write_crc(MxJsonWriter *json, const char *key, MxBytes bytes) {
    mx_json_write_int(json, key, (int64_t)crc32_z(0, bytes.data, bytes.size));
}

static void describe(const MxImage *image, MxJsonWriter *json) {
    static const char *const kinds[] = {
        [MX_TEXTURE_KIND_2D] = "texture", [MX_TEXTURE_KIND_3D] = "texture_3d", [MX_TEXTURE_KIND_CUBE] = "texture_cube"};
    mx_json_write_string(json, "kind", kinds[image->kind]);
    mx_json_write_int(json, "width", image->width);
    mx_json_write_int(json, "height", image->height);
    if (image->kind == MX_TEXTURE_KIND_3D) mx_json_write_int(json, "depth", image->depth);
    mx_json_write_string(json, "format", mx_surface_format_name(image->format));
    mx_json_write_int(json, "levels", image->level_count);
    mx_json_write_bool(json, "premultiplied", image->is_premultiplied);
    if (image->stored.size > 0) write_crc(json, "data_crc32", image->stored);
    if (image->format == MX_SURFACE_FORMAT_COLOR && !image->is_premultiplied) {
        write_crc(json, "rgba_crc32", mx_image_surface(image, 0, 0));
    }
}

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    const MxXnbTypeReader *type = xnb_texture_type(input->bytes);
    if (type) {
        MxXnb *xnb = mx_xnb_decode(input->bytes, &(MxXnbDesc){.name = input->path, .expected = type});
        if (!xnb) return false;
        describe(mx_xnb_root(xnb).value, json);
        tool_write_xnb_header(json, xnb);
        mx_xnb_destroy(xnb);
        return true;
    }
    MxImage image;
    if (!mx_image_decode(input->bytes, input->path, &image)) return false;
    describe(&image, json);
    mx_image_free(&image);
    return true;
}

// A cube's faces are laid out as a cross, and a volume's slices in rows. Positions count whole pictures.
static MxPoint place(const MxImage *image, int picture, int count) {
    static const MxPoint cross[CUBE_FACES] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};
    int columns = (int)ceil(sqrt(count));
    return image->kind == MX_TEXTURE_KIND_CUBE ? cross[picture] : mx_point(picture % columns, picture / columns);
}

static bool draw_level(const MxImage *image, int level, ToolCanvas *canvas) {
    int count = image->kind == MX_TEXTURE_KIND_CUBE ? CUBE_FACES : mx_mipmap_size(image->depth, level);
    MxTextureDesc desc = {.width = mx_mipmap_size(image->width, level),
                          .height = mx_mipmap_size(image->height, level),
                          .format = image->format};
    int columns = 0, rows = 0;
    for (int i = 0; i < count; i++) {
        MxPoint at = place(image, i, count);
        if (at.x >= columns) columns = at.x + 1;
        if (at.y >= rows) rows = at.y + 1;
    }
    if (!tool_canvas_begin(canvas, columns * desc.width, rows * desc.height)) return false;

    MxDevice *device = tool_canvas_device(canvas);
    MxSpriteBatch *batch = mx_sprite_batch_create(device);
    MxSpriteBatchDesc exactly = {.blend_state = &MX_BLEND_STATE_OPAQUE, .sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP};
    if (!batch || !mx_sprite_batch_begin(batch, &exactly)) return false;
    size_t picture_size = mx_surface_format_size(desc.format, desc.width, desc.height);
    for (int i = 0; i < count; i++) {
        desc.pixels = mx_image_surface(image, level, 0).data + (size_t)i * picture_size;
        MxTexture texture = mx_texture_create(device, &desc);
        if (!mx_texture_is_valid(texture)) return false;
        MxPoint at = place(image, i, count);
        mx_sprite_batch_draw_rect(batch, texture,
                                  mx_rect(at.x * desc.width, at.y * desc.height, desc.width, desc.height), NULL,
                                  MX_COLOR_WHITE);
    }
    return mx_sprite_batch_end(batch);
}

static bool render(const ToolInput *input, ToolCanvas *canvas) {
    MxImage image;
    float level = 0;
    bool ok = mx_image_decode(input->bytes, input->path, &image) &&
              tool_option_number(input, "--level", 0, (float)(image.level_count - 1), &level) &&
              mx_image_premultiply(&image) && draw_level(&image, (int)level, canvas);
    mx_image_free(&image);
    return ok;
}

static bool check(const ToolInput *input) {
    return tool_load(input, &MX_ASSET_TEXTURE, NULL).id != 0;
}

// TGA has no signature, so other binary data can pass for it.
static bool is_asset(const ToolInput *input) {
    return tool_has_extension_of(input, &MX_ASSET_TEXTURE);
}

const ToolKind tool_kind_image = {
    .formats = "Textures: PNG, JPEG, BMP, TGA, GIF, WebP, ICO, DDS, XNB",
    .recognise = recognise,
    .inspect = inspect,
    .render = render,
    .options = (const ToolOption[]){{"--level", "N", "the mipmap level to draw; default 0"}, {0}},
    .is_fallback = true,
    .check = check,
    .is_asset = is_asset,
};
