// The <map> element and its layers.
#include "cells.h"
#include "decoder.h"
#include "geometry.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/math/portable.h>
#include <manx/tilemap/collision.h>

#include <limits.h>
#include <math.h>
#include <string.h>

static void read_document(Decoder *decoder, Document *document, MxBytes bytes, const char *root, RootVisitor *visit,
                          void *result) {
    Document *outer = decoder->document;
    decoder->document = document;
    document->budget = &decoder->budget;
    if (!mxi_document_parse(document, bytes)) {
        decoder->failed = true;
    } else if (strcmp(document->root->name, root) != 0) {
        mxi_decoder_fail(decoder, document->root, "expected a Tiled %s, but this is a %.60s", root,
                         document->root->name);
    } else {
        visit(decoder, document->root, result);
        // All of a project but its classes is for the editor.
        if (strcmp(root, "project") != 0) mxi_decoder_report_unused(decoder, document->root);
    }
    mxi_document_free(document);
    decoder->document = outer;
}

void mxi_decoder_include(Decoder *decoder, const Node *from, const char *name, const char *root, RootVisitor *visit,
                         void *result) {
    if (decoder->failed) return;
    MxBytes bytes = {0};
    if (!decoder->files.read || !decoder->files.read(name, &bytes, decoder->files.user)) {
        mxi_decoder_fail(decoder, from, "%s \"%s\": %s", root, name,
                         decoder->files.read ? mx_error() : "no reader was given");
        return;
    }
    char *path = mx_path_beside(decoder->map->path, name);
    decoder->failed = !path;
    if (path) read_document(decoder, &(Document){.path = path, .name = name}, bytes, root, visit, result);
    mx_free(path);
}

// The kind of layer that an element is, or -1.
static int layer_kind(const Node *node) {
    static const char *const NAMES[] = {"layer", "objectgroup", "imagelayer", "group"};
    for (int kind = 0; kind < MX_COUNT_OF(NAMES); kind++) {
        if (strcmp(node->name, NAMES[kind]) == 0) return kind;
    }
    return -1;
}

static int count_layers(const Node *parent) {
    int count = 0;
    for (const Node *node = parent->first_child; node; node = node->next) {
        count += (layer_kind(node) >= 0) + (layer_kind(node) == MX_TILE_LAYER_KIND_GROUP ? count_layers(node) : 0);
    }
    return count;
}

static MxTileLayerStyle read_style(Decoder *decoder, const Node *node) {
    MxTileLayerStyle style = {.tint = MX_COLOR_WHITE};
    style.visible = mxi_read_bool(decoder, node, "visible", true);
    style.opacity = mx_math_fmin(mx_math_fmax(mxi_read_float(decoder, node, "opacity", 1), 0), 1);
    style.offset = mxi_read_vec2(decoder, node, "offsetx", "offsety", (MxVec2){0, 0});
    style.parallax = mxi_read_vec2(decoder, node, "parallaxx", "parallaxy", (MxVec2){1, 1});
    const char *tint = mxi_node_attribute(node, "tintcolor");
    if (tint && tint[0] == '#') style.tint = mxi_read_color(decoder, node, "tintcolor", style.tint); // as in Tiled
    return style;
}

static void read_layers(Decoder *decoder, const Node *parent, const MxTileLayer *group) {
    MxTilemap *map = decoder->map;
    for (Node *node = parent->first_child; node && !decoder->failed; node = node->next) {
        if (layer_kind(node) < 0) continue;
        node->used = true;
        MxTileLayer *layer = &map->layers[map->layer_count++];
        *layer = (MxTileLayer){.kind = (MxTileLayerKind)layer_kind(node), .group = group};
        layer->id = mxi_read_int(decoder, node, "id", 0, INT_MAX, 0);
        layer->name = mxi_read_string(decoder, node, "name", "");
        layer->class_name = mxi_read_string(decoder, node, "class", "");
        layer->style = read_style(decoder, node);
        layer->blend_mode = mxi_read_blend_mode(node);
        layer->properties = mxi_read_class_properties(decoder, node, layer->class_name, CLASS_USE_LAYER);
        // Old files give every kind of layer a place and a size, and the offset of an image layer as its place.
        MxVec2 place = mxi_read_vec2(decoder, node, "x", "y", (MxVec2){0, 0});
        mxi_read_vec2(decoder, node, "width", "height", place);
        switch (layer->kind) {
        case MX_TILE_LAYER_KIND_TILES: mxi_decode_cells(decoder, node, layer); break;
        case MX_TILE_LAYER_KIND_OBJECTS:
            layer->draws_top_down = mxi_read_choice(decoder, node, "draworder", "topdown index") == 0;
            layer->objects = mxi_decode_objects(decoder, node, &layer->object_count);
            break;
        case MX_TILE_LAYER_KIND_IMAGE:
            layer->image = mxi_read_image(decoder, node);
            layer->repeat_x = mxi_read_bool(decoder, node, "repeatx", false);
            layer->repeat_y = mxi_read_bool(decoder, node, "repeaty", false);
            if (!mxi_node_attribute(node, "offsetx")) layer->style.offset.x = place.x;
            if (!mxi_node_attribute(node, "offsety")) layer->style.offset.y = place.y;
            break;
        case MX_TILE_LAYER_KIND_GROUP: read_layers(decoder, node, layer); break;
        }
    }
}

static void read_grid(Decoder *decoder, const Node *node) {
    MxTilemap *map = decoder->map;
    map->orientation =
        (MxTileOrientation)mxi_read_choice(decoder, node, "orientation", "orthogonal isometric staggered hexagonal");
    map->render_order =
        (MxTileRenderOrder)mxi_read_choice(decoder, node, "renderorder", "right-down right-up left-down left-up");
    map->width = mxi_read_int(decoder, node, "width", 0, MX_TILEMAP_MAX_COORDINATE, 0);
    map->height = mxi_read_int(decoder, node, "height", 0, MX_TILEMAP_MAX_COORDINATE, 0);
    map->infinite = mxi_read_bool(decoder, node, "infinite", false);
    int least = map->orientation >= MX_TILE_ORIENTATION_STAGGERED ? 2 : 1;
    map->tile_width = mxi_read_int(decoder, node, "tilewidth", least, MX_TILEMAP_MAX_TILE_SIZE, 0);
    map->tile_height = mxi_read_int(decoder, node, "tileheight", least, MX_TILEMAP_MAX_TILE_SIZE, 0);
    if (!map->tile_width || !map->tile_height)
        mxi_decoder_fail(decoder, node, "the map has no tilewidth or tileheight");
    map->stagger_x = mxi_read_choice(decoder, node, "staggeraxis", "y x");
    map->stagger_even = mxi_read_choice(decoder, node, "staggerindex", "odd even");
    map->hex_side = mxi_read_int(decoder, node, "hexsidelength", 0, MX_TILEMAP_MAX_TILE_SIZE, 0);
}

static void read_map(Decoder *decoder, const Node *node, void *result) {
    MxTilemap *map = result;
    read_grid(decoder, node);
    map->class_name = mxi_read_string(decoder, node, "class", "");
    map->background = mxi_read_color(decoder, node, "backgroundcolor", (MxColor){0});
    map->parallax_origin = mxi_read_vec2(decoder, node, "parallaxoriginx", "parallaxoriginy", (MxVec2){0, 0});
    map->properties = mxi_read_class_properties(decoder, node, map->class_name, CLASS_USE_MAP);
    mxi_decoder_check_cells(decoder, node);
    for (const Node *child = mxi_node_child(node, "tileset"); child && !decoder->failed; child = mxi_node_next(child)) {
        mxi_decode_map_tileset(decoder, child);
    }
    map->layers = mxi_decoder_alloc(decoder, count_layers(node), sizeof *map->layers);
    read_layers(decoder, node, NULL);
}

bool mxi_decoder_run(Decoder *decoder, MxBytes bytes, const char *root, RootVisitor *visit, void *result) {
    decoder->budget = (DocumentBudget){MX_TILEMAP_MAX_BYTES, MX_TILEMAP_MAX_VALUES};
    read_document(decoder, &(Document){.path = decoder->map->path, .name = root}, bytes, root, visit, result);
    mx_free(decoder->templates);
    return !decoder->failed;
}

MxTilemap *mx_tilemap_decode(MxBytes bytes, const char *path, MxTilemapReader *read, void *user) {
    return mx_tilemap_decode_with(bytes, path, &(MxTilemapFiles){.read = read, .user = user});
}

MxTilemap *mx_tilemap_decode_with(MxBytes bytes, const char *path, const MxTilemapFiles *files) {
    MxTilemap *map = mxi_tilemap_allocate(path ? path : "map");
    if (!map) return NULL;
    Decoder decoder = {.map = map, .files = files ? *files : (MxTilemapFiles){0}};
    if (!mxi_decoder_run(&decoder, bytes, "map", read_map, map)) {
        mx_tilemap_destroy(map);
        return NULL;
    }
    mx_tilemap_set_solid_property(map, "solid");
    map->shape_reach = mxi_tilemap_shape_reach(map);
    return map;
}
