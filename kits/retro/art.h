// The parts of the art that only the kit sees.
#ifndef MANX_KITS_RETRO_ART_H
#define MANX_KITS_RETRO_ART_H

#include "name_table.h"

#include <manx/core/arena.h>
#include <manx/retro/art.h>

enum {
    SHADE_COUNT = 32, // from full brightness to nearly black
    PICTURE_KIND_COUNT = MX_RETRO_PICTURE_KIND_SPRITE + 1,
    COLOR_CACHE_SIZE = 1 << 14,
    SHADES_SIZE = SHADE_COUNT * MX_RETRO_PALETTE_SIZE,
    BLEND_TABLE_SIZE = MX_RETRO_PALETTE_SIZE * MX_RETRO_PALETTE_SIZE, // by the colour behind, then the one in front
    MAX_ART_WORK = 600000000,                                         // see MxRetroArt
    LUMP_WORK = 200,                                                  // what opening a lump counts for, in texels
};

// The spaces of the art's names, after those of the pictures' kinds.
enum {
    SHADES_SPACE = PICTURE_KIND_COUNT, // an index in `tables`
    BLEND_TABLE_SPACE,                 // the same
    SWITCH_SPACE,                      // the index of its partner's entry
};

// Opaque texels in a column, from `start` up to `end`.
typedef struct Run {
    uint16_t start, end;
} Run;

typedef struct Picture {
    MxRetroPicture image;
    const Run *runs;
    const int *first_runs; // for each column, and one more
    uint8_t top_color;     // the mean of the top row, which continues a sky upward
} Picture;

// A name's place in the order of its kind, which animations go by.
typedef struct Slot {
    const Picture *picture;
    int first_frame, frame_count; // slots
    float frame_seconds;
} Slot;

struct MxRetroArt {
    MxColor palette[MX_RETRO_PALETTE_SIZE];
    uint8_t shades[SHADE_COUNT * MX_RETRO_PALETTE_SIZE];
    uint8_t black;
    const Picture *chequers; // stands in for a picture that is missing
    struct {
        Slot *slots;
        int count, capacity;
    } kinds[PICTURE_KIND_COUNT];
    NameTable names; // in the space of its kind: a slot * 2, plus 1 if it is mirrored
    const uint8_t **tables;
    int table_count, table_capacity;
    bool lists_switches; // instead of going by their names
    int sprite_reach;    // the farthest that any sprite goes to either side of its origin
    MxArena arena;
    size_t size;  // of the pictures
    int64_t work; // texels drawn and colours compared, which bounds the time that a hostile file can take
    struct {
        uint32_t key;
        uint8_t index;
    } color_cache[COLOR_CACHE_SIZE];
};

// A picture while it is being put together. Both arrays go column after column.
typedef struct Canvas {
    int width, height, origin_x, origin_y;
    uint8_t *pixels, *is_opaque;
    float density_x, density_y;
} Canvas;

// An empty canvas; release it with mx_free(canvas.pixels). The size must be within the limit.
bool mxi_retro_canvas_create(MxRetroArt *art, int width, int height, Canvas *canvas);

// As mxi_retro_canvas_create, holding an image file's picture.
bool mxi_retro_canvas_decode(MxRetroArt *art, MxBytes bytes, const char *name, Canvas *canvas);

// Copies the canvas into the art under a name.
bool mxi_retro_art_add_canvas(MxRetroArt *art, MxRetroPictureKind kind, MxText name, const Canvas *canvas);

// Fills the palette, with the general one if `colors` is NULL, and works out its shades.
void mxi_retro_art_set_palette(MxRetroArt *art, const MxColor *colors);

uint8_t mxi_retro_art_nearest_color(MxRetroArt *art, MxColor color);

// The same with no cache.
uint8_t mxi_retro_search_palette(const MxColor *palette, MxColor color);

// Adds a WAD's animations, switches, colour maps and tables for translucency.
bool mxi_retro_art_load_tables(MxRetroArt *art, const MxWad *wad);

// The shades or the blend table of that name, or NULL.
const uint8_t *mxi_retro_art_table(const MxRetroArt *art, int space, const char *name);

// Writes the name of a switch's other state over its own. False if it is not a switch. `art` may be NULL.
bool mxi_retro_art_flip_switch(const MxRetroArt *art, char name[MX_RETRO_MAX_NAME + 1]);

// The texture or flat that a name shows at that time, or NULL.
const Picture *mxi_retro_art_surface(const MxRetroArt *art, MxRetroPictureKind kind, const char *name, double time);

// One of a sprite's rotations, from 0 to 7, or NULL.
const Picture *mxi_retro_art_sprite(const MxRetroArt *art, const char *name, char frame, int rotation,
                                    bool *is_mirrored);

#endif
