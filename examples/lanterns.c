// An Aseprite file, a GIF, an atlas packed at load and a nine-slice, under 2D lights that cast shadows. The arrow keys
// or WASD walk.
#include <manx/manx.h>
#include <manx/sprites.h>

enum {
    ZOOM = 3,
    PROP_SIDE = 20,
    TILE_SIDE = 32,
    SPEED = 60,
};

static const MxVec2 CRATES[] = {{60, 30}, {84, 96}, {190, 104}}, PILLARS[] = {{130, 34}, {176, 52}};
static const MxVec2 BRAZIERS[] = {{26, 70}, {226, 24}};
static const MxColor DUSK = {40, 44, 76, 255}, FIRELIGHT = {255, 150, 70, 255}, PALE = {250, 240, 214, 255};

typedef struct Demo {
    MxSpriteBatch *batch;
    MxLighting2D *lighting;
    MxSpriteSheet *props;
    const MxSpriteSheet *panel;
    MxSpriteAnimator cat, brazier;
    MxVec2 position;
} Demo;

static bool load(MxGame *game, void *user) {
    Demo *demo = user;
    MxContentManager *content = mx_game_content(game);
    demo->cat.sheet = mx_content_load_sprite_sheet(content, "cat");
    demo->brazier.sheet = mx_content_load_sprite_sheet(content, "brazier");
    demo->panel = mx_content_load_sprite_sheet(content, "panel");
    demo->props = mx_sprite_sheet_pack_folder(content, "props");
    demo->batch = mx_sprite_batch_create(mx_game_device(game));
    demo->lighting = mx_lighting_2d_create(mx_game_device(game));
    if (!demo->cat.sheet || !demo->brazier.sheet || !demo->panel || !demo->props || !demo->lighting) return false;
    for (int i = 0; i < MX_COUNT_OF(CRATES); i++)
        mx_lighting_2d_add_box(demo->lighting, mx_rectf(CRATES[i].x, CRATES[i].y, PROP_SIDE, PROP_SIDE));
    for (int i = 0; i < MX_COUNT_OF(PILLARS); i++)
        mx_lighting_2d_add_circle(demo->lighting, mx_vec2_add(PILLARS[i], mx_vec2(10, 10)), 10);
    return demo->batch && mx_sprite_animator_play_named(&demo->brazier, "");
}

static void unload(MxGame *game, void *user) {
    Demo *demo = user;
    mx_lighting_2d_destroy(demo->lighting);
    mx_sprite_sheet_destroy(demo->props);
}

static float held(const MxKeyboardState *keys, MxKey arrow, MxKey letter) {
    return mx_keyboard_is_key_down(keys, arrow) || mx_keyboard_is_key_down(keys, letter) ? 1 : 0;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Demo *demo = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE)) mx_game_exit(game);
    MxVec2 way = {held(keys, MX_KEY_RIGHT, MX_KEY_D) - held(keys, MX_KEY_LEFT, MX_KEY_A),
                  held(keys, MX_KEY_DOWN, MX_KEY_S) - held(keys, MX_KEY_UP, MX_KEY_W)};
    demo->position = mx_vec2_add_scaled(demo->position, way, SPEED * time.elapsed);
    if (way.x != 0) demo->cat.flip = way.x < 0;
    mx_sprite_animator_play_named(&demo->cat, way.x != 0 || way.y != 0 ? "walk" : "idle");
    mx_sprite_animator_update(&demo->cat, time.elapsed);
    mx_sprite_animator_update(&demo->brazier, time.elapsed);
}

static void render_lights(const Demo *demo, const MxMatrix *view, float seconds) {
    mx_lighting_2d_clear_lights(demo->lighting);
    for (int i = 0; i < MX_COUNT_OF(BRAZIERS); i++) {
        MxLight2D fire = {mx_vec2_add(BRAZIERS[i], mx_vec2(8, 12)), .radius = 130, .color = FIRELIGHT,
                          .intensity = 1.6f + 0.1f * mx_math_sin(9 * seconds + (float)i), .source_size = 3};
        mx_lighting_2d_add_light(demo->lighting, &fire);
    }
    MxLight2D lantern = {.position = demo->position, .radius = 110, .color = PALE, .source_size = 2};
    mx_lighting_2d_add_light(demo->lighting, &lantern);
    mx_lighting_2d_render(demo->lighting, &(MxLighting2DDesc){.ambient = DUSK, .transform_matrix = view});
}

static void draw_props(const Demo *demo, const char *name, const MxVec2 *places, int count) {
    const MxSpriteFrame *frame = mx_sprite_sheet_find_frame(demo->props, name);
    for (int i = 0; i < count; i++) mx_sprite_batch_draw_frame(demo->batch, frame, places[i], MX_COLOR_WHITE);
}

static void draw_yard(const Demo *demo, MxViewport viewport) {
    for (int y = 0; y * ZOOM < viewport.height; y += TILE_SIDE) {
        for (int x = 0; x * ZOOM < viewport.width; x += TILE_SIDE)
            draw_props(demo, "floor", &(MxVec2){(float)x, (float)y}, 1);
    }
    draw_props(demo, "crate", CRATES, MX_COUNT_OF(CRATES));
    draw_props(demo, "pillar", PILLARS, MX_COUNT_OF(PILLARS));
    for (int i = 0; i < MX_COUNT_OF(BRAZIERS); i++)
        mx_sprite_batch_draw_animator(demo->batch, &demo->brazier, BRAZIERS[i], MX_COLOR_WHITE);
    mx_sprite_batch_draw_animator(demo->batch, &demo->cat, demo->position, MX_COLOR_WHITE);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Demo *demo = user;
    MxDevice *device = mx_game_device(game);
    MxMatrix view = mx_matrix_create_scale(mx_vec3(ZOOM, ZOOM, 1));
    render_lights(demo, &view, (float)time.total);
    mx_device_clear(device, MX_COLOR_BLACK);
    MxSpriteBatchDesc desc = {.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP, .transform_matrix = &view};
    mx_sprite_batch_begin(demo->batch, &desc);
    draw_yard(demo, mx_device_viewport(device));
    mx_sprite_batch_end(demo->batch);
    mx_lighting_2d_apply(demo->lighting);

    MxRect box = {16, mx_device_viewport(device).height - 64, 300, 48};
    mx_sprite_batch_begin(demo->batch, &(MxSpriteBatchDesc){.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP});
    mx_sprite_batch_draw_slice(demo->batch, demo->panel, mx_sprite_sheet_find_slice(demo->panel, "panel"), box,
                               MX_COLOR_WHITE, ZOOM);
    mx_sprite_batch_draw_string_aligned(demo->batch, mx_device_default_font(device), "Arrows or WASD to walk", box,
                                        PALE, 2, MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_MIDDLE);
    mx_sprite_batch_end(demo->batch);
}

int main(int argc, char **argv) {
    Demo demo = {.position = {136, 88}};
    MxGameDesc desc = {.title = "Lanterns",
                       .user = &demo,
                       .hot_reload = true,
                       .load_content = load,
                       .unload_content = unload,
                       .update = update,
                       .draw = draw};
    return mx_game_run(&desc, argc, argv);
}
