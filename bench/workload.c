#include "workload.h"

Workload workload;

static MxVec2 velocities[SPRITE_COUNT];

float workload_random(float min, float max) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return mx_lerp(min, max, (float)(state >> 40) / (1 << 24));
}

MxVec3 workload_random_vec3(float reach) {
    float x = workload_random(-reach, reach), y = workload_random(-reach, reach);
    return mx_vec3(x, y, workload_random(-reach, reach));
}

static MxColor random_color(int alpha) {
    MxVec3 rgb = mx_vec3_scale(mx_vec3_add(workload_random_vec3(0.5f), mx_vec3_splat(0.5f)), (float)alpha);
    return mx_color((int)rgb.x, (int)rgb.y, (int)rgb.z, alpha);
}

static void prepare_sprites(void) {
    for (int i = 0; i < MX_COUNT_OF(workload.texels); i++) workload.texels[i] = random_color(255);
    for (int i = 0; i < SPRITE_COUNT; i++) {
        Sprite *sprite = &workload.sprites[i];
        sprite->position.x = workload_random(0, SCREEN_WIDTH);
        sprite->position.y = workload_random(0, SCREEN_HEIGHT);
        sprite->tint = random_color((int)workload_random(128, 256));
        sprite->rotation = workload_random(0, MX_TWO_PI);
        sprite->depth = workload_random(0, 1);
        velocities[i] = mx_vec3_xy(workload_random_vec3(2));
    }
}

static void prepare_cubes(void) {
    static const uint16_t faces[6][4] = {{6, 7, 5, 4}, {3, 2, 0, 1}, {7, 3, 1, 5},
                                         {2, 6, 4, 0}, {2, 3, 7, 6}, {4, 5, 1, 0}};
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < CUBE_CORNER_COUNT; i++) {
        workload.cube_corners[i] = mx_vec3(i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f);
        workload.cube_colors[i] = random_color(255);
    }
    for (int i = 0; i < CUBE_INDEX_COUNT; i++) workload.cube_indices[i] = faces[i / 6][triangles[i % 6]];
    for (int i = 0; i < CUBE_COUNT; i++) {
        MxVec3 at = workload_random_vec3(50);
        float angle = workload_random(0, MX_TWO_PI), c = cosf(angle), s = sinf(angle);
        workload.cube_worlds[i] = (MxMatrix){c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, at.x, at.y, at.z - 130, 1};
    }
    workload.projection = (MxMatrix){.m11 = 1.5f, .m22 = 2, .m33 = -1.05f, .m34 = -1, .m43 = -10.5f}; // from 10 to 210
}

static void prepare_font(void) {
    const int cell = FONT_LINE_SPACING, columns = FONT_SHEET_SIZE / cell;
    for (int i = 0; i < MX_COUNT_OF(workload.font_texels); i++)
        workload.font_texels[i] = random_color((int)workload_random(0, 256));
    for (int i = 0; i < FONT_GLYPH_COUNT; i++)
        workload.glyphs[i] = (MxRect){i % columns * cell, i / columns * cell, 5 + i % 7, cell - 2};
}

void workload_prepare(void) {
    prepare_sprites();
    prepare_cubes();
    prepare_font();
}

void workload_move_sprites(void) {
    for (int i = 0; i < SPRITE_COUNT; i++) {
        Sprite *sprite = &workload.sprites[i];
        sprite->position = mx_vec2_add(sprite->position, velocities[i]);
        if (sprite->position.x < 0 || sprite->position.x > SCREEN_WIDTH) velocities[i].x *= -1;
        if (sprite->position.y < 0 || sprite->position.y > SCREEN_HEIGHT) velocities[i].y *= -1;
        sprite->rotation += 0.01f;
    }
}
