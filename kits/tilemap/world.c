// Tiled's .world files.
#include "decoder.h"
#include "pattern.h"

#include <manx/content/content_manager.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/tilemap/map_asset.h>
#include <manx/tilemap/world.h>

#include <math.h>

typedef struct WorldReader {
    const MxAssetSource *source;
    MxTileWorld *world;
    int capacity;
    Decoder *decoder;
    const Node *node; // the pattern that files are being matched against
    Pattern pattern;
    MxVec2 multiplier;
    MxRectF first; // the bounds of a map at (0, 0)
} WorldReader;

static void add_map(WorldReader *reader, const char *path, MxRectF bounds) {
    MxTileWorld *world = reader->world;
    if (world->map_count == MX_TILE_WORLD_MAX_MAPS) {
        mxi_decoder_fail(reader->decoder, reader->node, "more maps than the limit of %d", MX_TILE_WORLD_MAX_MAPS);
    } else if (!MX_ARRAY_RESERVE(world->maps, reader->capacity, world->map_count + 1)) {
        reader->decoder->failed = true;
    } else {
        world->maps[world->map_count++] = (MxTileWorldMap){mxi_decoder_path(reader->decoder, path), bounds};
    }
}

static MxRectF rect_at(MxVec2 corner, MxVec2 size) {
    return mx_rectf(corner.x, corner.y, size.x, size.y);
}

static void read_listed(WorldReader *reader, const Node *node) {
    const char *path = mxi_node_attribute(node, "fileName");
    MxVec2 corner = mxi_read_vec2(reader->decoder, node, "x", "y", MX_VEC2_ZERO);
    MxVec2 size = mxi_read_vec2(reader->decoder, node, "width", "height", MX_VEC2_ZERO);
    if (path && *path) {
        add_map(reader, path, rect_at(corner, size));
    } else {
        mxi_decoder_fail(reader->decoder, node, "map %d has no fileName", reader->world->map_count + 1);
    }
}

static bool match_file(const char *name, void *user) {
    WorldReader *reader = user;
    MxText captures[PATTERN_CAPTURES];
    MxPoint cell = {0, 0}; // as in Tiled, for a capture that is not a number
    if (!mxi_pattern_match(&reader->pattern, mx_text(name), captures)) return true;
    mx_text_parse_int(captures[0], &cell.x);
    mx_text_parse_int(captures[1], &cell.y);
    add_map(reader, name, mx_rectf_offset(reader->first, mx_vec2_multiply(mx_point_to_vec2(cell), reader->multiplier)));
    return !reader->decoder->failed;
}

static void read_pattern(WorldReader *reader, const Node *node) {
    Decoder *decoder = reader->decoder;
    const char *expression = mxi_read_string(decoder, node, "regexp", "");
    MxVec2 step = reader->multiplier = mxi_read_vec2(decoder, node, "multiplierX", "multiplierY", mx_vec2(1, 1));
    MxVec2 corner = mxi_read_vec2(decoder, node, "offsetX", "offsetY", MX_VEC2_ZERO);
    MxVec2 size = mxi_read_vec2(decoder, node, "mapWidth", "mapHeight", mx_vec2(fabsf(step.x), fabsf(step.y)));
    reader->first = rect_at(corner, size);
    if (decoder->failed) return;
    if (!mxi_pattern_compile(expression, &reader->pattern)) {
        mxi_decoder_fail(decoder, node, "the pattern \"%.200s\": %s", expression, mx_error());
        return;
    }
    char *folder = mxi_folder_of(reader->source->path);
    if (!folder || !mx_content_list_files(reader->source->content, folder, NULL, match_file, reader))
        decoder->failed = true;
    mx_free(folder);
}

static void read_world(Decoder *decoder, const Node *root, void *result) {
    static const char *const EDITOR_ONLY[] = {"onlyShowAdjacentMaps", "gridWidth", "gridHeight"};
    WorldReader *reader = result;
    reader->node = root;
    for (int i = 0; i < MX_COUNT_OF(EDITOR_ONLY); i++) mxi_node_attribute(root, EDITOR_ONLY[i]);
    if (mxi_node_count(root, "pattern") > MX_TILE_WORLD_MAX_PATTERNS)
        mxi_decoder_fail(decoder, root, "more patterns than the limit of %d", MX_TILE_WORLD_MAX_PATTERNS);
    reader->world->properties = mxi_read_properties(decoder, root);
    for (const Node *node = mxi_node_child(root, "map"); node && !decoder->failed; node = mxi_node_next(node))
        read_listed(reader, node);
    for (const Node *node = mxi_node_child(root, "pattern"); node && !decoder->failed; node = mxi_node_next(node))
        read_pattern(reader, node);
}

static bool decode(const MxAssetSource *source, void *data) {
    MxTileWorld *world = data;
    WorldReader *reader = mx_alloc(1, sizeof *reader);
    MxTilemapFiles files;
    // The decoder keeps what it reads in a map's arena, which the world then takes.
    MxTilemap *store = reader && mxi_find_tilemap_files(source, &files) ? mxi_tilemap_allocate(source->path) : NULL;
    bool ok = store != NULL;
    if (ok) {
        Decoder decoder = {.map = store, .files = files};
        reader->source = source, reader->world = world, reader->decoder = &decoder;
        ok = mxi_decoder_run(&decoder, source->bytes, "world", read_world, reader);
        world->path = store->path;
        world->arena = store->arena;
        store->arena = (MxArena){0};
    }
    if (reader) mx_free((void *)files.project);
    mx_tilemap_destroy(store);
    mx_free(reader);
    return ok;
}

static void free_data(void *data) {
    MxTileWorld *world = data;
    mx_free(world->maps);
    mx_arena_free(&world->arena);
}

const MxAssetType MX_ASSET_TILE_WORLD = {
    .name = "world",
    .extensions = (const char *const[]){".world", NULL},
    .data_size = sizeof(MxTileWorld),
    .decode = decode,
    .free_data = free_data,
};

const MxTileWorld *mx_content_load_tile_world(MxContentManager *content, const char *name) {
    return mx_content_load(content, &MX_ASSET_TILE_WORLD, name, NULL).pointer;
}

MxTilemap *mx_tile_world_load_map(const MxTileWorld *world, int index, MxContentManager *content) {
    if (!MX_NOT_NULL(world) || !MX_NOT_NULL(content)) return NULL;
    if (index < 0 || index >= world->map_count) {
        mx_error_misuse("mx_tile_world_load_map: the world has %d maps, and so none at %d", world->map_count, index);
        return NULL;
    }
    MxTilemap *map =
        mx_content_load_beside(content, &MX_ASSET_TILEMAP, world->path, world->maps[index].path, NULL).pointer;
    if (!map) mx_error_set_at(world->path, 0, "%s", mx_error());
    return map;
}

int mx_tile_world_find_map(const MxTileWorld *world, MxRectF area, int first) {
    if (!MX_NOT_NULL(world)) return -1;
    for (int i = first > 0 ? first : 0; i < world->map_count; i++) {
        MxRectF bounds = world->maps[i].bounds;
        if (bounds.x <= area.x + area.width && area.x <= bounds.x + bounds.width && bounds.y <= area.y + area.height &&
            area.y <= bounds.y + bounds.height) {
            return i;
        }
    }
    return -1;
}
