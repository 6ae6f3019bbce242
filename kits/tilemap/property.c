#include "decoder.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include <manx/core/error.h>

bool mxi_tile_parse_bool(MxText text, bool *value) {
    text = mx_text_trim(text);
    bool is_true = mx_text_equals(text, "1") || mx_text_equals_ignore_case(text, "true");
    if (!is_true && !mx_text_equals(text, "0") && !mx_text_equals_ignore_case(text, "false")) return false;
    *value = is_true;
    return true;
}

bool mxi_tile_parse_color(MxText text, MxColor *color) {
    if (text.size > 0 && text.data[0] == '#') text = (MxText){text.data + 1, text.size - 1};
    if (text.size != 6 && text.size != 8) return false;
    uint32_t argb = 0xFF;
    for (size_t i = 0; i < text.size; i++) {
        int digit = mx_hex_digit_value(text.data[i]);
        if (digit < 0) return false;
        argb = argb << 4 | (uint32_t)digit;
    }
    *color = (MxColor){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb, (uint8_t)(argb >> 24)};
    return true;
}

const MxTileProperty *mx_tile_properties_find(const MxTileProperties *properties, const char *name) {
    if (!MX_NOT_NULL(name)) return NULL;
    for (; properties; properties = properties->inherited) {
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
    if (property && property->type == MX_TILE_PROPERTY_TYPE_STRING && property->string[0] == '#')
        mxi_tile_parse_color(mx_text(property->string), &fallback);
    return property && property->type == MX_TILE_PROPERTY_TYPE_COLOR && *property->string ? property->color : fallback;
}
