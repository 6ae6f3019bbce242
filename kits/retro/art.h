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
    NameTable names;  // in the space of its kind: a slot * 2, plus 1 if it is mirrored
    int sprite_reach; // the farthest that any sprite goes to either side of its origin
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

// The texture or flat that a name shows at that time, or NULL.
const Picture *mxi_retro_art_surface(const MxRetroArt *art, MxRetroPictureKind kind, const char *name, double time);

// One of a sprite's rotations, from 0 to 7, or NULL.
const Picture *mxi_retro_art_sprite(const MxRetroArt *art, const char *name, char frame, int rotation,
                                    bool *is_mirrored);

#endif
