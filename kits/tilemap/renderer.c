#include "blender.h"
#include "cells.h"
#include "geometry.h"

#include <manx/content/texture_asset.h>
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/math/math_helper.h>
#include <manx/tilemap/renderer.h>

#include <math.h>

// At a zoom such as 1.5, pixel centres fall exactly between texels, and rounding would pick either from frame to frame.
// This shift keeps them off the edges at every zoom that is a multiple of 0.05.
#define TIE_BREAK_PIXELS 0.475f
#define MAX_IMAGE_REPEATS (1 << 20)

enum {
    CACHE_SIZE = 256
};

typedef struct Picture {
    MxTexture texture;
    int width, height;
} Picture;

typedef struct TilesetPictures {
    Picture sheet;
    Picture *tiles; // one for each described tile
    int columns, rows;
    bool has_warned;
} TilesetPictures;

// A gid's sprite, worked out once in each visit of a layer and then only moved from cell to cell.
typedef struct CachedTile {
    uint64_t visit;
    uint32_t gid;
    bool has_image;
    MxTileSprite sprite;
} CachedTile;

struct MxTilemapRenderer {
    const MxTilemap *map;
    MxContentManager *content;
    int revision;      // of the map, when its pictures were loaded
    bool has_pictures; // false after a reload that named an image which cannot be loaded
    TilesetPictures *tilesets;
    Picture *layers;
    const MxTileObject **order; // room to sort the longest object layer
    float reach;                // pixels by which a tile can be drawn outside its cell
    uint64_t visit;
    CachedTile cache[CACHE_SIZE];
    Blender blender;
    MxArena arena;
};

typedef struct LayerWalk {
    MxTilemapRenderer *renderer;
    double time;
    MxRectF area; // in view, before the offset
    MxVec2 offset;
    MxColor color;
    void (*visit)(const MxTileSprite *sprite, void *user);
    void *user;
} LayerWalk;

// Premultiplies to the nearest value, as Tiled does. XNA's way rounds down, which darkens soft edges that overlap.
static bool decode_picture(const MxAssetSource *source, void *data) {
    MxImage *image = data;
    if (!MX_ASSET_TEXTURE.decode(source, data)) return false;
    if (image->is_premultiplied || image->format != MX_SURFACE_FORMAT_COLOR) return mx_image_premultiply(image);
    for (MxColor *pixel = (MxColor *)image->pixels, *end = pixel + image->size / sizeof *pixel; pixel < end; pixel++) {
        if (pixel->a != UINT8_MAX) *pixel = mxi_modulate(*pixel, (MxColor){pixel->a, pixel->a, pixel->a, UINT8_MAX});
    }
    image->is_premultiplied = true;
    return true;
}

static const MxAssetType *picture_type(void) {
    static MxAssetType type;
    if (!type.decode) {
        type = MX_ASSET_TEXTURE;
        type.decode = decode_picture;
    }
    return &type;
}

static bool load_picture(MxContentManager *content, const MxTilemap *map, const MxTileImage *image, Picture *picture) {
    if (!image->path) return true;
    MxTextureOptions options = {
        .straight_alpha = true, .has_color_key = image->has_color_key, .color_key = image->color_key};
    picture->texture.id =
        mx_content_load_beside(content, picture_type(), *map->path ? map->path : NULL, image->path, &options).id;
    if (!mx_texture_is_valid(picture->texture)) return false;
    picture->width = mx_texture_width(picture->texture);
    picture->height = mx_texture_height(picture->texture);
    return true;
}

static MxRect source_in(const MxTile *tile, Picture picture) {
    MxRect whole = {0, 0, picture.width, picture.height};
    return tile->source.width > 0 ? mx_rect_intersect(tile->source, whole) : whole;
}

static MxVec2 size_of(MxRect source) {
    return mx_vec2((float)source.width, (float)source.height);
}

static bool load_tileset(MxTilemapRenderer *renderer, MxContentManager *content, int index) {
    const MxTilemap *map = renderer->map;
    const MxTileset *tileset = &map->tilesets[index];
    TilesetPictures *pictures = &renderer->tilesets[index];
    pictures->tiles = mx_arena_alloc(&renderer->arena, (size_t)tileset->described_count + 1, sizeof(Picture));
    if (!pictures->tiles || !load_picture(content, map, &tileset->image, &pictures->sheet)) return false;
    if (tileset->image.path) {
        int extra = tileset->spacing - tileset->margin;
        pictures->columns = mx_max_int(pictures->sheet.width + extra, 0) / (tileset->tile_width + tileset->spacing);
        pictures->rows = mx_max_int(pictures->sheet.height + extra, 0) / (tileset->tile_height + tileset->spacing);
        renderer->reach = mx_max(renderer->reach, mxi_tile_reach(map, tileset, mxi_tile_declared_size(tileset, NULL)));
    }
    for (int i = 0; i < tileset->described_count; i++) {
        if (!load_picture(content, map, &tileset->tiles[i].image, &pictures->tiles[i])) return false;
        MxRect source = source_in(&tileset->tiles[i], pictures->tiles[i]);
        if (source.width > 0) renderer->reach = mx_max(renderer->reach, mxi_tile_reach(map, tileset, size_of(source)));
    }
    return true;
}

static bool load_pictures(MxTilemapRenderer *renderer, MxContentManager *content) {
    const MxTilemap *map = renderer->map;
    int most_objects = 0;
    for (int i = 0; i < map->layer_count; i++) most_objects = mx_max_int(most_objects, map->layers[i].object_count);
    renderer->tilesets = mx_arena_alloc(&renderer->arena, (size_t)map->tileset_count + 1, sizeof(TilesetPictures));
    renderer->layers = mx_arena_alloc(&renderer->arena, (size_t)map->layer_count + 1, sizeof(Picture));
    renderer->order = mx_arena_alloc(&renderer->arena, (size_t)most_objects + 1, sizeof(void *));
    bool ok = renderer->tilesets && renderer->layers && renderer->order;
    for (int i = 0; ok && i < map->tileset_count; i++) ok = load_tileset(renderer, content, i);
    for (int i = 0; ok && i < map->layer_count; i++)
        ok = load_picture(content, map, &map->layers[i].image, &renderer->layers[i]);
    return ok || (*map->path && mx_error_set_at(map->path, 0, "%s", mx_error()));
}

MxTilemapRenderer *mx_tilemap_renderer_create(MxContentManager *content, const MxTilemap *map) {
    if (!content || !map) {
        mx_error_misuse("mx_tilemap_renderer_create: it needs a content manager and a map");
        return NULL;
    }
    MxTilemapRenderer *renderer = mx_alloc(1, sizeof *renderer);
    if (!renderer) return NULL;
    renderer->map = map;
    renderer->content = content;
    renderer->revision = map->revision;
    renderer->has_pictures = load_pictures(renderer, content);
    if (renderer->has_pictures) return renderer;
    mx_tilemap_renderer_destroy(renderer);
    return NULL;
}

void mx_tilemap_renderer_destroy(MxTilemapRenderer *renderer) {
    if (!renderer) return;
    mxi_blender_free(&renderer->blender);
    mx_arena_free(&renderer->arena);
    mx_free(renderer);
}

// Catches up with a map that has been reloaded. False if it cannot be drawn.
static bool refresh(MxTilemapRenderer *renderer) {
    if (renderer->revision == renderer->map->revision) return renderer->has_pictures;
    renderer->revision = renderer->map->revision;
    renderer->reach = 0;
    mx_arena_free(&renderer->arena);
    renderer->has_pictures = load_pictures(renderer, renderer->content);
    if (!renderer->has_pictures) mx_log(MX_LOG_LEVEL_WARNING, "not drawing the reloaded map: %s", mx_error());
    return renderer->has_pictures;
}

static bool holds(const MxTilemap *map, const MxTileLayer *layer) {
    return layer && ((uintptr_t)layer - (uintptr_t)map->layers) / sizeof *layer < (uintptr_t)map->layer_count;
}

// The layer that has taken this one's place in reloads. NULL if it was deleted, or, as misuse, is not the map's.
static const MxTileLayer *current_layer(const MxTilemap *map, const MxTileLayer *layer) {
    const MxTilemap *holder = map;
    while (holder && !holds(holder, layer)) holder = holder->earlier;
    if (holder == map) return layer;
    if (!holder) mx_error_misuse("mx_tilemap_draw_layer: the layer is not one of this renderer's map");
    for (int i = 0; holder && i < map->layer_count; i++) {
        if (mxi_is_same_layer(&map->layers[i], layer)) return &map->layers[i];
    }
    return NULL;
}

static float zoom_of(const MxTilemapView *view) {
    return view->zoom > 0 ? view->zoom : 1;
}

MxMatrix mx_tilemap_view_matrix(const MxTilemapView *view) {
    if (!MX_NOT_NULL(view)) return (MxMatrix){0};
    float zoom = zoom_of(view), nudge = zoom == floorf(zoom) ? 0 : TIE_BREAK_PIXELS;
    MxVec3 shift = {nudge - floorf(view->area.x * zoom + 0.5f), nudge - floorf(view->area.y * zoom + 0.5f), 0};
    return mx_matrix_multiply(mx_matrix_create_scale((MxVec3){zoom, zoom, 1}), mx_matrix_create_translation(shift));
}

bool mx_tilemap_begin(MxSpriteBatch *batch, const MxTilemapView *view) {
    if (!MX_NOT_NULL(batch) || !MX_NOT_NULL(view)) return false;
    MxMatrix transform = mx_tilemap_view_matrix(view);
    MxSpriteBatchDesc desc = {
        .sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP, .transform_matrix = &transform, .clamp_to_source = true};
    return mx_sprite_batch_begin(batch, &desc);
}

// Sets the texture, source and origin of the frame that a gid shows; returns its tileset, or NULL if it has no image.
static const MxTileset *find_image(MxTilemapRenderer *renderer, uint32_t gid, double time, MxTileSprite *sprite) {
    int id = 0;
    const MxTileset *tileset = mx_tilemap_tileset_of(renderer->map, gid, &id);
    if (!tileset) return NULL;
    TilesetPictures *pictures = &renderer->tilesets[tileset - renderer->map->tilesets];
    const MxTile *tile = mx_tileset_tile(tileset, id);
    *sprite = (MxTileSprite){.foot = tile ? mx_tile_properties_float(&tile->properties, "foot", 0) : 0};
    if (tile && tile->frame_count > 0) {
        id = mx_tile_frame_at(tile, time);
        tile = mx_tileset_tile(tileset, id);
    }
    if (tile && tile->image.path) {
        sprite->texture = pictures->tiles[tile - tileset->tiles].texture;
        sprite->source = source_in(tile, pictures->tiles[tile - tileset->tiles]);
    } else if (id < pictures->columns * pictures->rows) {
        sprite->texture = pictures->sheet.texture;
        sprite->source = mx_rect(tileset->margin + id % pictures->columns * (tileset->tile_width + tileset->spacing),
                                 tileset->margin + id / pictures->columns * (tileset->tile_height + tileset->spacing),
                                 tileset->tile_width, tileset->tile_height);
    }
    sprite->origin = mx_vec2_scale(size_of(sprite->source), 0.5f);
    if (sprite->source.width > 0) return tileset;
    if (!pictures->has_warned) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: the tileset \"%s\" has no image for tile %d", renderer->map->path,
               tileset->name, id);
    }
    pictures->has_warned = true;
    return NULL;
}

static void set_placement(MxTileSprite *sprite, Placement place) {
    sprite->position = place.center;
    sprite->rotation = place.rotation;
    sprite->scale = mx_vec2(fabsf(place.scale.x), fabsf(place.scale.y));
    sprite->effects = (place.scale.x < 0 ? MX_SPRITE_EFFECTS_FLIP_HORIZONTALLY : 0u) |
                      (place.scale.y < 0 ? MX_SPRITE_EFFECTS_FLIP_VERTICALLY : 0u);
}

bool mx_tilemap_tile_sprite(MxTilemapRenderer *renderer, uint32_t gid, double time, MxTileSprite *sprite) {
    if (!MX_NOT_NULL(renderer) || !MX_NOT_NULL(sprite)) return false;
    if (!refresh(renderer) || !find_image(renderer, gid, time, sprite)) return false;
    MxVec2 size = size_of(sprite->source);
    set_placement(sprite, mxi_place_in_cell(renderer->map, &(MxTileset){0}, gid, size, mx_rectf(0, 0, size.x, size.y)));
    sprite->color = MX_COLOR_WHITE;
    sprite->foot += size.y;
    return true;
}

// With an odd tile size, every other isometric cell starts at half a pixel. These are the whole pixels that Tiled's
// own pictures put them on.
static MxVec2 drawn_corner(const MxTilemap *map, MxRectF cell) {
    if (map->orientation != MX_TILE_ORIENTATION_ISOMETRIC) return mx_rectf_min(cell);
    return mx_vec2(ceilf(cell.x) - (float)(map->tile_width & map->height & 1),
                   floorf(cell.y) + (float)(map->tile_height & 1));
}

static void visit_cell(uint32_t gid, MxRectF bounds, void *user) {
    const LayerWalk *walk = user;
    MxTilemapRenderer *renderer = walk->renderer;
    CachedTile *cached = &renderer->cache[(gid ^ gid >> 24) % CACHE_SIZE];
    if (cached->gid != gid || cached->visit != renderer->visit) {
        const MxTileset *tileset = find_image(renderer, gid, walk->time, &cached->sprite);
        cached->gid = gid;
        cached->visit = renderer->visit;
        cached->has_image = tileset != NULL;
        if (!tileset) return;
        MxRectF cell = {walk->offset.x, walk->offset.y, bounds.width, bounds.height};
        set_placement(&cached->sprite,
                      mxi_place_in_cell(renderer->map, tileset, gid, size_of(cached->sprite.source), cell));
        cached->sprite.foot += cell.y + cell.height;
        cached->sprite.color = walk->color;
    }
    if (!cached->has_image) return;
    MxTileSprite sprite = cached->sprite;
    sprite.position = mx_vec2_add(sprite.position, drawn_corner(renderer->map, bounds));
    sprite.foot += bounds.y;
    walk->visit(&sprite, walk->user);
}

static bool object_sprite(const LayerWalk *walk, const MxTileObject *object, MxTileSprite *sprite) {
    const MxTileset *tileset = object->visible ? find_image(walk->renderer, object->gid, walk->time, sprite) : NULL;
    if (!tileset) return false;
    set_placement(sprite, mxi_place_on_object(walk->renderer->map, tileset, object, size_of(sprite->source)));
    float radius = mx_vec2_length(mx_vec2_multiply(sprite->origin, sprite->scale));
    return mx_rectf_contains(mx_rectf_inflate(walk->area, radius, radius), sprite->position);
}

static bool is_behind(const MxTilemap *map, const MxTileObject *a, const MxTileObject *b) {
    MxVec2 down = {map->orientation == MX_TILE_ORIENTATION_ISOMETRIC, 1};
    float first = mx_vec2_dot(a->position, down), second = mx_vec2_dot(b->position, down);
    return first < second || (first == second && a < b);
}

// Shell's sort, as qsort may allocate.
static void sort_top_down(const MxTilemap *map, const MxTileObject **objects, int count) {
    int gap = 1;
    while (gap < count / 3) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (int i = gap; i < count; i++) {
            const MxTileObject *object = objects[i];
            int at = i;
            for (; at >= gap && is_behind(map, object, objects[at - gap]); at -= gap) objects[at] = objects[at - gap];
            objects[at] = object;
        }
    }
}

static void visit_objects(const LayerWalk *walk, const MxTileLayer *layer) {
    const MxTilemap *map = walk->renderer->map;
    const MxTileObject **order = walk->renderer->order;
    MxTileSprite sprite;
    int count = 0;
    for (const MxTileObject *object = layer->objects; object < layer->objects + layer->object_count; object++) {
        if (object_sprite(walk, object, &sprite)) order[count++] = object;
    }
    if (layer->draws_top_down) sort_top_down(map, order, count);
    for (int i = 0; i < count && object_sprite(walk, order[i], &sprite); i++) {
        sprite.object = order[i];
        sprite.position = mx_vec2_add(sprite.position, walk->offset);
        sprite.color = mx_color_multiply(walk->color, order[i]->opacity);
        sprite.foot = mx_rectf_max(mx_tilemap_object_bounds(map, NULL, order[i])).y + walk->offset.y +
                      mx_tile_properties_float(&order[i]->properties, "foot", 0);
        walk->visit(&sprite, walk->user);
    }
}

static void visit_image(const LayerWalk *walk, const MxTileLayer *layer, Picture picture) {
    MxTileSprite sprite = {
        picture.texture, {0, 0, picture.width, picture.height}, .scale = {1, 1}, .color = walk->color};
    MxVec2 size = size_of(sprite.source);
    MxVec2 from = mx_vec2_divide(mx_rectf_min(walk->area), size), to = mx_vec2_divide(mx_rectf_max(walk->area), size);
    MxVec2 first = {layer->repeat_x ? floorf(from.x) : 0, layer->repeat_y ? floorf(from.y) : 0};
    MxVec2 count = {layer->repeat_x ? ceilf(to.x) - first.x : 1, layer->repeat_y ? ceilf(to.y) - first.y : 1};
    if (!(count.x >= 1 && count.y >= 1 && count.x * count.y <= MAX_IMAGE_REPEATS)) return;
    for (int row = 0; row < (int)count.y; row++) {
        for (int column = 0; column < (int)count.x; column++) {
            MxVec2 index = {first.x + (float)column, first.y + (float)row};
            sprite.position = mx_vec2_add(mx_vec2_multiply(index, size), walk->offset);
            sprite.foot = sprite.position.y + size.y;
            walk->visit(&sprite, walk->user);
        }
    }
}

MxVec2 mxi_layer_offset_in_view(const MxTilemap *map, MxTileLayerStyle style, const MxTilemapView *view) {
    style.offset = mx_vec2_add(style.offset, view->origin);
    if (view->ignore_parallax) return style.offset;
    float zoom = zoom_of(view);
    MxVec2 corner = {floorf(view->area.x * zoom + 0.5f) / zoom, floorf(view->area.y * zoom + 0.5f) / zoom};
    MxVec2 center = mx_vec2_add_scaled(corner, mx_vec2(view->area.width, view->area.height), 0.5f);
    MxVec2 shift = mx_vec2_multiply(mx_vec2_subtract(mx_vec2(1, 1), style.parallax),
                                    mx_vec2_subtract(center, mx_vec2_add(map->parallax_origin, view->origin)));
    return mx_vec2_add(style.offset, mx_vec2(roundf(shift.x * zoom) / zoom, roundf(shift.y * zoom) / zoom));
}

void mx_tilemap_visit_layer(MxTilemapRenderer *renderer, const MxTileLayer *layer, const MxTilemapView *view,
                            void (*visit)(const MxTileSprite *sprite, void *user), void *user) {
    if (!MX_NOT_NULL(renderer) || !MX_NOT_NULL(view) || !MX_NOT_NULL(visit)) return;
    const MxTilemap *map = renderer->map;
    layer = current_layer(map, layer);
    if (!layer || !refresh(renderer)) return;
    MxTileLayerStyle style = mx_tile_layer_effective_style(layer);
    if (!style.visible || style.opacity <= 0) return;
    LayerWalk walk = {renderer, view->time, .offset = mxi_layer_offset_in_view(map, style, view), .visit = visit,
                      .user = user};
    float pixel = 1 / zoom_of(view); // the view's matrix is rounded
    walk.area = mx_rectf_inflate(mx_rectf_offset(view->area, mx_vec2_negate(walk.offset)), pixel, pixel);
    MxVec4 tint = mx_color_to_vec4(style.tint);
    float alpha = tint.w * style.opacity;
    walk.color = mx_color_from_floats(tint.x * alpha, tint.y * alpha, tint.z * alpha, alpha);
    renderer->visit++;
    mxi_tilemap_visit_cells(map, layer, mx_rectf_inflate(walk.area, renderer->reach, renderer->reach), visit_cell,
                            &walk);
    if (layer->object_count > 0) visit_objects(&walk, layer);
    if (layer->image.path) visit_image(&walk, layer, renderer->layers[layer - map->layers]);
}

void mx_tile_sprite_draw(const MxTileSprite *sprite, MxSpriteBatch *batch) {
    if (!MX_NOT_NULL(sprite) || !MX_NOT_NULL(batch)) return;
    mx_sprite_batch_draw_transformed(batch, sprite->texture, sprite->position, &sprite->source, sprite->color,
                                     sprite->rotation, sprite->origin, sprite->scale, sprite->effects, 0);
}

static void draw_sprite(const MxTileSprite *sprite, void *batch) {
    mx_tile_sprite_draw(sprite, batch);
}

typedef struct LayerDrawing {
    MxTilemapRenderer *renderer;
    MxSpriteBatch *batch;
    const MxTileLayer *layer;
    const MxTilemapView *view;
} LayerDrawing;

static void draw_sprites(void *user) {
    const LayerDrawing *drawing = user;
    mx_tilemap_visit_layer(drawing->renderer, drawing->layer, drawing->view, draw_sprite, drawing->batch);
}

void mx_tilemap_draw_layer(MxTilemapRenderer *renderer, MxSpriteBatch *batch, const MxTileLayer *layer,
                           const MxTilemapView *view) {
    if (!MX_NOT_NULL(renderer) || !MX_NOT_NULL(batch) || !MX_NOT_NULL(view)) return;
    layer = current_layer(renderer->map, layer);
    if (!layer) return;
    LayerDrawing drawing = {renderer, batch, layer, view};
    if (layer->blend_mode != MX_TILE_BLEND_MODE_NORMAL && layer->kind != MX_TILE_LAYER_KIND_GROUP &&
        mx_tile_layer_effective_style(layer).visible) {
        mxi_blender_draw(&renderer->blender, batch, layer->blend_mode, draw_sprites, &drawing);
    } else {
        draw_sprites(&drawing);
    }
}

void mx_tilemap_draw(MxTilemapRenderer *renderer, MxSpriteBatch *batch, const MxTilemapView *view) {
    if (!MX_NOT_NULL(renderer) || !MX_NOT_NULL(batch) || !MX_NOT_NULL(view)) return;
    for (int i = 0; i < renderer->map->layer_count; i++)
        mx_tilemap_draw_layer(renderer, batch, &renderer->map->layers[i], view);
}
