// A sheet's lifetime, its pages, and finding things in it.
#include "sheet.h"

#include <manx/core.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

MxSpriteSheet *mxi_sheet_create(const char *name) {
    MxSpriteSheet *sheet = mx_alloc(1, sizeof *sheet);
    if (!sheet) return NULL;
    sheet->image = "";
    sheet->storage = mx_alloc(1, sizeof *sheet->storage);
    if (sheet->storage) sheet->id = mx_arena_copy_text(&sheet->storage->arena, mx_text(name));
    if (sheet->id) return sheet;
    mx_free(sheet->storage);
    mx_free(sheet);
    return NULL;
}

void mx_sprite_sheet_destroy(MxSpriteSheet *sheet) {
    while (sheet && sheet->storage) {
        Storage *storage = sheet->storage;
        for (int i = 0; i < storage->page_count; i++) {
            mx_image_free(&storage->pages[i].image);
            mx_texture_destroy(storage->pages[i].own_texture);
        }
        for (int i = 0; i < storage->cutout_count; i++) mx_free(storage->cutouts[i].pixels);
        void *const blocks[] = {storage->frames, storage->clips, storage->slices, storage->pages, storage->cutouts};
        for (int i = 0; i < MX_COUNT_OF(blocks); i++) mx_free(blocks[i]);
        mx_arena_free(&storage->arena);
        mx_free(sheet);
        sheet = storage->earlier;
        mx_free(storage);
    }
}

bool mxi_sheet_fail(const MxSpriteSheet *sheet, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return mx_error_set_at(sheet->id, 0, "%s", cause);
}

static bool has_room(const MxSpriteSheet *sheet, int count, const char *what) {
    return count < MX_SPRITE_SHEET_MAX_FRAMES ||
           mxi_sheet_fail(sheet, "beyond the limit of %d %s", MX_SPRITE_SHEET_MAX_FRAMES, what);
}

MxText mxi_without_image_extension(MxText name) {
    static const char *const EXTENSIONS[] = {".png",  ".jpg", ".jpeg", ".bmp", ".tga",     ".gif",
                                             ".webp", ".psd", ".svg",  ".ase", ".aseprite"};
    for (int i = 0; i < MX_COUNT_OF(EXTENSIONS); i++) {
        size_t size = strlen(EXTENSIONS[i]);
        if (name.size > size && mx_text_equals_ignore_case((MxText){name.data + name.size - size, size}, EXTENSIONS[i]))
            return (MxText){name.data, name.size - size};
    }
    return name;
}

MxSpriteFrame *mxi_sheet_add_frame(MxSpriteSheet *sheet, MxText name) {
    Storage *storage = sheet->storage;
    if (!has_room(sheet, sheet->frame_count, "frames")) return NULL;
    const char *copy = name.size > 0 ? mx_arena_copy_text(&storage->arena, mxi_without_image_extension(name)) : "";
    if (!copy || !MX_ARRAY_RESERVE(storage->frames, storage->frame_capacity, sheet->frame_count + 1)) return NULL;
    sheet->frames = storage->frames;
    storage->frames[sheet->frame_count] = (MxSpriteFrame){.name = copy, .duration = DEFAULT_FRAME_SECONDS};
    return &storage->frames[sheet->frame_count++];
}

MxSpriteSlice *mxi_sheet_add_slice(MxSpriteSheet *sheet, const char *name) {
    Storage *storage = sheet->storage;
    if (!has_room(sheet, sheet->slice_count, "slices") ||
        !MX_ARRAY_RESERVE(storage->slices, storage->slice_capacity, sheet->slice_count + 1)) {
        return NULL;
    }
    sheet->slices = storage->slices;
    storage->slices[sheet->slice_count] = (MxSpriteSlice){.name = name, .text = ""};
    return &storage->slices[sheet->slice_count++];
}

Page *mxi_sheet_add_page(MxSpriteSheet *sheet) {
    Storage *storage = sheet->storage;
    bool ok = has_room(sheet, storage->page_count, "images") &&
              MX_ARRAY_RESERVE(storage->pages, storage->page_capacity, storage->page_count + 1);
    return ok ? &storage->pages[storage->page_count++] : NULL;
}

void mxi_sheet_take_origins_from_slices(MxSpriteSheet *sheet) {
    const char *name = NULL; // the entries of one slice share their name's address
    for (int i = 0; i < sheet->slice_count; i++) {
        const MxSpriteSlice *slice = &sheet->slices[i];
        if (!slice->has_pivot || mx_rect_is_empty(slice->bounds) || (name && slice->name != name)) continue;
        MxVec2 origin = {(float)slice->bounds.x + (float)slice->pivot.x,
                         (float)slice->bounds.y + (float)slice->pivot.y};
        for (int frame = name ? slice->frame : 0; frame < sheet->frame_count; frame++)
            sheet->storage->frames[frame].origin = origin;
        name = slice->name;
    }
}

MxSpriteSheet *mxi_sheet_finish(MxSpriteSheet *sheet, bool is_read, int passes) {
    bool ok = is_read && (sheet->frame_count > 0 || mxi_sheet_fail(sheet, "it has no frames")) &&
              mxi_sheet_pack(sheet) &&
              mxi_sheet_add_range(sheet, mx_text(""), (ClipRange){.to = sheet->frame_count - 1, .passes = passes});
    if (!ok) {
        mx_sprite_sheet_destroy(sheet);
        return NULL;
    }
    sheet->frame_width = sheet->frames[0].width;
    sheet->frame_height = sheet->frames[0].height;
    sheet->origin = sheet->frames[0].origin;
    return sheet;
}

int mx_sprite_sheet_page_count(const MxSpriteSheet *sheet) {
    return MX_NOT_NULL(sheet) && sheet->storage ? sheet->storage->page_count : 0;
}

static Page *page_of(const MxSpriteSheet *sheet, int page) {
    return page < mx_sprite_sheet_page_count(sheet) && page >= 0 ? &sheet->storage->pages[page] : NULL;
}

const MxImage *mx_sprite_sheet_page_image(const MxSpriteSheet *sheet, int page) {
    const Page *found = page_of(sheet, page);
    return found && found->image.pixels ? &found->image : NULL;
}

const char *mx_sprite_sheet_page_file(const MxSpriteSheet *sheet, int page) {
    const Page *found = page_of(sheet, page);
    return found ? found->file : NULL;
}

bool mx_sprite_sheet_set_texture(MxSpriteSheet *sheet, int page, MxTexture texture) {
    if (!MX_NOT_NULL(sheet)) return false;
    if (!page_of(sheet, page) || !mx_texture_is_valid(texture)) {
        return mx_error_misuse("mx_sprite_sheet_set_texture: there is no such page, or the texture is null");
    }
    MxRect bounds = mx_texture_bounds(texture);
    for (int i = 0; i < sheet->frame_count; i++) {
        const MxSpriteFrame *frame = &sheet->frames[i];
        if (frame->page != page || mx_rect_is_empty(frame->source)) continue;
        if (mx_rect_right(frame->source) > bounds.width || mx_rect_bottom(frame->source) > bounds.height) {
            return mxi_sheet_fail(sheet, "frame %d (\"%.200s\") lies outside its image, which is %dx%d", i, frame->name,
                                  bounds.width, bounds.height);
        }
    }
    for (int i = 0; i < sheet->frame_count; i++) {
        if (sheet->frames[i].page == page) sheet->storage->frames[i].texture = texture;
    }
    return true;
}

bool mx_sprite_sheet_upload(MxSpriteSheet *sheet, MxDevice *device) {
    if (!MX_NOT_NULL(sheet) || !MX_NOT_NULL(device)) return false;
    for (int i = 0; i < mx_sprite_sheet_page_count(sheet); i++) {
        Page *page = page_of(sheet, i);
        if (!page->image.pixels) continue;
        if (mx_image_premultiply(&page->image))
            page->own_texture = mx_image_create_texture(&page->image, device, false);
        if (page->own_texture.id == 0) return mxi_sheet_fail(sheet, "%s", mx_error());
        mx_image_free(&page->image);
        if (!mx_sprite_sheet_set_texture(sheet, i, page->own_texture)) return false;
    }
    return true;
}

// `items` are structs that begin with their name.
static const void *find(const MxSpriteSheet *sheet, const char *what, MxText name, const void *items, int count,
                        size_t size) {
    for (int i = 0; i < count; i++) {
        const void *item = (const char *)items + (size_t)i * size;
        if (mx_text_equals_ignore_case(name, *(const char *const *)item)) return item;
    }
    mx_error_set_at(sheet->id ? sheet->id : "sheet", 0, "there is no %s called \"%.*s\"", what, MX_TEXT_ARGS(name));
    return NULL;
}

const MxSpriteFrame *mx_sprite_sheet_find_frame(const MxSpriteSheet *sheet, const char *name) {
    if (!MX_NOT_NULL(sheet) || !MX_NOT_NULL(name)) return NULL;
    return find(sheet, "frame", mxi_without_image_extension(mx_text(name)), sheet->frames, sheet->frame_count,
                sizeof *sheet->frames);
}

const MxSpriteClip *mx_sprite_sheet_find_clip(const MxSpriteSheet *sheet, const char *name) {
    if (!MX_NOT_NULL(sheet) || !MX_NOT_NULL(name)) return NULL;
    return find(sheet, "clip", mx_text(name), sheet->clips, sheet->clip_count, sizeof *sheet->clips);
}

const MxSpriteSlice *mx_sprite_sheet_find_slice(const MxSpriteSheet *sheet, const char *name) {
    if (!MX_NOT_NULL(sheet) || !MX_NOT_NULL(name)) return NULL;
    return find(sheet, "slice", mx_text(name), sheet->slices, sheet->slice_count, sizeof *sheet->slices);
}

const MxSpriteSlice *mx_sprite_sheet_slice_at(const MxSpriteSheet *sheet, const char *name, int frame) {
    if (!MX_NOT_NULL(sheet) || !MX_NOT_NULL(name)) return NULL;
    const MxSpriteSlice *latest = NULL;
    for (int i = 0; i < sheet->slice_count; i++) {
        const MxSpriteSlice *slice = &sheet->slices[i];
        bool is_later = slice->frame <= frame && (!latest || slice->frame > latest->frame);
        if (is_later && mx_text_equals_ignore_case(mx_text(name), slice->name)) latest = slice;
    }
    return latest && !mx_rect_is_empty(latest->bounds) ? latest : NULL;
}
