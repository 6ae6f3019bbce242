// Objects and their templates.
#include "decoder.h"
#include "geometry.h"

#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

#include <limits.h>
#include <math.h>
#include <string.h>

// A template names a tileset, whose collision shapes may use templates.
#define MAX_TEMPLATE_DEPTH 4

static const MxTileObject PLAIN_OBJECT = {.name = "", .class_name = "", .opacity = 1, .visible = true};

static bool parse_coordinate(MxText text, float *value) {
    return mx_text_parse_float(text, value) && fabsf(*value) <= MX_TILEMAP_MAX_PIXELS;
}

static void read_points(Decoder *decoder, const Node *node, MxTileObject *object) {
    MxText all = mx_text(mxi_node_attribute(node, "points")), word, x, y;
    int count = 0;
    for (MxText rest = all; count <= MX_TILEMAP_MAX_VALUES && mx_text_next_word(&rest, &word);) count++;
    if (!decoder->failed) decoder->failed = !mxi_document_spend(decoder->document, count, 0, node->line);
    MxVec2 *points = mxi_decoder_alloc(decoder, count, sizeof *points);
    for (int i = 0; points && mx_text_next_word(&all, &word); i++) {
        if (mx_text_split(word, ',', &x, &y) && parse_coordinate(x, &points[i].x) &&
            parse_coordinate(y, &points[i].y)) {
            continue;
        }
        mxi_decoder_fail(decoder, node, "the point \"%.*s\" should be two numbers, x,y", MX_TEXT_ARGS(word));
    }
    object->points = points;
    object->point_count = points ? count : 0;
}

static const MxTileText *read_text(Decoder *decoder, const Node *node) {
    MxTileText *text = mxi_decoder_alloc(decoder, 1, sizeof *text);
    if (!text) return NULL;
    text->string = mxi_decoder_copy(decoder, node->text);
    text->font_family = mxi_read_string(decoder, node, "fontfamily", "sans-serif");
    text->pixel_size = mxi_read_int(decoder, node, "pixelsize", 0, MX_TILEMAP_MAX_TILE_SIZE, 16);
    text->color = mxi_read_color(decoder, node, "color", MX_COLOR_BLACK);
    int across = mxi_read_choice(decoder, node, "halign", "left center right justify");
    int down = mxi_read_choice(decoder, node, "valign", "top center bottom");
    text->justify = across == 3;
    text->alignment = (MxVec2){(float)(across % 3) / 2, (float)down / 2};
    text->wrap = mxi_read_bool(decoder, node, "wrap", false);
    text->bold = mxi_read_bool(decoder, node, "bold", false);
    text->italic = mxi_read_bool(decoder, node, "italic", false);
    text->underline = mxi_read_bool(decoder, node, "underline", false);
    text->strikeout = mxi_read_bool(decoder, node, "strikeout", false);
    text->kerning = mxi_read_bool(decoder, node, "kerning", true);
    return text;
}

static void read_shape(Decoder *decoder, const Node *node, MxTileObject *object) {
    static const char *const NAMES[] = {
        [MX_TILE_SHAPE_ELLIPSE] = "ellipse", [MX_TILE_SHAPE_CAPSULE] = "capsule",   [MX_TILE_SHAPE_POINT] = "point",
        [MX_TILE_SHAPE_POLYGON] = "polygon", [MX_TILE_SHAPE_POLYLINE] = "polyline", [MX_TILE_SHAPE_TEXT] = "text",
    };
    for (int shape = 0; shape < MX_COUNT_OF(NAMES); shape++) {
        const Node *child = NAMES[shape] ? mxi_node_child(node, NAMES[shape]) : NULL;
        if (!child) continue;
        object->shape = (MxTileShape)shape;
        if (shape == MX_TILE_SHAPE_POLYGON || shape == MX_TILE_SHAPE_POLYLINE) read_points(decoder, child, object);
        if (shape == MX_TILE_SHAPE_TEXT) object->text = read_text(decoder, child);
    }
}

static void read_tile(Decoder *decoder, const Node *node, MxTileObject *object) {
    uint32_t gid = (uint32_t)mxi_read_int64(decoder, node, "gid", INT32_MIN, UINT32_MAX, 0);
    if (!(gid & MX_TILE_GID_MASK)) return;
    object->gid = (gid & ~MX_TILE_GID_MASK) | ((gid + decoder->gid_shift) & MX_TILE_GID_MASK);
    object->shape = MX_TILE_SHAPE_TILE;
    const MxTileset *tileset = mx_tilemap_tileset_of(decoder->map, object->gid, NULL);
    if (!tileset) {
        mxi_decoder_fail(decoder, node, "tile %u is in no tileset", gid & MX_TILE_GID_MASK);
        return;
    }
    const MxTile *tile = mx_tilemap_tile(decoder->map, object->gid);
    if (tile && !*object->class_name) object->class_name = tile->class_name;
    MxVec2 size = mxi_tile_declared_size(tileset, tile); // old files leave the object's size out
    if (object->size.x == 0) object->size.x = size.x;
    if (object->size.y == 0) object->size.y = size.y;
}

// `upper`'s own properties, without what they inherit, over `lower`.
static const MxTileProperties *lay_over(Decoder *decoder, const MxTileProperties *upper,
                                        const MxTileProperties *lower) {
    if (upper->count == 0) return lower;
    if (upper->inherited == lower) return upper;
    MxTileProperties *copy = mxi_decoder_alloc(decoder, 1, sizeof *copy);
    if (copy) *copy = (MxTileProperties){upper->items, upper->count, lower};
    return copy;
}

// In Tiled's order: the template, the tile that the object shows (which may not be the template's), and the class.
static void inherit(Decoder *decoder, const Node *node, MxTileObject *object, const MxTileObject *base) {
    const MxTileProperties *inherited = mxi_class_defaults(decoder, node, object->class_name, CLASS_USE_OBJECT);
    const MxTile *tile = mx_tilemap_tile(decoder->map, object->gid);
    if (tile) inherited = lay_over(decoder, &tile->properties, inherited);
    object->properties.inherited = lay_over(decoder, &base->properties, inherited);
}

// What the element says, over what `base` does.
static MxTileObject read_object(Decoder *decoder, const Node *node, const MxTileObject *base) {
    MxTileObject object = *base;
    object.id = mxi_read_int(decoder, node, "id", 0, INT_MAX, 0);
    object.name = mxi_read_string(decoder, node, "name", "");
    if (!*object.name) object.name = base->name;
    object.class_name = mxi_read_class(decoder, node, base->class_name);
    object.position = mxi_read_vec2(decoder, node, "x", "y", (MxVec2){0, 0});
    object.size = mxi_read_vec2(decoder, node, "width", "height", (MxVec2){0, 0});
    if (base != &PLAIN_OBJECT && !(object.size.x > 0 && object.size.y > 0)) object.size = base->size;
    if (mxi_node_attribute(node, "rotation"))
        object.rotation = mx_to_radians(mxi_read_float(decoder, node, "rotation", 0));
    object.opacity = mx_clamp(mxi_read_float(decoder, node, "opacity", base->opacity), 0, 1);
    object.visible = mxi_read_bool(decoder, node, "visible", base->visible);
    object.properties = mxi_read_properties(decoder, node);
    read_shape(decoder, node, &object);
    read_tile(decoder, node, &object);
    inherit(decoder, node, &object, base);
    return object;
}

static void read_template(Decoder *decoder, const Node *root, void *result) {
    const Node *node = mxi_node_child(root, "object"), *tileset = mxi_node_child(root, "tileset");
    if (!node) {
        mxi_decoder_fail(decoder, root, "the template has no object");
    } else if (mxi_node_attribute(node, "template")) {
        mxi_decoder_fail(decoder, node, "a template cannot use another template, or itself");
    } else {
        uint32_t shift = tileset ? mxi_decode_template_tileset(decoder, tileset) : 1;
        decoder->gid_shift = shift - (uint32_t)mxi_read_int(decoder, tileset, "firstgid", 1, MX_TILE_GID_MASK, 1);
        *(MxTileObject *)result = read_object(decoder, node, &PLAIN_OBJECT);
        decoder->gid_shift = 0;
    }
}

static const MxTileObject *find_template(Decoder *decoder, const Node *node) {
    const char *source = mxi_node_attribute(node, "template");
    if (!source || !*source) return &PLAIN_OBJECT;
    const char *name = mxi_decoder_path(decoder, source);
    for (int i = 0; i < decoder->template_count; i++) {
        if (strcmp(decoder->templates[i].name, name) != 0) continue;
        if (decoder->templates[i].object) return decoder->templates[i].object;
        mxi_decoder_fail(decoder, node, "the template \"%s\" includes itself, through its tileset", name);
    }
    if (decoder->template_count == MX_TILEMAP_MAX_TEMPLATES || decoder->template_depth == MAX_TEMPLATE_DEPTH) {
        mxi_decoder_fail(decoder, node, "more templates than the limit of %d, or nested more than %d deep",
                         MX_TILEMAP_MAX_TEMPLATES, MAX_TEMPLATE_DEPTH);
    }
    MxTileObject *object = mxi_decoder_alloc(decoder, 1, sizeof *object);
    if (!object || !MX_ARRAY_RESERVE(decoder->templates, decoder->template_capacity, decoder->template_count + 1)) {
        decoder->failed = true;
        return &PLAIN_OBJECT;
    }
    int index = decoder->template_count++;
    decoder->templates[index] = (Template){.name = name};
    decoder->template_depth++;
    mxi_decoder_include(decoder, node, name, "template", read_template, object);
    decoder->template_depth--;
    decoder->templates[index].object = object;
    return decoder->failed ? &PLAIN_OBJECT : object;
}

MxTileObject *mxi_decode_objects(Decoder *decoder, const Node *group, int *count) {
    MxTileObject *objects = mxi_decoder_alloc(decoder, mxi_node_count(group, "object"), sizeof *objects);
    for (const Node *node = mxi_node_child(group, "object"); node && !decoder->failed; node = mxi_node_next(node)) {
        objects[(*count)++] = read_object(decoder, node, find_template(decoder, node));
    }
    return objects;
}
