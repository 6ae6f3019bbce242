// An Aseprite file as it is read, frame by frame. The format is described in Aseprite's docs/ase-file-specs.md.
#ifndef MANX_KITS_SPRITES_ASEPRITE_H
#define MANX_KITS_SPRITES_ASEPRITE_H

#include "sheet.h"

enum {
    ASE_PALETTE_SIZE = 256, // all that a pixel can name
    ASE_MAX_DEPTH = 32,     // of groups
};

typedef enum AseBlendMode {
    ASE_NORMAL,
    ASE_MULTIPLY,
    ASE_SCREEN,
    ASE_OVERLAY,
    ASE_DARKEN,
    ASE_LIGHTEN,
    ASE_COLOR_DODGE,
    ASE_COLOR_BURN,
    ASE_HARD_LIGHT,
    ASE_SOFT_LIGHT,
    ASE_DIFFERENCE,
    ASE_EXCLUSION,
    ASE_HUE,
    ASE_SATURATION,
    ASE_COLOR,
    ASE_LUMINOSITY,
    ASE_ADDITION,
    ASE_SUBTRACT,
    ASE_DIVIDE,
} AseBlendMode;

// Pixels or tiles as the file has them.
typedef struct AseData {
    MxBytes bytes;
    size_t position; // in the file, for errors
    bool is_compressed;
} AseData;

typedef struct AseCel {
    int layer, x, y, opacity, z_index;
    int width, height; // in pixels, or in tiles
    AseData data;
    int tile_size; // bytes; 0 for an image
    uint32_t id_mask, x_flip, y_flip, diagonal_flip;
} AseCel;

typedef struct AseLayer {
    int parent;         // -1 at the top
    int depth, sibling; // `sibling` counts from the bottom of its group
    int child_count;
    bool is_group, is_tilemap, is_background;
    bool is_chosen; // it is the one that was asked for, or is inside it
    bool is_drawn;
    AseBlendMode blend_mode;
    int opacity;
    uint32_t tileset;
    int cel; // in the current frame; -1 for none
} AseLayer;

typedef struct AseTileset {
    uint32_t id, count;
    int width, height;
    AseData data;
    uint8_t *pixels; // once it has been used
} AseTileset;

typedef struct Aseprite {
    MxSpriteSheet *sheet;
    MxByteReader reader;
    int width, height, pixel_size, transparent_index;
    bool composes_groups;
    MxColor palette[ASE_PALETTE_SIZE];
    AseLayer layers[MX_SPRITE_SHEET_MAX_LAYERS];
    AseTileset tilesets[MX_SPRITE_SHEET_MAX_LAYERS];
    AseCel *cels; // of all the frames so far
    int layer_count, tileset_count, cel_count, cel_capacity;
    int64_t work; // pixels unpacked and drawn so far
} Aseprite;

// Draws the current frame's cels on a transparent canvas.
bool mxi_aseprite_render(Aseprite *file, MxColor *canvas);

// A pixel laid over another, both in straight alpha, as Aseprite does it.
MxColor mxi_aseprite_blend(MxColor below, MxColor above, int opacity, AseBlendMode mode);

// The product of two fractions of 255, rounded.
static inline int mxi_aseprite_scale(int value, int fraction) {
    int product = value * fraction + 128;
    return (product + (product >> 8)) >> 8;
}

#endif
