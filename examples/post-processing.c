// Bloom: the scene is drawn into a render target, blurred at a quarter of the size, and added to itself.
#include <manx/manx.h>

enum {
    SHRINK = 4,
    RING_COUNT = 5
};

typedef struct {
    MxSpriteBatch *sprites;
    MxEffect bloom;
    MxTexture scene, glow[2];
    bool is_off;
} Neon;

static bool load(MxGame *game, void *user) {
    Neon *neon = user;
    MxDevice *device = mx_game_device(game);
    int width = mx_device_back_buffer_width(device), height = mx_device_back_buffer_height(device);
    MxRenderTargetDesc small = {.width = (width + SHRINK - 1) / SHRINK, .height = (height + SHRINK - 1) / SHRINK};
    neon->scene =
        mx_render_target_create(device, &(MxRenderTargetDesc){.width = width, .height = height, .mipmap = true});
    neon->glow[0] = mx_render_target_create(device, &small);
    neon->glow[1] = mx_render_target_create(device, &small);
    neon->sprites = mx_sprite_batch_create(device);
    neon->bloom = mx_content_load_effect(mx_game_content(game), "bloom");
    return neon->sprites && mx_effect_is_valid(neon->bloom) && mx_texture_is_valid(neon->scene) &&
           mx_texture_is_valid(neon->glow[0]) && mx_texture_is_valid(neon->glow[1]);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Neon *neon = user;
    if (mx_keyboard_is_key_down(mx_game_keyboard(game), MX_KEY_ESCAPE)) mx_game_exit(game);
    if (mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_SPACE)) neon->is_off = !neon->is_off;
}

static void draw_scene(MxSpriteBatch *sprites, MxDevice *device, float seconds) {
    static const MxColor COLORS[RING_COUNT] = {
        {255, 50, 130, 255}, {255, 140, 30, 255}, {60, 255, 150, 255}, {30, 170, 255, 255}, {160, 70, 255, 255}};
    MxRect screen = mx_viewport_bounds(mx_device_viewport(device));
    MxVec2 centre = {(float)screen.width / 2, (float)screen.height / 2};
    mx_device_clear(device, mx_color_from_rgb(4, 3, 12));
    mx_sprite_batch_begin(sprites, &(MxSpriteBatchDesc){.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP});
    for (int i = 0; i < RING_COUNT; i++) {
        float radius = centre.y * (0.42f + 0.11f * (float)i),
              angle = 2.4f * (float)i + seconds * (i % 2 ? 0.5f : -0.7f);
        mx_sprite_batch_draw_arc(sprites, centre, radius, angle, 4.4f, mx_stroke(COLORS[i], 4));
        mx_sprite_batch_draw_circle(sprites,
                                    mx_vec2_add_scaled(centre, mx_vec2(mx_math_cos(angle), mx_math_sin(angle)), radius),
                                    7, mx_fill(MX_COLOR_WHITE));
    }
    MxSpriteFont font = mx_device_default_font(device);
    mx_sprite_batch_draw_string_aligned(sprites, font, "Bloom", screen, mx_color_from_rgb(255, 190, 110), 5,
                                        MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_MIDDLE);
    mx_sprite_batch_draw_format(sprites, font, mx_vec2(16, (float)screen.height - 36), MX_COLOR_SLATE_GRAY, 2,
                                "Space: on or off");
    mx_sprite_batch_end(sprites);
}

// Stretches a texture over a target, through an effect.
static void copy(MxSpriteBatch *sprites, MxTexture from, MxTexture to, MxEffect effect) {
    MxDevice *device = mx_sprite_batch_device(sprites);
    mx_device_set_render_target(device, to);
    mx_sprite_batch_begin(sprites, &(MxSpriteBatchDesc){.blend_state = &MX_BLEND_STATE_OPAQUE, .effect = effect});
    mx_sprite_batch_draw_rect(sprites, from, mx_viewport_bounds(mx_device_viewport(device)), NULL, MX_COLOR_WHITE);
    mx_sprite_batch_end(sprites);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Neon *neon = user;
    MxDevice *device = mx_game_device(game);
    mx_device_set_render_target(device, neon->is_off ? MX_NO_TEXTURE : neon->scene);
    draw_scene(neon->sprites, device, (float)time.total);
    if (neon->is_off) return;

    mx_effect_set_current_technique(neon->bloom, "Blur");
    mx_effect_parameter_set_vec2(neon->bloom, "Step", mx_vec2(1 / (float)mx_texture_width(neon->glow[0]), 0));
    copy(neon->sprites, neon->scene, neon->glow[0], neon->bloom);
    mx_effect_parameter_set_vec2(neon->bloom, "Step", mx_vec2(0, 1 / (float)mx_texture_height(neon->glow[0])));
    copy(neon->sprites, neon->glow[0], neon->glow[1], neon->bloom);

    mx_effect_set_current_technique(neon->bloom, "Combine");
    mx_effect_parameter_set_texture(neon->bloom, "Glow", neon->glow[1]);
    mx_effect_parameter_set_sampler_state(neon->bloom, "Glow", &MX_SAMPLER_STATE_LINEAR_CLAMP);
    copy(neon->sprites, neon->scene, MX_NO_TEXTURE, neon->bloom);
}

int main(int argc, char **argv) {
    Neon neon = {0};
    MxGameDesc desc = {
        .title = "Post-processing",
        .description = "Bloom from render targets and a custom effect. Space turns it on and off; Escape quits.",
        .mouse_visible = true,
        .user = &neon,
        .load_content = load,
        .update = update,
        .draw = draw,
    };
    return mx_game_run(&desc, argc, argv);
}
