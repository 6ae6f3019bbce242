// Maps from text, for the tile map tests. They are written with ' for " so that they need no escapes.
#ifndef MANX_TESTS_KITS_TILEMAP_MAPS_H
#define MANX_TESTS_KITS_TILEMAP_MAPS_H

#include "support/test.h"

#include <manx/tilemap.h>

#include <string.h>

#define SHEET "<tileset firstgid='1' name='sheet' tilewidth='16' tileheight='16'><image source='sheet.png'/></tileset>"

static inline const char *with_quotes(const char *text) {
    char *copy = (char *)test_format("%s", text);
    for (char *c = copy; (c = strchr(c, '\''));) *c = '"';
    return copy;
}

// `files` is name, text, name, text, ..., NULL.
static inline bool read_listed(const char *name, MxBytes *bytes, void *files) {
    for (const char **file = files; file && *file; file += 2) {
        if (strcmp(*file, name) != 0) continue;
        *bytes = mx_bytes(with_quotes(file[1]), strlen(file[1]));
        return true;
    }
    return mx_error_set("not found");
}

static inline MxTilemap *try_map(const char *text, const char **files) {
    return mx_tilemap_decode(mx_bytes(with_quotes(text), strlen(text)), "maps/test.tmx", read_listed, files);
}

static inline const char *tmx(const char *attributes, const char *body) {
    return test_format("<map tilewidth='16' tileheight='16' %s>\n%s</map>", attributes, body);
}

static inline MxTilemap *make_map(const char *attributes, const char *body) {
    MxTilemap *map = try_map(tmx(attributes, body), NULL);
    assert_ok(map);
    return map;
}

#endif
