// Trims frames, keeps one copy of those that are alike, and packs them on shelves, the tallest first.
#include "sheet.h"

#include <manx/core.h>
#include <manx/math/math_helper.h>

#include <string.h>
#include <zlib.h>

enum {
    USUAL_PAGE_SIDE = 2048, // what every device and profile allows; only a larger frame makes a larger page
    BORDER = 1,
};

bool mxi_sheet_reserve_pixels(MxSpriteSheet *sheet, int width, int height, int frame_count) {
    if (width < 1 || height < 1 || width > MX_SPRITE_SHEET_MAX_SIDE || height > MX_SPRITE_SHEET_MAX_SIDE) {
        return mxi_sheet_fail(sheet, "a frame is %dx%d, and the limit is 1 to %d pixels a side", width, height,
                              MX_SPRITE_SHEET_MAX_SIDE);
    }
    sheet->storage->pixel_count += (int64_t)width * height * frame_count;
    return sheet->storage->pixel_count <= MX_SPRITE_SHEET_MAX_PIXELS ||
           mxi_sheet_fail(sheet, "the frames are beyond the limit of %d pixels in all", MX_SPRITE_SHEET_MAX_PIXELS);
}

static MxRect visible_part(const MxColor *pixels, int width, int height) {
    int left = width, top = height, right = 0, bottom = 0;
    for (int y = 0; y < height; y++, pixels += width) {
        int first = 0, end = width;
        while (first < end && pixels[first].a == 0) first++;
        if (first == end) continue;
        while (pixels[end - 1].a == 0) end--;
        left = mx_min_int(left, first), right = mx_max_int(right, end);
        top = mx_min_int(top, y), bottom = y + 1;
    }
    return right > 0 ? mx_rect(left, top, right - left, bottom - top) : (MxRect){0};
}

static size_t size_of(const Cutout *cutout) {
    return (size_t)cutout->place.width * (size_t)cutout->place.height * sizeof(MxColor);
}

// The border holds what a clamped texture of the whole frame would, so filtering never reaches a neighbour.
static Cutout cut(const MxColor *pixels, int width, int height, MxRect part) {
    part = mx_rect_inflate(part, BORDER, BORDER);
    Cutout cutout = {.place = {0, 0, part.width, part.height}};
    MxColor *to = cutout.pixels = mx_alloc(size_of(&cutout), 1);
    if (!to) return cutout;
    for (int y = part.y; y < mx_rect_bottom(part); y++) {
        const MxColor *row = pixels + (ptrdiff_t)mx_clamp_int(y, 0, height - 1) * width;
        for (int x = part.x; x < mx_rect_right(part); x++, to++) {
            MxColor color = row[mx_clamp_int(x, 0, width - 1)];
            if (color.a > 0) *to = color;
        }
    }
    cutout.hash = (uint32_t)crc32(0, (const Bytef *)cutout.pixels, (uInt)size_of(&cutout));
    return cutout;
}

// Takes the cutout, and gives its index or that of one just like it; -1 on failure.
static int keep(Storage *storage, Cutout cutout) {
    for (int i = 0; i < storage->cutout_count; i++) {
        const Cutout *other = &storage->cutouts[i];
        if (other->hash != cutout.hash || !mx_rect_equals(other->place, cutout.place)) continue;
        if (memcmp(other->pixels, cutout.pixels, size_of(&cutout)) != 0) continue;
        mx_free(cutout.pixels);
        return i;
    }
    if (!MX_ARRAY_RESERVE(storage->cutouts, storage->cutout_capacity, storage->cutout_count + 1)) {
        mx_free(cutout.pixels);
        return -1;
    }
    storage->cutouts[storage->cutout_count] = cutout;
    return storage->cutout_count++;
}

// Until the sheet is packed, a frame's page is the index of its cutout.
MxSpriteFrame *mxi_sheet_add_picture(MxSpriteSheet *sheet, MxText name, const MxColor *pixels, int width, int height) {
    MxSpriteFrame *frame = mxi_sheet_add_frame(sheet, name);
    if (!frame) return NULL;
    MxRect part = visible_part(pixels, width, height);
    frame->width = width;
    frame->height = height;
    frame->offset = mx_rect_location(part);
    frame->source = part;
    if (part.width == 0) return frame;
    Cutout cutout = cut(pixels, width, height, part);
    frame->page = cutout.pixels ? keep(sheet->storage, cutout) : -1;
    return frame->page >= 0 ? frame : NULL;
}

static void undo_premultiplying(MxImage *image) {
    MxColor *pixel = (MxColor *)image->pixels;
    for (int i = 0; i < image->width * image->height; i++, pixel++) {
        int a = pixel->a;
        if (a == 0) continue;
        *pixel = mx_color((pixel->r * 255 + a - 1) / a, (pixel->g * 255 + a - 1) / a, (pixel->b * 255 + a - 1) / a, a);
    }
}

MxSpriteFrame *mxi_sheet_add_image(MxSpriteSheet *sheet, MxText name, const MxImage *image) {
    if (!mxi_sheet_reserve_pixels(sheet, image->width, image->height, 1)) return NULL;
    MxImage copy = {0};
    MxSpriteFrame *frame = NULL;
    if (mx_image_copy(image, &copy) && mx_image_convert_to_color(&copy)) {
        if (copy.is_premultiplied) undo_premultiplying(&copy);
        frame = mxi_sheet_add_picture(sheet, name, (const MxColor *)copy.pixels, copy.width, copy.height);
    }
    mx_image_free(&copy);
    return frame;
}

static int compare_heights(const void *a, const void *b) {
    return (*(const Cutout *const *)b)->place.height - (*(const Cutout *const *)a)->place.height;
}

static int page_width(const Storage *storage) {
    int64_t area = 0;
    for (int i = 0; i < storage->cutout_count; i++) area += (int64_t)(size_of(&storage->cutouts[i]) / sizeof(MxColor));
    int width = 1;
    while (width < USUAL_PAGE_SIDE && (int64_t)width * width < area) width *= 2;
    return width;
}

// Places the cutouts, and gives each page its size.
static bool arrange(MxSpriteSheet *sheet, Cutout **sorted) {
    Storage *storage = sheet->storage;
    int width = page_width(storage);
    Page *page = NULL;
    MxPoint next = {0};
    for (int i = 0; i < storage->cutout_count; i++) {
        MxRect *place = &sorted[i]->place;
        if (page && next.x + place->width > width) next = (MxPoint){0, page->image.height};
        if (!page || next.y + place->height > USUAL_PAGE_SIDE) {
            page = mxi_sheet_add_page(sheet);
            if (!page) return false;
            next = (MxPoint){0};
        }
        *place = mx_rect_offset_point(*place, next);
        sorted[i]->page = storage->page_count - 1;
        next.x += place->width;
        page->image.width = mx_max_int(page->image.width, next.x);
        page->image.height = mx_max_int(page->image.height, mx_rect_bottom(*place));
    }
    return true;
}

static bool paste(Storage *storage, Cutout *cutout) {
    MxImage *image = &storage->pages[cutout->page].image;
    if (!image->pixels) {
        image->depth = image->level_count = 1;
        image->format = MX_SURFACE_FORMAT_COLOR;
        image->size = (size_t)image->width * (size_t)image->height * sizeof(MxColor);
        image->pixels = mx_alloc(image->size, 1);
        if (!image->pixels) return false;
    }
    MxRect place = cutout->place;
    for (ptrdiff_t y = 0; y < place.height; y++) {
        memcpy((MxColor *)image->pixels + (place.y + y) * image->width + place.x, cutout->pixels + y * place.width,
               (size_t)place.width * sizeof(MxColor));
    }
    mx_free(cutout->pixels);
    cutout->pixels = NULL;
    return true;
}

bool mxi_sheet_pack(MxSpriteSheet *sheet) {
    Storage *storage = sheet->storage;
    if (storage->cutout_count == 0) return true;
    Cutout **sorted = mx_alloc((size_t)storage->cutout_count, sizeof(Cutout *));
    if (!sorted) return false;
    for (int i = 0; i < storage->cutout_count; i++) sorted[i] = &storage->cutouts[i];
    mx_sort(sorted, storage->cutout_count, sizeof(Cutout *), compare_heights);
    bool ok = arrange(sheet, sorted);
    for (int i = 0; ok && i < storage->cutout_count; i++) ok = paste(storage, sorted[i]);
    mx_free(sorted);
    for (MxSpriteFrame *frame = storage->frames; ok && frame < storage->frames + sheet->frame_count; frame++) {
        if (frame->source.width == 0) continue;
        const Cutout *cutout = &storage->cutouts[frame->page];
        frame->source = mx_rect_inflate(cutout->place, -BORDER, -BORDER);
        frame->page = cutout->page;
    }
    return ok;
}
