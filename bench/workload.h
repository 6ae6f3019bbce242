// The sprites and cubes that every contender draws. It uses only Manx's inline math, so peers need not link Manx.
#ifndef MANX_BENCH_WORKLOAD_H
#define MANX_BENCH_WORKLOAD_H

#include <manx/math/color.h>
#include <manx/math/matrix.h>

enum {
    SCREEN_WIDTH = 800,
    SCREEN_HEIGHT = 600,
    SPRITE_COUNT = 100000,
    SPRITE_SIZE = 4,
    CUBE_COUNT = 10000,
    CUBE_CORNER_COUNT = 8,
    CUBE_INDEX_COUNT = 36,
};

// Flags, for a sprite contender's variant.
enum {
    SPRITES_ROTATED = 1,  // about their middles
    SPRITES_FINISHED = 2, // a frame waits until it is really drawn
    SPRITES_SORTED = 4,
    SPRITES_PRESORTED = 8, // put in the order that sorting should give, before the clock starts
    SPRITES_EIGHT_TEXTURES = 16,
};

typedef struct Sprite {
    MxVec2 position;
    MxColor tint; // premultiplied
    float rotation, depth;
} Sprite;

typedef struct Workload {
    Sprite sprites[SPRITE_COUNT];
    MxColor texels[SPRITE_SIZE * SPRITE_SIZE];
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

#endif
