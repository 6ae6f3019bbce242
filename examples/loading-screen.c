// Loads textures on worker threads behind a progress bar. Edit one of the pictures while it runs, and it reloads.
#include <manx/manx.h>

#include <math.h>

static const char *const PLANETS[] = {"cinder", "dune", "haven", "rust", "titan", "mire", "veil", "rime"};
static const MxColor SPACE = {11, 13, 24, 255}, TRACK = {38, 44, 70, 255}, ACCENT = {120, 184, 255, 255};

// These few files load in a blink, so the bar is held to this pace for the sake of seeing it.
static const float BAR_PER_SECOND = 0.8f;

typedef struct Demo {
    MxSpriteBatch *sprites;
    MxTexture planets[MX_COUNT_OF(PLANETS)];
    float bar;
    bool is_ready;
} Demo;

static bool load(MxGame *game, void *user) {
    Demo *demo = user;
    for (int i = 0; i < MX_COUNT_OF(PLANETS); i++) {
        if (!mx_content_queue(mx_game_content(game), &MX_ASSET_TEXTURE, PLANETS[i], NULL)) return false;
    }
    demo->sprites = mx_sprite_batch_create(mx_game_device(game));
    return demo->sprites != NULL;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Demo *demo = user;
    MxContentManager *content = mx_game_content(game);
    if (mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_ESCAPE)) mx_game_exit(game);
    demo->bar = mx_move_toward(demo->bar, mx_content_progress(content), BAR_PER_SECOND * time.elapsed);
    if (demo->is_ready || demo->bar < 1) return;

    // The first call reports any file that failed; the loads then come straight from the cache.
    if (!mx_content_finish(content)) mx_game_fail(game);
    for (int i = 0; i < MX_COUNT_OF(PLANETS); i++) demo->planets[i] = mx_content_load_texture(content, PLANETS[i]);
    demo->is_ready = true;
}

static void draw_progress(const Demo *demo, MxSpriteFont font) {
    MxRectF bar = {200, 260, 400, 12};
    mx_sprite_batch_draw_text(demo->sprites, font, mx_text("Charting the system…"), mx_vec2(bar.x, 224), MX_COLOR_WHITE,
                              2);
    mx_sprite_batch_draw_format(demo->sprites, font, mx_vec2(560, 224), ACCENT, 2, "%d%%", (int)(demo->bar * 100));
    mx_sprite_batch_draw_rounded_rectangle(demo->sprites, bar, 6, mx_fill(TRACK));
    bar.width *= demo->bar;
    mx_sprite_batch_draw_rounded_rectangle(demo->sprites, bar, 6, mx_fill(ACCENT));
}

static void draw_planets(const Demo *demo, MxSpriteFont font, float seconds) {
    for (int i = 0; i < MX_COUNT_OF(PLANETS); i++) {
        int x = 72 + i % 4 * 176, y = 56 + i / 4 * 200;
        MxVec2 position = {(float)x, (float)y + 4 * mx_math_sin(seconds + (float)i)};
        mx_sprite_batch_draw(demo->sprites, demo->planets[i], position, MX_COLOR_WHITE);
        mx_sprite_batch_draw_string_aligned(demo->sprites, font, PLANETS[i], mx_rect(x, y + 132, 128, 0), ACCENT, 2,
                                            MX_TEXT_ALIGN_CENTER);
    }
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Demo *demo = user;
    MxSpriteFont font = mx_device_default_font(mx_game_device(game));
    mx_device_clear(mx_game_device(game), SPACE);
    mx_sprite_batch_begin(demo->sprites, NULL);
    if (demo->is_ready) {
        draw_planets(demo, font, (float)time.total);
    } else {
        draw_progress(demo, font);
    }
    mx_sprite_batch_end(demo->sprites);
}

int main(int argc, char **argv) {
    Demo demo = {0};
    MxGameDesc desc = {
        .title = "Loading screen",
        .user = &demo,
        .load_content = load,
        .update = update,
        .draw = draw,
        .hot_reload = true,
    };
    return mx_game_run(&desc, argc, argv);
}
