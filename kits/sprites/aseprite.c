// Reads the chunks of an Aseprite file, and adds each frame to the sheet as soon as it is complete.
#include "aseprite.h"

#include <manx/core.h>
#include <manx/math/math_helper.h>

#include <string.h>

enum {
    HEADER_SIZE = 128,
    FRAME_HEADER_SIZE = 16,
    CHUNK_HEADER_SIZE = 6,
    FILE_MAGIC = 0xA5E0,
    FRAME_MAGIC = 0xF1FA,
    MAX_COORDINATE = 1 << 24,
};

typedef enum Chunk {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_OLDEST_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_CEL_EXTRA = 0x2006,
    CHUNK_COLOR_PROFILE = 0x2007,
    CHUNK_EXTERNAL_FILES = 0x2008,
    CHUNK_MASK = 0x2016,
    CHUNK_PATH = 0x2017,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_USER_DATA = 0x2020,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023,
} Chunk;

enum {
    FILE_HAS_LAYER_OPACITY = 1,
    FILE_COMPOSES_GROUPS = 2,
    LAYER_IS_VISIBLE = 1,
    LAYER_IS_BACKGROUND = 8,
    LAYER_IS_REFERENCE = 64,
    LAYER_TYPE_GROUP = 1,
    LAYER_TYPE_TILEMAP = 2,
    CEL_RAW = 0,
    CEL_LINKED = 1,
    CEL_COMPRESSED = 2,
    CEL_TILEMAP = 3,
    COLOR_HAS_NAME = 1,
    DATA_HAS_TEXT = 1,
    DATA_HAS_PROPERTIES = 4,
    SLICE_HAS_CENTER = 1,
    SLICE_HAS_PIVOT = 2,
    TILESET_IS_LINKED = 1,
    TILESET_HAS_TILES = 2,
};

typedef struct Tag {
    const char *name, *text;
    ClipRange range;
} Tag;

typedef struct Reading {
    Aseprite file;
    MxText only_layer;
    uint32_t flags;
    int frame_count, milliseconds;
    int *first_cels; // of each frame so far
    Tag *tags;
    int tag_count, tag_capacity, top_layer_count;
    bool has_new_palette, has_chosen_layer, has_dropped_data, has_unknown_chunk;
    Chunk last_chunk; // other than user data, which belongs to it
    int data_owner;   // the tag or the first entry of the slice that the next user data is for
} Reading;

static void skip(MxByteReader *reader, size_t size) {
    mx_byte_reader_bytes(reader, size);
}

static MxText read_string(MxByteReader *reader) {
    MxBytes bytes = mx_byte_reader_bytes(reader, mx_byte_reader_u16(reader));
    return (MxText){(const char *)bytes.data, bytes.size};
}

static const char *keep_string(Aseprite *file) {
    return mx_arena_copy_text(&file->sheet->storage->arena, read_string(&file->reader));
}

static AseData read_data(MxByteReader *reader, size_t size, bool is_compressed) {
    size_t position = reader->position;
    return (AseData){mx_byte_reader_bytes(reader, size), position, is_compressed};
}

static bool read_old_palette(Aseprite *file, int brightest) {
    MxByteReader *reader = &file->reader;
    for (int packets = mx_byte_reader_u16(reader), index = 0; packets > 0 && !reader->failed; packets--) {
        index += mx_byte_reader_u8(reader);
        int count = mx_byte_reader_u8(reader);
        for (int end = index + (count ? count : ASE_PALETTE_SIZE); index < end; index++) {
            int rgb[3];
            for (int i = 0; i < 3; i++) rgb[i] = (mx_byte_reader_u8(reader) * 255 + brightest / 2) / brightest;
            if (index < ASE_PALETTE_SIZE) file->palette[index] = mx_color(rgb[0], rgb[1], rgb[2], 255);
        }
    }
    return true;
}

static bool read_palette(Aseprite *file) {
    MxByteReader *reader = &file->reader;
    skip(reader, 4);
    uint32_t first = mx_byte_reader_u32(reader), last = mx_byte_reader_u32(reader);
    skip(reader, 8);
    for (uint32_t i = first; i <= last && i < ASE_PALETTE_SIZE; i++) {
        unsigned flags = mx_byte_reader_u16(reader);
        file->palette[i] = mx_color_from_packed_value(mx_byte_reader_u32(reader));
        if (flags & COLOR_HAS_NAME) read_string(reader);
    }
    return true;
}

// Finds the layer's group, and works out whether it is drawn.
static bool place_layer(Reading *reading, AseLayer *layer, unsigned flags, MxText name) {
    Aseprite *file = &reading->file;
    layer->parent = file->layer_count - 1;
    while (layer->parent >= 0 && file->layers[layer->parent].depth >= layer->depth)
        layer->parent = file->layers[layer->parent].parent;
    AseLayer *parent = layer->parent >= 0 ? &file->layers[layer->parent] : NULL;
    if (layer->depth > ASE_MAX_DEPTH || layer->depth != (parent && parent->is_group ? parent->depth + 1 : 0)) {
        return mx_byte_reader_fail(&file->reader, "the layer \"%.*s\" is in no group, or beyond the limit of %d deep",
                                   MX_TEXT_ARGS(name), ASE_MAX_DEPTH);
    }
    layer->sibling = parent ? parent->child_count++ : reading->top_layer_count++;
    MxText only = reading->only_layer;
    bool is_named = only.size > 0 && name.size == only.size && memcmp(name.data, only.data, only.size) == 0;
    bool shows = flags & LAYER_IS_VISIBLE && !(flags & LAYER_IS_REFERENCE);
    layer->is_chosen = is_named || (shows && (parent ? parent->is_chosen : only.size == 0));
    layer->is_drawn = layer->is_chosen;
    for (int i = layer->parent; is_named && i >= 0; i = file->layers[i].parent) file->layers[i].is_drawn = true;
    reading->has_chosen_layer |= is_named;
    return true;
}

static bool read_layer(Reading *reading) {
    Aseprite *file = &reading->file;
    MxByteReader *reader = &file->reader;
    if (file->layer_count == MX_SPRITE_SHEET_MAX_LAYERS) {
        return mx_byte_reader_fail(reader, "beyond the limit of %d layers", MX_SPRITE_SHEET_MAX_LAYERS);
    }
    unsigned flags = mx_byte_reader_u16(reader), type = mx_byte_reader_u16(reader);
    AseLayer layer = {.depth = mx_byte_reader_u16(reader),
                      .is_group = type == LAYER_TYPE_GROUP,
                      .is_tilemap = type == LAYER_TYPE_TILEMAP,
                      .is_background = flags & LAYER_IS_BACKGROUND,
                      .cel = -1};
    skip(reader, 4);
    unsigned mode = mx_byte_reader_u16(reader);
    int opacity = mx_byte_reader_u8(reader);
    skip(reader, 3);
    MxText name = read_string(reader);
    if (layer.is_tilemap) layer.tileset = mx_byte_reader_u32(reader);
    if (type > LAYER_TYPE_TILEMAP || mode > ASE_DIVIDE) {
        return mx_byte_reader_fail(reader, "the layer \"%.*s\" has an unknown type (%u) or blend mode (%u)",
                                   MX_TEXT_ARGS(name), type, mode);
    }
    bool is_about_hue = file->pixel_size == 2 && mode >= ASE_HUE && mode <= ASE_LUMINOSITY; // which greys lack
    layer.blend_mode = layer.is_background || is_about_hue ? ASE_NORMAL : (AseBlendMode)mode;
    layer.opacity = reading->flags & FILE_HAS_LAYER_OPACITY && !layer.is_background ? opacity : 255;
    if (reader->failed || !place_layer(reading, &layer, flags, name)) return false;
    file->layers[file->layer_count++] = layer;
    return true;
}

static bool link_cel(Reading *reading, AseCel *cel) {
    Aseprite *file = &reading->file;
    int frame = mx_byte_reader_u16(&file->reader);
    int end = frame < file->sheet->frame_count ? reading->first_cels[frame + 1] : 0;
    for (int i = end > 0 ? reading->first_cels[frame] : 0; i < end; i++) {
        AseCel linked = file->cels[i];
        if (linked.layer != cel->layer) continue;
        linked.x = cel->x, linked.y = cel->y, linked.opacity = cel->opacity, linked.z_index = cel->z_index;
        *cel = linked;
        return true;
    }
    return mx_byte_reader_fail(&file->reader, "a cel is linked to frame %d, which has none before it", frame);
}

static bool read_cel_contents(Aseprite *file, AseCel *cel, unsigned type) {
    MxByteReader *reader = &file->reader;
    cel->width = mx_byte_reader_u16(reader);
    cel->height = mx_byte_reader_u16(reader);
    size_t count = (size_t)cel->width * (size_t)cel->height;
    if (type > CEL_TILEMAP || (type == CEL_TILEMAP) != file->layers[cel->layer].is_tilemap) {
        return mx_byte_reader_fail(reader, "a cel of type %u does not belong in its layer", type);
    }
    if (type == CEL_TILEMAP) {
        int bits = mx_byte_reader_u16(reader);
        if (bits != 8 && bits != 16 && bits != 32)
            return mx_byte_reader_fail(reader, "a tile cannot have %d bits", bits);
        cel->tile_size = bits / 8;
        uint32_t *const masks[] = {&cel->id_mask, &cel->x_flip, &cel->y_flip, &cel->diagonal_flip};
        for (int i = 0; i < MX_COUNT_OF(masks); i++) *masks[i] = mx_byte_reader_u32(reader);
        skip(reader, 10);
    }
    if (type == CEL_RAW && !mx_byte_reader_require(reader, count, (size_t)file->pixel_size)) return false;
    cel->data = read_data(reader, mx_byte_reader_remaining(reader), type != CEL_RAW);
    return !reader->failed;
}

static bool read_cel(Reading *reading) {
    Aseprite *file = &reading->file;
    MxByteReader *reader = &file->reader;
    AseCel cel = {.layer = mx_byte_reader_u16(reader)};
    cel.x = mx_byte_reader_i16(reader);
    cel.y = mx_byte_reader_i16(reader);
    cel.opacity = mx_byte_reader_u8(reader);
    unsigned type = mx_byte_reader_u16(reader);
    cel.z_index = mx_byte_reader_i16(reader);
    skip(reader, 5);
    if (cel.layer >= file->layer_count || file->layers[cel.layer].is_group || file->layers[cel.layer].cel >= 0) {
        return mx_byte_reader_fail(reader, "layer %d is missing, is a group, or has two cels in a frame", cel.layer);
    }
    if (!(type == CEL_LINKED ? link_cel(reading, &cel) : read_cel_contents(file, &cel, type))) return false;
    if (!MX_ARRAY_RESERVE(file->cels, file->cel_capacity, file->cel_count + 1)) return false;
    file->layers[cel.layer].cel = file->cel_count;
    file->cels[file->cel_count++] = cel;
    return true;
}

static bool read_tags(Reading *reading) {
    MxByteReader *reader = &reading->file.reader;
    int count = mx_byte_reader_u16(reader);
    skip(reader, 8);
    if (reading->tag_count + count > MX_SPRITE_SHEET_MAX_FRAMES) {
        return mx_byte_reader_fail(reader, "beyond the limit of %d tags", MX_SPRITE_SHEET_MAX_FRAMES);
    }
    reading->data_owner = reading->tag_count;
    for (; count > 0 && !reader->failed; count--) {
        Tag tag = {.range.from = mx_byte_reader_u16(reader)};
        // Aseprite keeps a tag that reaches past the last frame, and plays it as far as it can.
        tag.range.to = mx_min_int(mx_byte_reader_u16(reader), reading->frame_count - 1);
        tag.range.from = mx_min_int(tag.range.from, tag.range.to);
        unsigned direction = mx_byte_reader_u8(reader);
        if (direction > CLIP_PING_PONG_REVERSE) return mx_byte_reader_fail(reader, "a tag has an unknown direction");
        tag.range.direction = (ClipDirection)direction;
        tag.range.passes = mx_byte_reader_u16(reader);
        skip(reader, 10);
        tag.name = keep_string(&reading->file);
        if (!tag.name || !MX_ARRAY_RESERVE(reading->tags, reading->tag_capacity, reading->tag_count + 1)) return false;
        reading->tags[reading->tag_count++] = tag;
    }
    return true;
}

static int read_coordinate(MxByteReader *reader) {
    return mx_clamp_int(mx_byte_reader_i32(reader), -MAX_COORDINATE, MAX_COORDINATE);
}

static MxPoint read_point(MxByteReader *reader) {
    int x = read_coordinate(reader);
    return (MxPoint){x, read_coordinate(reader)};
}

static MxRect read_rect(MxByteReader *reader) {
    MxPoint corner = read_point(reader), size = read_point(reader);
    return size.x > 0 && size.y > 0 ? mx_rect(corner.x, corner.y, size.x, size.y) : (MxRect){0};
}

static bool read_slice(Reading *reading) {
    MxByteReader *reader = &reading->file.reader;
    uint32_t count = mx_byte_reader_u32(reader), flags = mx_byte_reader_u32(reader);
    skip(reader, 4);
    const char *name = keep_string(&reading->file);
    reading->data_owner = reading->file.sheet->slice_count;
    for (; name && count > 0 && !reader->failed; count--) {
        MxSpriteSlice *slice = mxi_sheet_add_slice(reading->file.sheet, name);
        if (!slice) return false;
        slice->frame = mx_max_int(read_coordinate(reader), 0);
        slice->bounds = read_rect(reader);
        if (flags & SLICE_HAS_CENTER) slice->center = read_rect(reader);
        slice->has_pivot = flags & SLICE_HAS_PIVOT;
        if (slice->has_pivot) slice->pivot = read_point(reader);
    }
    return name != NULL;
}

static bool read_tileset(Aseprite *file) {
    MxByteReader *reader = &file->reader;
    AseTileset tileset = {.id = mx_byte_reader_u32(reader)};
    uint32_t flags = mx_byte_reader_u32(reader);
    tileset.count = mx_byte_reader_u32(reader);
    tileset.width = mx_byte_reader_u16(reader);
    tileset.height = mx_byte_reader_u16(reader);
    skip(reader, 16);
    read_string(reader);
    if (flags & TILESET_IS_LINKED) skip(reader, 8);
    if (flags & TILESET_HAS_TILES) tileset.data = read_data(reader, mx_byte_reader_u32(reader), true);
    if (file->tileset_count == MX_SPRITE_SHEET_MAX_LAYERS || mx_min_int(tileset.width, tileset.height) < 1 ||
        mx_max_int(tileset.width, tileset.height) > MX_SPRITE_SHEET_MAX_SIDE) {
        return mx_byte_reader_fail(reader, "beyond the limit of %d tilesets, or of 1 to %d pixels to a tile's side",
                                   MX_SPRITE_SHEET_MAX_LAYERS, MX_SPRITE_SHEET_MAX_SIDE);
    }
    file->tilesets[file->tileset_count++] = tileset;
    return true;
}

static bool read_user_data(Reading *reading) {
    MxSpriteSheet *sheet = reading->file.sheet;
    uint32_t flags = mx_byte_reader_u32(&reading->file.reader);
    const char *text = flags & DATA_HAS_TEXT ? keep_string(&reading->file) : "";
    if (!text) return false;
    reading->has_dropped_data |= (flags & DATA_HAS_PROPERTIES) != 0;
    if (reading->last_chunk == CHUNK_TAGS && reading->data_owner < reading->tag_count) {
        reading->tags[reading->data_owner++].text = *text ? text : NULL;
    } else if (reading->last_chunk == CHUNK_SLICE) {
        while (reading->data_owner < sheet->slice_count) sheet->storage->slices[reading->data_owner++].text = text;
    } else {
        reading->has_dropped_data |= *text != '\0';
    }
    return true;
}

static bool read_chunk_body(Reading *reading, Chunk type) {
    Aseprite *file = &reading->file;
    if (type != CHUNK_USER_DATA) reading->last_chunk = type;
    switch (type) {
    case CHUNK_OLD_PALETTE: return reading->has_new_palette || read_old_palette(file, 255);
    case CHUNK_OLDEST_PALETTE: return reading->has_new_palette || read_old_palette(file, 63);
    case CHUNK_PALETTE: reading->has_new_palette = true; return read_palette(file);
    case CHUNK_LAYER: return read_layer(reading);
    case CHUNK_CEL: return read_cel(reading);
    case CHUNK_TAGS: return read_tags(reading);
    case CHUNK_SLICE: return read_slice(reading);
    case CHUNK_TILESET: return read_tileset(file);
    case CHUNK_USER_DATA: return read_user_data(reading);
    case CHUNK_CEL_EXTRA:
    case CHUNK_COLOR_PROFILE:
    case CHUNK_EXTERNAL_FILES:
    case CHUNK_MASK:
    case CHUNK_PATH: return true;
    default: reading->has_unknown_chunk = true; return true;
    }
}

// Reads a size that counts from its own first byte, and holds the reader to that. Gives the old end, or 0 on failure.
static size_t enter(MxByteReader *reader, size_t header_size, const char *what) {
    size_t start = reader->position, outer = reader->bytes.size, size = mx_byte_reader_u32(reader);
    if (size < header_size || size > outer - start) {
        return mx_byte_reader_fail(reader, "a %s is cut short, or its size is wrong", what);
    }
    reader->bytes.size = start + size;
    return outer;
}

static bool leave(MxByteReader *reader, size_t outer) {
    size_t end = reader->bytes.size;
    reader->bytes.size = outer;
    return !reader->failed && mx_byte_reader_seek(reader, end);
}

static bool read_frame(Reading *reading, MxColor *canvas) {
    Aseprite *file = &reading->file;
    MxByteReader *reader = &file->reader;
    size_t file_end = enter(reader, FRAME_HEADER_SIZE, "frame");
    if (mx_byte_reader_u16(reader) != FRAME_MAGIC) return mx_byte_reader_fail(reader, "a frame's header is damaged");
    uint32_t old_count = mx_byte_reader_u16(reader);
    int milliseconds = mx_byte_reader_u16(reader);
    skip(reader, 2);
    uint32_t count = mx_byte_reader_u32(reader);
    for (int i = 0; i < file->layer_count; i++) file->layers[i].cel = -1;
    for (count = count ? count : old_count; count > 0; count--) {
        size_t frame_end = enter(reader, CHUNK_HEADER_SIZE, "chunk");
        if (!frame_end || !read_chunk_body(reading, (Chunk)mx_byte_reader_u16(reader)) || !leave(reader, frame_end))
            return false;
    }
    memset(canvas, 0, (size_t)(file->width * file->height) * sizeof *canvas);
    if (!leave(reader, file_end) || !mxi_aseprite_render(file, canvas)) return false;
    MxSpriteFrame *frame = mxi_sheet_add_picture(file->sheet, (MxText){0}, canvas, file->width, file->height);
    if (!frame) return false;
    frame->duration = (float)mx_max_int(milliseconds ? milliseconds : reading->milliseconds, 1) / 1000;
    reading->first_cels[file->sheet->frame_count] = file->cel_count;
    return true;
}

bool mxi_is_aseprite(MxBytes file) {
    return file.size >= 6 && (file.data[4] | file.data[5] << 8) == FILE_MAGIC;
}

static bool read_header(Reading *reading) {
    Aseprite *file = &reading->file;
    MxByteReader *reader = &file->reader;
    if (!mx_byte_reader_require(reader, 1, HEADER_SIZE)) return false;
    skip(reader, 6);
    reading->frame_count = mx_byte_reader_u16(reader);
    file->width = mx_byte_reader_u16(reader);
    file->height = mx_byte_reader_u16(reader);
    int bits = mx_byte_reader_u16(reader);
    if (bits != 8 && bits != 16 && bits != 32) return mx_byte_reader_fail(reader, "a pixel cannot have %d bits", bits);
    file->pixel_size = bits / 8;
    reading->flags = mx_byte_reader_u32(reader);
    file->composes_groups = reading->flags & FILE_COMPOSES_GROUPS;
    reading->milliseconds = mx_byte_reader_u16(reader);
    skip(reader, 8);
    file->transparent_index = mx_byte_reader_u8(reader);
    skip(reader, 5);
    int across = mx_byte_reader_u8(reader), down = mx_byte_reader_u8(reader);
    if (across != down && across > 0 && down > 0) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: its pixels are %d:%d; draw it at that scale", reader->name, across, down);
    }
    return mx_byte_reader_seek(reader, HEADER_SIZE) &&
           mxi_sheet_reserve_pixels(file->sheet, file->width, file->height, mx_max_int(reading->frame_count, 1)) &&
           mx_byte_reader_require(reader, (size_t)reading->frame_count, FRAME_HEADER_SIZE);
}

static bool read_frames(Reading *reading) {
    Aseprite *file = &reading->file;
    reading->first_cels = mx_alloc((size_t)reading->frame_count + 1, sizeof(int));
    MxColor *canvas = reading->first_cels ? mx_alloc((size_t)file->width * (size_t)file->height, sizeof *canvas) : NULL;
    bool ok = canvas != NULL;
    for (int i = 0; ok && i < reading->frame_count; i++) ok = read_frame(reading, canvas);
    mx_free(canvas);
    return ok;
}

static bool finish(const Reading *reading) {
    MxSpriteSheet *sheet = reading->file.sheet;
    if (reading->only_layer.size > 0 && !reading->has_chosen_layer) {
        return mxi_sheet_fail(sheet, "there is no layer called \"%.*s\"", MX_TEXT_ARGS(reading->only_layer));
    }
    for (int i = 0; i < reading->tag_count; i++) {
        MxSpriteClip *clip = mxi_sheet_add_range(sheet, mx_text(reading->tags[i].name), reading->tags[i].range);
        if (!clip) return false;
        clip->text = reading->tags[i].text;
    }
    mxi_sheet_take_origins_from_slices(sheet);
    if (reading->has_dropped_data)
        mx_log(MX_LOG_LEVEL_WARNING, "%s: of its user data, only the text of tags and slices is read", sheet->id);
    if (reading->has_unknown_chunk)
        mx_log(MX_LOG_LEVEL_WARNING, "%s: it has chunks of an unknown kind, which are left out", sheet->id);
    return true;
}

bool mxi_read_aseprite(MxSpriteSheet *sheet, MxBytes bytes, MxText layer) {
    Reading *reading = mx_alloc(1, sizeof *reading);
    if (!reading) return false;
    Aseprite *file = &reading->file;
    file->sheet = sheet;
    file->reader = mx_byte_reader(bytes, sheet->id);
    reading->only_layer = layer;
    bool ok = read_header(reading) && read_frames(reading) && finish(reading);
    for (int i = 0; i < file->tileset_count; i++) mx_free(file->tilesets[i].pixels);
    mx_free(file->cels);
    mx_free(reading->first_cels);
    mx_free(reading->tags);
    mx_free(reading);
    return ok;
}
