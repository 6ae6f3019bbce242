#include <manx/retro/screen.h>

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/graphics/sprite_batch.h>

static const char shader[] = {
#include "palette.glsl.inc"
};

struct MxRetroScreen {
    MxDevice *device;
    MxSpriteBatch *batch;
    MxEffect effect;
    MxTexture indices, palette;
};

MxRetroScreen *mx_retro_screen_create(MxDevice *device) {
    if (!MX_NOT_NULL(device)) return NULL;
    MxRetroScreen *screen = mx_alloc(1, sizeof *screen);
    if (!screen) return NULL;
    screen->device = device;
    screen->batch = mx_sprite_batch_create(device);
    if (screen->batch)
        screen->effect = mx_effect_create(device, &(MxEffectDesc){.source = shader, .file_name = "palette.glsl"});
    if (screen->effect.id)
        screen->palette = mx_texture_create(device, &(MxTextureDesc){.width = MX_RETRO_PALETTE_SIZE, .height = 1});
    if (screen->palette.id && mx_effect_parameter_set_texture(screen->effect, "Palette", screen->palette))
        return screen;
    mx_retro_screen_destroy(screen);
    return NULL;
}

void mx_retro_screen_destroy(MxRetroScreen *screen) {
    if (!screen) return;
    mx_texture_destroy(screen->indices);
    mx_texture_destroy(screen->palette);
    mx_effect_destroy(screen->effect);
    mx_sprite_batch_destroy(screen->batch);
    mx_free(screen);
}

static bool upload(MxRetroScreen *screen, const MxRetroFrame *frame) {
    if (!screen->indices.id || mx_texture_width(screen->indices) != frame->stride ||
        mx_texture_height(screen->indices) != frame->width) {
        mx_texture_destroy(screen->indices);
        MxTextureDesc desc = {.width = frame->stride, .height = frame->width, .format = MX_SURFACE_FORMAT_ALPHA8};
        screen->indices = mx_texture_create(screen->device, &desc);
    }
    return screen->indices.id &&
           mx_texture_set_data(screen->indices, frame->pixels, (size_t)frame->stride * (size_t)frame->width) &&
           mx_texture_set_data(screen->palette, frame->palette, MX_RETRO_PALETTE_SIZE * sizeof(MxColor)) &&
           mx_effect_parameter_set_float(screen->effect, "UsedPart", (float)frame->height / (float)frame->stride);
}

bool mx_retro_screen_draw(MxRetroScreen *screen, const MxRetroFrame *frame, const MxRect *destination) {
    if (!MX_NOT_NULL(screen)) return false;
    MxSpriteBatchDesc desc = {.blend_state = &MX_BLEND_STATE_OPAQUE,
                              .sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP,
                              .effect = screen->effect};
    if (!frame || !upload(screen, frame) || !mx_sprite_batch_begin(screen->batch, &desc)) return false;
    MxViewport viewport = mx_device_viewport(screen->device);
    MxRect whole = {0, 0, viewport.width, viewport.height};
    mx_sprite_batch_draw_rect(screen->batch, screen->indices, destination ? *destination : whole, NULL, MX_COLOR_WHITE);
    return mx_sprite_batch_end(screen->batch);
}
