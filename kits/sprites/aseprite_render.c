// Flattens one frame of an Aseprite file.
#include "aseprite.h"

#include <manx/core.h>

#include <zlib.h>

enum {
    BEST_DEFLATE_RATIO = 1032,
    WORK_PER_FRAME_PIXEL = 4, // the limit on all layers, as a multiple of the one on the frames
};

typedef struct Entry {
    int layer, order, z_index;
} Entry;

typedef struct Rendering {
    Aseprite *file;
    Entry entries[MX_SPRITE_SHEET_MAX_LAYERS]; // back to front
    int count;
} Rendering;

// How one layer's pixels go on a canvas.
typedef struct Brush {
    const Aseprite *file;
    const AseLayer *layer;
    MxColor *canvas;
    int opacity;
} Brush;

static bool spend(Aseprite *file, int64_t pixels) {
    const int64_t limit = (int64_t)WORK_PER_FRAME_PIXEL * MX_SPRITE_SHEET_MAX_PIXELS;
    if (pixels <= MX_SPRITE_SHEET_MAX_PIXELS && (file->work += pixels) <= limit) return true;
    return mx_byte_reader_fail(&file->reader, "the layers are beyond the limit of %d pixels in a cel, or %d in all",
                               MX_SPRITE_SHEET_MAX_PIXELS, (int)limit);
}

// Release it with mx_free. NULL on failure.
static uint8_t *inflate_data(Aseprite *file, AseData data, int64_t count, int item_size) {
    if (!spend(file, count)) return NULL;
    size_t size = (size_t)count * (size_t)item_size;
    uint8_t *items = NULL;
    if (size / BEST_DEFLATE_RATIO <= data.bytes.size) {
        if (!(items = mx_alloc(size, 1))) return NULL;
        uLongf made = (uLongf)size;
        int result = uncompress(items, &made, data.bytes.data, (uLong)data.bytes.size);
        if (result == Z_OK && made == size) return items;
    }
    mx_free(items);
    mx_byte_reader_seek(&file->reader, data.position);
    mx_byte_reader_fail(&file->reader, "the compressed pixels are damaged, or are not as many as declared");
    return NULL;
}

static void paint(const Brush *brush, int x, int y, const uint8_t *pixel) {
    const Aseprite *file = brush->file;
    MxColor color;
    if (file->pixel_size == 4) {
        color = (MxColor){pixel[0], pixel[1], pixel[2], pixel[3]};
    } else if (file->pixel_size == 2) {
        color = (MxColor){pixel[0], pixel[0], pixel[0], pixel[1]};
    } else if (*pixel != file->transparent_index || brush->layer->is_background) {
        color = file->palette[*pixel];
    } else {
        return;
    }
    MxColor *below = &brush->canvas[y * file->width + x];
    *below = mxi_aseprite_blend(*below, color, brush->opacity, brush->layer->blend_mode);
}

static MxRect on_canvas(const Aseprite *file, MxRect area) {
    return mx_rect_intersect(area, mx_rect(0, 0, file->width, file->height));
}

static void paint_image(const Brush *brush, const AseCel *cel, const uint8_t *pixels) {
    MxRect area = on_canvas(brush->file, mx_rect(cel->x, cel->y, cel->width, cel->height));
    for (int y = area.y; y < mx_rect_bottom(area); y++) {
        for (int x = area.x; x < mx_rect_right(area); x++)
            paint(brush, x, y, pixels + ((ptrdiff_t)(y - cel->y) * cel->width + x - cel->x) * brush->file->pixel_size);
    }
}

static void paint_tiles(const Brush *brush, const AseCel *cel, const AseTileset *tileset, const uint8_t *tiles) {
    const Aseprite *file = brush->file;
    int width = tileset->width, height = tileset->height;
    MxRect area = on_canvas(file, mx_rect(cel->x, cel->y, cel->width * width, cel->height * height));
    for (int y = area.y; y < mx_rect_bottom(area); y++) {
        for (int x = area.x; x < mx_rect_right(area); x++) {
            ptrdiff_t cell = (ptrdiff_t)((y - cel->y) / height) * cel->width + (x - cel->x) / width;
            uint32_t tile = 0;
            for (int i = 0; i < cel->tile_size; i++) tile |= (uint32_t)tiles[cell * cel->tile_size + i] << 8 * i;
            MxPoint at = {(x - cel->x) % width, (y - cel->y) % height};
            if (tile & cel->x_flip) at.x = width - 1 - at.x;
            if (tile & cel->y_flip) at.y = height - 1 - at.y;
            if (tile & cel->diagonal_flip) at = (MxPoint){at.y, at.x};
            uint32_t id = tile & cel->id_mask;
            if (id >= tileset->count || at.x >= width || at.y >= height) continue;
            paint(brush, x, y, tileset->pixels + (((ptrdiff_t)id * height + at.y) * width + at.x) * file->pixel_size);
        }
    }
}

static const AseTileset *open_tileset(Aseprite *file, uint32_t id) {
    for (AseTileset *tileset = file->tilesets; tileset < file->tilesets + file->tileset_count; tileset++) {
        if (tileset->id != id || !tileset->data.bytes.data) continue;
        int64_t count = (int64_t)tileset->count * tileset->width * tileset->height;
        if (!tileset->pixels) tileset->pixels = inflate_data(file, tileset->data, count, file->pixel_size);
        return tileset->pixels ? tileset : NULL;
    }
    mx_byte_reader_fail(&file->reader, "a layer uses tileset %u, whose tiles are not in this file", (unsigned)id);
    return NULL;
}

static bool draw_cel(Aseprite *file, const AseLayer *layer, MxColor *canvas) {
    const AseCel *cel = &file->cels[layer->cel];
    int64_t count = (int64_t)cel->width * cel->height;
    if (count == 0) return true;
    Brush brush = {file, layer, canvas, mxi_aseprite_scale(cel->opacity, layer->opacity)};
    if (!cel->data.is_compressed) {
        if (!spend(file, count)) return false;
        paint_image(&brush, cel, cel->data.bytes.data);
        return true;
    }
    const AseTileset *tileset = cel->tile_size ? open_tileset(file, layer->tileset) : NULL;
    if (cel->tile_size && !(tileset && spend(file, (int64_t)file->width * file->height))) return false;
    uint8_t *items = inflate_data(file, cel->data, count, tileset ? cel->tile_size : file->pixel_size);
    if (!items) return false;
    if (tileset) {
        paint_tiles(&brush, cel, tileset, items);
    } else {
        paint_image(&brush, cel, items);
    }
    mx_free(items);
    return true;
}

static bool draw_layers(Rendering *rendering, int group, MxColor *canvas);

static bool draw_group(Rendering *rendering, int index, MxColor *canvas) {
    Aseprite *file = rendering->file;
    const AseLayer *group = &file->layers[index];
    int count = file->width * file->height;
    MxColor *own = spend(file, count) ? mx_alloc((size_t)count, sizeof *own) : NULL;
    bool ok = own && draw_layers(rendering, index, own);
    for (int i = 0; ok && i < count; i++)
        canvas[i] = mxi_aseprite_blend(canvas[i], own[i], group->opacity, group->blend_mode);
    mx_free(own);
    return ok;
}

// Draws the layers of one group, or all of them if the file does not flatten its groups first.
static bool draw_layers(Rendering *rendering, int group, MxColor *canvas) {
    Aseprite *file = rendering->file;
    bool ok = spend(file, file->layer_count);
    for (int i = 0; ok && i < rendering->count; i++) {
        int index = rendering->entries[i].layer;
        const AseLayer *layer = &file->layers[index];
        if (file->composes_groups && layer->parent != group) continue;
        ok = layer->is_group ? draw_group(rendering, index, canvas) : draw_cel(file, layer, canvas);
    }
    return ok;
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return a->order != b->order ? a->order - b->order : a->z_index - b->z_index;
}

bool mxi_aseprite_render(Aseprite *file, MxColor *canvas) {
    Rendering rendering;
    rendering.file = file;
    rendering.count = 0;
    bool is_reordered = false;
    for (int i = 0; i < file->layer_count; i++) {
        const AseLayer *layer = &file->layers[i];
        if (!layer->is_drawn || (layer->is_group ? !file->composes_groups : layer->cel < 0)) continue;
        int z_index = layer->is_group ? 0 : file->cels[layer->cel].z_index;
        rendering.entries[rendering.count++] =
            (Entry){i, (file->composes_groups ? layer->sibling : i) + z_index, z_index};
        is_reordered |= z_index != 0;
    }
    if (is_reordered) mx_sort(rendering.entries, rendering.count, sizeof(Entry), compare_entries);
    return draw_layers(&rendering, -1, canvas);
}
