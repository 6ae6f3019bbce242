// Manx's sprites and cubes.
#include "contenders.h"
#include "workload.h"

#include <manx/core.h>
#include <manx/graphics.h>

#include <stdlib.h>

#define TEXTURE_COUNT 8

static MxDevice *device;
static MxSpriteBatch *batch;
static MxTexture textures[TEXTURE_COUNT];
static MxEffect effect;
static int flags;

// The peers put pixel centres where OpenGL does.
MxDevice *drawing_device(void) {
    if (!device)
        device = mx_device_create(
            &(MxDeviceDesc){.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT, .no_half_pixel_shift = true});
    return device;
}

int drawing_evidence(float values[MAX_EVIDENCE]) {
    static uint8_t pixels[SCREEN_WIDTH * SCREEN_HEIGHT * 4];
    return mx_device_get_back_buffer_data(device, NULL, pixels, sizeof pixels)
               ? worker_picture(pixels, SCREEN_WIDTH, SCREEN_HEIGHT, false, values)
               : 0;
}

static bool prepare_sprites(int variant) {
    flags = variant;
    if (flags & SPRITES_FINISHED) worker_use_real_time();
    workload_prepare();
    batch = drawing_device() ? mx_sprite_batch_create(device) : NULL;
    for (int i = 0; batch && i < TEXTURE_COUNT; i++) {
        textures[i] = mx_texture_create(
            device, &(MxTextureDesc){.width = SPRITE_SIZE, .height = SPRITE_SIZE, .pixels = workload.texels});
        if (!mx_texture_is_valid(textures[i])) return false;
    }
    return batch != NULL;
}

static int compare_back_to_front(const void *a, const void *b) {
    float first = ((const Sprite *)a)->depth, second = ((const Sprite *)b)->depth;
    return (first < second) - (first > second);
}

static void draw_sprites(void) {
    const Sprite *sprites = workload.sprites;
    MxVec2 origin = mx_vec2_splat(flags & SPRITES_ROTATED ? SPRITE_SIZE / 2.0f : 0);
    if (flags & SPRITES_ROTATED) {
        for (int i = 0; i < SPRITE_COUNT; i++)
            mx_sprite_batch_draw_transformed(batch, textures[0], sprites[i].position, NULL, sprites[i].tint,
                                             sprites[i].rotation, origin, MX_VEC2_ONE, 0, 0);
    } else if (flags & SPRITES_SORTED) {
        for (int i = 0; i < SPRITE_COUNT; i++)
            mx_sprite_batch_draw_transformed(batch, textures[0], sprites[i].position, NULL, sprites[i].tint, 0, origin,
                                             MX_VEC2_ONE, 0, sprites[i].depth);
    } else if (flags & SPRITES_EIGHT_TEXTURES) {
        for (int i = 0; i < SPRITE_COUNT; i++)
            mx_sprite_batch_draw(batch, textures[i % TEXTURE_COUNT], sprites[i].position, sprites[i].tint);
    } else {
        for (int i = 0; i < SPRITE_COUNT; i++)
            mx_sprite_batch_draw(batch, textures[0], sprites[i].position, sprites[i].tint);
    }
}

static bool sprites_round(double *cost) {
    workload_move_sprites();
    if (flags & SPRITES_PRESORTED) qsort(workload.sprites, SPRITE_COUNT, sizeof(Sprite), compare_back_to_front);
    MxSpriteBatchDesc desc = {
        .sort_mode = flags & SPRITES_SORTED ? MX_SPRITE_SORT_MODE_BACK_TO_FRONT : MX_SPRITE_SORT_MODE_DEFERRED,
        .sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP,
    };
    MxColor pixel;
    double start = worker_now();
    mx_device_clear(device, MX_COLOR_BLACK);
    mx_sprite_batch_begin(batch, &desc);
    draw_sprites();
    bool ok = mx_sprite_batch_end(batch) &&
              (!(flags & SPRITES_FINISHED) ||
               mx_device_get_back_buffer_data(device, &(MxRect){0, 0, 1, 1}, &pixel, sizeof pixel)) &&
              mx_device_present(device);
    *cost = (worker_now() - start) / SPRITE_COUNT;
    return ok;
}

static bool prepare_cubes(int variant) {
    workload_prepare();
    if (!drawing_device()) return false;
    MxVertexPositionColor vertices[CUBE_CORNER_COUNT];
    for (int i = 0; i < CUBE_CORNER_COUNT; i++)
        vertices[i] = (MxVertexPositionColor){workload.cube_corners[i], workload.cube_colors[i]};
    MxVertexBufferDesc vertex_desc = {
        .declaration = &MX_VERTEX_POSITION_COLOR, .vertex_count = CUBE_CORNER_COUNT, .vertices = vertices};
    MxIndexBufferDesc index_desc = {.index_count = CUBE_INDEX_COUNT, .indices = workload.cube_indices};
    effect = mx_basic_effect_create(device);
    mx_effect_set_vertex_color_enabled(effect, true);
    mx_effect_set_projection(effect, workload.projection);
    return mx_device_set_vertex_buffer(device, mx_vertex_buffer_create(device, &vertex_desc)) &&
           mx_device_set_indices(device, mx_index_buffer_create(device, &index_desc));
}

static bool cubes_round(double *cost) {
    bool ok = true;
    double start = worker_now();
    mx_device_clear(device, MX_COLOR_BLACK);
    for (int i = 0; ok && i < CUBE_COUNT; i++) {
        mx_effect_set_world(effect, workload.cube_worlds[i]);
        ok = mx_effect_apply(effect) &&
             mx_device_draw_indexed_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, 0, 0, CUBE_INDEX_COUNT / 3);
    }
    ok = ok && mx_device_present(device);
    *cost = (worker_now() - start) / CUBE_COUNT;
    return ok;
}

const Contender DRAWING_CONTENDERS[] = {
    {"sprites", 0, prepare_sprites, sprites_round, drawing_evidence},
    {"sprites-rotated", SPRITES_ROTATED, prepare_sprites, sprites_round, drawing_evidence},
    {"sprites-finished", SPRITES_FINISHED, prepare_sprites, sprites_round, drawing_evidence},
    {"sprites-sorted", SPRITES_SORTED, prepare_sprites, sprites_round, drawing_evidence},
    {"sprites-presorted", SPRITES_PRESORTED, prepare_sprites, sprites_round, drawing_evidence},
    {"sprites-textures", SPRITES_EIGHT_TEXTURES, prepare_sprites, sprites_round, drawing_evidence},
    {"cubes", 0, prepare_cubes, cubes_round, drawing_evidence},
    {0},
};
