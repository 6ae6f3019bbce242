// Attributes, images and properties: the parts that all of Tiled's elements share.
#include "decoder.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/math/portable.h>

#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_UNSUPPORTED = 32,
    MESSAGE_SIZE = 512
};

// What only the editor uses, or says nothing that the rest of the file does not.
static const char EDITOR_ONLY[] =
    "version tiledversion nextlayerid nextobjectid compressionlevel editorsettings locked color wangsets terraintypes "
    "terrains terrain probability transformations grid backgroundcolor startx starty type format";

static int word_index(const char *words, const char *wanted) {
    MxText rest = mx_text(words), word;
    for (int index = 0; mx_text_next_word(&rest, &word); index++) {
        if (mx_text_equals_ignore_case(word, wanted)) return index;
    }
    return -1;
}

bool mxi_decoder_fail(Decoder *decoder, const Node *node, const char *format, ...) {
    if (decoder->failed) return false;
    decoder->failed = true;
    char cause[2 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    // JSON values have no line, so the nearest name says where the fault is.
    for (const Node *outer = node; node->line == 0 && outer; outer = outer->parent) {
        const char *name = mxi_node_attribute(outer, "name");
        if (name && *name)
            return mx_error_set_at(decoder->document->path, 0, "%s \"%s\": %s", outer->name, name, cause);
    }
    return mx_error_set_at(decoder->document->path, node->line, "%s", cause);
}

void *mxi_decoder_alloc(Decoder *decoder, int count, size_t size) {
    if (decoder->failed || count == 0) return NULL;
    void *memory = mx_arena_alloc(&decoder->map->arena, (size_t)count, size);
    decoder->failed = !memory;
    return memory;
}

const char *mxi_decoder_copy(Decoder *decoder, MxText text) {
    if (decoder->failed || text.size == 0) return "";
    const char *copy = mx_arena_copy_text(&decoder->map->arena, text);
    decoder->failed = !copy;
    return copy ? copy : "";
}

const char *mxi_decoder_path(Decoder *decoder, const char *path) {
    if (decoder->failed || !*path) return "";
    char *joined = mx_path_beside(decoder->document->name, path);
    decoder->failed = !joined;
    const char *copy = mxi_decoder_copy(decoder, mx_text(joined));
    mx_free(joined);
    return copy;
}

static void note_unsupported(Decoder *decoder, const Node *node, const char *name, const char *value) {
    MxTilemap *map = decoder->map;
    char note[MESSAGE_SIZE], line[16] = "";
    snprintf(note, sizeof note, "%s%s%.40s%s in a <%s> is not supported", name, value ? "=\"" : "", value ? value : "",
             value ? "\"" : "", value ? node->name : node->parent->name);
    for (int i = 0; i < map->unsupported_count; i++) {
        if (strcmp(map->unsupported[i], note) == 0) return;
    }
    if (!map->unsupported) map->unsupported = mxi_decoder_alloc(decoder, MAX_UNSUPPORTED + 1, sizeof(const char *));
    if (!map->unsupported || map->unsupported_count > MAX_UNSUPPORTED) return;
    if (map->unsupported_count == MAX_UNSUPPORTED) snprintf(note, sizeof note, "and more that is not supported");
    map->unsupported[map->unsupported_count++] = mxi_decoder_copy(decoder, mx_text(note));
    if (node->line) snprintf(line, sizeof line, ":%d", node->line);
    mx_log(MX_LOG_LEVEL_WARNING, "%s%s: %s", decoder->document->path, line, note);
}

void mxi_decoder_report_unused(Decoder *decoder, const Node *node) {
    if (decoder->failed) return;
    for (const Attribute *attribute = node->attributes; attribute; attribute = attribute->next) {
        bool is_plain = strcmp(attribute->name, "mode") == 0 && strcmp(attribute->value, "normal") == 0;
        if (attribute->used || is_plain || word_index(EDITOR_ONLY, attribute->name) >= 0) continue;
        note_unsupported(decoder, node, attribute->name, attribute->value);
    }
    for (const Node *child = node->first_child; child; child = child->next) {
        if (child->used) {
            mxi_decoder_report_unused(decoder, child);
        } else if (word_index(EDITOR_ONLY, child->name) < 0) {
            note_unsupported(decoder, child, child->name, NULL);
        }
    }
}

const char *mxi_read_string(Decoder *decoder, const Node *node, const char *name, const char *fallback) {
    const char *value = mxi_node_attribute(node, name);
    return value ? mxi_decoder_copy(decoder, mx_text(value)) : fallback;
}

const char *mxi_read_class(Decoder *decoder, const Node *node, const char *fallback) {
    const char *name = mxi_read_string(decoder, node, "class", "");
    if (!*name) name = mxi_read_string(decoder, node, "type", "");
    return *name ? name : fallback;
}

static void bad_value(Decoder *decoder, const Node *node, const char *name, const char *wanted) {
    mxi_decoder_fail(decoder, node, "%s of <%s> is \"%.60s\", but should be %s", name, node->name,
                     mxi_node_attribute(node, name), wanted);
}

static double read_number(Decoder *decoder, const Node *node, const char *name, double limit, double fallback) {
    const char *text = mxi_node_attribute(node, name);
    double value = fallback;
    if (!text || (mx_text_parse_double(mx_text_trim(mx_text(text)), &value) && fabs(value) <= limit)) return value;
    bad_value(decoder, node, name, fabs(value) > limit ? "smaller" : "a number");
    return fallback;
}

int64_t mxi_read_int64(Decoder *decoder, const Node *node, const char *name, int64_t min, int64_t max,
                       int64_t fallback) {
    if (!mxi_node_attribute(node, name)) return fallback;
    double value = read_number(decoder, node, name, INFINITY, 0);
    if (value == floor(value) && value >= (double)min && value <= (double)max) return (int64_t)value;
    char wanted[96];
    snprintf(wanted, sizeof wanted, "a whole number from %lld to %lld", (long long)min, (long long)max);
    bad_value(decoder, node, name, wanted);
    return fallback;
}

int mxi_read_int(Decoder *decoder, const Node *node, const char *name, int min, int max, int fallback) {
    return (int)mxi_read_int64(decoder, node, name, min, max, fallback);
}

float mxi_read_float(Decoder *decoder, const Node *node, const char *name, float fallback) {
    return (float)read_number(decoder, node, name, MX_TILEMAP_MAX_PIXELS, fallback);
}

MxVec2 mxi_read_vec2(Decoder *decoder, const Node *node, const char *x, const char *y, MxVec2 fallback) {
    fallback.x = mxi_read_float(decoder, node, x, fallback.x);
    fallback.y = mxi_read_float(decoder, node, y, fallback.y);
    return fallback;
}

bool mxi_read_bool(Decoder *decoder, const Node *node, const char *name, bool fallback) {
    const char *text = mxi_node_attribute(node, name);
    if (text && !mxi_tile_parse_bool(mx_text(text), &fallback)) bad_value(decoder, node, name, "true or false");
    return fallback;
}

MxColor mxi_read_color(Decoder *decoder, const Node *node, const char *name, MxColor fallback) {
    MxText text = mx_text_trim(mx_text(mxi_node_attribute(node, name)));
    if (text.size > 0 && !mxi_tile_parse_color(text, &fallback))
        bad_value(decoder, node, name, "a colour, #RRGGBB or #AARRGGBB");
    return fallback;
}

int mxi_read_choice(Decoder *decoder, const Node *node, const char *name, const char *choices) {
    const char *text = mxi_node_attribute(node, name);
    int index = text && *text ? word_index(choices, text) : 0;
    if (index >= 0) return index;
    mxi_decoder_fail(decoder, node, "%s \"%.60s\" is not supported; these are: %s", name, text, choices);
    return 0;
}

MxTileBlendMode mxi_read_blend_mode(const Node *node) {
    static const char MODES[] = "normal add multiply screen overlay darken lighten color-dodge color-burn hard-light "
                                "soft-light difference exclusion";
    for (Attribute *attribute = node->attributes; attribute; attribute = attribute->next) {
        int mode = strcmp(attribute->name, "mode") == 0 ? word_index(MODES, attribute->value) : -1;
        if (mode < 0) continue;
        attribute->used = true;
        return (MxTileBlendMode)mode;
    }
    return MX_TILE_BLEND_MODE_NORMAL;
}

MxTileImage mxi_read_image(Decoder *decoder, const Node *owner) {
    const Node *node = mxi_node_child(owner, "image");
    const char *source = mxi_node_attribute(node, "source"), *key = mxi_node_attribute(node, "trans");
    MxTileImage image = {.has_color_key = key && *key};
    if (mxi_node_child(node, "data")) {
        mxi_decoder_fail(decoder, node, "an image embedded in the file is not supported; save it as a file of its own");
    }
    if (source && *source) image.path = mxi_decoder_path(decoder, source);
    image.width = (int)mx_math_fmax(mxi_read_float(decoder, node, "width", 0), 0);
    image.height = (int)mx_math_fmax(mxi_read_float(decoder, node, "height", 0), 0);
    image.color_key = mxi_read_color(decoder, node, "trans", (MxColor){0});
    return image;
}

// As for a scheme in RFC 3986, but that one letter is a drive.
static bool is_url(const char *text) {
    size_t size = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-.");
    return size >= 2 && text[size] == ':' && text[0] >= 'A';
}

// JSON does not say what a class's members are, beyond their being strings or numbers. The class does.
static void take_declared_type(MxTileProperty *property, const MxTileProperty *declared, const char *value) {
    MxTilePropertyType is = property->type, wants = declared->type;
    bool is_color = !value || !*value || mxi_tile_parse_color(mx_text(value), &(MxColor){0});
    bool fits = is == MX_TILE_PROPERTY_TYPE_STRING
                    ? wants == MX_TILE_PROPERTY_TYPE_FILE || (wants == MX_TILE_PROPERTY_TYPE_COLOR && is_color)
                    : is == MX_TILE_PROPERTY_TYPE_INT &&
                          (wants == MX_TILE_PROPERTY_TYPE_FLOAT || wants == MX_TILE_PROPERTY_TYPE_OBJECT);
    if (fits) property->type = wants;
    property->custom_type = declared->custom_type;
}

static MxTileProperties read_list(Decoder *decoder, const Node *list, const char *item_name,
                                  const MxTileProperties *defaults);

static MxTileProperties read_members(Decoder *decoder, const Node *node, const char *class_name,
                                     const MxTileProperty *declared) {
    bool is_declared = declared && strcmp(declared->custom_type, class_name) == 0;
    return read_list(decoder, mxi_node_child(node, "properties"), "property",
                     is_declared ? &declared->members
                                 : mxi_class_defaults(decoder, node, class_name, CLASS_USE_PROPERTY));
}

// `defaults` are those of the class that it is a member of, or NULL.
static MxTileProperty read_property(Decoder *decoder, const Node *node, const MxTileProperties *defaults) {
    MxTileProperty property = {0};
    property.name = mxi_read_string(decoder, node, "name", "");
    property.custom_type = mxi_read_string(decoder, node, "propertytype", "");
    property.type = (MxTilePropertyType)mxi_read_choice(decoder, node, "type",
                                                        "string int float bool color file object class list");
    const MxTileProperty *declared = mx_tile_properties_find(defaults, property.name);
    if (mxi_node_attribute(node, "untyped") && declared)
        take_declared_type(&property, declared, mxi_node_attribute(node, "value"));
    property.string = mxi_read_string(decoder, node, "value", NULL);
    if (!property.string) property.string = mxi_decoder_copy(decoder, node->text); // a string of several lines
    switch (property.type) {
    case MX_TILE_PROPERTY_TYPE_STRING: break;
    case MX_TILE_PROPERTY_TYPE_INT:
    case MX_TILE_PROPERTY_TYPE_FLOAT:
    case MX_TILE_PROPERTY_TYPE_OBJECT:
        if (*property.string) property.number = read_number(decoder, node, "value", INFINITY, 0);
        break;
    case MX_TILE_PROPERTY_TYPE_BOOL: property.number = mxi_read_bool(decoder, node, "value", false); break;
    case MX_TILE_PROPERTY_TYPE_COLOR: property.color = mxi_read_color(decoder, node, "value", (MxColor){0}); break;
    case MX_TILE_PROPERTY_TYPE_FILE:
        if (!is_url(property.string)) property.string = mxi_decoder_path(decoder, property.string);
        break;
    case MX_TILE_PROPERTY_TYPE_CLASS:
        property.members = read_members(decoder, node, property.custom_type, declared);
        break;
    case MX_TILE_PROPERTY_TYPE_LIST: property.members = read_list(decoder, node, "item", NULL); break;
    }
    if (property.type >= MX_TILE_PROPERTY_TYPE_CLASS) property.string = "";
    return property;
}

static MxTileProperties read_list(Decoder *decoder, const Node *list, const char *item_name,
                                  const MxTileProperties *defaults) {
    MxTileProperty *items = mxi_decoder_alloc(decoder, mxi_node_count(list, item_name), sizeof *items);
    MxTileProperties properties = {.items = items, .inherited = defaults};
    for (const Node *node = mxi_node_child(list, item_name); items && node; node = mxi_node_next(node)) {
        items[properties.count++] = read_property(decoder, node, defaults);
    }
    return properties;
}

MxTileProperties mxi_read_properties(Decoder *decoder, const Node *owner) {
    return read_list(decoder, mxi_node_child(owner, "properties"), "property", NULL);
}
