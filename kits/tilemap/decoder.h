// The interpretation of Tiled's files. The first failure sets mx_error() and `failed`; reads after it are harmless, so
// a whole element can be read before checking.
#ifndef MANX_KITS_TILEMAP_DECODER_H
#define MANX_KITS_TILEMAP_DECODER_H

#include "document.h"

#include <manx/content/asset_type.h>
#include <manx/tilemap/map.h>

typedef struct Template {
    const char *name;
    const MxTileObject *object;
} Template;

typedef struct Decoder {
    MxTilemap *map;
    MxTilemapFiles files; // its project is NULL once that has been read
    bool failed;
    Document *document; // the one being read
    DocumentBudget budget;
    int tileset_capacity;
    const char *tileset_names[MX_TILEMAP_MAX_TILESETS]; // of their files; NULL for one inside the map
    Template *templates;
    int template_count, template_capacity, template_depth;
    uint32_t gid_shift;        // while reading a template: from its gids to the map's
    struct TileClass *classes; // in order of name
    int class_count, class_depth;
} Decoder;

typedef void RootVisitor(Decoder *decoder, const Node *root, void *result);

// What a class is given to.
typedef enum ClassUse {
    CLASS_USE_PROPERTY,
    CLASS_USE_MAP,
    CLASS_USE_LAYER,
    CLASS_USE_OBJECT,
    CLASS_USE_TILE,
    CLASS_USE_TILESET,
} ClassUse;

// decode_values.c

// Fails at an element, unless the decoder has already failed. Returns false.
bool mxi_decoder_fail(Decoder *decoder, const Node *node, const char *format, ...) MX_PRINTF(3, 4);

// Zeroed memory that the map owns; NULL, failing the decoder, if there is none.
void *mxi_decoder_alloc(Decoder *decoder, int count, size_t size);

// A copy that the map owns, and likewise a path from the current file made relative to the map's. "" on failure.
const char *mxi_decoder_copy(Decoder *decoder, MxText text);
const char *mxi_decoder_path(Decoder *decoder, const char *path);

// Names the parts of the current file that nothing has read.
void mxi_decoder_report_unused(Decoder *decoder, const Node *node);

// An attribute, or `fallback` if it or the node is absent. A value of the wrong form or out of range fails.
const char *mxi_read_string(Decoder *decoder, const Node *node, const char *name, const char *fallback);
const char *mxi_read_class(Decoder *decoder, const Node *node, const char *fallback);
int64_t mxi_read_int64(Decoder *decoder, const Node *node, const char *name, int64_t min, int64_t max,
                       int64_t fallback);
int mxi_read_int(Decoder *decoder, const Node *node, const char *name, int min, int max, int fallback);
float mxi_read_float(Decoder *decoder, const Node *node, const char *name, float fallback);
MxVec2 mxi_read_vec2(Decoder *decoder, const Node *node, const char *x, const char *y, MxVec2 fallback);
bool mxi_read_bool(Decoder *decoder, const Node *node, const char *name, bool fallback);
MxColor mxi_read_color(Decoder *decoder, const Node *node, const char *name, MxColor fallback);

// The attribute's index among the words of `choices`; 0 if it is absent.
int mxi_read_choice(Decoder *decoder, const Node *node, const char *name, const char *choices);

// A layer's mode. One that is not known is normal, as in Tiled, and is reported as unsupported.
MxTileBlendMode mxi_read_blend_mode(const Node *node);

// The <image> and the <properties> inside an element.
MxTileImage mxi_read_image(Decoder *decoder, const Node *owner);
MxTileProperties mxi_read_properties(Decoder *decoder, const Node *owner);

// decode_classes.c

// The members of the project's class with this name; NULL if it has none for that use.
const MxTileProperties *mxi_class_defaults(Decoder *decoder, const Node *from, const char *name, ClassUse use);

// The <properties> inside an element, over the defaults of its class.
MxTileProperties mxi_read_class_properties(Decoder *decoder, const Node *owner, const char *name, ClassUse use);

// decode_map.c

// Reads a whole file, which must hold an element called `root`, with a decoder that has only its `map` and `files`.
bool mxi_decoder_run(Decoder *decoder, MxBytes bytes, const char *root, RootVisitor *visit, void *result);

// Makes the file `name`, which must hold an element called `root`, the current one for a call of `visit`.
void mxi_decoder_include(Decoder *decoder, const Node *from, const char *name, const char *root, RootVisitor *visit,
                         void *result);

// decode_tileset.c

// Adds the tileset of a map's <tileset>.
void mxi_decode_map_tileset(Decoder *decoder, const Node *node);

// The first gid in the map of the tileset that a template names, which is added if the map lacks it.
uint32_t mxi_decode_template_tileset(Decoder *decoder, const Node *node);

// decode_object.c

MxTileObject *mxi_decode_objects(Decoder *decoder, const Node *group, int *count);

// decode_cells.c

// Checks the tile layers' declared sizes against the limits and, in a huge map, against what their data expands to.
void mxi_decoder_check_cells(Decoder *decoder, const Node *map);
void mxi_decode_cells(Decoder *decoder, const Node *node, MxTileLayer *layer);

// map.c

// An empty map; NULL on failure.
MxTilemap *mxi_tilemap_allocate(const char *path);

// For sorting: compares ids, which are also the first member of MxTile.
int mxi_tile_compare(const void *a, const void *b);

// map_asset.c

// The absolute path of the folder that a file is in; release it with mx_free.
char *mxi_folder_of(const char *path);

// Fills `files` for a map or a world that is being loaded. Release its project with mx_free.
bool mxi_find_tilemap_files(const MxAssetSource *source, MxTilemapFiles *files);

// property.c

// #RRGGBB or #AARRGGBB; the # may be left out.
bool mxi_tile_parse_color(MxText text, MxColor *color);
bool mxi_tile_parse_bool(MxText text, bool *value);

#endif
