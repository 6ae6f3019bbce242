#include <manx/content/json.h>
#include <manx/core.h>
#include <manx/math/math_helper.h>
#include <manx/sprites.h>

#include "kind.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    SNIFF_SIZE = 16384,
    MAX_PICTURE_SIDE = 16384,
};

// Tiled's maps are JSON too, and are too large to parse for nothing. A game's own data may well have "frames".
static bool is_sheet_json(const ToolInput *input) {
    char start[SNIFF_SIZE] = "";
    for (size_t i = 0, size = 0; i < input->bytes.size && i < SNIFF_SIZE - 1; i++) {
        if (input->bytes.data[i] != 0) start[size++] = (char)input->bytes.data[i]; // which serves for UTF-16
    }
    if (!strstr(start, "\"frames\"")) return false;
    MxJson *root = mx_json_decode(input->bytes, input->path);
    if (!root) return strstr(start, "\"frame\"") != NULL;
    const MxJson *pages = mx_json_get(root, "textures"), *page = mx_json_count(pages) > 0 ? mx_json_at(pages, 0) : root;
    const MxJson *first = mx_json_at(mx_json_get(page, "frames"), 0);
    bool is_sheet = mx_json_type(mx_json_get(first, "frame")) == MX_JSON_TYPE_OBJECT;
    mx_json_destroy(root);
    return is_sheet;
}

static bool recognise(const ToolInput *input) {
    return tool_has_extension(input, ".aseprite") || tool_has_extension(input, ".ase") ||
           (tool_has_extension(input, ".json") && is_sheet_json(input)) ||
           (tool_option(input, "--frames") && mx_image_file_type(input->bytes) == MX_IMAGE_FILE_TYPE_GIF);
}

static const MxSpriteSheet *load(const ToolInput *input) {
    MxSpriteSheetOptions options = {0};
    const char *layer = tool_option(input, "--layer");
    if (layer) snprintf(options.layer, sizeof options.layer, "%s", layer);
    return tool_load(input, &MX_ASSET_SPRITE_SHEET, &options).pointer;
}

static void write_rect(MxJsonWriter *json, const char *key, MxRect rect) {
    mx_json_write_floats(json, key, (float[]){(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height}, 4);
}

static void write_clip(MxJsonWriter *json, const MxSpriteClip *clip) {
    mx_json_begin_object(json, NULL);
    mx_json_write_string(json, "name", clip->name);
    mx_json_write_int(json, "frames", clip->frame_count);
    mx_json_write_float(json, "duration", mx_sprite_clip_duration(clip));
    mx_json_write_bool(json, "once", clip->once);
    mx_json_end(json);
}

static void write_slice(MxJsonWriter *json, const MxSpriteSlice *slice) {
    mx_json_begin_object(json, NULL);
    mx_json_write_string(json, "name", slice->name);
    mx_json_write_int(json, "frame", slice->frame);
    write_rect(json, "bounds", slice->bounds);
    if (slice->center.width > 0) write_rect(json, "center", slice->center);
    mx_json_end(json);
}

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    const MxSpriteSheet *sheet = load(input);
    if (!sheet) return false;
    mx_json_write_string(json, "kind", "sprite_sheet");
    mx_json_write_int(json, "width", sheet->frame_width);
    mx_json_write_int(json, "height", sheet->frame_height);
    mx_json_write_int(json, "frames", sheet->frame_count);
    mx_json_write_int(json, "pages", mx_sprite_sheet_page_count(sheet));
    mx_json_begin_array(json, "names");
    for (int i = 0; i < sheet->frame_count; i++) {
        if (*sheet->frames[i].name) mx_json_write_string(json, NULL, sheet->frames[i].name);
    }
    mx_json_end(json);
    mx_json_begin_array(json, "clips");
    for (int i = 0; i < sheet->clip_count; i++) write_clip(json, &sheet->clips[i]);
    mx_json_end(json);
    mx_json_begin_array(json, "slices");
    for (int i = 0; i < sheet->slice_count; i++) write_slice(json, &sheet->slices[i]);
    mx_json_end(json);
    return true;
}

// In rows, each frame in a cell of the largest one's size.
static bool draw_frames(const MxSpriteSheet *sheet, const int *frames, int count, ToolCanvas *canvas) {
    MxPoint cell = {1, 1};
    for (int i = 0; i < count; i++) {
        const MxSpriteFrame *frame = &sheet->frames[frames[i]];
        cell = mx_point(mx_max_int(cell.x, frame->width), mx_max_int(cell.y, frame->height));
    }
    int columns = (int)ceil(sqrt(count)), rows = (count + columns - 1) / columns;
    if (columns * cell.x > MAX_PICTURE_SIDE || rows * cell.y > MAX_PICTURE_SIDE) {
        return mx_error_set_at(sheet->id, 0, "the picture would be beyond the limit of %d pixels a side; use --frame",
                               MAX_PICTURE_SIDE);
    }
    if (!tool_canvas_begin(canvas, columns * cell.x, rows * cell.y)) return false;
    MxSpriteBatch *batch = mx_sprite_batch_create(tool_canvas_device(canvas));
    if (!batch || !mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP}))
        return false;
    for (int i = 0; i < count; i++) {
        MxPoint corner = {i % columns * cell.x, i / columns * cell.y};
        mx_sprite_batch_draw_frame_transformed(batch, &sheet->frames[frames[i]],
                                               mx_vec2((float)corner.x, (float)corner.y), MX_COLOR_WHITE, 0,
                                               MX_VEC2_ZERO, mx_vec2(1, 1), MX_SPRITE_EFFECTS_NONE, 0);
    }
    return mx_sprite_batch_end(batch);
}

static bool render(const ToolInput *input, ToolCanvas *canvas) {
    const MxSpriteSheet *sheet = load(input);
    const char *name = tool_option(input, "--clip");
    const MxSpriteClip *clip = sheet ? mx_sprite_sheet_find_clip(sheet, name ? name : "") : NULL;
    float only = -1;
    if (!clip || !tool_option_number(input, "--frame", 0, (float)(clip->frame_count - 1), &only)) return false;
    return only >= 0 ? draw_frames(sheet, clip->frames + (int)only, 1, canvas)
                     : draw_frames(sheet, clip->frames, clip->frame_count, canvas);
}

const ToolKind tool_kind_sprites = {
    .formats = "Sprite sheets: Aseprite, its JSON and TexturePacker's, GIF",
    .recognise = recognise,
    .inspect = inspect,
    .render = render,
    .options = (const ToolOption[]){{"--frames", NULL, "read a GIF as a sheet, with all its frames"},
                                    {"--layer", "NAME", "only this layer or group of an Aseprite file"},
                                    {"--clip", "NAME", "draw only this clip's frames"},
                                    {"--frame", "N", "draw only this one of them, from 0"},
                                    {0}},
};
