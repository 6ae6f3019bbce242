#include <manx/content/texture_asset.h>
#include <manx/core.h>
#include <manx/math/math_helper.h>
#include <manx/tilemap.h>

#include "kind.h"

#include <math.h>
#include <string.h>

#define MAX_PICTURE_SIDE 16384.0f
#define MIN_ZOOM 0.001f
#define MAX_ZOOM 64.0f
#define MAX_SECONDS 1e6f

enum {
    SNIFF_SIZE = 512
};

static bool recognise(const ToolInput *input) {
    if (tool_has_extension(input, ".world") || tool_has_extension(input, ".tmx") || tool_has_extension(input, ".tmj") ||
        tool_has_extension(input, ".json"))
        return true;
    char start[SNIFF_SIZE] = "";
    if (input->bytes.size > 0)
        memcpy(start, input->bytes.data, input->bytes.size < SNIFF_SIZE ? input->bytes.size : SNIFF_SIZE - 1);
    return strstr(start, "<map ") != NULL;
}

static void write_if_missing(const ToolInput *input, const MxTilemap *map, MxTileImage image, MxJsonWriter *json) {
    char *beside = image.path ? mx_path_beside(map->path, image.path) : NULL;
    char *path = beside ? mx_path_absolute(beside) : NULL;
    char *found = path ? mx_content_find_file(input->content, path, MX_ASSET_TEXTURE.extensions) : NULL;
    if (path && !found) mx_json_write_string(json, NULL, image.path);
    mx_free(found);
    mx_free(path);
    mx_free(beside);
}

static void write_missing_images(const ToolInput *input, const MxTilemap *map, MxJsonWriter *json) {
    mx_json_begin_array(json, "missing_images");
    for (int set = 0; set < map->tileset_count; set++) {
        const MxTileset *tileset = &map->tilesets[set];
        write_if_missing(input, map, tileset->image, json);
        for (int i = 0; i < tileset->described_count; i++) write_if_missing(input, map, tileset->tiles[i].image, json);
    }
    for (int i = 0; i < map->layer_count; i++) write_if_missing(input, map, map->layers[i].image, json);
    mx_json_end(json);
}

static bool inspect_world(const ToolInput *input, MxJsonWriter *json) {
    const MxTileWorld *world = tool_load(input, &MX_ASSET_TILE_WORLD, NULL).pointer;
    if (!world) return false;
    mx_json_write_string(json, "kind", "world");
    mx_json_begin_array(json, "maps");
    for (int i = 0; i < world->map_count; i++) {
        if (!mx_tile_world_load_map(world, i, input->content)) return false;
        MxRectF bounds = world->maps[i].bounds;
        mx_json_begin_object(json, NULL);
        mx_json_write_string(json, "path", world->maps[i].path);
        mx_json_write_floats(json, "bounds", (float[]){bounds.x, bounds.y, bounds.width, bounds.height}, 4);
        mx_json_end(json);
    }
    mx_json_end(json);
    return true;
}

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    if (tool_has_extension(input, ".world")) return inspect_world(input, json);
    const MxTilemap *map = tool_load(input, &MX_ASSET_TILEMAP, NULL).pointer;
    if (!map) return false;
    int tile_layers = 0, tiles = 0, objects = 0;
    for (int i = 0; i < map->layer_count; i++) {
        tile_layers += map->layers[i].kind == MX_TILE_LAYER_KIND_TILES;
        tiles += mx_tile_layer_tile_count(&map->layers[i]);
        objects += map->layers[i].object_count;
    }
    mx_json_write_string(json, "kind", "tilemap");
    mx_json_write_string(json, "orientation", mx_tile_orientation_name(map->orientation));
    mx_json_write_int(json, "width", map->width);
    mx_json_write_int(json, "height", map->height);
    mx_json_write_bool(json, "infinite", map->infinite);
    mx_json_write_int(json, "tile_width", map->tile_width);
    mx_json_write_int(json, "tile_height", map->tile_height);
    mx_json_write_int(json, "tilesets", map->tileset_count);
    mx_json_write_int(json, "tile_layers", tile_layers);
    mx_json_write_int(json, "tiles", tiles);
    mx_json_write_int(json, "objects", objects);
    mx_json_begin_array(json, "unsupported");
    for (int i = 0; i < map->unsupported_count; i++) mx_json_write_string(json, NULL, map->unsupported[i]);
    mx_json_end(json);
    write_missing_images(input, map, json);
    return true;
}

// The map's bounds, grown on each side by the largest layer offset that way, as in Tiled's own pictures.
static MxRectF picture_area(const MxTilemap *map) {
    MxVec2 least = {0, 0}, most = {0, 0};
    for (int i = 0; i < map->layer_count; i++) {
        if (map->layers[i].kind == MX_TILE_LAYER_KIND_GROUP) continue;
        MxVec2 offset = mx_tile_layer_effective_style(&map->layers[i]).offset;
        least = mx_vec2_min(least, mx_vec2(floorf(offset.x), floorf(offset.y)));
        most = mx_vec2_max(most, mx_vec2(ceilf(offset.x), ceilf(offset.y)));
    }
    MxRectF bounds = mx_tilemap_bounds(map);
    return mx_rectf(floorf(bounds.x) + least.x, floorf(bounds.y) + least.y, floorf(bounds.width) + most.x - least.x,
                    floorf(bounds.height) + most.y - least.y);
}

static MxSpriteBatch *begin_picture(const ToolInput *input, const MxTilemapView *view, ToolCanvas *canvas) {
    float width = mx_max(ceilf(view->area.width * view->zoom), 1),
          height = mx_max(ceilf(view->area.height * view->zoom), 1);
    if (width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE) {
        mx_error_set_at(input->path, 0,
                        "the picture would be %.0fx%.0f pixels, beyond the limit of %.0f a side; use --zoom", width,
                        height, MAX_PICTURE_SIDE);
        return NULL;
    }
    if (!tool_canvas_begin(canvas, (int)width, (int)height)) return NULL;
    MxSpriteBatch *batch = mx_sprite_batch_create(tool_canvas_device(canvas));
    return batch && mx_tilemap_begin(batch, view) ? batch : NULL;
}

static bool draw(const ToolInput *input, const MxTilemap *map, MxSpriteBatch *batch, const MxTilemapView *view) {
    MxTilemapRenderer *renderer = mx_tilemap_renderer_create(input->content, map);
    if (!renderer) return false;
    for (int i = 0; i < map->layer_count; i++) {
        if (map->layers[i].kind == MX_TILE_LAYER_KIND_OBJECTS && !tool_option(input, "--objects")) continue;
        mx_tilemap_draw_layer(renderer, batch, &map->layers[i], view);
        mx_tilemap_draw_shapes(map, batch, &map->layers[i], view, MX_COLOR_MAGENTA);
    }
    mx_tilemap_renderer_destroy(renderer);
    return true;
}

static bool render_world(const ToolInput *input, MxTilemapView view, ToolCanvas *canvas) {
    const MxTileWorld *world = tool_load(input, &MX_ASSET_TILE_WORLD, NULL).pointer;
    if (!world) return false;
    if (world->map_count == 0) return mx_error_set_at(input->path, 0, "the world has no maps");
    for (int i = 0; i < world->map_count; i++) {
        const MxTilemap *map = mx_tile_world_load_map(world, i, input->content);
        if (!map) return false;
        MxRectF bounds = mx_rectf_offset(mx_tilemap_bounds(map), mx_rectf_min(world->maps[i].bounds));
        view.area = i == 0 ? bounds : mx_rectf_union(view.area, bounds);
    }
    MxSpriteBatch *batch = begin_picture(input, &view, canvas);
    for (int i = 0; batch && i < world->map_count; i++) {
        view.origin = mx_rectf_min(world->maps[i].bounds);
        if (!draw(input, mx_tile_world_load_map(world, i, input->content), batch, &view)) return false;
    }
    return batch && mx_sprite_batch_end(batch);
}

static bool render(const ToolInput *input, ToolCanvas *canvas) {
    float zoom = 1, seconds = 0;
    if (!tool_option_number(input, "--zoom", MIN_ZOOM, MAX_ZOOM, &zoom) ||
        !tool_option_number(input, "--time", 0, MAX_SECONDS, &seconds)) {
        return false;
    }
    MxTilemapView view = {.zoom = zoom, .time = seconds, .ignore_parallax = true};
    if (tool_has_extension(input, ".world")) return render_world(input, view, canvas);
    const MxTilemap *map = tool_load(input, &MX_ASSET_TILEMAP, NULL).pointer;
    if (!map) return false;
    view.area = picture_area(map);
    MxSpriteBatch *batch = begin_picture(input, &view, canvas);
    return batch && draw(input, map, batch, &view) && mx_sprite_batch_end(batch);
}

// Games keep much else in JSON. Every map that Tiled writes has this key.
static bool is_asset(const ToolInput *input) {
    static const char KEY[] = "\"tilesets\"";
    for (size_t at = 0; at + sizeof KEY <= input->bytes.size; at++) {
        if (memcmp(input->bytes.data + at, KEY, sizeof KEY - 1) == 0) return true;
    }
    return !tool_has_extension(input, ".json");
}

const ToolKind tool_kind_tilemap = {
    .formats = "Tiled maps and worlds: TMX, JSON",
    .recognise = recognise,
    .inspect = inspect,
    .render = render,
    .is_asset = is_asset,
    .options = (const ToolOption[]){{"--objects", NULL, "draw tile objects too, and outline the others"},
                                    {"--zoom", "N", "scale the picture; default 1"},
                                    {"--time", "SECONDS", "the moment of animated tiles; default 0"},
                                    {0}},
};
