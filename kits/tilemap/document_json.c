// Tiled's JSON through Jansson, rearranged into TMX's shape.
#include "document.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <jansson.h>
#include <stdio.h>
#include <string.h>

#define JSON_SPACE " \t\r\n"

typedef struct JsonReader {
    Document *document;
    char *outline; // the text, with each array of cells replaced by [its index in `arrays`]
    int outline_size, outline_capacity;
    MxText *arrays;
    int array_count, array_capacity;
} JsonReader;

static bool append(JsonReader *reader, const char *text, size_t size) {
    if (!MX_ARRAY_RESERVE(reader->outline, reader->outline_capacity, reader->outline_size + (int)size + 1))
        return false;
    memcpy(reader->outline + reader->outline_size, text, size);
    reader->outline_size += (int)size;
    return true;
}

static const char *closing_quote(const char *quote) {
    const char *at = quote + 1;
    while (*at && *at != '"') at += at[0] == '\\' && at[1] ? 2 : 1;
    return at;
}

// The inside of the array after a "data" key; no data if that is not what follows.
static MxText cell_array(const char *key) {
    MxText none = {0};
    if (strncmp(key, "\"data\"", 6) != 0) return none;
    const char *colon = key + 6 + strspn(key + 6, JSON_SPACE);
    if (*colon != ':') return none;
    const char *bracket = colon + 1 + strspn(colon + 1, JSON_SPACE);
    if (*bracket != '[') return none;
    size_t size = strcspn(bracket + 1, "[]{}\"");
    return bracket[1 + size] == ']' ? (MxText){bracket + 1, size} : none;
}

static bool lift_array(JsonReader *reader, MxText array, int *line) {
    char index[16];
    int size = snprintf(index, sizeof index, "%d", reader->array_count);
    if (!append(reader, index, (size_t)size)) return false;
    if (!MX_ARRAY_RESERVE(reader->arrays, reader->array_capacity, reader->array_count + 1)) return false;
    reader->arrays[reader->array_count++] = array;
    for (size_t i = 0; i < array.size; i++) {
        if (array.data[i] != '\n') continue;
        if (!append(reader, "\n", 1)) return false;
        ++*line;
    }
    return true;
}

// Whether a key is followed by the user's own values, among which "data" is only a name.
static bool is_properties_key(const char *key) {
    static const char *const KEYS[] = {"\"properties\"", "\"tileproperties\"", "\"propertyTypes\""};
    for (int i = 0; i < MX_COUNT_OF(KEYS); i++) {
        if (strncmp(key, KEYS[i], strlen(KEYS[i])) == 0) return true;
    }
    return false;
}

// Jansson would take 40 bytes for each cell and has no limits of its own, so one pass first checks the limits and
// lifts out the arrays of cells, to be read as the CSV that they are.
static bool make_outline(JsonReader *reader) {
    const char *at = reader->document->text, *copied = at;
    int properties_depth = 0; // of the object whose properties are being passed, or 0
    for (int depth = 0, line = 1; *at; at++) {
        if (depth == properties_depth && (*at == ',' || *at == '}')) properties_depth = 0;
        if (*at == '"') {
            if (properties_depth == 0 && is_properties_key(at)) properties_depth = depth;
            MxText array = properties_depth == 0 ? cell_array(at) : (MxText){0};
            if (array.data) {
                if (!append(reader, copied, (size_t)(array.data - copied))) return false;
                if (!lift_array(reader, array, &line)) return false;
                at = copied = array.data + array.size;
            } else if (!*(at = closing_quote(at))) {
                break;
            }
        } else if (*at == '{' || *at == '[' || *at == ',') {
            depth += *at != ',';
            if (!mxi_document_spend(reader->document, 1, depth, line)) return false;
        } else {
            depth -= *at == '}' || *at == ']';
            line += *at == '\n';
        }
    }
    return append(reader, copied, (size_t)(at - copied));
}

static bool is(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static bool wrong_type(const JsonReader *reader, const char *key, const char *wanted) {
    return mx_error_set_at(reader->document->path, 0, "\"%s\" should be %s", key, wanted);
}

// Adds a string, number or bool as an attribute, and nothing for null or a missing value.
static bool add_scalar(JsonReader *reader, Node *node, const char *name, const json_t *value) {
    if (!value || json_is_null(value)) return true;
    if (json_is_array(value) || json_is_object(value)) return wrong_type(reader, name, "a single value");
    MxNumberString number;
    const char *text = number.string;
    if (json_is_string(value)) {
        text = json_string_value(value);
    } else if (json_is_boolean(value)) {
        text = json_is_true(value) ? "true" : "false";
    } else if (json_is_integer(value)) {
        snprintf(number.string, sizeof number.string, "%lld", (long long)json_integer_value(value));
    } else {
        return mxi_document_add_attribute(reader->document, node, name,
                                          mx_format_double(json_real_value(value)).string);
    }
    return mxi_document_add_attribute(reader->document, node, name, text);
}

static bool set_text(JsonReader *reader, Node *node, const json_t *string) {
    MxText text = mx_text(json_string_value(string));
    node->text = (MxText){mx_arena_copy_text(&reader->document->arena, text), text.size};
    return node->text.data != NULL;
}

static bool add_properties(JsonReader *reader, Node *owner, json_t *properties, const json_t *types);
static bool add_typed_value(JsonReader *reader, Node *parent, const char *name, json_t *entry);

static bool set_property_value(JsonReader *reader, Node *node, const char *type, json_t *value) {
    if (!type) {
        if (!mxi_document_add_attribute(reader->document, node, "untyped", "")) return false;
        type = json_is_object(value)    ? "class"
               : json_is_array(value)   ? "list"
               : json_is_boolean(value) ? "bool"
               : json_is_integer(value) ? "int"
               : json_is_real(value)    ? "float"
                                        : "string";
    }
    if (!mxi_document_add_attribute(reader->document, node, "type", type)) return false;
    if (json_is_object(value)) return add_properties(reader, node, value, NULL);
    if (!json_is_array(value)) return add_scalar(reader, node, "value", value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!add_typed_value(reader, node, "item", json_array_get(value, i))) return false;
    }
    return true;
}

static bool add_typed_value(JsonReader *reader, Node *parent, const char *name, json_t *entry) {
    Node *node = mxi_document_add_node(reader->document, parent, name);
    if (!node) return false;
    if (!json_is_object(entry)) return set_property_value(reader, node, NULL, entry);
    return add_scalar(reader, node, "name", json_object_get(entry, "name")) &&
           add_scalar(reader, node, "propertytype", json_object_get(entry, "propertytype")) &&
           add_scalar(reader, node, "propertytype", json_object_get(entry, "propertyType")) && // a project's spelling
           set_property_value(reader, node, json_string_value(json_object_get(entry, "type")),
                              json_object_get(entry, "value"));
}

// Properties are an array of entries; those of a class, and all before Tiled 1.2, are an object.
static bool add_properties(JsonReader *reader, Node *owner, json_t *properties, const json_t *types) {
    Node *list = mxi_document_add_node(reader->document, owner, "properties");
    if (!list) return false;
    for (size_t i = 0; i < json_array_size(properties); i++) {
        if (!add_typed_value(reader, list, "property", json_array_get(properties, i))) return false;
    }
    const char *name;
    json_t *value;
    json_object_foreach(properties, name, value) {
        Node *node = mxi_document_add_node(reader->document, list, "property");
        if (!node || !mxi_document_add_attribute(reader->document, node, "name", name)) return false;
        if (!set_property_value(reader, node, json_string_value(json_object_get(types, name)), value)) return false;
    }
    return true;
}

static bool add_points(JsonReader *reader, Node *object, const char *name, const json_t *points) {
    Node *node = mxi_document_add_node(reader->document, object, name);
    char *text = mx_arena_alloc(&reader->document->arena, json_array_size(points) + 1, 2 * sizeof(MxNumberString));
    if (!node || !text) return false;
    char *end = text;
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *x = json_object_get(json_array_get(points, i), "x");
        const json_t *y = json_object_get(json_array_get(points, i), "y");
        if (!json_is_number(x) || !json_is_number(y)) return wrong_type(reader, name, "an array of points");
        end += sprintf(end, "%s,%s ", mx_format_double(json_number_value(x)).string,
                       mx_format_double(json_number_value(y)).string);
    }
    return mxi_document_add_attribute(reader->document, node, "points", text);
}

static bool add_image(JsonReader *reader, Node *owner, const json_t *object) {
    Node *image = mxi_document_add_node(reader->document, owner, "image");
    return image && add_scalar(reader, image, "source", json_object_get(object, "image")) &&
           add_scalar(reader, image, "width", json_object_get(object, "imagewidth")) &&
           add_scalar(reader, image, "height", json_object_get(object, "imageheight")) &&
           add_scalar(reader, image, "trans", json_object_get(object, "transparentcolor"));
}

static bool set_cells(JsonReader *reader, Node *node, const json_t *cells) {
    if (json_is_string(cells)) return set_text(reader, node, cells);
    const json_t *index = json_array_get(cells, 0);
    if (json_array_size(cells) != 1 || !json_is_integer(index) || json_integer_value(index) < 0 ||
        json_integer_value(index) >= reader->array_count) {
        return wrong_type(reader, "data", "an array of numbers or a string");
    }
    node->text = reader->arrays[json_integer_value(index)];
    return true;
}

static Node *add_object(JsonReader *reader, Node *parent, const char *name, json_t *object);

static bool add_each(JsonReader *reader, Node *parent, const char *key, const char *name, const json_t *array) {
    if (!parent) return false;
    if (!json_is_array(array)) return wrong_type(reader, key, "an array");
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *item = json_array_get(array, i);
        const char *type = json_string_value(json_object_get(item, "type"));
        if (!json_is_object(item)) return wrong_type(reader, key, "an array of objects");
        if (!name && !type) return wrong_type(reader, "type", "given for each layer");
        if (!add_object(reader, parent, name ? name : is(type, "tilelayer") ? "layer" : type, item)) return false;
    }
    return true;
}

static bool add_data(JsonReader *reader, Node *layer, const json_t *object) {
    const json_t *chunks = json_object_get(object, "chunks"), *cells = json_object_get(object, "data");
    Node *data = mxi_document_add_node(reader->document, layer, "data");
    if (!data || !add_scalar(reader, data, "encoding", json_object_get(object, "encoding")) ||
        !add_scalar(reader, data, "compression", json_object_get(object, "compression"))) {
        return false;
    }
    return chunks ? add_each(reader, data, "chunks", "chunk", chunks) : set_cells(reader, data, cells);
}

// Before Tiled 1.2, "tiles" and "tileproperties" were objects keyed by the tile's id.
static bool add_old_tiles(JsonReader *reader, Node *tileset, const json_t *object) {
    json_t *tiles = json_object_get(object, "tiles"), *properties = json_object_get(object, "tileproperties");
    const json_t *types = json_object_get(object, "tilepropertytypes");
    for (int pass = 0; pass < 2; pass++) {
        json_t *keyed = pass == 0 ? tiles : properties, *value;
        const char *id;
        json_object_foreach(keyed, id, value) {
            if (pass == 1 && json_object_get(tiles, id)) continue;
            Node *tile = add_object(reader, tileset, "tile", pass == 0 ? value : NULL);
            if (!tile || !mxi_document_add_attribute(reader->document, tile, "id", id)) return false;
            if (!add_properties(reader, tile, json_object_get(properties, id), json_object_get(types, id)))
                return false;
        }
    }
    return true;
}

// An array of strings becomes an element with an attribute for each.
static bool add_words(JsonReader *reader, Node *parent, const char *name, const json_t *words) {
    Node *node = mxi_document_add_node(reader->document, parent, name);
    for (size_t i = 0; node && i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        if (word && !mxi_document_add_attribute(reader->document, node, word, "")) return false;
    }
    return node != NULL;
}

// Keys that are read along with another.
static bool is_companion(const char *key) {
    static const char *const KEYS[] = {"imagewidth",  "imageheight",   "transparentcolor", "encoding",
                                       "compression", "propertytypes", "tileproperties",   "tilepropertytypes"};
    for (int i = 0; i < MX_COUNT_OF(KEYS); i++) {
        if (is(key, KEYS[i])) return true;
    }
    return false;
}

static bool add_member(JsonReader *reader, Node *node, const json_t *object, const char *key, json_t *value) {
    Document *document = reader->document;
    if (is_companion(key) || json_is_null(value)) return true;
    if (is(key, "layers")) return add_each(reader, node, key, NULL, value);
    if (is(key, "tilesets")) return add_each(reader, node, key, "tileset", value);
    if (is(key, "objects")) return add_each(reader, node, key, "object", value);
    if (is(node->name, "world") && is(key, "maps")) return add_each(reader, node, key, "map", value);
    if (is(node->name, "world") && is(key, "patterns")) return add_each(reader, node, key, "pattern", value);
    if (is(node->name, "project"))
        return !is(key, "propertyTypes") || add_each(reader, node, key, "propertytype", value);
    if (is(node->name, "propertytype") && is(key, "members")) return add_properties(reader, node, value, NULL);
    if (is(node->name, "propertytype") && is(key, "useAs")) return add_words(reader, node, key, value);
    if (is(key, "tiles")) return json_is_object(value) || add_each(reader, node, key, "tile", value);
    if (is(key, "animation")) return add_each(reader, mxi_document_add_node(document, node, key), key, "frame", value);
    if (is(key, "properties")) return add_properties(reader, node, value, json_object_get(object, "propertytypes"));
    if (is(key, "polygon") || is(key, "polyline")) return add_points(reader, node, key, value);
    if (is(key, "image")) return add_image(reader, node, object);
    if (is(key, "data") && is(node->name, "chunk")) return set_cells(reader, node, value);
    if (is(key, "data") || is(key, "chunks")) return add_data(reader, node, object);
    if (is(key, "text") && json_is_string(value)) return set_text(reader, node, value);
    if (is(key, "ellipse") || is(key, "point") || is(key, "capsule")) {
        return !json_is_true(value) || mxi_document_add_node(document, node, key);
    }
    if (json_is_object(value) || json_is_array(value)) return add_object(reader, node, key, value) != NULL;
    return add_scalar(reader, node, key, value);
}

static Node *add_object(JsonReader *reader, Node *parent, const char *name, json_t *object) {
    Node *node = mxi_document_add_node(reader->document, parent, name);
    if (!node) return NULL;
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (!add_member(reader, node, object, key, value)) return NULL;
    }
    return !is(name, "tileset") || add_old_tiles(reader, node, object) ? node : NULL;
}

// Old files do not say what they are.
static const char *root_name(const json_t *root) {
    const char *type = json_string_value(json_object_get(root, "type"));
    if (type) return type;
    if (json_object_get(root, "layers")) return "map";
    if (json_object_get(root, "maps") || json_object_get(root, "patterns")) return "world";
    if (json_object_get(root, "folders") || json_object_get(root, "propertyTypes")) return "project";
    if (json_object_get(root, "object")) return "template";
    return json_object_get(root, "tilewidth") ? "tileset" : "JSON object";
}

bool mxi_document_parse_json(Document *document) {
    JsonReader reader = {.document = document};
    bool ok = make_outline(&reader);
    if (ok) {
        json_error_t error;
        json_t *root = json_loadb(reader.outline, (size_t)reader.outline_size, 0, &error);
        ok = root ? add_object(&reader, NULL, root_name(root), root) != NULL
                  : mx_error_set_at(document->path, error.line, "bad JSON: %s", error.text);
        json_decref(root);
    }
    mx_free(reader.outline);
    mx_free(reader.arrays);
    return ok;
}
