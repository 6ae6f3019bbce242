// The JSON that TexturePacker writes as a hash or an array, and what Aseprite, Phaser and PixiJS add to it.
#include "sheet.h"

#include <manx/content/json.h>
#include <manx/core.h>

#include <math.h>
#include <string.h>

enum {
    MAX_MILLISECONDS = 1000 * 60 * 60,
    MAX_PIVOT = 1024, // in widths of its frame
};

// An item of a list or a hash, and the first thing found wrong with it.
typedef struct Item {
    const MxJson *json;
    const char *fault;
} Item;

static bool has(const MxJson *json, const char *key) {
    return mx_json_type(mx_json_get(json, key)) > MX_JSON_TYPE_NULL;
}

// Some exporters write whole numbers as 12.0, and Aseprite writes one as a string.
static int read_number(Item *item, const char *group, const char *key, int least, int most) {
    const MxJson *json = mx_json_get(group ? mx_json_get(item->json, group) : item->json, key);
    double value = mx_json_read_double(json, NULL, NAN);
    mx_text_parse_double(mx_text(mx_json_read_string(json, NULL, "")), &value);
    if (value >= least && value <= most) return (int)lround(value);
    if (!item->fault) item->fault = group ? group : key;
    return least;
}

static int read_length(Item *item, const char *group, const char *key) {
    return read_number(item, group, key, 0, MX_IMAGE_MAX_SIDE);
}

static MxPoint read_point(Item *item, const char *key, int least) {
    return (MxPoint){read_number(item, key, "x", least, MX_IMAGE_MAX_SIDE),
                     read_number(item, key, "y", least, MX_IMAGE_MAX_SIDE)};
}

static MxRect read_rect(Item *item, const char *key, int least) {
    MxPoint corner = read_point(item, key, least);
    MxRect rect = {corner.x, corner.y, read_length(item, key, "w"), read_length(item, key, "h")};
    return rect.width > 0 && rect.height > 0 ? rect : (MxRect){0};
}

static bool check(const MxSpriteSheet *sheet, const Item *item, const char *kind, const char *name) {
    return !item->fault ||
           mxi_sheet_fail(sheet, "the %s \"%.200s\": \"%s\" is missing or out of range", kind, name, item->fault);
}

static const char *keep(MxSpriteSheet *sheet, const MxJson *json, const char *key) {
    return mx_arena_copy_text(&sheet->storage->arena, mx_text(mx_json_read_string(json, key, "")));
}

static MxVec2 read_pivot(Item *item, const MxSpriteFrame *frame) {
    const char *key = has(item->json, "pivot") ? "pivot" : "anchor";
    const MxJson *pivot = mx_json_get(item->json, key);
    MxVec2 part = {mx_json_read_float(pivot, "x", 0), mx_json_read_float(pivot, "y", 0)};
    if (!(fabsf(part.x) <= MAX_PIVOT && fabsf(part.y) <= MAX_PIVOT)) item->fault = key;
    return mx_vec2(part.x * (float)frame->width, part.y * (float)frame->height);
}

// Phaser is given the centre of a nine-slice, and PixiJS its borders.
static bool read_borders(MxSpriteSheet *sheet, Item *item, const MxSpriteFrame *frame) {
    MxRect center;
    if (has(item->json, "scale9Borders")) {
        center = read_rect(item, "scale9Borders", 0);
    } else if (has(item->json, "borders")) {
        center = mx_rect(read_length(item, "borders", "left"), read_length(item, "borders", "top"), 0, 0);
        center.width = frame->width - center.x - read_length(item, "borders", "right");
        center.height = frame->height - center.y - read_length(item, "borders", "bottom");
    } else {
        return true;
    }
    MxSpriteSlice *slice = mxi_sheet_add_slice(sheet, frame->name);
    if (!slice) return false;
    slice->frame = sheet->frame_count - 1;
    slice->bounds = mx_rect(0, 0, frame->width, frame->height);
    if (center.width > 0 && center.height > 0) slice->center = center;
    return true;
}

static bool read_frame(MxSpriteSheet *sheet, const MxJson *json) {
    const char *name = mx_json_read_string(json, "filename", mx_json_key(json));
    MxSpriteFrame *frame = mxi_sheet_add_frame(sheet, mx_text(name));
    if (!frame) return false;
    Item item = {.json = json};
    MxRect kept = read_rect(&item, "frame", 0); // its size is from before it was turned
    frame->page = sheet->storage->page_count - 1;
    frame->is_rotated = mx_json_read_bool(json, "rotated", false);
    frame->source = frame->is_rotated ? mx_rect(kept.x, kept.y, kept.height, kept.width) : kept;
    frame->width = kept.width;
    frame->height = kept.height;
    if (has(json, "sourceSize") && has(json, "spriteSourceSize") && mx_json_read_bool(json, "trimmed", true)) {
        frame->offset = read_point(&item, "spriteSourceSize", -MX_IMAGE_MAX_SIDE);
        frame->width = read_length(&item, "sourceSize", "w");
        frame->height = read_length(&item, "sourceSize", "h");
    }
    if (has(json, "duration"))
        frame->duration = (float)read_number(&item, NULL, "duration", 1, MAX_MILLISECONDS) / 1000;
    frame->origin = read_pivot(&item, frame);
    if (has(json, "triangles") && mx_json_count(mx_json_get(json, "vertices")) > 4) {
        return mxi_sheet_fail(sheet, "the frame \"%.200s\" is packed as a polygon; pack with MaxRects", name);
    }
    return read_borders(sheet, &item, frame) && check(sheet, &item, "frame", name);
}

// With no image named, it is the PNG that has the JSON's name.
static const char *image_name(MxSpriteSheet *sheet, const MxJson *about) {
    if (*mx_json_read_string(about, "image", "")) return keep(sheet, about, "image");
    const char *own = mx_path_file_name(sheet->id);
    char *name = mx_string_format("%.*s.png", (int)(strlen(own) - strlen(mx_path_extension(own))), own);
    const char *kept = name ? mx_arena_copy_text(&sheet->storage->arena, mx_text(name)) : NULL;
    mx_free(name);
    return kept;
}

static bool read_page(MxSpriteSheet *sheet, const MxJson *frames, const MxJson *about) {
    if (mx_json_type(frames) < MX_JSON_TYPE_ARRAY) {
        return mxi_sheet_fail(sheet, "not the JSON of Aseprite or TexturePacker: it has no \"frames\"");
    }
    Page *page = mxi_sheet_add_page(sheet);
    if (page) page->file = image_name(sheet, about);
    bool ok = page && page->file;
    for (int i = 0; ok && i < mx_json_count(frames); i++) ok = read_frame(sheet, mx_json_at(frames, i));
    return ok;
}

static bool read_tag(MxSpriteSheet *sheet, const MxJson *json) {
    static const char *const DIRECTIONS[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *name = mx_json_read_string(json, "name", "");
    Item item = {.json = json};
    ClipRange range = {.from = read_number(&item, NULL, "from", 0, UINT16_MAX),
                       .to = read_number(&item, NULL, "to", 0, UINT16_MAX),
                       .passes = has(json, "repeat") ? read_number(&item, NULL, "repeat", 0, UINT16_MAX) : 0};
    const char *direction = mx_json_read_string(json, "direction", DIRECTIONS[0]);
    int known = 0;
    while (known < MX_COUNT_OF(DIRECTIONS) && strcmp(direction, DIRECTIONS[known]) != 0) known++;
    if (known == MX_COUNT_OF(DIRECTIONS)) item.fault = "direction";
    if (!check(sheet, &item, "tag", name)) return false;
    range.direction = (ClipDirection)known;
    MxSpriteClip *clip = mxi_sheet_add_range(sheet, mx_text(name), range);
    if (!clip || !has(json, "data")) return clip != NULL;
    clip->text = keep(sheet, json, "data");
    return clip->text != NULL;
}

static bool read_slice(MxSpriteSheet *sheet, const MxJson *json) {
    const char *name = keep(sheet, json, "name"), *text = name ? keep(sheet, json, "data") : NULL;
    const MxJson *keys = mx_json_get(json, "keys");
    for (int i = 0; text && i < mx_json_count(keys); i++) {
        MxSpriteSlice *slice = mxi_sheet_add_slice(sheet, name);
        if (!slice) return false;
        Item item = {.json = mx_json_at(keys, i)};
        slice->text = text;
        slice->frame = read_number(&item, NULL, "frame", 0, UINT16_MAX);
        slice->bounds = read_rect(&item, "bounds", -MX_IMAGE_MAX_SIDE);
        if (has(item.json, "center")) slice->center = read_rect(&item, "center", -MX_IMAGE_MAX_SIDE);
        slice->has_pivot = has(item.json, "pivot");
        if (slice->has_pivot) slice->pivot = read_point(&item, "pivot", -MX_IMAGE_MAX_SIDE);
        if (!check(sheet, &item, "slice", name)) return false;
    }
    return text != NULL;
}

// PixiJS lists an animation's frames by name. They mostly follow one another, so each search starts at the last find.
static bool read_animation(MxSpriteSheet *sheet, const MxJson *json, int64_t *comparisons) {
    const int64_t most_comparisons = (int64_t)MX_SPRITE_SHEET_MAX_FRAMES * MX_SPRITE_SHEET_MAX_FRAMES / 4;
    if (mx_json_count(json) == 0) return true;
    int *frames, at = 0;
    MxSpriteClip *clip = mxi_sheet_add_clip(sheet, mx_text(mx_json_key(json)), mx_json_count(json), &frames);
    for (int i = 0; clip && i < clip->frame_count; i++) {
        MxText name = mxi_without_image_extension(mx_text(mx_json_read_string(mx_json_at(json, i), NULL, "")));
        int left = sheet->frame_count;
        for (; left > 0 && !mx_text_equals(name, sheet->frames[at].name); left--) at = (at + 1) % sheet->frame_count;
        if (left == 0) {
            return mxi_sheet_fail(sheet, "the animation \"%.200s\" names a frame that is not in this file, \"%.*s\"",
                                  clip->name, MX_TEXT_ARGS(name));
        }
        if ((*comparisons += sheet->frame_count - left) > most_comparisons) {
            return mxi_sheet_fail(sheet, "its animations are beyond the limit on searching for their frames");
        }
        frames[i] = at;
    }
    return clip && mxi_sheet_time_clip(sheet, clip);
}

static bool read_root(MxSpriteSheet *sheet, const MxJson *root) {
    const MxJson *meta = mx_json_get(root, "meta"), *pages = mx_json_get(root, "textures");
    const MxJson *tags = mx_json_get(meta, "frameTags"), *slices = mx_json_get(meta, "slices");
    const MxJson *animations = mx_json_get(root, "animations");
    bool ok = mx_json_count(pages) > 0 || read_page(sheet, mx_json_get(root, "frames"), meta);
    for (int i = 0; ok && i < mx_json_count(pages); i++)
        ok = read_page(sheet, mx_json_get(mx_json_at(pages, i), "frames"), mx_json_at(pages, i));
    for (int i = 0; ok && i < mx_json_count(tags); i++) ok = read_tag(sheet, mx_json_at(tags, i));
    for (int i = 0; ok && i < mx_json_count(slices); i++) ok = read_slice(sheet, mx_json_at(slices, i));
    if (ok) mxi_sheet_take_origins_from_slices(sheet);
    if (has(meta, "related_multi_packs")) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: it is one of several packs, and the others are sheets of their own",
               sheet->id);
    } else {
        int64_t comparisons = 0;
        for (int i = 0; ok && i < mx_json_count(animations); i++)
            ok = read_animation(sheet, mx_json_at(animations, i), &comparisons);
    }
    return ok && (sheet->clip_count > 0 || mxi_sheet_add_numbered_clips(sheet));
}

bool mxi_read_atlas_json(MxSpriteSheet *sheet, MxBytes file) {
    MxJson *root = mx_json_decode(file, sheet->id);
    bool ok = root && read_root(sheet, root);
    mx_json_destroy(root);
    return ok;
}
