// One small font, sharp at any scale, with an outline and colour emoji. Space changes the language; Hebrew and Arabic
// need a build with HarfBuzz and FriBidi.
#include <manx/manx.h>
#include <manx/text.h>

enum {
    UNSHAPED_COUNT = 2
};

static const char *const GREETINGS[] = {"Hello! 🙂", "Ola\u0301! ❤", "שלום! 🙂", "سلام! ❤"};
static const MxColor SKY = {58, 120, 176, 255}, INK = {20, 28, 56, 255};

typedef struct Demo {
    MxSpriteBatch *batch;
    MxSpriteFont font;
    int language;
} Demo;

static bool load(MxGame *game, void *user) {
    Demo *demo = user;
    demo->batch = mx_sprite_batch_create(mx_game_device(game));
    demo->font = mx_content_load_scalable_font(mx_game_content(game), "greetings", 24);
    return demo->batch && mx_sprite_font_is_valid(demo->font) && mx_sprite_font_set_outline(demo->font, 1.5f, INK);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Demo *demo = user;
    int count = mx_scalable_font_can_shape() ? MX_COUNT_OF(GREETINGS) : UNSHAPED_COUNT;
    if (mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_ESCAPE)) mx_game_exit(game);
    if (mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_SPACE))
        demo->language = (demo->language + 1) % count;
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Demo *demo = user;
    MxDevice *device = mx_game_device(game);
    MxViewport viewport = mx_device_viewport(device);
    const char *greeting = GREETINGS[demo->language];
    mx_device_clear(device, SKY);
    mx_sprite_batch_begin(demo->batch, NULL);
    MxRect margins = {16, 8, viewport.width - 32, 0};
    mx_sprite_batch_draw_string_aligned(demo->batch, demo->font, greeting, margins, MX_COLOR_WHITE, 1,
                                        MX_TEXT_ALIGN_LEFT | MX_TEXT_ALIGN_BY_DIRECTION);

    float zoom = 6 + 5 * mx_math_sin((float)time.total / 2);
    MxVec2 middle = mx_vec2_scale(mx_sprite_font_measure_string(demo->font, greeting), 0.5f);
    MxVec2 center = {(float)viewport.width / 2, (float)viewport.height / 2};
    mx_sprite_batch_draw_string_transformed(demo->batch, demo->font, greeting, center, MX_COLOR_WHITE, -0.08f, middle,
                                            mx_vec2(zoom, zoom), MX_SPRITE_EFFECTS_NONE, 0);
    mx_sprite_batch_draw_text(demo->batch, mx_device_default_font(device), mx_text("Space: another language"),
                              mx_vec2(16, (float)viewport.height - 36), INK, 2);
    mx_sprite_batch_end(demo->batch);
}

int main(int argc, char **argv) {
    Demo demo = {0};
    MxGameDesc desc = {.title = "Languages", .user = &demo, .load_content = load, .update = update, .draw = draw};
    return mx_game_run(&desc, argc, argv);
}
