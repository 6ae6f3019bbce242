// The ways of making a sheet: from a file of any kind, from images, and from a grid.
#include "sheet.h"

#include <manx/content/gif.h>
#include <manx/core.h>

#include <string.h>

typedef struct GifReading {
    MxSpriteSheet *sheet;
    int play_count;
} GifReading;

static bool add_gif_frame(const MxGifFrame *from, void *user) {
    GifReading *reading = user;
    MxSpriteFrame *frame = mxi_sheet_add_image(reading->sheet, (MxText){0}, from->image);
    if (frame) frame->duration = from->duration;
    reading->play_count = from->play_count;
    return frame != NULL;
}

static MxSpriteSheet *read_gif(MxSpriteSheet *sheet, MxBytes file) {
    GifReading reading = {.sheet = sheet};
    bool ok = mx_gif_read_frames(file, sheet->id, add_gif_frame, &reading);
    // Some writers ask for 65,535 repeats where they mean no end.
    bool is_endless = (int64_t)reading.play_count * sheet->frame_count > UINT16_MAX;
    return mxi_sheet_finish(sheet, ok, is_endless ? 0 : reading.play_count);
}

MxSpriteSheet *mx_sprite_sheet_decode(MxBytes file, const char *name, const MxSpriteSheetOptions *options) {
    MxSpriteSheet *sheet = MX_NOT_NULL(name) ? mxi_sheet_create(name) : NULL;
    if (!sheet) return NULL;
    MxText layer = {0};
    if (options) mx_text_split((MxText){options->layer, sizeof options->layer}, '\0', &layer, NULL);
    if (mxi_is_aseprite(file)) return mxi_sheet_finish(sheet, mxi_read_aseprite(sheet, file, layer), 0);
    MxImageFileType type = mx_image_file_type(file);
    bool ok = layer.size == 0 || mxi_sheet_fail(sheet, "only an Aseprite file has layers");
    if (ok && type == MX_IMAGE_FILE_TYPE_GIF) return read_gif(sheet, file);
    if (ok && type != MX_IMAGE_FILE_TYPE_UNKNOWN) {
        ok = mxi_sheet_fail(sheet, "a plain image: load its JSON, or give it to mx_sprite_sheet_create_grid");
    }
    return mxi_sheet_finish(sheet, ok && mxi_read_atlas_json(sheet, file), 0);
}

MxSpriteSheet *mx_sprite_sheet_pack(const MxImage *images, const char *const *names, int count) {
    MxSpriteSheet *sheet = MX_NOT_NULL(images) && MX_NOT_NULL(names) ? mxi_sheet_create("atlas") : NULL;
    if (!sheet) return NULL;
    bool ok = true;
    for (int i = 0; ok && i < count; i++) ok = mxi_sheet_add_image(sheet, mx_text(names[i]), &images[i]) != NULL;
    return mxi_sheet_finish(sheet, ok && mxi_sheet_add_numbered_clips(sheet), 0);
}

MxSpriteSheet *mx_sprite_sheet_create_grid(MxTexture texture, int frame_width, int frame_height) {
    MxRect bounds = mx_texture_bounds(texture);
    if (frame_width < 1 || frame_height < 1 || frame_width > bounds.width || frame_height > bounds.height) {
        mx_error_misuse("mx_sprite_sheet_create_grid: it needs a texture, and a frame size that fits in it");
        return NULL;
    }
    MxSpriteSheet *sheet = mxi_sheet_create("grid");
    if (!sheet) return NULL;
    int columns = bounds.width / frame_width, count = columns * (bounds.height / frame_height);
    bool ok = mxi_sheet_add_page(sheet) != NULL;
    for (int i = 0; ok && i < count; i++) {
        MxSpriteFrame *frame = mxi_sheet_add_frame(sheet, (MxText){0});
        ok = frame != NULL;
        if (!ok) break;
        frame->source = mx_rect(i % columns * frame_width, i / columns * frame_height, frame_width, frame_height);
        frame->width = frame_width;
        frame->height = frame_height;
    }
    return mxi_sheet_finish(sheet, ok && mx_sprite_sheet_set_texture(sheet, 0, texture), 0);
}
