#include "sheet.h"

#include <manx/content/texture_asset.h>
#include <manx/core.h>
#include <manx/sprites/sheet_asset.h>

#include <string.h>

static void free_data(void *data) {
    mx_sprite_sheet_destroy(*(MxSpriteSheet **)data);
}

// The image is part of the sheet, so that the two are reloaded together when they are exported again. Some exporters
// write the path that it had on the artist's machine.
static bool load_page(const MxAssetSource *source, MxSpriteSheet *sheet, Page *page) {
    MxBytes bytes;
    const char *name = mx_path_file_name(page->file), *found;
    if (!mx_asset_source_read_file(source, page->file, &bytes, &found) &&
        (name == page->file || strstr(mx_error(), "out of memory") ||
         !mx_asset_source_read_file(source, name, &bytes, &found))) {
        return false;
    }
    return mx_image_decode(bytes, found, &page->image) || mxi_sheet_fail(sheet, "%s", mx_error());
}

static bool decode(const MxAssetSource *source, void *data) {
    MxSpriteSheet *sheet = mx_sprite_sheet_decode(source->bytes, source->path, source->options);
    *(MxSpriteSheet **)data = sheet;
    if (!sheet) return false;
    int64_t pixels = 0;
    for (int i = 0; i < sheet->storage->page_count; i++) {
        Page *page = &sheet->storage->pages[i];
        if (page->file && !load_page(source, sheet, page)) return false;
        pixels += page->file ? (int64_t)page->image.width * page->image.height : 0;
        if (pixels > MX_SPRITE_SHEET_MAX_PIXELS) {
            return mxi_sheet_fail(sheet, "its images are beyond the limit of %d pixels", MX_SPRITE_SHEET_MAX_PIXELS);
        }
    }
    return true;
}

static bool create(const MxAssetSource *source, void *data, MxAsset *asset) {
    MxSpriteSheet **sheet = data;
    MxDevice *device = mx_content_device(source->content);
    if (device && !mx_sprite_sheet_upload(*sheet, device)) return false;
    asset->pointer = *sheet;
    *sheet = NULL;
    return true;
}

static void destroy(MxAsset asset) {
    mx_sprite_sheet_destroy(asset.pointer);
}

static bool swap(MxAsset asset, MxAsset fresh) {
    MxSpriteSheet *sheet = asset.pointer, *loaded = fresh.pointer, *earlier = mxi_sheet_create("");
    if (!earlier) return false;
    MxSpriteSheet empty = *earlier;
    *earlier = *sheet;
    *sheet = *loaded;
    *loaded = empty;
    sheet->storage->earlier = earlier;
    return true;
}

const MxAssetType MX_ASSET_SPRITE_SHEET = {
    .name = "sprite sheet",
    .extensions = (const char *const[]){".aseprite", ".ase", ".json", ".gif", NULL},
    .options_size = sizeof(MxSpriteSheetOptions),
    .data_size = sizeof(MxSpriteSheet *),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
    .swap = swap,
};

const MxSpriteSheet *mx_content_load_sprite_sheet(MxContentManager *content, const char *name) {
    return mx_content_load(content, &MX_ASSET_SPRITE_SHEET, name, NULL).pointer;
}

const MxSpriteSheet *mx_content_load_sprite_layer(MxContentManager *content, const char *name, const char *layer) {
    if (!MX_NOT_NULL(layer)) return NULL;
    MxSpriteSheetOptions options = {0};
    if (strlen(layer) >= sizeof options.layer) {
        mx_error_misuse("%s: a layer's name may have %zu bytes", __func__, sizeof options.layer - 1);
        return NULL;
    }
    memcpy(options.layer, layer, strlen(layer));
    return mx_content_load(content, &MX_ASSET_SPRITE_SHEET, name, &options).pointer;
}

typedef struct Packing {
    MxContentManager *content;
    MxSpriteSheet *sheet; // whose id is the folder
    bool ok;
} Packing;

static bool is_image_file(const char *name) {
    // macOS leaves files such as "._hero.png" beside the real ones on other systems' disks.
    for (const char *const *known = MX_ASSET_TEXTURE.extensions; *known && name[0] != '.'; known++) {
        if (mx_text_equals_ignore_case(mx_text(mx_path_extension(name)), *known)) return strcmp(*known, ".xnb") != 0;
    }
    return false;
}

static bool pack_file(const char *name, void *user) {
    Packing *packing = user;
    if (!is_image_file(name)) return true;
    char *path = mx_path_join(packing->sheet->id, name);
    MxBytes bytes = {0};
    MxImage image = {0};
    MxText stem = {name, strlen(name) - strlen(mx_path_extension(name))};
    packing->ok = path && mx_content_read_file(packing->content, path, &bytes) &&
                  mx_image_decode(bytes, path, &image) && mxi_sheet_add_image(packing->sheet, stem, &image);
    mx_image_free(&image);
    mx_bytes_free(&bytes);
    mx_free(path);
    return packing->ok;
}

MxSpriteSheet *mx_sprite_sheet_pack_folder(MxContentManager *content, const char *folder) {
    MxSpriteSheet *sheet = MX_NOT_NULL(content) && MX_NOT_NULL(folder) ? mxi_sheet_create(folder) : NULL;
    if (!sheet) return NULL;
    Packing packing = {content, sheet, true};
    bool ok = mx_content_list_files(content, folder, NULL, pack_file, &packing) && packing.ok &&
              (sheet->frame_count > 0 || mxi_sheet_fail(sheet, "the folder is missing, or has no images"));
    sheet = mxi_sheet_finish(sheet, ok && mxi_sheet_add_numbered_clips(sheet), 0);
    MxDevice *device = sheet ? mx_content_device(content) : NULL;
    if (!device || mx_sprite_sheet_upload(sheet, device)) return sheet;
    mx_sprite_sheet_destroy(sheet);
    return NULL;
}
