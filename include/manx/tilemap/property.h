// Tiled's custom properties, as a map, layer, tileset, tile or object has them.
#ifndef MANX_TILEMAP_PROPERTY_H
#define MANX_TILEMAP_PROPERTY_H

#include <manx/math/color.h>

MX_BEGIN_DECLS

typedef enum MxTilePropertyType {
    MX_TILE_PROPERTY_TYPE_STRING,
    MX_TILE_PROPERTY_TYPE_INT,
    MX_TILE_PROPERTY_TYPE_FLOAT,
    MX_TILE_PROPERTY_TYPE_BOOL,
    MX_TILE_PROPERTY_TYPE_COLOR,
    MX_TILE_PROPERTY_TYPE_FILE,   // `string` is relative to the map's file, whichever file named it
    MX_TILE_PROPERTY_TYPE_OBJECT, // `number` is an object's id, or 0
    MX_TILE_PROPERTY_TYPE_CLASS,
    MX_TILE_PROPERTY_TYPE_LIST,
} MxTilePropertyType;

// A set of properties. It inherits its class's defaults; an object, before those, from its template and its tile.
typedef struct MxTileProperties {
    const struct MxTileProperty *items;
    int count;
    const struct MxTileProperties *inherited; // or NULL
} MxTileProperties;

typedef struct MxTileProperty {
    const char *name; // "" in a list
    MxTilePropertyType type;
    const char *custom_type;  // the name of its class or enum, or ""
    const char *string;       // the value as text, whatever the type; "" for a class or a list
    double number;            // of an int, a float, an object or a bool (0 or 1)
    MxColor color;            // straight alpha
    MxTileProperties members; // of a class or a list
} MxTileProperty;

// The property with this name, own or inherited, or NULL. Here and below, NULL `properties` are empty ones.
MX_API const MxTileProperty *mx_tile_properties_find(const MxTileProperties *properties, const char *name);

// A property's value, or `fallback` if it is absent or is not of that kind. A string that spells a number, a bool
// or a "#" colour counts as one, since old files and the members of classes in JSON have no types.
MX_API const char *mx_tile_properties_string(const MxTileProperties *properties, const char *name,
                                             const char *fallback);
MX_API int mx_tile_properties_int(const MxTileProperties *properties, const char *name, int fallback);
MX_API float mx_tile_properties_float(const MxTileProperties *properties, const char *name, float fallback);
MX_API bool mx_tile_properties_bool(const MxTileProperties *properties, const char *name, bool fallback);
MX_API MxColor mx_tile_properties_color(const MxTileProperties *properties, const char *name, MxColor fallback);

MX_END_DECLS

#endif
