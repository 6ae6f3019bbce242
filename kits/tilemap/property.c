#include "decoder.h"

#include <limits.h>
#include <math.h>
#include <string.h>

bool mxi_tile_parse_bool(MxText text, bool *value) {
    text = mx_text_trim(text);
    bool is_true = mx_text_equals(text, "1") || mx_text_equals_ignore_case(text, "true");
    if (!is_true && !mx_text_equals(text, "0") && !mx_text_equals_ignore_case(text, "false")) return false;
    *value = is_true;
    return true;
}

const MxTileProperty *mx_tile_properties_find(const MxTileProperties *properties, const char *name) {
    for (; properties && name; properties = properties->inherited) {
        for (int i = 0; i < properties->count; i++) {
            if (strcmp(properties->items[i].name, name) == 0) return &properties->items[i];
        }
    }
    return NULL;
}

const char *mx_tile_properties_string(const MxTileProperties *properties, const char *name, const char *fallback) {
    const MxTileProperty *property = mx_tile_properties_find(properties, name);
    return property && property->type < MX_TILE_PROPERTY_TYPE_CLASS ? property->string : fallback;
}

static MxText value_text(const MxTileProperties *properties, const char *name) {
    return mx_text_trim(mx_text(mx_tile_properties_string(properties, name, "")));
}

int mx_tile_properties_int(const MxTileProperties *properties, const char *name, int fallback) {
    double value;
    if (!mx_text_parse_double(value_text(properties, name), &value)) return fallback;
    return value == floor(value) && value >= INT_MIN && value <= INT_MAX ? (int)value : fallback;
}

float mx_tile_properties_float(const MxTileProperties *properties, const char *name, float fallback) {
    mx_text_parse_float(value_text(properties, name), &fallback);
    return fallback;
}

bool mx_tile_properties_bool(const MxTileProperties *properties, const char *name, bool fallback) {
    mxi_tile_parse_bool(value_text(properties, name), &fallback);
    return fallback;
}

MxColor mx_tile_properties_color(const MxTileProperties *properties, const char *name, MxColor fallback) {
    const MxTileProperty *property = mx_tile_properties_find(properties, name);
    return property && property->type == MX_TILE_PROPERTY_TYPE_COLOR && *property->string ? property->color : fallback;
}
