// What every contender draws. It uses only Manx's inline math, so peers need not link Manx.
#ifndef MANX_BENCH_WORKLOAD_H
#define MANX_BENCH_WORKLOAD_H

#include <manx/math/color.h>
#include <manx/math/matrix.h>
#include <manx/math/rect.h>

enum {
    SCREEN_WIDTH = 800,
    SCREEN_HEIGHT = 600,
    SPRITE_COUNT = 100000,
    SPRITE_SIZE = 4,
    CUBE_COUNT = 10000,
    CUBE_CORNER_COUNT = 8,
    CUBE_INDEX_COUNT = 36,
    SMALL_BATCH_COUNT = 1000, // the blend state changes at each
    SMALL_BATCH_SIZE = 4,
    CIRCLE_COUNT = 5000,
    CIRCLE_RADIUS = 20,
    STRING_COUNT = 1000,
    FONT_FIRST = ' ',
    FONT_GLYPH_COUNT = 95,
    FONT_SHEET_SIZE = 160,
    FONT_LINE_SPACING = 16,
};

#define WORKLOAD_STRING "Jackdaws love my big sphinx of quartz: 7"
#define GLYPH_COUNT (STRING_COUNT * (int)(sizeof WORKLOAD_STRING - 1))

// Flags, for a sprite contender's variant.
enum {
    SPRITES_ROTATED = 1,  // about their middles
    SPRITES_FINISHED = 2, // a frame waits until it is really drawn
    SPRITES_SORTED = 4,
    SPRITES_PRESORTED = 8, // put in the order that sorting should give, before the clock starts
    SPRITES_EIGHT_TEXTURES = 16,
    SPRITES_AS_GEOMETRY = 32, // by SDL_RenderGeometry, not SDL_RenderCopy
};

typedef struct Sprite {
    MxVec2 position;
    MxColor tint; // premultiplied
    float rotation, depth;
} Sprite;

typedef struct Workload {
    Sprite sprites[SPRITE_COUNT];
    MxColor texels[SPRITE_SIZE * SPRITE_SIZE];
    MxColor font_texels[FONT_SHEET_SIZE * FONT_SHEET_SIZE];
    MxRect glyphs[FONT_GLYPH_COUNT]; // in those texels; the pen moves by a glyph's width
    MxMatrix cube_worlds[CUBE_COUNT];
    MxMatrix projection; // for the cubes, with depth 0 to 1; the view is the identity
    MxVec3 cube_corners[CUBE_CORNER_COUNT];
    MxColor cube_colors[CUBE_CORNER_COUNT];
    uint16_t cube_indices[CUBE_INDEX_COUNT]; // clockwise
} Workload;

extern Workload workload;

// The next of a fixed series of numbers.
float workload_random(float min, float max);
MxVec3 workload_random_vec3(float reach);

void workload_prepare(void);

// Moves the sprites on by a frame. It is never timed.
void workload_move_sprites(void);

// Batches, circles and strings take their places and tints from the first sprites. A string starts on a whole pixel.
static inline MxVec2 workload_string_position(int index) {
    return mx_vec2(floorf(workload.sprites[index].position.x), floorf(workload.sprites[index].position.y));
}

#endif
