// Reads a WAD's palette, colour maps, patches, composite textures, flats and sprites.
#include "art.h"
#include "wad.h"

#include <manx/content/image.h>
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include <string.h>

enum {
    POST_WORK = 8, // see MxRetroArt
    MAX_WARNINGS = 8,
    END_OF_COLUMN = 0xFF,
    FLAT_SIZE = 64,
    PATCH_RECORD_SIZE = 10,
    PNG_WIDTH_OFFSET = 18, // of its low two bytes
};

typedef enum Outcome {
    LOADED,
    DAMAGED, // mx_error() says how; the rest of the art can still be used
    FAILED,
} Outcome;

typedef struct Loader {
    const MxWad *wad;
    MxRetroArt *art;
    int warning_count;
    // How many of a texture's patches lie in each of its columns, up to 2. Doom draws a column that has only one
    // straight from the patch, so that the patch's offset down has no effect there.
    uint8_t layers[MX_RETRO_MAX_PICTURE_SIZE];
} Loader;

// Logs damage, and returns whether to go on.
static bool settle(Loader *loader, Outcome outcome, const MxWadLump *lump) {
    if (outcome == FAILED) return mx_error_set_at(lump->file, 0, "%s: %s", lump->name, mx_error());
    if (loader->art->work > MAX_ART_WORK)
        return mx_error_set_at(lump->file, 0, "%s: too much art to decode", lump->name);
    if (outcome == DAMAGED && loader->warning_count++ < MAX_WARNINGS)
        mx_log(MX_LOG_LEVEL_WARNING, "%s; left it out", mx_error());
    return true;
}

static Outcome create_canvas(Loader *loader, int width, int height, const char *place, Canvas *canvas) {
    if (mxi_retro_canvas_create(loader->art, width, height, canvas)) return LOADED;
    if (mx_min_int(width, height) >= 1 && mx_max_int(width, height) <= MX_RETRO_MAX_PICTURE_SIZE) return FAILED;
    mx_error_set_at(place, 0, "%s", mx_error());
    return DAMAGED;
}

static bool is_png(const MxWadLump *lump) {
    return mx_image_file_type(lump->bytes) == MX_IMAGE_FILE_TYPE_PNG;
}

static Outcome decode_png(Loader *loader, const MxWadLump *lump, Canvas *canvas) {
    *canvas = (Canvas){0};
    if (mxi_retro_canvas_decode(loader->art, lump->bytes, mxi_wad_place(lump->file, lump->name).string, canvas))
        return LOADED;
    return mxi_retro_ran_out_of_memory() ? FAILED : DAMAGED;
}

static void paint_post(Canvas *canvas, int x, int top, MxBytes texels) {
    int start = mx_max_int(top, 0), end = mx_min_int(top + (int)texels.size, canvas->height);
    if (start >= end) return;
    memcpy(&canvas->pixels[x * canvas->height + start], texels.data + (start - top), (size_t)(end - start));
    memset(&canvas->is_opaque[x * canvas->height + start], true, (size_t)(end - start));
}

// A patch is a table of columns, each a list of posts: a row, a length, and that many texels between two spare bytes.
static Outcome paint_patch(Loader *loader, const MxWadLump *lump, int left, int top, Canvas *canvas) {
    Place place = mxi_wad_place(lump->file, lump->name);
    MxByteReader reader = mx_byte_reader(lump->bytes, place.string);
    int width = mx_byte_reader_i16(&reader);
    loader->art->work += LUMP_WORK;
    for (int x = mx_max_int(left, 0); x < mx_min_int(left + width, canvas->width) && !reader.failed; x++) {
        mx_byte_reader_seek(&reader, 8 + 4 * (size_t)(x - left));
        mx_byte_reader_seek(&reader, mx_byte_reader_u32(&reader));
        for (int row = -1; row < MX_RETRO_MAX_PICTURE_SIZE && loader->art->work <= MAX_ART_WORK;) {
            int delta = mx_byte_reader_u8(&reader);
            loader->art->work += POST_WORK;
            if (delta == END_OF_COLUMN || reader.failed) break;
            row = delta <= row ? row + delta : delta; // how patches taller than a byte can count go on
            size_t length = mx_byte_reader_u8(&reader);
            MxBytes post = mx_byte_reader_bytes(&reader, length + 2);
            if (!reader.failed)
                paint_post(canvas, x, (loader->layers[x] > 1 ? top : 0) + row, mx_bytes(post.data + 1, length));
            loader->art->work += (int64_t)length / 4;
        }
    }
    return reader.failed ? DAMAGED : LOADED;
}

static Outcome paint_png(Loader *loader, const MxWadLump *lump, int left, int top, Canvas *canvas) {
    Canvas image;
    Outcome outcome = decode_png(loader, lump, &image);
    if (outcome != LOADED) return outcome;
    for (int x = 0; x < image.width; x++) {
        for (int y = 0; y < image.height && left + x >= 0 && left + x < canvas->width; y++)
            if (image.is_opaque[x * image.height + y])
                paint_post(canvas, left + x, top + y, mx_bytes(&image.pixels[x * image.height + y], 1));
    }
    loader->art->work += (int64_t)image.width * image.height * POST_WORK;
    mx_free(image.pixels);
    return LOADED;
}

static Outcome decode_patch(Loader *loader, const MxWadLump *lump, Canvas *canvas) {
    Place place = mxi_wad_place(lump->file, lump->name);
    MxByteReader reader = mx_byte_reader(lump->bytes, place.string);
    int width = mx_byte_reader_u16(&reader), height = mx_byte_reader_u16(&reader);
    int origin_x = mx_byte_reader_i16(&reader), origin_y = mx_byte_reader_i16(&reader);
    if (!mx_byte_reader_require(&reader, (size_t)width, 4)) return DAMAGED;
    Outcome outcome = create_canvas(loader, width, height, place.string, canvas);
    canvas->origin_x = origin_x;
    canvas->origin_y = origin_y;
    return outcome == LOADED ? paint_patch(loader, lump, 0, 0, canvas) : outcome;
}

// A flat is a square of bare texels, row after row. Some have rows to spare.
static Outcome decode_flat(Loader *loader, const MxWadLump *lump, Canvas *canvas) {
    Place place = mxi_wad_place(lump->file, lump->name);
    MxByteReader reader = mx_byte_reader(lump->bytes, place.string);
    int size = FLAT_SIZE;
    while (size < MX_RETRO_MAX_PICTURE_SIZE && (size_t)size * (size_t)size * 4 <= lump->bytes.size) size *= 2;
    if (!mx_byte_reader_require(&reader, (size_t)size, (size_t)size)) return DAMAGED;
    Outcome outcome = create_canvas(loader, size, size, place.string, canvas);
    if (outcome != LOADED) return outcome;
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) canvas->pixels[x * size + y] = lump->bytes.data[y * size + x];
    memset(canvas->is_opaque, true, (size_t)size * (size_t)size);
    return LOADED;
}

static Outcome decode_picture(Loader *loader, const MxWadLump *lump, MxRetroPictureKind kind, Canvas *canvas) {
    if (is_png(lump)) return decode_png(loader, lump, canvas);
    return (kind == MX_RETRO_PICTURE_KIND_FLAT ? decode_flat : decode_patch)(loader, lump, canvas);
}

// Loads the lumps of a namespace in order, so that later ones replace earlier ones.
static bool load_namespace(Loader *loader, MxWadNamespace space, MxRetroPictureKind kind) {
    for (int i = 0; i < mx_wad_lump_count(loader->wad); i++) {
        const MxWadLump *lump = mx_wad_lump(loader->wad, i);
        if (lump->space != space || lump->bytes.size == 0) continue;
        Canvas canvas = {0};
        Outcome outcome = decode_picture(loader, lump, kind, &canvas);
        if (outcome == LOADED && !mxi_retro_art_add_canvas(loader->art, kind, mx_text(lump->name), &canvas))
            outcome = FAILED;
        mx_free(canvas.pixels);
        if (!settle(loader, outcome, lump)) return false;
    }
    return true;
}

// The picture takes the place, size and origin of each that has its name. With none, it is a new texture.
static bool replace_pictures(MxRetroArt *art, const char *name, Canvas *canvas) {
    bool has_replaced = false;
    for (int kind = 0; kind < PICTURE_KIND_COUNT; kind++) {
        char key[9];
        mxi_retro_copy_name(key, kind == MX_RETRO_PICTURE_KIND_SPRITE ? 7 : sizeof key, mx_text(name));
        if (kind == MX_RETRO_PICTURE_KIND_SPRITE && strlen(key) == 6 && key[5] == '0') key[5] = '1';
        const MxRetroPicture *old = mx_retro_art_find(art, (MxRetroPictureKind)kind, key);
        if (!old) continue;
        canvas->density_x = old->density_x * (float)canvas->width / (float)old->width;
        canvas->density_y = old->density_y * (float)canvas->height / (float)old->height;
        canvas->origin_x = mx_clamp_int(old->origin_x * canvas->width / old->width, INT16_MIN, INT16_MAX);
        canvas->origin_y = mx_clamp_int(old->origin_y * canvas->height / old->height, INT16_MIN, INT16_MAX);
        if (!mxi_retro_art_add_canvas(art, (MxRetroPictureKind)kind, mx_text(name), canvas)) return false;
        has_replaced = true;
    }
    return has_replaced || mxi_retro_art_add_canvas(art, MX_RETRO_PICTURE_KIND_TEXTURE, mx_text(name), canvas);
}

// The level can be drawn without these, so near the art's limits the rest are left out.
static bool load_high_resolution(Loader *loader) {
    MxRetroArt *art = loader->art;
    for (int i = 0; i < mx_wad_lump_count(loader->wad); i++) {
        const MxWadLump *lump = mx_wad_lump(loader->wad, i);
        if (lump->space != MX_WAD_NAMESPACE_HIGH_RESOLUTION || lump->bytes.size == 0) continue;
        if (art->work > MAX_ART_WORK / 2 || art->size > MX_RETRO_MAX_ART_SIZE / 2) {
            mx_log(MX_LOG_LEVEL_WARNING, "%s: too many high-resolution pictures; left out those from %s on", lump->file,
                   lump->name);
            return true;
        }
        Canvas canvas = {0};
        Outcome outcome = decode_picture(loader, lump, MX_RETRO_PICTURE_KIND_TEXTURE, &canvas);
        if (outcome == LOADED && !replace_pictures(art, lump->name, &canvas)) outcome = FAILED;
        mx_free(canvas.pixels);
        if (!settle(loader, outcome, lump)) return false;
    }
    return true;
}

// Many WADs keep patches outside their markers, and some use sprites as patches.
static const MxWadLump *find_patch(const MxWad *wad, const MxWadLump *names, int index) {
    size_t position = 4 + 8 * (size_t)index;
    if (!names || position + 8 > names->bytes.size) return NULL;
    char name[9];
    mxi_retro_copy_name(name, sizeof name, (MxText){(const char *)names->bytes.data + position, 8});
    const MxWadLump *patch = mx_wad_find_lump(wad, MX_WAD_NAMESPACE_PATCHES, name);
    const MxWadLump *loose = mx_wad_find_lump(wad, MX_WAD_NAMESPACE_GLOBAL, name);
    if (loose && (!patch || (loose > patch && loose->file != patch->file))) return loose;
    return patch ? patch : mx_wad_find_lump(wad, MX_WAD_NAMESPACE_SPRITES, name);
}

static int patch_width(const MxWadLump *patch) {
    const uint8_t *data = patch->bytes.data;
    if (patch->bytes.size < PNG_WIDTH_OFFSET + 2) return patch->bytes.size >= 2 ? data[0] | data[1] << 8 : 0;
    return is_png(patch) ? data[PNG_WIDTH_OFFSET] << 8 | data[PNG_WIDTH_OFFSET + 1] : data[0] | data[1] << 8;
}

static void count_layers(Loader *loader, MxByteReader reader, const MxWadLump *patch_names, int count, int width) {
    memset(loader->layers, 0, (size_t)width);
    for (int i = 0; i < count && loader->art->work <= MAX_ART_WORK; i++) {
        int left = mx_byte_reader_i16(&reader);
        mx_byte_reader_i16(&reader);
        const MxWadLump *patch = find_patch(loader->wad, patch_names, mx_byte_reader_u16(&reader));
        mx_byte_reader_u32(&reader);
        int start = mx_max_int(left, 0), end = mx_min_int(left + (patch ? patch_width(patch) : 0), width);
        for (int x = start; x < end; x++) loader->layers[x] = loader->layers[x] ? 2 : 1;
        loader->art->work += LUMP_WORK + mx_max_int(end - start, 0) / POST_WORK;
    }
}

// A patch that is missing or damaged leaves a hole, and the rest of the texture is kept.
static Outcome load_composite(Loader *loader, MxByteReader *reader, const MxWadLump *patch_names) {
    char name[9];
    mxi_retro_copy_name(name, sizeof name, read_lump_name(reader));
    mx_byte_reader_u32(reader);
    int width = mx_byte_reader_u16(reader), height = mx_byte_reader_u16(reader);
    mx_byte_reader_u32(reader);
    int patch_count = mx_byte_reader_u16(reader);
    loader->art->work += LUMP_WORK;
    if (!mx_byte_reader_require(reader, (size_t)patch_count, PATCH_RECORD_SIZE)) return DAMAGED;
    if (mx_retro_art_find(loader->art, MX_RETRO_PICTURE_KIND_TEXTURE, name)) return LOADED;
    Canvas canvas;
    Outcome outcome = create_canvas(loader, width, height, mxi_wad_place(reader->name, name).string, &canvas);
    if (outcome != LOADED) return outcome;
    count_layers(loader, *reader, patch_names, patch_count, width);
    for (int i = 0; i < patch_count && outcome != FAILED && loader->art->work <= MAX_ART_WORK; i++) {
        int left = mx_byte_reader_i16(reader), top = mx_byte_reader_i16(reader), index = mx_byte_reader_u16(reader);
        mx_byte_reader_u32(reader);
        const MxWadLump *patch = find_patch(loader->wad, patch_names, index);
        loader->art->work += LUMP_WORK;
        if (!patch) mx_error_set_at(reader->name, 0, "%s: patch %d is missing", name, index);
        Outcome painted =
            !patch ? DAMAGED : (is_png(patch) ? paint_png : paint_patch)(loader, patch, left, top, &canvas);
        if (painted != LOADED) outcome = painted;
    }
    if (outcome != FAILED &&
        !mxi_retro_art_add_canvas(loader->art, MX_RETRO_PICTURE_KIND_TEXTURE, mx_text(name), &canvas))
        outcome = FAILED;
    mx_free(canvas.pixels);
    return outcome;
}

static bool is_texture_list(const MxWadLump *lump) {
    return is_global_lump(lump, "TEXTURE1") || is_global_lump(lump, "TEXTURE2");
}

// The list of patch names that goes with a list of textures: its own file's, or else the last one under it. As in Doom,
// one that comes later with no textures of its own replaces that.
static const MxWadLump *patch_names_for(Loader *loader, const MxWadLump *textures) {
    const MxWadLump *top = mx_wad_find_lump(loader->wad, MX_WAD_NAMESPACE_GLOBAL, "PNAMES"), *names = top;
    bool has_later_textures = false;
    for (int i = 0; i < mx_wad_lump_count(loader->wad); i++) {
        const MxWadLump *lump = mx_wad_lump(loader->wad, i);
        if (is_global_lump(lump, "PNAMES") && (lump < textures || lump->file == textures->file)) names = lump;
        has_later_textures |= is_texture_list(lump) && lump > textures && lump->file != textures->file;
    }
    loader->art->work += (int64_t)mx_wad_lump_count(loader->wad) * POST_WORK;
    return has_later_textures ? names : top;
}

static bool load_texture_list(Loader *loader, const MxWadLump *lump) {
    const MxWadLump *patch_names = patch_names_for(loader, lump);
    Place place = mxi_wad_place(lump->file, lump->name);
    MxByteReader list = mx_byte_reader(lump->bytes, place.string);
    uint32_t count = mx_byte_reader_u32(&list);
    if (!settle(loader, mx_byte_reader_require(&list, count, 4) ? LOADED : DAMAGED, lump)) return false;
    for (uint32_t k = 0; k < count && !list.failed; k++) {
        MxByteReader reader = mx_byte_reader(lump->bytes, place.string);
        mx_byte_reader_seek(&reader, mx_byte_reader_u32(&list));
        if (!settle(loader, load_composite(loader, &reader, patch_names), lump)) return false;
    }
    return true;
}

// Goes from the top file down and keeps the first texture of each name, so that none is composed in vain. As in Doom, a
// file's TEXTURE1 comes before its TEXTURE2.
static bool load_composites(Loader *loader) {
    for (int end = mx_wad_lump_count(loader->wad), start = end; end > 0; end = start) {
        const char *file = mx_wad_lump(loader->wad, end - 1)->file;
        while (start > 0 && mx_wad_lump(loader->wad, start - 1)->file == file) start--;
        for (int i = 2 * (end - start) - 1; i >= 0; i--) {
            const MxWadLump *lump = mx_wad_lump(loader->wad, start + i % (end - start));
            if (is_global_lump(lump, i >= end - start ? "TEXTURE1" : "TEXTURE2") && !load_texture_list(loader, lump))
                return false;
        }
    }
    return true;
}

static MxRetroArt *create_with_palette(const MxWad *wad) {
    const MxWadLump *palette = mx_wad_find_lump(wad, MX_WAD_NAMESPACE_GLOBAL, "PLAYPAL");
    if (!palette || palette->bytes.size < 3 * MX_RETRO_PALETTE_SIZE) {
        const MxWadLump *any = palette ? palette : mx_wad_lump(wad, 0);
        mx_log(MX_LOG_LEVEL_WARNING, "%s: no palette (PLAYPAL); a PWAD needs its IWAD under it",
               any ? any->file : "WAD");
        return mx_retro_art_create(NULL);
    }
    MxColor colors[MX_RETRO_PALETTE_SIZE];
    const uint8_t *rgb = palette->bytes.data;
    for (int i = 0; i < MX_RETRO_PALETTE_SIZE; i++, rgb += 3) colors[i] = mx_color_from_rgb(rgb[0], rgb[1], rgb[2]);
    MxRetroArt *art = mx_retro_art_create(colors);
    const MxWadLump *shades = mx_wad_find_lump(wad, MX_WAD_NAMESPACE_GLOBAL, "COLORMAP");
    if (art && shades && shades->bytes.size >= SHADES_SIZE) memcpy(art->shades, shades->bytes.data, SHADES_SIZE);
    return art;
}

MxRetroArt *mx_retro_art_load(const MxWad *wad) {
    if (!MX_NOT_NULL(wad)) return NULL;
    Loader loader = {.wad = wad, .art = create_with_palette(wad)};
    if (!loader.art || !load_composites(&loader) ||
        !load_namespace(&loader, MX_WAD_NAMESPACE_TEXTURES, MX_RETRO_PICTURE_KIND_TEXTURE) ||
        !load_namespace(&loader, MX_WAD_NAMESPACE_FLATS, MX_RETRO_PICTURE_KIND_FLAT) ||
        !load_namespace(&loader, MX_WAD_NAMESPACE_SPRITES, MX_RETRO_PICTURE_KIND_SPRITE) ||
        !load_high_resolution(&loader) || !mxi_retro_art_load_tables(loader.art, wad)) {
        mx_retro_art_destroy(loader.art);
        return NULL;
    }
    if (loader.warning_count > MAX_WARNINGS)
        mx_log(MX_LOG_LEVEL_WARNING, "%d more pictures are damaged", loader.warning_count - MAX_WARNINGS);
    return loader.art;
}
