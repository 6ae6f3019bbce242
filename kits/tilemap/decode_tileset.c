// Tilesets, inside a map or in files of their own.
#include "decoder.h"

#include <manx/core/sort.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// The gids left free after the last tileset when a template brings another, as its declared count may be wrong.
#define SPARE_GIDS 65536

static void read_animation(Decoder *decoder, const Node *animation, MxTile *tile) {
    MxTileFrame *frames = mxi_decoder_alloc(decoder, mxi_node_count(animation, "frame"), sizeof *frames);
    tile->frames = frames;
    for (const Node *node = mxi_node_child(animation, "frame"); frames && node; node = mxi_node_next(node)) {
        MxTileFrame *frame = &frames[tile->frame_count++];
        frame->tile_id = mxi_read_int(decoder, node, "tileid", 0, MX_TILE_GID_MASK, 0);
        frame->milliseconds = mxi_read_int(decoder, node, "duration", 0, INT_MAX, 0);
    }
}

static void read_shapes(Decoder *decoder, const Node *group, MxTile *tile) {
    static const char *const MEANINGLESS[] = {"id", "name", "draworder", "opacity", "visible",
                                              "x",  "y",    "width",     "height"};
    for (int i = 0; i < MX_COUNT_OF(MEANINGLESS); i++) mxi_node_attribute(group, MEANINGLESS[i]);
    tile->shapes = mxi_decode_objects(decoder, group, &tile->shape_count);
}

static void read_tile(Decoder *decoder, const Node *node, MxTile *tile) {
    tile->id = mxi_read_int(decoder, node, "id", 0, MX_TILE_GID_MASK, 0);
    tile->class_name = mxi_read_class(decoder, node, "");
    tile->image = mxi_read_image(decoder, node);
    tile->source.x = mxi_read_int(decoder, node, "x", 0, MX_TILEMAP_MAX_TILE_SIZE, 0);
    tile->source.y = mxi_read_int(decoder, node, "y", 0, MX_TILEMAP_MAX_TILE_SIZE, 0);
    tile->source.width = mxi_read_int(decoder, node, "width", 0, MX_TILEMAP_MAX_TILE_SIZE, 0);
    tile->source.height = mxi_read_int(decoder, node, "height", 0, MX_TILEMAP_MAX_TILE_SIZE, 0);
    tile->properties = mxi_read_class_properties(decoder, node, tile->class_name, CLASS_USE_TILE);
    read_animation(decoder, mxi_node_child(node, "animation"), tile);
    read_shapes(decoder, mxi_node_child(node, "objectgroup"), tile);
}

static MxVec2 read_alignment(Decoder *decoder, const Node *node) {
    int choice = mxi_read_choice(decoder, node, "objectalignment",
                                 "unspecified topleft top topright left center right bottomleft bottom bottomright");
    if (choice == 0) return (MxVec2){decoder->map->orientation == MX_TILE_ORIENTATION_ISOMETRIC ? 0.5f : 0, 1};
    int column = (choice - 1) % 3, row = (choice - 1) / 3;
    return (MxVec2){(float)column / 2, (float)row / 2};
}

static void read_tileset(Decoder *decoder, const Node *node, void *result) {
    MxTileset *tileset = result;
    if (mxi_node_attribute(node, "source")) {
        mxi_decoder_fail(decoder, node, "a tileset file cannot name another tileset, or itself, as its source");
    }
    mxi_node_attribute(node, "firstgid"); // some tools write it into the tileset's own file, where it means nothing
    tileset->name = mxi_read_string(decoder, node, "name", "");
    tileset->class_name = mxi_read_string(decoder, node, "class", "");
    tileset->image = mxi_read_image(decoder, node);
    tileset->tile_width = mxi_read_int(decoder, node, "tilewidth", 0, MX_TILEMAP_MAX_TILE_SIZE, 0);
    tileset->tile_height = mxi_read_int(decoder, node, "tileheight", 0, MX_TILEMAP_MAX_TILE_SIZE, 0);
    if (tileset->image.path && (!tileset->tile_width || !tileset->tile_height)) {
        mxi_decoder_fail(decoder, node, "the tileset has no tilewidth or tileheight");
    }
    tileset->margin = mxi_read_int(decoder, node, "margin", 0, MX_TILEMAP_MAX_TILE_SIZE, 0);
    tileset->spacing = mxi_read_int(decoder, node, "spacing", 0, MX_TILEMAP_MAX_TILE_SIZE, 0);
    tileset->tile_count = mxi_read_int(decoder, node, "tilecount", 0, MX_TILE_GID_MASK, 0);
    tileset->columns = mxi_read_int(decoder, node, "columns", 0, MX_TILE_GID_MASK, 0);
    tileset->offset = mxi_read_vec2(decoder, mxi_node_child(node, "tileoffset"), "x", "y", (MxVec2){0, 0});
    tileset->object_alignment = read_alignment(decoder, node);
    tileset->fits_grid = mxi_read_choice(decoder, node, "tilerendersize", "tile grid");
    tileset->keeps_aspect = mxi_read_choice(decoder, node, "fillmode", "stretch preserve-aspect-fit");
    tileset->properties = mxi_read_class_properties(decoder, node, tileset->class_name, CLASS_USE_TILESET);
    MxTile *tiles = tileset->tiles = mxi_decoder_alloc(decoder, mxi_node_count(node, "tile"), sizeof *tiles);
    if (!tiles) return;
    for (const Node *child = mxi_node_child(node, "tile"); child; child = mxi_node_next(child)) {
        read_tile(decoder, child, &tiles[tileset->described_count++]);
    }
    mx_sort(tiles, tileset->described_count, sizeof *tiles, mxi_tile_compare);
}

// Keeps the tilesets in order of first gid, which other tools do not always write them in.
static void insert_tileset(Decoder *decoder, const Node *node, const MxTileset *tileset, const char *name) {
    MxTilemap *map = decoder->map;
    if (map->tileset_count == MX_TILEMAP_MAX_TILESETS) {
        mxi_decoder_fail(decoder, node, "more tilesets than the limit of %d", MX_TILEMAP_MAX_TILESETS);
    } else if (map->tileset_count == decoder->tileset_capacity) {
        decoder->tileset_capacity = 2 * decoder->tileset_capacity + 2;
        MxTileset *larger = mxi_decoder_alloc(decoder, decoder->tileset_capacity, sizeof *larger);
        for (int i = 0; larger && i < map->tileset_count; i++) larger[i] = map->tilesets[i];
        if (larger) map->tilesets = larger;
    }
    if (decoder->failed) return;
    int index = map->tileset_count++;
    for (; index > 0 && map->tilesets[index - 1].first_gid > tileset->first_gid; index--) {
        map->tilesets[index] = map->tilesets[index - 1];
        decoder->tileset_names[index] = decoder->tileset_names[index - 1];
    }
    map->tilesets[index] = *tileset;
    decoder->tileset_names[index] = name;
}

static void add_tileset(Decoder *decoder, const Node *node, uint32_t first_gid) {
    const char *source = mxi_node_attribute(node, "source");
    const char *name = source ? mxi_decoder_path(decoder, source) : NULL;
    MxTileset tileset = {.first_gid = first_gid};
    if (name) {
        mxi_decoder_include(decoder, node, name, "tileset", read_tileset, &tileset);
    } else {
        read_tileset(decoder, node, &tileset);
    }
    insert_tileset(decoder, node, &tileset, name);
}

void mxi_decode_map_tileset(Decoder *decoder, const Node *node) {
    add_tileset(decoder, node, (uint32_t)mxi_read_int(decoder, node, "firstgid", 1, MX_TILE_GID_MASK, 1));
}

uint32_t mxi_decode_template_tileset(Decoder *decoder, const Node *node) {
    const MxTilemap *map = decoder->map;
    const char *source = mxi_node_attribute(node, "source");
    const char *name = mxi_decoder_path(decoder, source ? source : "");
    for (int i = 0; i < map->tileset_count; i++) {
        if (decoder->tileset_names[i] && strcmp(decoder->tileset_names[i], name) == 0)
            return map->tilesets[i].first_gid;
    }
    uint32_t first_gid = 1;
    if (map->tileset_count > 0) {
        const MxTileset *last = &map->tilesets[map->tileset_count - 1];
        int last_id = last->described_count ? last->tiles[last->described_count - 1].id : 0;
        first_gid = last->first_gid + (uint32_t)(last_id > last->tile_count ? last_id : last->tile_count) + SPARE_GIDS;
    }
    if (first_gid > MX_TILE_GID_MASK - SPARE_GIDS) mxi_decoder_fail(decoder, node, "no gids are left for this tileset");
    add_tileset(decoder, node, first_gid);
    return first_gid;
}
